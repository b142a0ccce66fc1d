package dev.hostgate.control;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.cli.CliFixture;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AuthTest {
  private CliFixture desk;

  @BeforeEach
  void sitDown(@TempDir Path scratch) throws Exception {
    desk = new CliFixture(scratch);
  }

  @Test
  void lendingAndRevokingKeepTheRestOfTheFile() throws Exception {
    CliFixture.settings(desk.userFile, "\n  // mine\n  'strictCwd': true\n");
    String before = Files.readString(desk.userFile);
    assertThat(desk.does("auth")).startsWith("Nothing is lent");

    assertThat(desk.does("auth", "allow", "GitHub.com", "b.test:8443", "--signing"))
        .contains(
            "Lent your credentials for github.com, b.test:8443 and your signing key",
            "b.test:8443 is not allowed yet")
        .doesNotContain("github.com is not allowed");
    assertThat(desk.does("auth", "allow", "--env", "ACME", "a.test", "b.test"))
        .contains("$ACME is not set");
    desk.does("auth", "allow", "github.com");
    assertThat(desk.does("auth", "--json"))
        .contains(
            "{\"hosts\":[\"github.com\",\"b.test:8443\"],\"env\":[{\"name\":\"ACME\",\"hosts\":[\"a.test\",\"b.test\"],\"set\":false}],\"signing\":true}");
    assertThat(desk.decision("pypi.org")).isEqualTo("on");

    desk.does("auth", "revoke", "b.test", "--signing");
    assertThat(desk.does("auth"))
        .contains("github.com", "a.test")
        .doesNotContain("b.test", "signing");
    desk.does("auth", "revoke", "--env", "ACME");
    desk.does("auth", "revoke", "github.com");
    assertThat(desk.does("auth", "revoke", "github.com")).contains("does not lend");
    assertThat(desk.does("auth")).startsWith("Nothing is lent");
    assertThat(Files.readString(desk.userFile))
        .contains(before.substring(0, before.indexOf("true")));
  }

  @Test
  void revokingTheOnlySettingLeavesNoWarning() throws Exception {
    desk.does("auth", "allow", "a.test");
    desk.does("auth", "revoke", "a.test");

    assertThat(desk.policyContext().warnings()).isEmpty();
  }

  @Test
  void aPatternOrAValueIsRefusedAndNotRepeated() throws Exception {
    assertThat(desk.fails("auth", "allow", "*.example.com")).contains("is a pattern");
    assertThat(desk.fails("auth", "allow")).contains("a host is needed");
    assertThat(desk.fails("auth", "allow", "--env", "A=hunter2", "a.test"))
        .doesNotContain("hunter2");
    assertThat(desk.userFile).doesNotExist();

    CliFixture.settings(
        desk.userFile, "'credentials': {'env': [{'name': 'A', 'hosts': ['10.0.0.0/8']}]}");
    assertThat(desk.fails("auth")).contains("sandbox.credentials.env has a bad host");
  }

  @Test
  void aProjectCannotLend() throws Exception {
    CliFixture.settings(desk.projectFile, "'credentials': {'hosts': ['a.test'], 'signing': true}");

    assertThat(desk.does("auth")).startsWith("Nothing is lent");
  }
}
