package dev.hostgate.control;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hostgate.cli.CliFixture;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.report.TextReport;
import dev.hostgate.sandbox.command.CommandVerdicts;
import dev.hostgate.settings.NetworkSettings;
import dev.hostgate.settings.SessionSettings;
import dev.hostgate.settings.Settings;
import dev.hostgate.settings.SettingsFile;
import dev.hostgate.settings.SettingsLayer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a person is told when the administrator has had the last word. */
class ManagedTest {
  private static final String ONLY = "'network': {'allowManagedDomainsOnly': true}";

  private CliFixture cli;

  @BeforeEach
  void sitDown(@TempDir Path scratch) throws IOException {
    cli = new CliFixture(scratch);
  }

  private PolicyContext managed(String members) throws Exception {
    Path path = CliFixture.settings(cli.root.resolve("managed.json"), members);
    SettingsFile file = SettingsFile.read(path, SettingsLayer.MANAGED);
    Settings settings =
        new Settings(file.settings(), List.of(), List.of(), List.of(), SessionSettings.empty(""));
    return new PolicyContext(
        cli.policyContext().workspace(),
        cli.hostgatePaths(),
        settings,
        NetworkSettings.of(settings));
  }

  @Test
  void everyWideningIsAnErrorAndTighteningStillWorks() throws Exception {
    Grants grants = new Grants(managed(ONLY));
    List<String> host = List.of("a.test");
    for (ThrowingCallable widening :
        List.<ThrowingCallable>of(
            () -> grants.allow(host, GrantDuration.SESSION),
            () -> grants.allow(host, GrantDuration.FOREVER),
            () -> grants.allow(host, GrantDuration.PROJECT),
            () -> grants.allowOnce(new SessionSettings.Once("x", "/")),
            () -> grants.switchNetwork(true),
            () -> grants.switchSandbox(false))) {
      assertThatThrownBy(widening).hasMessageContaining("only the administrator", "managed.json:1");
    }
    assertThat(cli.policyContext().settings().all()).isEmpty();
    grants.deny(host, GrantDuration.SESSION);
    assertThat(cli.decision("a.test")).isEqualTo("refused");
  }

  @Test
  void nobodyIsAskedOrAdvisedToAllow() throws Exception {
    PolicyContext policyContext = managed(ONLY);
    RunConsent consent = new RunConsent(true, System.err);
    assertThat(
            consent.question(
                CommandVerdicts.check(cli.policyContext(), "curl a.test"), cli.policyContext()))
        .isNotNull();
    assertThat(consent.question(CommandVerdicts.check(policyContext, "curl a.test"), policyContext))
        .isNull();
    assertThat(
            TextReport.render(
                "curl a.test",
                CommandVerdicts.check(policyContext, "curl a.test"),
                policyContext,
                false))
        .contains("Only the administrator")
        .doesNotContain("net allow");
  }

  @Test
  void onlyTheAdministratorOpensAHiddenPath() throws Exception {
    Path key = Files.writeString(cli.root.resolve("key"), "secret");
    PathGrants grants =
        new PathGrants(
            managed("'filesystem': {'allowManagedReadPathsOnly': true, 'denyRead': ['../key']}"));
    for (boolean write : List.of(true, false)) {
      assertThatThrownBy(() -> grants.allow(List.of(key), write, false))
          .hasMessageContainingAll("allowManagedReadPathsOnly", "managed.json:1");
    }
    assertThat(cli.policyContext().settings().all()).isEmpty();
    grants.allow(List.of(cli.root.resolve("out")), true, false);
    assertThat(cli.policyContext().sandbox().allowWrite()).hasSize(1);
  }

  @Test
  void aManagedSandboxStaysOn() throws Exception {
    Grants grants = new Grants(managed("'enabled': true"));
    assertThatThrownBy(() -> grants.switchSandbox(false)).hasMessageContaining("stays on");
  }

  @Test
  void aLastingGrantDoesNotBringInTheDefaultPresetThatTheAdministratorEnded() throws Exception {
    new Grants(managed("'network': {'presets': []}"))
        .allow(List.of("a.test"), GrantDuration.FOREVER);
    assertThat(cli.userFile).content().contains("a.test").doesNotContain("presets");
  }
}
