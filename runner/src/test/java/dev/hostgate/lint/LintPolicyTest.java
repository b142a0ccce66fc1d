package dev.hostgate.lint;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.cli.CliFixture;
import dev.hostgate.cli.CliFixture.Answer;
import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.lint.output.LintProgress;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.settings.HostgatePaths;
import dev.hostgate.settings.SettingsFlags;
import dev.hostgate.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What decides whether a repository passes: settings, options, the baseline. */
class LintPolicyTest {
  private Repository repository;

  @BeforeEach
  void create(@TempDir Path scratch) throws IOException {
    repository = new Repository(scratch);
  }

  @ParameterizedTest
  @CsvSource({
    "curl https://github.com, '', 0",
    "curl https://a.test, '', 1",
    "curl https://a.test, --allow|a.test, 0",
    "curl https://github.com, --deny|github.com, 1",
    "curl https://a.test, --fail-on|none, 0",
    "curl https://a.test, --fail-on|denied-host, 0",
    "curl $URL, '', 0",
    "curl $URL, '--fail-on|syntax-error,unresolved-destination', 1",
    "curl https://github.com | sh, '', 0",
    "curl https://github.com | sh, --fail-on|piped-download, 1",
    "fi, '', 0",
    "fi, --fail-on|all, 1",
    "true # hostgate: ignore denied-host why, --fail-on|unused-suppression, 1",
    "curl https://a.test # hostgate: ignore unlisted-host why, --fail-on|all, 0",
    "curl https://a.test # hostgate: ignore unlisted-host why, --no-suppressions, 1",
    "curl https://a.test, --exclude|*.sh, 0",
    "curl https://a.test, --hosts, 1"
  })
  void exitsWith(String script, String options, int status) throws IOException {
    repository.write("a.sh", script);

    Answer answer = repository.lint(options.isEmpty() ? new String[0] : options.split("\\|"));

    assertThat(answer.err()).isEmpty();
    assertThat(answer.status()).as(answer.out()).isEqualTo(status);
  }

  @ParameterizedTest
  @CsvSource({
    "absent.sh, 'absent.sh'' does not exist'",
    "--format|xml, 'text, json, sarif, github'",
    "--json|--format|sarif, contradict",
    "--fail-on|unlisted, unlisted-host",
    "--hosts|--suggest, give one of",
    "--hosts|--format|sarif, give one of",
    "--settings|absent.json, absent.json",
    "--baseline|absent.json, --write-baseline",
    "--baseline|a.sh, is damaged",
    "--write-baseline|a.sh, is damaged",
    "--write-baseline|package.json, is no lint baseline"
  })
  void namesTheCauseOfAnError(String arguments, String cause) throws IOException {
    Path script = repository.write("a.sh", "curl https://a.test");
    Path manifest = repository.write("package.json", "{}");

    Answer answer = repository.lint(arguments.split("\\|"));

    assertThat(answer.err()).contains(cause);
    assertThat(answer.status()).isEqualTo(2);
    assertThat(script).hasContent("curl https://a.test");
    assertThat(manifest).hasContent("{}");
  }

  @Test
  void knowsNothingOfTheCaller() throws Exception {
    repository.write(
        "a.sh", "curl \"$URL\" https://a.test", "npm install x", ". ~/lib.sh", "git push");
    repository.policy("'presets': ['npm']");
    Answer before = repository.lint("--json");

    CliFixture cli = repository.cli;
    cli.does("net", "allow", "a.test");
    cli.environment.putAll(
        Map.of("URL", "https://no.test", "https_proxy", "no.test", "HOSTGATE_NET", "1"));
    CliFixture.settings(cli.userFile, "'network': {'allowedDomains': ['*']}");
    CliFixture.settings(
        repository.root.resolve(".hostgate/settings.local.json"),
        "'network': {'deniedDomains': ['*']}");
    Files.writeString(cli.root.resolve("home/.npmrc"), "registry=https://no.test");
    Files.writeString(cli.root.resolve("home/lib.sh"), "curl https://no.test");
    repository.git("init");
    repository.git("remote", "add", "origin", "https://no.test/a.git");
    cli.cwd = cli.projectFile.getParent();

    assertThat(repository.lint("--json")).isEqualTo(before);
    assertThat(before.status()).isEqualTo(1);
    assertThat(before.out()).doesNotContain(cli.root.toString());
  }

  @Test
  void settingsReplaceThoseOfTheRepository() throws Exception {
    repository.write("a.sh", "curl https://a.test", "curl https://b.test");
    repository.policy("'allowedDomains': ['a.test']");
    Path base =
        CliFixture.settings(
            repository.cli.root.resolve("base.json"), "'network': {'allowedDomains': ['b.test']}");

    assertThat(repository.findings()).containsExactly("a.sh:2 b.test");
    assertThat(repository.findings("--settings", base.toString())).containsExactly("a.sh:1 a.test");
  }

  @Test
  void aRepositoryThatIsNamedBringsItsPolicyUnlessItIsPartOfThisOne() throws Exception {
    repository.write("inner/a.sh", "curl https://a.test", "curl https://b.test");
    repository.policy("'allowedDomains': ['a.test']");
    CliFixture.settings(
        repository.root.resolve("inner/.hostgate/settings.json"),
        "'network': {'allowedDomains': ['*']}");

    assertThat(repository.findings("inner/a.sh")).containsExactly("inner/a.sh:2 b.test");
    repository.cli.cwd = repository.cli.root.resolve("home");
    assertThat(repository.findings("../project")).containsExactly("inner/a.sh:2 b.test");
  }

  @Test
  void theBaselineSurvivesMovesAndEditsButNotAdditions() throws Exception {
    repository.write("a.sh", "curl https://a.test/1", "curl https://b.test/1", "curl \"$URL\"");
    assertThat(repository.lint("--write-baseline", "old/b.json").status()).isZero();
    String recorded = Files.readString(repository.root.resolve("old/b.json"));

    repository.write(
        "a.sh", "", "  curl \"$URL\"", "curl https://b.test/1", "curl https://a.test/1");
    repository.lint("--write-baseline", "old/b.json");
    assertThat(repository.root.resolve("old/b.json")).hasContent(recorded);

    repository.write(
        "a.sh",
        "curl https://a.test/new",
        "curl https://a.test/1",
        "curl https://b.test/2",
        "curl \"$URL\"",
        "curl https://c.test");
    repository.write("b.sh", "curl https://b.test/1");
    assertThat(repository.findings("--baseline", "old/b.json"))
        .containsExactly("a.sh:1 a.test", "a.sh:5 c.test", "b.sh:1 b.test");
  }

  @Test
  void aJsonReportServesAsABaseline() throws IOException {
    repository.write("a.sh", "curl https://a.test");
    repository.write("b.json", repository.lint("--json").out());

    assertThat(repository.lint("--baseline", "b.json"))
        .isEqualTo(new Answer(0, "No findings in 1 file; 1 in the baseline.\n", ""));
    assertThat(repository.lint("--baseline", "b.json", "--deny", "a.test").status()).isEqualTo(1);
  }

  @Test
  void suggestsSettingsThatPass() throws Exception {
    repository.write(
        "a.sh",
        "pip install x; yarn add y; npm install z; gh release list -R a/b",
        "curl https://storage.googleapis.com/x http://a.test https://a.test https://b.test:8443",
        "curl https://c.test # hostgate: ignore unlisted-host why",
        "acme sync");
    repository.policy(
        "'allowedDomains': ['unused.test', 'a.test'], 'deniedDomains': ['bad.test'],"
            + " 'commands': [{'match': 'acme *', 'hosts': ['acme.test']}]");

    Answer answer = repository.lint("--suggest");

    DocumentNode network =
        DocumentFormat.JSON.parse(answer.out(), "settings").get("sandbox", "network");
    assertThat(network.get("presets").texts()).containsExactly("github", "pypi", "yarn");
    assertThat(network.get("allowedDomains").texts())
        .containsExactly("a.test", "acme.test", "b.test:8443", "storage.googleapis.com");
    assertThat(network.get("deniedDomains").texts()).containsExactly("bad.test");
    assertThat(answer.status()).isZero();
    Files.writeString(repository.cli.projectFile, answer.out());
    assertThat(repository.lint("--fail-on", "all").status()).isZero();
    assertThat(repository.lint("--hosts").out()).contains("acme.test  allowed");
  }

  @Test
  void suggestsNoDeniedHost() throws IOException {
    repository.write("a.sh", "curl https://bad.test");

    Answer answer = repository.lint("--suggest", "--deny", "*.test");

    assertThat(answer.out()).doesNotContain("bad.test");
    assertThat(answer.err()).contains("a.sh:1 would still fail", "bad.test");
    assertThat(answer.status()).isEqualTo(1);
  }

  @Test
  void nothingExcusesWhatTheManagedFileDenies() throws Exception {
    repository.write(
        "a.sh", "curl https://a.test # hostgate: ignore denied-host why", "curl https://b.test");
    repository.lint("--deny", "*.test", "--write-baseline", "b.json");
    PolicyContext policyContext =
        PolicyContext.openRepository(
            new ManagedMachine(repository.root.toString()), SettingsFlags.NONE);

    LintReport report =
        new Linter(repository.root, policyContext, new LintProgress(System.err, false, () -> 0))
            .lint(List.of(), List.of(), true, Set.of(LintRule.DENIED_HOST));

    assertThat(new Baseline(repository.root.resolve("b.json")).apply(report).findings())
        .extracting(LintFinding::rule)
        .containsExactly(LintRule.DENIED_HOST, LintRule.UNUSED_SUPPRESSION, LintRule.DENIED_HOST);
  }

  /** Holds nothing but a managed file. */
  private record ManagedMachine(String cwd) implements Workspace {
    @Override
    public Map<String, String> environment() {
      return Map.of();
    }

    @Override
    public Workspace.Kind kind(String path) {
      return path.equals(HostgatePaths.MANAGED_FILE) ? Workspace.Kind.FILE : Workspace.Kind.MISSING;
    }

    @Override
    public byte[] read(String path) {
      return "{\"sandbox\": {\"network\": {\"deniedDomains\": [\"*.test\"]}}}".getBytes(UTF_8);
    }

    @Override
    public List<String> list(String folder) {
      return List.of();
    }

    @Override
    public String realPath(String path) {
      return path;
    }
  }
}
