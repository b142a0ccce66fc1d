package dev.hostgate.lint;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.cli.CliFixture.Answer;
import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.e2e.support.CheckoutCopy;
import dev.hostgate.report.Printable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the step of action.yml as a runner does, in a shallow clone of a pull request. */
class LintActionIT {
  private static final Path PROJECT = Path.of(System.getProperty("hostgate.root"));

  private Repository repository;
  private String base;

  @BeforeEach
  void create(@TempDir Path scratch) throws Exception {
    repository = new Repository(scratch);
    repository.git("init");
    repository.write("a.sh", "curl https://a.test", "curl https://old.test");
    repository.policy("'allowedDomains': ['a.test']");
    repository.lint("--write-baseline", ".hostgate/baseline.json");
    base = commit();
  }

  @Test
  void aPullRequestCannotAllowItsOwnHosts() throws Exception {
    repository.write("new file.sh", "curl https://b.test", "curl https://c.test");
    repository.policy("'allowedDomains': ['a.test', 'b.test']");
    repository.lint("--write-baseline", ".hostgate/baseline.json");
    commit();
    Path clone = shallowClone();

    Answer pullRequest = action(clone, base, Map.of());
    assertThat(pullRequest.out().lines())
        .satisfiesExactly(
            line ->
                assertThat(line).startsWith("::error file=new file.sh,line=1,").contains("b.test"),
            line ->
                assertThat(line).startsWith("::error file=new file.sh,line=2,").contains("c.test"),
            line -> assertThat(line).endsWith("1 in the baseline."));
    assertThat(pullRequest.status()).isEqualTo(1);
    assertThat(clone.resolveSibling("summary"))
        .content()
        .contains("| Added | `b.test:443` | **unlisted** |")
        .doesNotContain("old.test");
    assertThat(action(clone, "", Map.of()).status()).as("a push").isZero();
    assertThat(action(clone, base, Map.of("exclude", "x\nnew file.sh\n")).status()).isZero();
  }

  @Test
  void aBaseWithoutAPolicyHasTheDefaultOne() throws Exception {
    repository.git("rm", "-r", ".hostgate");
    String bare = commit();
    repository.policy("'allowedDomains': ['*']");
    commit();

    assertThat(action(shallowClone(), bare, Map.of("paths", "a.sh")).out()).contains("2 errors");
  }

  @Test
  void failsIfTheBaseCannotBeHad() throws Exception {
    Answer answer = action(shallowClone(), "1".repeat(40), Map.of());

    assertThat(answer.out()).contains("the base branch cannot be fetched");
    assertThat(answer.status()).isEqualTo(2);
  }

  @Test
  void thePreCommitHookLintsTheRepository() throws Exception {
    String entry = yaml(".pre-commit-hooks.yaml").items().get(0).get("entry").textOr("");

    Answer answer =
        bash(Printable.shellQuote(installed() + "/") + entry, repository.root, Map.of());

    assertThat(answer.out()).contains("a.sh:2:1: error");
    assertThat(answer.status()).isEqualTo(1);
  }

  private String commit() throws Exception {
    repository.git("add", "-A");
    repository.git("commit", "-m", "x");
    return repository.git("rev-parse", "HEAD");
  }

  private Path shallowClone() throws Exception {
    Path clone = repository.cli.root.resolve("clone");
    repository.git("clone", "--depth=1", "file://" + repository.root, clone.toString());
    return clone;
  }

  private Answer action(Path folder, String baseCommit, Map<String, String> inputs)
      throws Exception {
    DocumentNode action = yaml("action.yml");
    DocumentNode step = action.get("runs", "steps").items().get(0);
    Map<String, String> environment = new HashMap<>(Map.of("GITHUB_ACTION_PATH", installed()));
    environment.put("GITHUB_STEP_SUMMARY", folder.resolveSibling("summary").toString());
    for (Map.Entry<String, DocumentNode> variable : step.get("env").entries().entrySet()) {
      String input = StringUtils.substringBetween(variable.getValue().text(), "{{ inputs.", " }}");
      environment.put(
          variable.getKey(),
          input == null
              ? baseCommit
              : inputs.getOrDefault(input, action.get("inputs", input, "default").text()));
    }
    return bash(step.get("run").textOr(""), folder, environment);
  }

  private static Answer bash(String script, Path folder, Map<String, String> environment)
      throws Exception {
    Path err = folder.resolveSibling("err");
    ProcessBuilder bash =
        new ProcessBuilder("bash", "-ec", script)
            .directory(folder.toFile())
            .redirectError(err.toFile());
    bash.environment().putAll(environment);
    bash.environment().put("JAVA_HOME", System.getProperty("java.home"));
    bash.environment().put("HOSTGATE_SERVER_IDLE", "15");
    Process process = bash.start();
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Answer(process.waitFor(), out, Files.readString(err));
  }

  private static String installed() throws Exception {
    return CheckoutCopy.launcher().getParent().toString();
  }

  private static DocumentNode yaml(String file) throws Exception {
    return DocumentFormat.YAML.parse(Files.readString(PROJECT.resolve(file)), file);
  }
}
