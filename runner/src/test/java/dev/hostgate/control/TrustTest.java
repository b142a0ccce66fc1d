package dev.hostgate.control;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.cli.CliFixture;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TrustTest {
  private CliFixture cli;

  @BeforeEach
  void sitDown(@TempDir Path scratch) throws IOException {
    cli = new CliFixture(scratch);
  }

  private void offer() throws IOException {
    CliFixture.settings(
        cli.projectFile,
        """
        'enabled': false,
        'network': {'allowedDomains': ['team.test', 'gіthub.com', '*.com'], 'presets': ['go'],
          'commands': [{'match': 'acme \\u001b[2J*', 'hosts': []}]}
        """);
  }

  @Test
  void itShowsWhatItAllowsAndHoldsForThatContent() throws Exception {
    offer();
    assertThat(cli.decision("team.test")).isEqualTo("off");
    assertThat(cli.does("trust"))
        .contains("host team.test", "host xn--gthub-n2e.com", "dropped: \"*.com\"")
        .contains("preset go: proxy.golang.org", "is offline", "ends the preset \"default\"")
        .contains("ignored even with trust: sandbox.enabled")
        .doesNotContain("\033");
    assertThat(cli.decision("team.test")).isEqualTo("on");

    Files.writeString(cli.projectFile, Files.readString(cli.projectFile) + " ");
    assertThat(cli.decision("team.test")).isEqualTo("off");
    assertThat(cli.does("net", "status")).contains("changed since it was trusted");
  }

  @Test
  void trustDoesNotTravelWithTheFile() throws Exception {
    offer();
    cli.does("trust");
    cli.cwd = Files.move(cli.project, cli.root.resolve("clone"));
    assertThat(cli.decision("team.test")).isEqualTo("off");
  }

  @Test
  void showingTrustsNothingAndRevokingUndoes() throws Exception {
    offer();
    assertThat(cli.does("trust", "--show")).contains("team.test");
    assertThat(cli.decision("team.test")).isEqualTo("off");
    cli.does("trust");
    cli.does("trust", "--revoke");
    assertThat(cli.decision("team.test")).isEqualTo("off");
  }

  @ParameterizedTest
  @CsvSource({"y, on", "YES, on", "n, off", "'', off", "yes please, off"})
  void atATerminalItAsks(String answer, String decision) throws Exception {
    offer();
    cli.terminals = "012";
    assertThat(cli.typing(answer + "\n", "trust").out()).contains("[y/N]");
    assertThat(cli.decision("team.test")).isEqualTo(decision);
  }

  @Test
  void whatIsTrustedIsWhatWasShown() throws Exception {
    offer();
    cli.terminals = "012";
    InputStream slowPerson =
        new SlowAnswer(
            "y\n",
            () -> CliFixture.settings(cli.projectFile, "'network': {'allowedDomains': ['*']}"));
    assertThat(cli.reading(slowPerson, "trust").out()).contains("Trusted");
    assertThat(cli.decision("other.test")).isEqualTo("off");
  }

  @Test
  void aFileThatWouldStopEveryCommandIsNotTrusted() throws Exception {
    CliFixture.settings(cli.projectFile, "'network': {'presets': ['pipy']}");
    assertThat(cli.fails("trust")).contains("did you mean \"pypi\"");
    assertThat(cli.decision("github.com")).isEqualTo("on");
  }

  private String mode() throws Exception {
    return cli.policyContext().sandbox().mode().value().label();
  }

  @ParameterizedTest
  @CsvSource({"preflight, all the allowed", "filter, even under strict", "monitor, EVERY HOST"})
  void aModeCountsOnceItWasShownAndTrusted(String mode, String shown) throws Exception {
    CliFixture.settings(cli.userFile, "'network': {'mode': 'exact'}");
    CliFixture.settings(cli.projectFile, "'network': {'mode': '" + mode + "'}");
    assertThat(mode()).isEqualTo("exact");
    assertThat(cli.does("trust")).contains("mode " + mode, shown);
    assertThat(mode()).isEqualTo(mode);
  }

  @Test
  void exactNeedsNoTrustAndHoldsBelowTheProject() throws Exception {
    CliFixture.settings(cli.userFile, "'network': {'mode': 'filter'}");
    CliFixture.settings(cli.projectFile, "'network': {'mode': 'exact'}");
    assertThat(cli.does("trust")).contains("nothing that needs trust");
    assertThat(mode()).isEqualTo("exact");
    assertThat(cli.policyContext().sandbox().projectReplacesFilter()).isTrue();
    cli.cwd = Files.createDirectories(cli.project.resolve("sub/.git")).getParent();
    assertThat(mode()).isEqualTo("exact");
  }

  @ParameterizedTest
  @CsvSource({
    "preflight, true,  monitor,   preflight",
    "preflight, true,  filter,    preflight",
    "exact,     true,  preflight, exact",
    "monitor,   true,  filter,    filter",
    "filter,    true,  preflight, preflight",
    "preflight, false, filter,    filter"
  })
  void aNestedRepositoryGetsTheNarrowerMode(String user, boolean hold, String team, String nested)
      throws Exception {
    CliFixture.settings(cli.userFile, "'network': {'mode': '" + user + "', 'hold': " + hold + "}");
    CliFixture.settings(cli.projectFile, "'network': {'mode': '" + team + "'}");
    cli.does("trust");
    cli.cwd = Files.createDirectories(cli.project.resolve("sub/.git")).getParent();
    assertThat(mode()).isEqualTo(nested);
  }

  @Test
  void itSaysWhenThereIsNothingToTrust() throws Exception {
    assertThat(cli.does("trust")).contains("nothing to trust");
    CliFixture.settings(cli.projectFile, "'strictCwd': true");
    assertThat(cli.does("trust")).contains("nothing that needs trust");
  }
}
