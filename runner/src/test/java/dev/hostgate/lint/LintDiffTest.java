package dev.hostgate.lint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.cli.CliFixture.Answer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code lint --diff}. */
class LintDiffTest {
  private Repository repository;

  @BeforeEach
  void create(@TempDir Path scratch) throws Exception {
    repository = new Repository(scratch);
    repository.git("init", "-b", "main");
    repository.write("a.sh", "curl https://kept.test", "curl https://gone.test", "curl $OLD");
    repository.write("build/tracked.sh", "curl https://tracked.test");
    Files.createSymbolicLink(repository.root.resolve("link.sh"), Path.of("a.sh"));
    commit();
    repository.write(".gitignore", "build");
    commit();
    repository.git("switch", "-c", "change");
  }

  @Test
  void printsWhatIsAddedAndRemoved() throws IOException {
    repository.write("a.sh", "curl $OLD", "curl $NEW");
    repository.write("b.sh", "curl https://kept.test", "wget https://new.test https://github.com");

    Answer answer = repository.lint("--diff", "main");

    assertThat(answer.out())
        .isEqualTo(
            """
            ### Hosts that this change adds or removes

            | Change | Host | Policy | Used by |
            |---|---|---|---|
            | Added | `github.com:443` | allowed | `wget` at `b.sh:2` |
            | Added | `new.test:443` | **unlisted** | `wget` at `b.sh:2` |
            | Removed | `gone.test:443` | unlisted | `curl` at `a.sh:2` |

            It adds commands whose destination is not known: `curl` at `a.sh:2`.
            """);
    assertThat(answer.status()).isEqualTo(1);
    assertThat(repository.lint("--diff", "main", "--allow", "new.test").status()).isZero();
    assertThat(repository.lint("--diff", "main", "b.sh").out()).contains("Added | `kept.test:443`");
  }

  @Test
  void aTrackedNodeModulesIsNoAddition() throws Exception {
    repository.write("node_modules/a/get.sh", "curl https://module.test");
    commit();

    assertThat(repository.lint("--diff", "HEAD").out()).contains("None.");
  }

  @Test
  void whatTheBaseHasGainedSinceIsNoRemoval() throws Exception {
    repository.git("switch", "main");
    repository.write("later.sh", "curl https://later.test");
    commit();
    repository.git("switch", "change");

    Answer answer = repository.lint("--diff", "main");

    assertThat(answer.out()).endsWith("None.\n");
    assertThat(answer.status()).isZero();
  }

  @Test
  void aFilesNameStaysText() throws IOException {
    repository.write("`|<img src=x>\n# a.sh", "curl https://new.test");

    assertThat(repository.lint("--diff", "main").out().lines())
        .hasSize(5)
        .last()
        .asString()
        .contains("`\\x60\\x7c<img src=x>");
  }

  @Test
  void runsNoFilterOfTheRepository() throws Exception {
    Path mark = repository.cli.root.resolve("mark");
    repository.write(".gitattributes", "* filter=f");
    commit();
    repository.git("config", "filter.f.smudge", "touch " + mark);
    repository.git("config", "core.fsmonitor", "touch " + mark);

    assertThat(repository.lint("--diff", "HEAD").out()).endsWith("None.\n");
    assertThat(mark).doesNotExist();
  }

  @Test
  void namesABaseThatIsNotThere() throws IOException {
    assertThat(repository.cli.fails("lint", "--diff=--all")).contains("no commit '--all'");
    assertThat(repository.cli.fails("lint", "--diff", "main", "--json")).contains("Markdown");
  }

  private void commit() throws Exception {
    repository.git("add", "-A");
    repository.git("commit", "-m", "x");
  }
}
