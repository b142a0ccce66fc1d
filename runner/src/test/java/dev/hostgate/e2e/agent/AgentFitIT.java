package dev.hostgate.e2e.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.document.DocumentFormat;
import dev.hostgate.e2e.support.Caller;
import dev.hostgate.e2e.support.Outcome;
import dev.hostgate.state.JsonBuilder;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The programs that agents supply, and the agents' own sandboxes, with stand-ins for both. */
@Tag("full")
class AgentFitIT {
  private Caller caller;
  private Path home;

  @BeforeEach
  void setUp(@TempDir Path scratch) throws Exception {
    caller = new Caller(scratch);
    home = Path.of(caller.environment.get("HOME"));
  }

  /** bash, with no script to run, shows in $0 the name under which it was started. */
  private Path executableAt(String inScratch) throws Exception {
    Path file = caller.scratch.resolve(inScratch);
    Files.createDirectories(file.getParent());
    assertThat(caller.script("cp \"$BASH\" \"$1\"", file.toString()).status()).isZero();
    return file;
  }

  @Test
  void claudeCodesExecutableStandsForRgInTheSandbox() throws Exception {
    caller.withSandbox("bwrap");
    caller.environment.put("CLAUDE_CODE_EXECPATH", executableAt("it's here/claude").toString());

    Outcome outcome = caller.hostgate("run", "PATH=$PATH; rg -c 'echo $0; touch ~/out; exit 4'");

    assertThat(outcome.out()).as(outcome.err()).isEqualTo("rg\n");
    assertThat(outcome.status()).isEqualTo(4);
    assertThat(home.resolve("out")).doesNotExist();
  }

  @Test
  void neitherAnInterpreterNorAnAgentReplacesTheMachinesRg() throws Exception {
    caller.withSandbox("bwrap");
    caller.environment.put("CLAUDE_CODE_EXECPATH", executableAt("tools/node").toString());
    assertThat(caller.hostgate("run", "rg -c true").status()).isEqualTo(127);

    caller.environment.put("CLAUDE_CODE_EXECPATH", executableAt("tools/claude").toString());
    caller.mock(caller.bin.resolve("rg"), "echo the machine has one");
    assertThat(caller.hostgate("run", "rg -c true").out()).isEqualTo("the machine has one\n");
  }

  @ParameterizedTest
  @CsvSource({
    "apply_patch <<EOF, codex-arg0x, codex-arg0x/apply_patch",
    "cd 'a b' && applypatch <<-EOF, codex-arg0x, codex-arg0x/apply_patch",
    "apply_patch <<\"EOF\", package/codex-path, package/bin/codex"
  })
  void aPatchReachesCodexsExecutableAsItWasWritten(String opening, String onPath, String program)
      throws Exception {
    caller.withSandbox("bwrap");
    caller.mock(caller.scratch.resolve(program), "cat");
    Path folder = Files.createDirectories(caller.scratch.resolve(onPath));
    Files.createDirectory(caller.project.resolve("a b"));
    String patch = "*** Begin Patch\n*** Add File: x\n+$HOME `touch ran` \\\\\n*** End Patch\n";

    String rewritten = rewrittenForCodex(opening + "\n" + patch + "EOF", folder);

    assertThat(caller.script(rewritten)).isEqualTo(new Outcome(0, patch, ""));
    assertThat(rewrittenForCodex(rewritten, folder)).isEqualTo(rewritten);
  }

  private String rewrittenForCodex(String command, Path onPath) throws Exception {
    JsonBuilder event =
        new JsonBuilder()
            .with("tool_name", "Bash")
            .with("tool_input", new JsonBuilder().with("command", command));
    Outcome answer =
        caller.script(
            "PATH=$2:$PATH \"$HOSTGATE\" hook codex <<<\"$1\"", event.line(), onPath.toString());
    return DocumentFormat.JSON
        .parse(answer.out(), "the answer")
        .get("hookSpecificOutput", "updatedInput", "command")
        .textOr(answer.out());
  }

  @ParameterizedTest
  @CsvSource({
    "CLAUDECODE=1 SANDBOX_RUNTIME=1, Claude Code's own sandbox is on, sandbox.enabled",
    "CODEX_SANDBOX_NETWORK_DISABLED=1, Codex's own sandbox is on, --sandbox danger-full-access"
  })
  void theErrorNamesTheAgentsOwnSandbox(String variables, String cause, String step)
      throws Exception {
    caller.mock(caller.bin.resolve("bwrap"), "echo 'bwrap: Operation not permitted' >&2; exit 1");

    Outcome outcome = caller.script(variables + " \"$HOSTGATE\" run --no-ask -- 'touch ran'");

    assertThat(outcome.status()).isEqualTo(125);
    assertThat(outcome.err()).contains(cause, step).doesNotContain("sysctl").hasLineCount(2);
    assertThat(caller.project.resolve("ran")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(strings = {"../home/.claude/settings.json", ".claude/settings.local.json"})
  void installAndDoctorNameTheFileThatSwitchesClaudeCodesSandboxOn(String name) throws Exception {
    caller.withSandbox("bwrap");
    Path file = caller.project.resolve(name).normalize();
    Files.createDirectories(file.getParent());
    Files.writeString(file, "{\"sandbox\": {\"enabled\": true}}");
    String step = "Set sandbox.enabled to false in " + file;

    assertThat(caller.hostgate("install", "claude").out()).contains(step);
    Outcome doctor = caller.hostgate("doctor");
    assertThat(doctor.out()).contains(step);
    assertThat(doctor.status()).isEqualTo(1);

    assertThat(caller.hostgate("install", "--check-only", "claude").out()).doesNotContain(step);
    assertThat(caller.hostgate("doctor").out()).doesNotContain(step);
  }

  @Test
  void aStrongerFileThatSwitchesItOffCounts() throws Exception {
    caller.script(
        """
        mkdir ~/.claude .claude
        echo '{"sandbox": {"enabled": true}}' >~/.claude/settings.json
        echo '{"sandbox": {"enabled": false}}' >.claude/settings.json
        """);

    assertThat(caller.hostgate("install", "claude").out())
        .contains("Wrote")
        .doesNotContain("own sandbox");
  }

  @Test
  void doctorWarnsOfCodexsSandboxUntilItsSettingsSwitchItOff() throws Exception {
    caller.withSandbox("bwrap").hostgate("install", "codex");
    assertThat(caller.hostgate("doctor").out()).contains("Codex's own sandbox");

    Files.writeString(home.resolve(".codex/config.toml"), "sandbox_mode = 'danger-full-access'");
    assertThat(caller.hostgate("doctor").out()).contains("Codex").doesNotContain("own sandbox");
  }
}
