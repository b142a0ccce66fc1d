package dev.hostgate.control;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.cli.CliFixture;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AuthTest {
  private CliFixture cli;

  @BeforeEach
  void sitDown(@TempDir Path scratch) throws Exception {
    cli = new CliFixture(scratch);
  }

  @Test
  void lendingAndRevokingKeepTheRestOfTheFile() throws Exception {
    CliFixture.settings(cli.userFile, "\n  // mine\n  'strictCwd': true\n");
    String before = Files.readString(cli.userFile);
    assertThat(cli.does("auth")).startsWith("Nothing is lent");

    assertThat(cli.does("auth", "allow", "GitHub.com", "b.test:8443", "--signing"))
        .contains(
            "Lent your credentials for github.com, b.test:8443 and your signing key",
            "b.test:8443 is not allowed yet")
        .doesNotContain("github.com is not allowed");
    assertThat(cli.does("auth", "allow", "--env", "ACME", "a.test", "b.test"))
        .contains("$ACME is not set");
    cli.does("auth", "allow", "github.com");
    assertThat(cli.does("auth", "--json"))
        .contains(
            "{\"hosts\":[\"github.com\",\"b.test:8443\"],\"env\":[{\"name\":\"ACME\",\"hosts\":[\"a.test\",\"b.test\"],\"set\":false}],\"signing\":true}");
    assertThat(cli.decision("pypi.org")).isEqualTo("on");

    cli.does("auth", "revoke", "b.test", "--signing");
    assertThat(cli.does("auth"))
        .contains("github.com", "a.test")
        .doesNotContain("b.test", "signing");
    cli.does("auth", "revoke", "--env", "ACME");
    cli.does("auth", "revoke", "github.com");
    assertThat(cli.does("auth", "revoke", "github.com")).contains("does not lend");
    assertThat(cli.does("auth")).startsWith("Nothing is lent");
    assertThat(Files.readString(cli.userFile))
        .contains(before.substring(0, before.indexOf("true")));
  }

  @Test
  void revokingTheOnlySettingLeavesNoWarning() throws Exception {
    cli.does("auth", "allow", "a.test");
    cli.does("auth", "revoke", "a.test");

    assertThat(cli.policyContext().warnings()).isEmpty();
  }

  @Test
  void aPatternOrAValueIsRefusedAndNotRepeated() throws Exception {
    assertThat(cli.fails("auth", "allow", "*.example.com")).contains("is a pattern");
    assertThat(cli.fails("auth", "allow")).contains("a host is needed");
    assertThat(cli.fails("auth", "allow", "--env", "A=hunter2", "a.test"))
        .doesNotContain("hunter2");
    assertThat(cli.userFile).doesNotExist();

    CliFixture.settings(
        cli.userFile, "'credentials': {'env': [{'name': 'A', 'hosts': ['10.0.0.0/8']}]}");
    assertThat(cli.fails("auth")).contains("sandbox.credentials.env has a bad host");
  }

  @Test
  void aProjectCannotLend() throws Exception {
    CliFixture.settings(cli.projectFile, "'credentials': {'hosts': ['a.test'], 'signing': true}");

    assertThat(cli.does("auth")).startsWith("Nothing is lent");
  }
}
