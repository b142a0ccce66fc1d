package dev.hostgate.e2e.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.hostgate.e2e.support.Outcome;
import dev.hostgate.e2e.support.SandboxFixture;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** {@code hostgate doctor} on a machine that works, and with one thing after another broken. */
@Tag("full")
class DoctorIT extends SandboxFixture {
  @BeforeEach
  void makeRepository() throws Exception {
    caller.environment.put("XDG_RUNTIME_DIR", given("mkdir -m 700 ~/run; echo ~/run").strip());
    given("git init -q");
  }

  /** Returns the report, with single spaces. */
  private String doctor(int status) throws Exception {
    Outcome outcome = caller.hostgate("doctor");
    assertThat(outcome.status()).as(outcome.toString()).isEqualTo(status);
    return outcome.out().replaceAll(" +", " ");
  }

  @Test
  void triesEachMechanismAndEachHookAndLeavesNothingBehind() throws Exception {
    String status = caller.hostgate("status", "--json").out();
    assumeTrue(status.contains("\"byContent\":true") && status.contains("\"laterFiles\":true"));
    given(
        """
        for agent in claude codex gemini cursor copilot pi opencode droid cline qwen; do
          "$HOSTGATE" install $agent
        done
        "$HOSTGATE" install --project --check-only gemini
        """);

    assertThat(doctor(0))
        .contains("ok State", "ok Runtime", "ok Sandbox", "ok Writes", "ok Landlock")
        .contains(" Server", " Caches", " Holding")
        .contains("ok Claude Code", "ok Codex", "ok Cursor", "ok Copilot CLI", "ok pi")
        .contains("ok opencode", "ok Factory Droid", "ok Cline", "ok Qwen Code")
        .contains(
            "ok Gemini CLI the hook in " + home, "ok Gemini CLI the hook in " + caller.project);
    assertThat(given("ls ~/.local/state/hostgate")).doesNotContain("doctor");
    assertThat(caller.hostgate("status").out())
        .contains("nothing waits")
        .doesNotContain("Recent denials");
  }

  @Test
  void aSandboxThatCannotStartFailsWithTheRemedyForItsCause() throws Exception {
    Path bwrap = caller.bin.resolve("bwrap");
    caller.mock(bwrap, "echo 'bwrap: Failed to make / slave: Permission denied' >&2; exit 1");
    assertThat(doctor(1))
        .contains("FAIL Sandbox", "--security-opt apparmor=unconfined", "- Writes not tried");

    caller.mock(bwrap, "echo 'bwrap: setting up uid map: Permission denied' >&2; exit 1");
    assertThat(doctor(1))
        .contains("cp /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/");
  }

  @Test
  void aBubblewrapWithoutOverlaysAndAnAgentWithoutAHookAreWarnings() throws Exception {
    Path bwrap = caller.bin.resolve("bwrap");
    caller.mock(
        bwrap,
        "[[ $* != *--overlay-src* ]] && exec " + Files.readSymbolicLink(bwrap) + " \"$@\"; exit 1");
    caller.mock(caller.bin.resolve("codex"), "exit 1");
    caller.environment.put("HOSTGATE_SERVER", "off");

    assertThat(doctor(0))
        .contains("warn Caches", "Remedy: Use bubblewrap 0.11", "- Server not tried")
        .contains("warn Codex", "Remedy: Run: hostgate install codex");
  }

  @Test
  void aBrokenHookFailsUntilItsRemedyIsFollowedAndAProjectsOwnIsNeverRun() throws Exception {
    caller.mock(caller.bin.resolve("hostgate"), "touch ran-$2; echo {}");
    given(
        """
        hook() { mkdir -p "${1%/*}"; echo '{'$4'"hooks": {"'$2'": [{"hooks": [{"command": "'$3'"}]}]}}' >"$1"; }
        hook ~/.claude/settings.json PreToolUse '/moved/hostgate hook claude || exit 2'
        hook ~/.gemini/settings.json BeforeTool 'hostgate hook gemini'
        hook .codex/hooks.json PreToolUse 'hostgate hook codex'
        hook .claude/settings.json PreToolUse 'hostgate hook claude' '"disableAllHooks": true,'
        """);

    String report = doctor(1);
    assertThat(report)
        .containsPattern("FAIL Claude Code .* fails: .*/moved/hostgate")
        .containsPattern("FAIL Gemini CLI .* does not deny")
        .containsPattern("FAIL Codex .* was not run")
        .contains("switches all hooks off");
    assertThat(caller.project.resolve("ran-gemini")).exists();
    assertThat(caller.project.resolve("ran-codex")).doesNotExist();

    for (String line : report.lines().filter(text -> text.contains("hostgate install")).toList()) {
      given(line.replace("Remedy: Run: hostgate", "\"$HOSTGATE\""));
    }
    given("rm .claude/settings.json");
    assertThat(doctor(0)).contains("ok Claude Code", "ok Gemini CLI", "ok Codex");
  }

  @Test
  void hooksOfTheFirstReleaseStillAnswerAndAreCalledOlderUntilTheyAreInstalledAgain()
      throws Exception {
    given(
        """
        mkdir -p ~/.codex .cursor ~/.pi/agent/extensions
        cat >~/.codex/hooks.json <<END
        {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks":
          [{"type": "command", "command": "'$HOSTGATE' hook codex || exit 2", "timeout": 120}]}]}}
        END
        cat >.cursor/hooks.json <<END
        {"version": 1, "hooks": {"preToolUse": [{"matcher": "Shell",
          "command": "'$HOSTGATE' hook cursor --check-only || exit 2", "timeout": 120, "failClosed": true}]}}
        END
        cat >~/.pi/agent/extensions/hostgate.ts <<END
        // Written by hostgate install, which replaces or removes it.
        const launcher = "$HOSTGATE";
        const options = [];
        END
        """);

    String report = doctor(0);
    assertThat(report)
        .containsPattern("warn Codex .* is older")
        .containsPattern("warn Cursor .* is older")
        .containsPattern("warn pi .* is older");
    assertThat(caller.hostgate("status").out())
        .contains(
            "codex (older), cursor (project, check-only, older), pi (older)",
            "covers only the shell");
    assertThat(caller.hostgate("status", "--json").out())
        .contains(
            "\"covers\":\"shell\",\"remedy\":\"hostgate install --project --check-only cursor\"");

    for (String line : report.lines().filter(text -> text.contains("hostgate install")).toList()) {
      given(line.replace("Remedy: Run: hostgate", "\"$HOSTGATE\""));
    }
    assertThat(doctor(0)).contains("ok Codex", "ok Cursor", "ok pi");
    assertThat(caller.hostgate("status").out())
        .contains("codex, cursor (project, check-only), pi\n")
        .doesNotContain("older");
    assertThat(caller.hostgate("status", "--json").out()).doesNotContain("\"covers\":\"shell\"");
  }

  @Test
  void brokenFoldersAndSettingsFail() throws Exception {
    given("mkdir -p ~/.local/state; touch ~/.local/state/hostgate; mkdir -m 755 ~/run/hostgate");
    settings("'enabeld': true");

    assertThat(doctor(1))
        .contains("FAIL State", "XDG_STATE_HOME", "FAIL Runtime", "the mode 700", "FAIL Settings");
  }

  @Test
  void insideTheSandboxItClaimsNothing() throws Exception {
    Outcome inside = run("\"$HOSTGATE\" doctor");

    assertThat(inside.err()).contains("a person must run it outside");
    assertThat(inside.status()).isEqualTo(2);
  }
}
