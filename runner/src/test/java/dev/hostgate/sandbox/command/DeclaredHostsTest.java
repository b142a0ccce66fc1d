package dev.hostgate.sandbox.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.hostgate.Decision;
import dev.hostgate.Reason;
import dev.hostgate.Verdict;
import dev.hostgate.finding.ScriptFinding;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.script.ScriptAnalyzer;
import dev.hostgate.script.ScriptStep;
import dev.hostgate.settings.SettingKey;
import dev.hostgate.settings.SettingsFlags;
import dev.hostgate.value.PartialString;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** HOSTGATE_HOSTS, from the command's text to the verdict. */
class DeclaredHostsTest {
  private static final String UNKNOWN = "HOSTGATE_HOSTS=a.test curl \"$(pick)\"";

  private final Map<String, String> environment = new HashMap<>();
  private SettingsFlags flags =
      SettingsFlags.NONE
          .allowing(List.of("a.test", "b.test:443", "[2001:db8::1]"))
          .denying(List.of("bad.test", "*.bad.test"));
  private Path project;

  @BeforeEach
  void makeAProject(@TempDir Path root) throws IOException {
    project = Files.createDirectories(root.resolve("project/.git")).getParent();
    Files.writeString(project.resolve("get.sh"), "curl \"$(pick)\"\n");
    environment.put("HOME", root + "/home");
    environment.put("XDG_RUNTIME_DIR", root + "/run");
    environment.put("PATH", "/usr/bin:/bin");
  }

  @Test
  void theHostsAreThoseOfTheCommand() throws Exception {
    Verdict verdict =
        CommandVerdicts.check(
            policyContext(),
            "HOSTGATE_HOSTS=' A.test, b.test:443 ,[2001:db8::1]:80,' python3 load.py");

    assertThat(verdict.decision()).isEqualTo(Decision.ON);
    assertThat(verdict.opaque()).hasSize(1);
    List<String> via = List.of("HOSTGATE_HOSTS");
    assertThat(verdict.hosts())
        .extracting(Verdict.Host::endpoint, Verdict.Host::program, Verdict.Host::via)
        .containsExactly(
            tuple("a.test", "python3", via),
            tuple("b.test:443", "python3", via),
            tuple("[2001:db8::1]:80", "python3", via));
  }

  @Test
  void whatTheCommandStartsDoesNotRepeatThem() throws Exception {
    assertThat(CommandVerdicts.check(policyContext(), "HOSTGATE_HOSTS=a.test bash get.sh").hosts())
        .hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        UNKNOWN,
        "env HOSTGATE_HOSTS=a.test curl \"$(pick)\"",
        "HOSTGATE_HOSTS=a.test timeout 5 env -i curl \"$(pick)\"",
        "HOSTGATE_HOSTS=a.test bash get.sh",
        "HOSTGATE_HOSTS=a.test . ./get.sh",
        "HOSTGATE_HOSTS=a.test bash -c 'if'",
        "HOSTGATE_HOSTS=a.test cat </dev/tcp/$(pick)/80",
        "f() { curl \"$(pick)\"; }; HOSTGATE_HOSTS=a.test f",
        "export HOSTGATE_HOSTS=a.test; x=$(curl \"$(pick)\"); bash get.sh",
        "for h in a.test b.test:443; do HOSTGATE_HOSTS=$h bash get.sh; done"
      })
  void settlesOnlyInAHeldRun(String command) throws Exception {
    PolicyContext policyContext = policyContext();
    assertThat(CommandVerdicts.check(policyContext, command).reason()).isEqualTo(Reason.ALLOWED);
    assertThat(CommandVerdicts.check(policyContext, command).unresolved()).isEmpty();
    assertThat(
            CommandVerdicts.check(
                policyContext, command, CommandContext.of(policyContext, command, false)))
        .isEqualTo(CommandVerdicts.check(policyContext, command));

    Verdict unheld = policyContext.check(command, policyContext.workspace());
    assertThat(unheld.reason()).isEqualTo(Reason.UNRESOLVED);
    assertThat(unheld.hosts()).isNotEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        UNKNOWN + "; bash get.sh",
        "bash get.sh | " + UNKNOWN,
        "HOSTGATE_HOSTS=a.test echo \"$(bash get.sh)\"",
        "HOSTGATE_HOSTS=a.test cat <\"$(bash get.sh)\"",
        "HOSTGATE_HOSTS=a.test; bash get.sh",
        "HOSTGATE_HOSTS= bash get.sh",
        "HOSTGATE_HOSTS=' , ' bash get.sh",
        "f() { curl \"$(pick)\"; }; HOSTGATE_HOSTS=a.test f; f",
        "f() { trap 'curl \"$(pick)\"' EXIT; }; HOSTGATE_HOSTS=a.test f",
        "if pick; then export HOSTGATE_HOSTS=a.test; fi; bash get.sh",
        "export HOSTGATE_HOSTS=a.test; unset HOSTGATE_HOSTS; bash get.sh",
        "HOSTGATE_HOSTS=a.test env HOSTGATE_HOSTS='*' bash get.sh",
        "HOSTGATE_HOSTS=a.test bash -c 'x=b; for i in {1..99}; do x=$x$x; done; curl $x'"
      })
  void settlesNothingElse(String command) throws Exception {
    assertThat(CommandVerdicts.check(policyContext(), command).reason())
        .isEqualTo(Reason.UNRESOLVED);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          HOSTGATE_HOSTS=other.test python3 x.py                 | UNLISTED_HOST
          HOSTGATE_HOSTS=b.test:22 python3 x.py                  | UNLISTED_HOST
          HOSTGATE_HOSTS=a.test curl other.test                  | UNLISTED_HOST
          HOSTGATE_HOSTS=a.test,bad.test python3 x.py            | DENIED_HOST
          HOSTGATE_HOSTS="$(pick),bad.test" python3 x.py         | DENIED_HOST
          HOSTGATE_HOSTS=a.test curl "https://$(pick).bad.test"  | DENIED_HOST
          HOSTGATE_HOSTS=a.test bash -c 'fi; curl bad.test'      | DENIED_HOST
          export HOSTGATE_HOSTS=a.test                           | NO_HOST
          """)
  void theListsStillDecide(String command, Reason reason) throws Exception {
    assertThat(CommandVerdicts.check(policyContext(), command).reason()).isEqualTo(reason);
  }

  @ParameterizedTest
  @CsvSource({
    "$(pick), the output of pick",
    "*.a.test, is a pattern",
    "*, is a pattern",
    "10.0.0.0/8, is a pattern",
    "a.test:0, a.test:0",
    "a.test b.test, a.test b.test",
    "https://me:hunter2@a.test/x, https://a.test"
  })
  void aBadItemIsNamedAndSettlesNothing(String item, String cause) throws Exception {
    Verdict verdict =
        CommandVerdicts.check(
            policyContext(), "HOSTGATE_HOSTS=\"a.test," + item + "\" bash get.sh");

    assertThat(verdict.reason()).isEqualTo(Reason.UNRESOLVED);
    assertThat(verdict.message()).contains("HOSTGATE_HOSTS", cause).doesNotContain("hunter2");
    assertThat(verdict.unresolved())
        .extracting(Verdict.Unresolved::program)
        .containsExactly("bash", "curl");
  }

  @Test
  void theCallersEnvironmentCanDeclare() throws Exception {
    environment.put("HOSTGATE_HOSTS", "a.test");
    assertThat(CommandVerdicts.check(policyContext(), "bash get.sh").decision())
        .isEqualTo(Decision.ON);
    assertThat(CommandVerdicts.check(policyContext(), "unset HOSTGATE_HOSTS; ls").reason())
        .isEqualTo(Reason.NO_HOST);
  }

  @Test
  void strictStillStopsCodeThatWasNotRead() throws Exception {
    flags = flags.with(SettingKey.STRICT, "--strict", List.of("true"));
    for (String command : List.of("python3 x.py", "bash -c 'if'")) {
      assertThat(
              CommandVerdicts.check(policyContext(), "HOSTGATE_HOSTS=a.test " + command).reason())
          .isEqualTo(Reason.OPAQUE);
    }
  }

  @Test
  void aRunIsNotHeldWithTheMachinesNetworkOrOutsideTheSandbox() throws Exception {
    flags = flags.with(SettingKey.HOLD, "--hold", List.of("false"));
    assertThat(CommandVerdicts.check(policyContext(), UNKNOWN).reason())
        .isEqualTo(Reason.UNRESOLVED);

    flags = flags.with(SettingKey.MODE, "--mode", List.of("exact"));
    assertThat(CommandVerdicts.check(policyContext(), UNKNOWN).reason()).isEqualTo(Reason.ALLOWED);

    environment.put("HOSTGATE_SANDBOX", "0");
    assertThat(CommandVerdicts.check(policyContext(), UNKNOWN).reason())
        .isEqualTo(Reason.UNRESOLVED);
  }

  @Test
  void lintCountsTheHostsAndSettlesNothing() throws Exception {
    ScriptStep step = new ScriptStep(PartialString.EMPTY, PartialString.of(UNKNOWN), null, true);

    assertThat(ScriptAnalyzer.of(List.of(step), policyContext().workspace(), List.of()).findings())
        .extracting(ScriptFinding::kind)
        .containsExactly(ScriptFinding.Kind.HOST, ScriptFinding.Kind.UNRESOLVED);
  }

  private PolicyContext policyContext() throws Exception {
    return PolicyContext.open(project, environment, flags);
  }
}
