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
  private CliFixture desk;

  @BeforeEach
  void sitDown(@TempDir Path scratch) throws IOException {
    desk = new CliFixture(scratch);
  }

  private void offer() throws IOException {
    CliFixture.settings(
        desk.projectFile,
        """
        'enabled': false,
        'network': {'allowedDomains': ['team.test', 'gіthub.com', '*.com'], 'presets': ['go'],
          'commands': [{'match': 'acme \\u001b[2J*', 'hosts': []}]}
        """);
  }

  @Test
  void itShowsWhatItAllowsAndHoldsForThatContent() throws Exception {
    offer();
    assertThat(desk.decision("team.test")).isEqualTo("off");
    assertThat(desk.does("trust"))
        .contains("host team.test", "host xn--gthub-n2e.com", "dropped: \"*.com\"")
        .contains("preset go: proxy.golang.org", "is offline", "ends the preset \"default\"")
        .contains("ignored even with trust: sandbox.enabled")
        .doesNotContain("\033");
    assertThat(desk.decision("team.test")).isEqualTo("on");

    Files.writeString(desk.projectFile, Files.readString(desk.projectFile) + " ");
    assertThat(desk.decision("team.test")).isEqualTo("off");
    assertThat(desk.does("net", "status")).contains("changed since it was trusted");
  }

  @Test
  void trustDoesNotTravelWithTheFile() throws Exception {
    offer();
    desk.does("trust");
    desk.cwd = Files.move(desk.project, desk.root.resolve("clone"));
    assertThat(desk.decision("team.test")).isEqualTo("off");
  }

  @Test
  void showingTrustsNothingAndRevokingUndoes() throws Exception {
    offer();
    assertThat(desk.does("trust", "--show")).contains("team.test");
    assertThat(desk.decision("team.test")).isEqualTo("off");
    desk.does("trust");
    desk.does("trust", "--revoke");
    assertThat(desk.decision("team.test")).isEqualTo("off");
  }

  @ParameterizedTest
  @CsvSource({"y, on", "YES, on", "n, off", "'', off", "yes please, off"})
  void atATerminalItAsks(String answer, String decision) throws Exception {
    offer();
    desk.terminals = "012";
    assertThat(desk.typing(answer + "\n", "trust").out()).contains("[y/N]");
    assertThat(desk.decision("team.test")).isEqualTo(decision);
  }

  @Test
  void whatIsTrustedIsWhatWasShown() throws Exception {
    offer();
    desk.terminals = "012";
    InputStream slowPerson =
        new SlowAnswer(
            "y\n",
            () -> CliFixture.settings(desk.projectFile, "'network': {'allowedDomains': ['*']}"));
    assertThat(desk.reading(slowPerson, "trust").out()).contains("Trusted");
    assertThat(desk.decision("other.test")).isEqualTo("off");
  }

  @Test
  void aFileThatWouldStopEveryCommandIsNotTrusted() throws Exception {
    CliFixture.settings(desk.projectFile, "'network': {'presets': ['pipy']}");
    assertThat(desk.fails("trust")).contains("did you mean \"pypi\"");
    assertThat(desk.decision("github.com")).isEqualTo("on");
  }

  private String mode() throws Exception {
    return desk.policyContext().sandbox().mode().value().label();
  }

  @ParameterizedTest
  @CsvSource({"preflight, all the allowed", "filter, even under strict", "monitor, EVERY HOST"})
  void aModeCountsOnceItWasShownAndTrusted(String mode, String shown) throws Exception {
    CliFixture.settings(desk.userFile, "'network': {'mode': 'exact'}");
    CliFixture.settings(desk.projectFile, "'network': {'mode': '" + mode + "'}");
    assertThat(mode()).isEqualTo("exact");
    assertThat(desk.does("trust")).contains("mode " + mode, shown);
    assertThat(mode()).isEqualTo(mode);
  }

  @Test
  void exactNeedsNoTrustAndHoldsBelowTheProject() throws Exception {
    CliFixture.settings(desk.userFile, "'network': {'mode': 'filter'}");
    CliFixture.settings(desk.projectFile, "'network': {'mode': 'exact'}");
    assertThat(desk.does("trust")).contains("nothing that needs trust");
    assertThat(mode()).isEqualTo("exact");
    assertThat(desk.policyContext().sandbox().projectReplacesFilter()).isTrue();
    desk.cwd = Files.createDirectories(desk.project.resolve("sub/.git")).getParent();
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
    CliFixture.settings(desk.userFile, "'network': {'mode': '" + user + "', 'hold': " + hold + "}");
    CliFixture.settings(desk.projectFile, "'network': {'mode': '" + team + "'}");
    desk.does("trust");
    desk.cwd = Files.createDirectories(desk.project.resolve("sub/.git")).getParent();
    assertThat(mode()).isEqualTo(nested);
  }

  @Test
  void itSaysWhenThereIsNothingToTrust() throws Exception {
    assertThat(desk.does("trust")).contains("nothing to trust");
    CliFixture.settings(desk.projectFile, "'strictCwd': true");
    assertThat(desk.does("trust")).contains("nothing that needs trust");
  }
}
