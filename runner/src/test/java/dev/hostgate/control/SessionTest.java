package dev.hostgate.control;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.cli.CliFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SessionTest {
  private CliFixture cli;

  @BeforeEach
  void sitDown(@TempDir Path scratch) throws IOException {
    cli = new CliFixture(scratch);
  }

  @Test
  void eachChangeAppliesToTheNextCommand() throws Exception {
    assertThat(cli.decision("a.test")).isEqualTo("off");
    assertThat(cli.does("net", "allow", " A.Test.:443", "*.b.test"))
        .isEqualTo("Allowed a.test:443, *.b.test for this session.\n");
    assertThat(cli.decision("a.test")).isEqualTo("on");
    assertThat(cli.decision("a.test:8443")).isEqualTo("off");
    assertThat(cli.decision("github.com")).isEqualTo("on");
    cli.does("net", "deny", "x.b.test");
    assertThat(cli.decision("x.b.test")).isEqualTo("refused");
    assertThat(cli.decision("y.b.test")).isEqualTo("on");
    cli.does("net", "reset");
    assertThat(cli.decision("a.test")).isEqualTo("off");
    assertThat(cli.decision("x.b.test")).isEqualTo("off");
    assertThat(cli.userFile).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource({"net open, net restrict", "sandbox network on, sandbox network off"})
  void theNetworkSwitchLeavesDeniesInForce(String open, String restrict) throws Exception {
    cli.does("net", "deny", "bad.test");
    cli.does(open.split(" "));
    assertThat(cli.decision("a.test")).isEqualTo("on");
    assertThat(cli.decision("bad.test")).isEqualTo("refused");
    assertThat(cli.policyContext().sandbox().enabled().value()).isTrue();
    cli.environment.put("HOSTGATE_NET", "1");
    cli.does(restrict.split(" "));
    assertThat(cli.decision("a.test")).isEqualTo("off");
  }

  @Test
  void theSandboxSwitchYieldsOnlyToStrongerLayers() throws Exception {
    Path strict = CliFixture.settings(cli.projectFile, "'enabled': true");
    cli.does("sandbox", "off");
    assertThat(cli.policyContext().sandbox().enabled().value()).isFalse();
    cli.does("sandbox", "on");
    assertThat(cli.fails("sandbox", "off", "--settings", strict.toString()))
        .contains("the sandbox stays on, since " + strict + ":1");
    assertThat(cli.policyContext().sandbox().enabled().value()).isTrue();
  }

  @Test
  void restrictingSaysWhatUndoesIt() throws Exception {
    CliFixture.settings(cli.userFile, "'enabled': false, 'network': {'allowedDomains': ['*']}");
    assertThat(cli.does("net", "restrict")).contains("holds * (" + cli.userFile, "sandbox is off");
  }

  @Test
  void aSessionBelongsToItsProjectOrItsName() throws Exception {
    cli.does("net", "allow", "a.test");
    cli.cwd = Files.createDirectory(cli.project.resolve("src"));
    assertThat(cli.decision("a.test")).isEqualTo("on");
    cli.environment.put("HOSTGATE_SESSION", "../../one");
    assertThat(cli.decision("a.test")).isEqualTo("off");
    cli.does("net", "allow", "b.test");
    cli.cwd = cli.root;
    assertThat(cli.decision("b.test")).isEqualTo("on");
    cli.environment.remove("HOSTGATE_SESSION");
    assertThat(cli.decision("a.test")).isEqualTo("off");
    assertThat(cli.decision("b.test")).isEqualTo("off");
  }

  @ParameterizedTest
  @CsvSource({
    "a.test, a.test:443, true",
    "a.test:22, a.test, false",
    "*.test, a.test, true",
    "*.a.test, *.a.test:80, true",
    "*.a.test, a.test, false",
    "a.test, *.a.test, false",
    "10.0.0.0/8, 10.1.0.0/16, true",
    "10.0.0.0/16, 10.0.0.0/8, false",
    "10.0.0.0/8, 10.0.0.1, true",
    "*, a.test, true"
  })
  void aGrantThatADenyWouldVoidIsAnError(String deny, String allow, boolean voided)
      throws Exception {
    cli.does("net", "deny", deny);
    if (voided) {
      assertThat(cli.fails("net", "allow", allow)).contains("is denied", "hostgate net reset");
      cli.does("net", "reset", deny);
    }
    cli.does("net", "allow", allow);
    assertThat(cli.policyContext().settings().session().allowed()).containsExactly(allow);
  }

  @ParameterizedTest
  @CsvSource({
    "net allow, an entry is needed",
    "net allow a.test *.com, covers every domain",
    "net allow a.test https://me:hunter2@b.test/x, b.test",
    "net deny a.*.test, a.*.test",
    "net allow a.test --forever --project, either",
    "net reset a.test, neither grants nor denies a.test",
    "net opne, opne",
    "net open a.test, a.test",
    "sandbox network, 'on' or 'off'",
    "sandbox --cwd / off, options go after",
    "net log --limit 0, 1 or more"
  })
  void badInputChangesNothing(String arguments, String cause) throws Exception {
    assertThat(cli.fails(arguments.split(" "))).contains(cause).doesNotContain("hunter2");
    assertThat(cli.hostgatePaths().sessionsFolder()).doesNotExist();
    assertThat(cli.userFile).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(strings = {"{\"version\": 1, \"den", "{\"version\": 2}", ""})
  void aDamagedSessionStopsEverythingButAReset(String content) throws Exception {
    cli.does("net", "deny", "a.test");
    Files.writeString(cli.hostgatePaths().sessionFile(cli.hostgatePaths().session()), content);
    assertThat(cli.fails("check", "true")).contains("run 'hostgate net reset'");
    cli.does("net", "reset");
    assertThat(cli.decision("a.test")).isEqualTo("off");
  }

  @Test
  void nothingIsWrittenToAFolderThatOthersCanReach() throws Exception {
    Path runtime = Files.createDirectories(cli.hostgatePaths().runtimeFolder());
    Files.setPosixFilePermissions(runtime, PosixFilePermissions.fromString("rwxrwxrwx"));
    assertThat(cli.fails("net", "open")).contains("is open to other users");
    assertThat(runtime).isEmptyDirectory();
  }
}
