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
  private CliFixture desk;

  @BeforeEach
  void sitDown(@TempDir Path scratch) throws IOException {
    desk = new CliFixture(scratch);
  }

  @Test
  void eachChangeAppliesToTheNextCommand() throws Exception {
    assertThat(desk.decision("a.test")).isEqualTo("off");
    assertThat(desk.does("net", "allow", " A.Test.:443", "*.b.test"))
        .isEqualTo("Allowed a.test:443, *.b.test for this session.\n");
    assertThat(desk.decision("a.test")).isEqualTo("on");
    assertThat(desk.decision("a.test:8443")).isEqualTo("off");
    assertThat(desk.decision("github.com")).isEqualTo("on");
    desk.does("net", "deny", "x.b.test");
    assertThat(desk.decision("x.b.test")).isEqualTo("refused");
    assertThat(desk.decision("y.b.test")).isEqualTo("on");
    desk.does("net", "reset");
    assertThat(desk.decision("a.test")).isEqualTo("off");
    assertThat(desk.decision("x.b.test")).isEqualTo("off");
    assertThat(desk.userFile).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource({"net open, net restrict", "sandbox network on, sandbox network off"})
  void theNetworkSwitchLeavesDeniesInForce(String open, String restrict) throws Exception {
    desk.does("net", "deny", "bad.test");
    desk.does(open.split(" "));
    assertThat(desk.decision("a.test")).isEqualTo("on");
    assertThat(desk.decision("bad.test")).isEqualTo("refused");
    assertThat(desk.policyContext().sandbox().enabled().value()).isTrue();
    desk.environment.put("HOSTGATE_NET", "1");
    desk.does(restrict.split(" "));
    assertThat(desk.decision("a.test")).isEqualTo("off");
  }

  @Test
  void theSandboxSwitchYieldsOnlyToStrongerLayers() throws Exception {
    Path strict = CliFixture.settings(desk.projectFile, "'enabled': true");
    desk.does("sandbox", "off");
    assertThat(desk.policyContext().sandbox().enabled().value()).isFalse();
    desk.does("sandbox", "on");
    assertThat(desk.fails("sandbox", "off", "--settings", strict.toString()))
        .contains("the sandbox stays on, since " + strict + ":1");
    assertThat(desk.policyContext().sandbox().enabled().value()).isTrue();
  }

  @Test
  void restrictingSaysWhatUndoesIt() throws Exception {
    CliFixture.settings(desk.userFile, "'enabled': false, 'network': {'allowedDomains': ['*']}");
    assertThat(desk.does("net", "restrict"))
        .contains("holds * (" + desk.userFile, "sandbox is off");
  }

  @Test
  void aSessionBelongsToItsProjectOrItsName() throws Exception {
    desk.does("net", "allow", "a.test");
    desk.cwd = Files.createDirectory(desk.project.resolve("src"));
    assertThat(desk.decision("a.test")).isEqualTo("on");
    desk.environment.put("HOSTGATE_SESSION", "../../one");
    assertThat(desk.decision("a.test")).isEqualTo("off");
    desk.does("net", "allow", "b.test");
    desk.cwd = desk.root;
    assertThat(desk.decision("b.test")).isEqualTo("on");
    desk.environment.remove("HOSTGATE_SESSION");
    assertThat(desk.decision("a.test")).isEqualTo("off");
    assertThat(desk.decision("b.test")).isEqualTo("off");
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
    desk.does("net", "deny", deny);
    if (voided) {
      assertThat(desk.fails("net", "allow", allow)).contains("is denied", "hostgate net reset");
      desk.does("net", "reset", deny);
    }
    desk.does("net", "allow", allow);
    assertThat(desk.policyContext().settings().session().allowed()).containsExactly(allow);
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
    assertThat(desk.fails(arguments.split(" "))).contains(cause).doesNotContain("hunter2");
    assertThat(desk.hostgatePaths().sessionsFolder()).doesNotExist();
    assertThat(desk.userFile).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(strings = {"{\"version\": 1, \"den", "{\"version\": 2}", ""})
  void aDamagedSessionStopsEverythingButAReset(String content) throws Exception {
    desk.does("net", "deny", "a.test");
    Files.writeString(desk.hostgatePaths().sessionFile(desk.hostgatePaths().session()), content);
    assertThat(desk.fails("check", "true")).contains("run 'hostgate net reset'");
    desk.does("net", "reset");
    assertThat(desk.decision("a.test")).isEqualTo("off");
  }

  @Test
  void nothingIsWrittenToAFolderThatOthersCanReach() throws Exception {
    Path runtime = Files.createDirectories(desk.hostgatePaths().runtimeFolder());
    Files.setPosixFilePermissions(runtime, PosixFilePermissions.fromString("rwxrwxrwx"));
    assertThat(desk.fails("net", "open")).contains("is open to other users");
    assertThat(runtime).isEmptyDirectory();
  }
}
