package dev.hostgate.lint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.cli.CliFixture.Answer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code hostgate init}, and {@code lint --suggest} with its output sent to the settings. */
class LintAdoptionTest {
  private static final String OWN =
      """
      {"sandbox": { // ours
        "filesystem": {"denyRead": ["keys"]},
        "network": {"deniedDomains": ["bad.test"]}}}
      """;

  private Repository repository;
  private Path settings;

  @BeforeEach
  void create(@TempDir Path scratch) throws Exception {
    repository = new Repository(scratch);
    settings = repository.cli.projectFile;
    repository.git("init");
    repository.write("a.sh", "curl https://a.test", "docker pull b", "npm ci");
  }

  @Test
  void suggestWorksOnTheFileThatTheShellHasEmptied() throws IOException {
    Files.createDirectories(settings.getParent());
    Files.writeString(settings, "");

    Answer answer = repository.lint("--suggest");
    Files.writeString(settings, answer.out());

    assertThat(answer.status()).as(answer.err()).isZero();
    assertThat(repository.lint().status()).isZero();
  }

  @Test
  void suggestKeepsWhatTheEmptiedFileHadInTheLastCommit() throws Exception {
    repository.write(".hostgate/settings.json", OWN);
    repository.git("add", "-A");
    repository.git("commit", "-m", "x");
    Files.writeString(settings, "");

    Answer answer = repository.lint("--suggest");
    Files.writeString(settings, answer.out());

    assertThat(answer.out()).contains("// ours", "\"keys\"", "bad.test", "a.test");
    assertThat(answer.err()).contains("was emptied");
    assertThat(repository.lint().status()).isZero();
  }

  @Test
  void initAddsToTheSettingsOnceAndNamesTheNextSteps() throws IOException {
    repository.write(".hostgate/settings.json", OWN);

    assertThat(repository.cli.does("init")).contains("a.test", "--workflow", "--pre-commit");

    String written = Files.readString(settings);
    assertThat(written).contains("// ours", "\"keys\"", "bad.test", "\"default\"", "\"docker\"");
    assertThat(repository.lint().status()).isZero();
    assertThat(repository.cli.does("init")).contains("already allows");
    assertThat(settings).hasContent(written);
    assertThat(repository.root.resolve(".github")).doesNotExist();
  }

  @Test
  void initMentionsTheLastCommitOnlyIfThatHasSettings() throws Exception {
    Files.createDirectories(settings.getParent());
    Files.writeString(settings, "");

    assertThat(repository.cli.does("init")).contains("a.test").doesNotContain("last commit");

    repository.git("add", ".");
    repository.git("-c", "user.name=a", "-c", "user.email=a@a.test", "commit", "-m", "settings");
    Files.writeString(settings, "");

    assertThat(repository.cli.does("init")).contains("What the last commit has in it is kept");
    assertThat(settings).content().contains("a.test");
  }

  @Test
  void initOffersTheWorkflowAndTheHookAtATerminal() throws IOException {
    repository.cli.terminals = "01";

    Answer answer = repository.cli.typing("y\nAda/hostgate@v1\ny\n", "init");

    assertThat(answer.status()).as(answer.err()).isZero();
    assertThat(repository.root.resolve(LintIntegrations.WORKFLOW))
        .content()
        .contains("uses: Ada/hostgate@v1");
    assertThat(repository.root.resolve(LintIntegrations.PRE_COMMIT))
        .content()
        .contains("entry: hostgate lint");
    assertThat(repository.lint().status()).isZero();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "repos:\n- repo: meta\n  hooks: [{id: é}]\nfail_fast: true",
        "\uFEFFrepos: # ours\r\n\r\n    # first\r\n    -   repo: meta\r\n        hooks: []\r\n",
        "fail_fast: true\nrepos:\n"
      })
  void initKeepsEveryByteOfPreCommitsConfiguration(String before) throws IOException {
    Path file = Files.writeString(repository.root.resolve(LintIntegrations.PRE_COMMIT), before);

    repository.cli.does("init", "--pre-commit");

    assertThat(repository.cli.does("init", "--pre-commit")).contains("has the hook already");
    assertThat(
            Files.readString(file).replaceFirst("(?s) *- repo: local.*always_run: true\r?\n", ""))
        .isEqualTo(before);
  }

  @Test
  void initChangesNoFileThatItCannotExtendOrThatLiesOutside() throws IOException {
    Path hooks = repository.write(LintIntegrations.PRE_COMMIT, "repos: []");
    Path outside = Files.createDirectories(repository.cli.root.resolve("outside"));
    Files.createSymbolicLink(repository.root.resolve(".github"), outside);

    assertThat(repository.cli.fails("init", "--pre-commit")).contains("add the hook yourself");
    assertThat(repository.cli.fails("init", "--workflow", "a/b@c")).contains("a link out");
    assertThat(repository.cli.fails("init", "--workflow", "a: b")).contains("OWNER/REPOSITORY");
    assertThat(hooks).hasContent("repos: []\n");
    assertThat(outside).isEmptyDirectory();
  }

  @Test
  void initFillsAFileThatWasLeftEmpty() throws IOException {
    Files.createDirectories(settings.getParent());
    Files.writeString(settings, "");

    assertThat(repository.lint("--suggest").err()).doesNotContain("sets nothing");
    assertThat(repository.cli.does("init")).contains("a.test");
    assertThat(repository.lint().status()).isZero();
  }

  @Test
  void emptiedSettingsAreRestoredInASubfolderAndBehindALink() throws Exception {
    Path policy = repository.write("part/policy.json", OWN);
    Path folder = Files.createDirectories(repository.root.resolve("part/.hostgate"));
    Files.createSymbolicLink(folder.resolve("settings.json"), Path.of("../policy.json"));
    repository.git("add", "-A");
    repository.git("commit", "-m", "x");
    Files.writeString(policy, "");
    String part = repository.root.resolve("part").toString();

    assertThat(repository.lint("--cwd", part, "--suggest").out()).contains("// ours", "bad.test");
    repository.cli.does("init", "--cwd", part);
    assertThat(policy).content().contains("// ours", "bad.test");
  }
}
