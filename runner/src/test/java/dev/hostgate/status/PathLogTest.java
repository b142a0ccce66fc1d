package dev.hostgate.status;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.cli.CliFixture;
import dev.hostgate.report.NextSteps;
import dev.hostgate.sandbox.command.CommandVerdicts;
import dev.hostgate.state.DecisionLog;
import dev.hostgate.state.LogEntry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class PathLogTest {
  private CliFixture cli;

  @BeforeEach
  void makeDesk(@TempDir Path scratch) throws IOException {
    cli = new CliFixture(scratch);
  }

  private void block(String path, boolean write, boolean grantable) throws Exception {
    LogEntry entry = LogEntry.ofPath(cli.hostgatePaths(), "cp", Path.of(path), write, grantable);
    assertThat(DecisionLog.append(cli.hostgatePaths(), List.of(entry))).isTrue();
  }

  private void deny(String host) throws Exception {
    DecisionLog.append(
        cli.hostgatePaths(),
        LogEntry.of(
            CommandVerdicts.check(cli.policyContext(), "curl " + host), cli.hostgatePaths()));
  }

  private JsonNode json(String... arguments) throws IOException {
    return new JsonMapper().readTree(cli.does(arguments));
  }

  @Test
  void namesTheProgramThePathAndTheRemedy() throws Exception {
    block("/opt/out", true, true);
    block("/opt/key", false, true);
    block("/opt/never", true, false);

    assertThat(cli.does("net", "log").replaceAll(" +", " "))
        .contains("/opt/out blocked write cp to allow: hostgate path allow /opt/out\n")
        .contains("/opt/key blocked read cp to allow: hostgate path allow --read /opt/key\n")
        .contains("/opt/never blocked write cp no grant can allow it\n");
  }

  @Test
  void theJsonHasAPathAndNoHost() throws Exception {
    block("/opt/key", false, true);

    JsonNode entry = json("net", "log", "--json");
    assertThat(entry.get("path").asString()).isEqualTo("/opt/key");
    assertThat(entry.get("access").asString()).isEqualTo("read");
    assertThat(entry.get("program").asString()).isEqualTo("cp");
    assertThat(entry.get("remedy").asString()).isEqualTo("hostgate path allow --read /opt/key");
    assertThat(List.of("host", "port", "decision")).allMatch(name -> entry.get(name).isNull());
    assertThat(json("net", "suggest", "--json").at("/sandbox/network/allowedDomains")).isEmpty();
  }

  @Test
  void aNameCannotActOnTheTerminalOrTheShell() throws Exception {
    block("/opt/a\033[2J\n'$(id)", true, true);

    assertThat(cli.does("net", "log"))
        .contains("hostgate path allow $'/opt/a\\x1b[2J\\n\\'$(id)'\n")
        .doesNotContain("\033")
        .hasLineCount(2);
    assertThat(NextSteps.allowPath(Path.of("/a b/*"), false))
        .isEqualTo("hostgate path allow --read '/a b/*'");
  }

  @Test
  void aPathThatIsCutShortHasNoRemedy() throws Exception {
    block("/long".repeat(1000), true, true);

    assertThat(json("net", "log", "--json").get("remedy").isNull()).isTrue();
  }

  @Test
  void theRemedyReachesTheSessionOfTheEntry() throws Exception {
    cli.environment.put("HOSTGATE_SESSION", "a");
    block("/opt/out", true, true);
    cli.environment.remove("HOSTGATE_SESSION");

    assertThat(cli.does("net", "log")).contains("HOSTGATE_SESSION=a hostgate path allow /opt/out");
  }

  @Test
  void neitherKindCrowdsOutTheOther() throws Exception {
    deny("first.test");
    for (int i = 0; i < 300; i++) {
      block("/deep".repeat(600) + i, true, true);
    }
    JsonNode denials = json("net", "status", "--json").get("recentDenials");
    assertThat(denials.findValuesAsString("host")).contains("first.test");
    assertThat(denials.findValuesAsString("path")).hasSize(5);

    for (int i = 0; i < 10; i++) {
      deny("host" + i + ".test");
    }
    denials = json("net", "status", "--json").get("recentDenials");
    assertThat(denials).hasSize(10);
    assertThat(denials.findValuesAsString("path")).hasSize(5);
  }

  @Test
  void anEntryOfVersionOneIsShownBeforeALaterPath() throws Exception {
    block("/opt/out", true, true);
    Files.writeString(
        cli.hostgatePaths().logFile(),
        """
        {"version":1,"time":"2020-01-01T00:00:00Z","project":"%s","session":"%s","decision":"off",\
        "status":"unlisted","host":"old.test","port":443,"program":"curl","entry":null,"source":null}
        """
            .formatted(cli.project, cli.project));

    assertThat(cli.does("net", "log"))
        .containsSubsequence("net allow old.test:443", "path allow /opt/out");
    assertThat(cli.does("net", "log", "--limit", "1")).doesNotContain("old.test");
  }
}
