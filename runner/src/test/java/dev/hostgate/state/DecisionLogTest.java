package dev.hostgate.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.cli.CliFixture;
import dev.hostgate.sandbox.command.CommandVerdicts;
import dev.hostgate.settings.HostgatePaths;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DecisionLogTest {
  private CliFixture cli;

  @BeforeEach
  void sitDown(@TempDir Path scratch) throws IOException {
    cli = new CliFixture(scratch);
  }

  private List<LogEntry> entries(String command) throws Exception {
    return LogEntry.of(CommandVerdicts.check(cli.policyContext(), command), cli.hostgatePaths());
  }

  private void log(String command) throws Exception {
    assertThat(DecisionLog.append(cli.hostgatePaths(), entries(command))).isTrue();
  }

  @Test
  void itHoldsHostPortAndProgramButNoTextOfTheCommand() throws Exception {
    log("echo hunter2; curl -u me:hunter2 'https://a.test:8443/hunter2?x'; wget \"$(./hunter2)\"");
    assertThat(DecisionLog.recent(cli.hostgatePaths(), entry -> true, 10))
        .extracting(entry -> entry.endpoint() + "/" + entry.program() + "/" + entry.status())
        .containsExactly("a.test:8443/curl/unlisted", "/wget/unresolved");
    assertThat(cli.hostgatePaths().logFile()).content().doesNotContain("hunter2");
  }

  @Test
  void aProgramThatIsComputedHasNoName() throws Exception {
    log("$(./hunter2) https://a.test");
    assertThat(DecisionLog.recent(cli.hostgatePaths(), entry -> true, 10))
        .extracting(LogEntry::program)
        .containsOnly("?");
  }

  @Test
  void eachDenialComesWithTheCommandThatAllowsIt() throws Exception {
    CliFixture.settings(cli.userFile, "'network': {'deniedDomains': ['file.test']}");
    cli.does("net", "deny", "*.bad.test");
    for (String host : List.of("github.com", "[::1]:80", "x.bad.test", "file.test")) {
      log("curl -g 'https://" + host + "'");
    }
    List<String> lines = cli.does("net", "log").lines().toList();
    assertThat(lines).hasSize(5);
    assertThat(lines.get(1)).matches("\\S+Z +on +github.com:443 +allowed +curl");
    assertThat(lines.get(2)).endsWith("to allow: hostgate net allow '[::1]:80'");
    assertThat(lines.get(3))
        .endsWith("hostgate net reset '*.bad.test' && hostgate net allow x.bad.test:443");
    assertThat(lines.get(4)).contains("remove file.test from " + cli.userFile + ":1, then");
    assertThat(cli.does("net", "log", "--json", "--limit", "1"))
        .hasLineCount(1)
        .contains(
            "\"host\":\"file.test\",\"port\":443,\"program\":\"curl\"", "\"remedy\":\"remove");
  }

  @Test
  void otherProjectsAreShownOnlyOnRequest() throws Exception {
    log("curl https://a.test");
    cli.cwd = cli.root;
    assertThat(cli.does("net", "log")).startsWith("No decision");
    assertThat(cli.does("net", "log", "--all"))
        .contains("hostgate net allow a.test:443 --cwd " + cli.project);
  }

  @Test
  void itIsBoundedAndKeepsWholeLinesUnderManyWriters() throws Exception {
    HostgatePaths hostgatePaths = cli.hostgatePaths();
    List<LogEntry> batch = entries("curl https://h{1..9}.test");
    int rounds = 4 * DecisionLog.FULL_BYTES / (batch.size() * batch.get(0).json().line().length());
    ExecutorService threads = Executors.newFixedThreadPool(4);
    try {
      Callable<Boolean> append = () -> DecisionLog.append(hostgatePaths, batch);
      for (Future<Boolean> done : threads.invokeAll(Collections.nCopies(rounds, append))) {
        assertThat(done.get()).isTrue();
      }
    } finally {
      threads.shutdown();
    }
    log("curl https://last.test");
    String kept =
        Files.readString(Path.of(hostgatePaths.logFile() + ".1"))
            + Files.readString(hostgatePaths.logFile());
    assertThat(hostgatePaths.stateFolder().toFile().list()).hasSize(2);
    assertThat(kept.length()).isBetween(DecisionLog.FULL_BYTES, 5 * DecisionLog.FULL_BYTES / 2);
    List<LogEntry> all = DecisionLog.recent(hostgatePaths, entry -> true, Integer.MAX_VALUE);
    assertThat(all)
        .hasSize((int) kept.lines().count())
        .last()
        .extracting("host")
        .isEqualTo("last.test");
  }

  @Test
  void aDamagedLineCostsOnlyItself() throws Exception {
    log("curl https://a.test");
    Path file = cli.hostgatePaths().logFile();
    Files.writeString(file, Files.readString(file) + "{\"version\": 2}\n{\"vers\n");
    log("curl https://b.test");
    assertThat(cli.does("net", "log")).hasLineCount(3).contains("a.test", "b.test");
  }

  @Test
  void aLogThatCannotBeWrittenIsReported() throws Exception {
    Files.createDirectories(cli.hostgatePaths().logFile());
    assertThat(DecisionLog.append(cli.hostgatePaths(), entries("curl a.test"))).isFalse();
    assertThat(cli.hostgate("net", "log").err()).contains("decisions are not recorded");
  }
}
