package dev.hostgate.status;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.cli.CliFixture;
import dev.hostgate.protocol.KernelFeatures;
import dev.hostgate.sandbox.command.CommandVerdicts;
import dev.hostgate.sandbox.probe.SandboxCapability;
import dev.hostgate.state.DecisionLog;
import dev.hostgate.state.LogEntry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class StatusReportTest {
  private CliFixture cli;

  @BeforeEach
  void sitDown(@TempDir Path scratch) throws IOException {
    cli = new CliFixture(scratch);
  }

  private static final SandboxCapability FULL =
      new SandboxCapability(SandboxCapability.Level.FULL, "/usr/bin/bwrap", List.of());
  private static final SandboxCapability.Fault FAULT =
      new SandboxCapability.Fault("bwrap", "it is absent", "Install it");

  private StatusReport status(SandboxCapability capability) throws Exception {
    return new StatusReport(
        cli.policyContext(), new SandboxStatus(cli.policyContext(), capability, null, null));
  }

  private JsonNode json(SandboxCapability capability) throws Exception {
    return new JsonMapper().readTree(status(capability).json().line());
  }

  private void setSomethingInEveryLayer() throws Exception {
    CliFixture.settings(
        cli.userFile,
        """
        'excludedCommands': ['docker *'], 'colour\\u001b[2J': true,
        'network': {'presets': [' Go'], 'allowedDomains': ['User.test', '*.com'],
          'commands': [{'match': 'acme *', 'hosts': ['acme.test']}]},
        'filesystem': {'allowWrite': ['~/out'], 'denyRead': ['~/diary']}, 'env': {'pass': ['A_TOKEN']}
        """);
    Files.createDirectory(cli.root.resolve("home/diary"));
    CliFixture.settings(
        cli.projectFile,
        "'strictCwd': true, 'network': {'deniedDomains': ['p.test'], 'allowedDomains': ['q.test']}");
    cli.environment.put("HOSTGATE_ALLOW_UNSANDBOXED", "1");
    cli.environment.put("A_TOKEN", "hunter2");
    cli.environment.put("B_TOKEN", "hunter2");
    cli.does("net", "allow", "s.test");
    cli.does("sandbox", "on");
    for (int i = 0; i < 2; i++) {
      DecisionLog.append(
          cli.hostgatePaths(),
          LogEntry.of(
              CommandVerdicts.check(cli.policyContext(), "curl q.test user.test"),
              cli.hostgatePaths()));
    }
  }

  @Test
  void theTextShowsEachValueWithItsLayer() throws Exception {
    setSomethingInEveryLayer();
    assertThat(status(FULL).text().replaceAll(" +", " "))
        .contains("Sandbox on (session)\n", "Program /usr/bin/bwrap works\n")
        .contains("Network restricted (default)\n", "Mode preflight (default)\n")
        .contains("preset go user: " + cli.userFile + ":2\n", " s.test session\n")
        .contains("proxy.golang.org")
        .contains("Denied\n p.test project: " + cli.projectFile + ":1\n")
        .contains("acme * contacts acme.test user", "docker * user", "strictCwd true project")
        .contains("allowUnsandboxedCommands true environment: HOSTGATE_ALLOW_UNSANDBOXED=1")
        .containsSubsequence("Writable paths", "~/out", "Hidden paths", "~/diary")
        .contains("Variables removed from this environment\n B_TOKEN\n")
        .containsSubsequence("Ignored", "not trusted", "colour\\x1b[2J", "allow entry dropped")
        .containsOnlyOnce("to allow: hostgate net allow q.test:80")
        .doesNotContain("hunter2", "\033", "preset default", "allow user.test");
  }

  @Test
  void theSummaryNamesTheHostsAndWhatWaits() throws Exception {
    assertThat(status(FULL).summary())
        .contains("Allowed  presets: github, npm, yarn, pypi, crates\n", "nothing waits");

    setSomethingInEveryLayer();
    cli.does("net", "request", "--command", "x");
    assertThat(status(FULL).summary().replaceAll(" +", " "))
        .startsWith("Sandbox on: /usr/bin/bwrap works\n")
        .contains("Network restricted, mode preflight\n", "presets: go\n s.test, user.test\n")
        .contains(
            "Denied p.test\n",
            "Review 1 request: hostgate review\n",
            "Note (1 of 3) .hostgate/settings.json:1")
        .containsOnlyOnce("q.test:80 (curl): hostgate net allow q.test:80\n")
        .doesNotContain("diary", "B_TOKEN", "\033");
  }

  @Test
  void theSummaryFitsOneScreenHoweverMuchThereIs() throws Exception {
    cli.environment.put("HOSTGATE_SESSION", "s".repeat(200));
    setSomethingInEveryLayer();
    for (String agent : List.of("claude", "codex", "gemini", "cursor", "copilot", "qwen")) {
      cli.does("install", "--check-only", agent);
    }
    Path hooks = cli.root.resolve("home/.codex/hooks.json");
    Files.writeString(
        hooks,
        Files.readString(hooks).replace("{\"hooks\": [", "{\"matcher\": \"Bash\", \"hooks\": ["));
    for (int i = 0; i < 40; i++) {
      cli.does("net", "allow", "allowed-" + i + ".test");
      cli.does("net", "deny", "denied-" + i + ".test");
      Path path = Path.of("/opt/\033[2J\n" + "long/".repeat(i));
      DecisionLog.append(
          cli.hostgatePaths(),
          List.of(LogEntry.ofPath(cli.hostgatePaths(), "cp", path, true, true)));
    }
    SandboxCapability.Fault fault =
        new SandboxCapability.Fault("bwrap", "it says ".repeat(100), "Install it");

    for (SandboxCapability capability :
        List.of(FULL, new SandboxCapability(SandboxCapability.Level.NONE, null, List.of(fault)))) {
      String summary = status(capability).summary();
      assertThat(summary.lines()).hasSizeLessThan(24).allMatch(line -> line.length() <= 80);
      assertThat(summary)
          .contains("allowed-0.test, ", "allowed-6.test, and 34 more", "write /opt/\\x1b[2J")
          .contains("Agents   claude (check-only), ", "codex (check-only, older)")
          .doesNotContain("\033", "path allow");
    }
  }

  @Test
  void whatIsJudgedByContentIsShownAsGuardedOnlyWhereItIs() throws Exception {
    CliFixture.settings(cli.userFile, "'filesystem': {'denyWrite': ['.cursor']}");
    StatusReport judged = withKernel(new KernelFeatures(null, 9));
    String guarded =
        StringUtils.substringBetween(judged.text(), "Guarded paths", "Protected paths");
    String rest = StringUtils.substringAfter(judged.text(), "Protected paths");

    assertThat(guarded).contains("project/.claude").doesNotContain(".cursor", "~/.claude");
    assertThat(rest).contains("project/.cursor", "~/.claude").doesNotContain("project/.claude");
    assertThat(new JsonMapper().readTree(judged.json().line()).at("/paths").propertyNames())
        .containsExactly("writable", "cache", "protected", "hidden", "readable");
    StatusReport mounted = withKernel(new KernelFeatures("it is old", 0));
    assertThat(mounted.text()).contains("project/.claude").doesNotContain("Guarded paths");
    assertThat(mounted.summary()).contains("guarded files read-only");
  }

  private StatusReport withKernel(KernelFeatures kernel) throws Exception {
    return new StatusReport(
        cli.policyContext(), new SandboxStatus(cli.policyContext(), FULL, null, kernel));
  }

  @Test
  void saysWhichPathsAreIgnoredForTheirLinks() throws Exception {
    Path project = cli.hostgatePaths().project();
    Files.createSymbolicLink(project.resolve("out"), Path.of("/usr"));
    Files.createSymbolicLink(
        project.resolve("keys"), Files.createDirectory(cli.root.resolve("home/.ssh")));
    CliFixture.settings(
        cli.userFile, "'filesystem': {'allowWrite': ['out'], 'allowRead': ['keys']}");

    assertThat(status(FULL).text())
        .containsOnlyOnce("could have made the link " + project.resolve("out"))
        .containsOnlyOnce("could have made the link " + project.resolve("keys"));
  }

  @Test
  void soDoesTheJson() throws Exception {
    setSomethingInEveryLayer();
    JsonNode json = json(FULL);
    assertThat(json.at("/enabled"))
        .hasToString("{\"value\":true,\"layer\":\"session\",\"source\":\"this session\"}");
    assertThat(json.at("/network/allowed").findValuesAsString("value"))
        .containsExactly("s.test", "user.test");
    assertThat(json.at("/network/allowed").findValuesAsString("layer"))
        .containsExactly("session", "user");
    assertThat(json.at("/network/presets/0/hosts/0").asString()).isEqualTo("proxy.golang.org");
    assertThat(json.at("/settings/strictCwd/layer").asString()).isEqualTo("project");
    assertThat(json.at("/paths/hidden").findValuesAsString("path"))
        .contains(cli.root + "/home/diary");
    assertThat(json.at("/denyRead/0/source").asString()).isEqualTo(cli.userFile + ":4");
    assertThat(json.at("/removedVariables")).hasToString("[\"B_TOKEN\"]");
    assertThat(json.at("/ignored")).hasSize(3);
    assertThat(json.at("/recentDenials").findValuesAsString("host")).containsExactly("q.test");
    Path page = Path.of(System.getProperty("hostgate.root"), "docs/formats.md");
    for (String member : json.propertyNames()) {
      assertThat(page).content().contains("`" + member + "`");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "NONE, false, UNAVAILABLE, true",
    "NETWORK_ONLY, false, partial, false",
    "NETWORK_ONLY, true, UNAVAILABLE, true"
  })
  void aSandboxThatFallsShortClaimsNoPathAndGivesTheRemedy(
      SandboxCapability.Level level, boolean needsFull, String word, boolean missed)
      throws Exception {
    CliFixture.settings(cli.userFile, "'failIfUnavailable': " + needsFull);
    SandboxCapability capability =
        new SandboxCapability(
            level, level == SandboxCapability.Level.NONE ? null : "unshare", List.of(FAULT));
    assertThat(new SandboxStatus(cli.policyContext(), capability, null, null).stateWord())
        .isEqualTo(word);
    assertThat(
            new SandboxStatus(cli.policyContext(), capability, null, null).isWantedButUnavailable())
        .isEqualTo(missed);
    assertThat(status(capability).text())
        .contains("Cause: it is absent.", "Remedy: Install it.", "No path is protected");
    assertThat(json(capability).at("/paths/hidden")).isEmpty();
    cli.does("sandbox", "off");
    assertThat(
            new SandboxStatus(cli.policyContext(), capability, null, null).isWantedButUnavailable())
        .isFalse();
  }

  @Test
  void aStarInTheAllowlistCountsAsAnOpenNetwork() throws Exception {
    assertThat(cli.does("net", "status", "--allow", "*"))
        .containsPattern("open +\\(flags: --allow");
  }

  @Test
  void theShortFormCountsWhatTheSessionHolds() throws Exception {
    assertThat(new NetworkStatus(cli.policyContext()).brief()).isEqualTo("net restricted");
    cli.does("net", "allow", "a.test", "b.test");
    cli.does("net", "deny", "c.test");
    cli.does("net", "open");
    cli.does("net", "request", "--command", "x");
    assertThat(new NetworkStatus(cli.policyContext()).brief())
        .isEqualTo("net open +2 -1, 1 request");
    cli.does("sandbox", "off");
    assertThat(cli.does("status", "--short")).isEqualTo("sandbox off\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"status", "status --short", "status --json", "sandbox", "net"})
  void brokenSettingsAreAnError(String arguments) throws Exception {
    CliFixture.settings(cli.userFile, "'enabeld': true");
    assertThat(cli.fails(arguments.split(" "))).contains("did you mean \"enabled\"");
  }
}
