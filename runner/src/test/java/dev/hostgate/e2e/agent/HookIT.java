package dev.hostgate.e2e.agent;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.e2e.support.Caller;
import dev.hostgate.e2e.support.CheckoutCopy;
import dev.hostgate.e2e.support.Outcome;
import dev.hostgate.e2e.support.RecordingServer;
import dev.hostgate.state.JsonBuilder;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What an agent's shell makes of a hook's answer, and the denials that are the launcher's own. */
class HookIT {
  private static final String AWKWARD =
      "cat <<'END'\nit's \"$HOME\" \\ é \u0001\u007f 😀 !x `y`\r\nEND\n"
          + "printf '[%s]' '}; touch escaped; {' \\if $'a\\tb' \"$(echo \"x'y\")\" $LINENO; exit 3 # }\n\n";

  private Caller caller;

  @BeforeEach
  void setUp(@TempDir Path scratch) throws Exception {
    caller = new Caller(scratch);
  }

  @ParameterizedTest
  @ValueSource(strings = {"codex", "copilot"})
  void aRewrittenCommandDoesWhatTheOriginalDoesButOnce(String agent) throws Exception {
    caller.withSandbox("bwrap");
    Path script = Files.writeString(caller.scratch.resolve("original"), AWKWARD);
    Outcome plain = caller.script("bash \"$1\"", script.toString());

    Files.writeString(script, rewritten(agent, AWKWARD));

    assertThat(caller.script("bash \"$1\"", script.toString())).isEqualTo(plain);
    assertThat(plain.status()).isEqualTo(3);
    assertThat(caller.project.resolve("escaped")).doesNotExist();
  }

  @Test
  void aCdTakesEffectInAShellThatLastsAndAnAliasRunsNothingOutside() throws Exception {
    caller.withSandbox("bwrap");

    Outcome outcome =
        caller.script(
            "shopt -s expand_aliases; alias mkdir=':; touch outside'\n"
                + rewritten("cursor", "mkdir 'a b' && cd 'a b' && echo in; exit 7")
                + "\necho \"$? $PWD\"\n"
                + rewritten("cursor", "cd absent 2>/dev/null")
                + "\necho \"$? $PWD\"");

    Path folder = caller.project.resolve("a b");
    assertThat(outcome.out())
        .as(outcome.err())
        .isEqualTo("in\n7 " + folder + "\n1 " + folder + "\n");
    assertThat(caller.project.resolve("outside")).doesNotExist();
  }

  @Test
  void followingACdLeavesTheCommandItsDescriptorsAndFunctions() throws Exception {
    caller.withSandbox("bwrap");
    String command = "mkdir a; go=cd; $go a; pwd() { echo /; }; exec 9>data; echo mine >&9";

    Outcome outcome = caller.script(rewritten("cursor", command) + "\necho \"$PWD\"");

    assertThat(outcome.out()).as(outcome.err()).isEqualTo(caller.project.resolve("a") + "\n");
    assertThat(caller.project.resolve("a/data")).hasContent("mine");
  }

  @Test
  void autoAllowApprovesOnlyWhatTheFullSandboxWillHold() throws Exception {
    String ask =
        """
        mkdir -p ~/.config/hostgate
        echo '{"sandbox": {"autoAllowBashIfSandboxed": true, "excludedCommands": ["cat *"]}}' \\
          >~/.config/hostgate/settings.json
        echo '{"tool_name": "Bash", "tool_input": {"command": "'"$1"'"}}' | "$HOSTGATE" hook claude
        """;
    String approval = "\"permissionDecision\":\"allow\"";

    assertThat(caller.script(ask, "ls").out()).contains("updatedInput").doesNotContain(approval);
    caller.withSandbox("bwrap");
    assertThat(caller.script(ask, "ls").out()).contains("updatedInput", approval);
    assertThat(caller.script(ask, "cat x").out()).contains("updatedInput").doesNotContain(approval);
    assertThat(caller.script("export HOSTGATE_SANDBOX=0\n" + ask, "ls").out())
        .contains("updatedInput")
        .doesNotContain(approval);
  }

  @Test
  void claudeCodesPrefixSandboxesCommandsAndNotHooks() throws Exception {
    caller.withSandbox("bwrap");
    String prefix = "\"${HOSTGATE%/*}/runner/src/main/shell/claude-prefix\" \"$1\"";
    try (RecordingServer server = new RecordingServer()) {
      String fetch = "curl -s " + server.address();
      String command =
          "export A=set-up && eval 'ln -s victim cwd; mkdir sub; cd sub; echo $A \" && eval \"; "
              + fetch
              + "; :' < /dev/null && pwd -P >| ../cwd";

      assertThat(caller.script("CLAUDE_PROJECT_DIR=. " + prefix, command).out())
          .isEqualTo("set-up  && eval \n");
      assertThat(caller.project.resolve("cwd")).hasContent(caller.project + "/sub");
      assertThat(caller.project.resolve("victim")).doesNotExist();
      assertThat(caller.script(prefix, fetch).err()).contains("hostgate: blocked");
      assertThat(server.requests()).isZero();
      assertThat(caller.script("CLAUDE_PROJECT_DIR=. " + prefix, fetch).out())
          .isEqualTo(RecordingServer.ANSWER);
    }
  }

  static Set<String> describedAgents() throws Exception {
    Path file =
        Path.of(
            System.getProperty("hostgate.root"),
            "runner/src/main/resources/dev/hostgate/agent/agents.json");
    return DocumentFormat.JSON.parse(Files.readString(file), "agents.json").entries().keySet();
  }

  @ParameterizedTest
  @MethodSource("describedAgents")
  void withNoJvmTheLauncherDeniesInTheSameFormAsTheJvm(String agent) throws Exception {
    Outcome byJvm = caller.script("\"$HOSTGATE\" hook $1", agent);
    Outcome byLauncher =
        caller.script("JAVA_HOME=$'/no \"\\\\\\n\\377' \"$HOSTGATE\" hook $1", agent);

    assertThat(parse(byLauncher).isPresent()).isTrue();
    assertThat(byLauncher.out()).contains("no bin/java");
    String cause = "not run: [^\"]*\\. Tell";
    assertThat(byLauncher.out().replaceAll(cause, "")).isEqualTo(byJvm.out().replaceAll(cause, ""));
    assertThat(byLauncher.status()).isZero();
    Outcome byScript = caller.script("cp \"$HOSTGATE\" .; ./hostgate hook $1", agent);
    assertThat(byScript.out()).contains("instead of copying it");
    assertThat(byScript.out().replaceAll(cause, "")).isEqualTo(byJvm.out().replaceAll(cause, ""));
    assertThat(byScript.status()).isZero();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "kill -s SEGV $$",
        "printf '{\"hookSpecificOutput\":{}'; exit 1",
        "echo 'Error occurred during initialization of VM'; exit 1",
        "exec sleep 8"
      })
  void aCrashOrAPassedDeadlineIsADenial(String jvm) throws Exception {
    Path launcher = CheckoutCopy.copyTo(caller.scratch.resolve("copy"));
    Path java = caller.scratch.resolve("jdk/bin/java");
    caller.mock(java, jvm);
    caller.environment.put("HOSTGATE", launcher.toString());
    caller.environment.put("JAVA_HOME", java.getParent().getParent().toString());

    Outcome outcome =
        caller.script(
            """
            prepared=$(echo "${HOSTGATE%/*}"/target/builds/build.*)/jdk.mock
            mkdir "$prepared"; ln -s "$JAVA_HOME/bin/java" "$prepared"
            echo {} | HOSTGATE_HOOK_TIMEOUT=3 "$HOSTGATE" hook gemini | cat
            """);

    assertThat(parse(outcome).get("decision").text()).isEqualTo("deny");
    assertThat(outcome.out())
        .contains(jvm.contains("sleep") ? "within 3 seconds" : "without an answer");
  }

  @Test
  void inputThatNeverEndsAndAFailedBuildAreDenials() throws Exception {
    caller.hostgate("hook", "gemini");
    Outcome unending =
        caller.script("mkfifo in; HOSTGATE_HOOK_TIMEOUT=3 \"$HOSTGATE\" hook gemini <>in");
    Path launcher = CheckoutCopy.copyTo(caller.scratch.resolve("copy"));
    caller.environment.put("HOSTGATE", launcher.toString());
    caller.mock(caller.bin.resolve("mvn"), "echo chatter; exit 1");
    Outcome unbuilt = caller.script("touch \"${HOSTGATE%/*}/pom.xml\"; \"$HOSTGATE\" hook gemini");

    assertThat(parse(unending).get("reason").text()).contains("did not end");
    assertThat(parse(unbuilt).get("reason").text()).contains("the build failed");
  }

  private String rewritten(String agent, String command) throws Exception {
    JsonBuilder event =
        new JsonBuilder()
            .with("tool_name", "Bash")
            .with("tool_input", new JsonBuilder().with("command", command));
    DocumentNode answer =
        parse(caller.script("\"$HOSTGATE\" hook $1 <<<\"$2\"", agent, event.line()));
    DocumentNode input =
        switch (agent) {
          case "codex" -> answer.get("hookSpecificOutput", "updatedInput");
          case "cursor" -> answer.get("updated_input");
          default -> answer.get("modifiedArgs");
        };
    assertThat(input.isPresent()).isTrue();
    return input.get("command").textOr("");
  }

  private static DocumentNode parse(Outcome outcome) throws Exception {
    assertThat(outcome.out()).hasLineCount(1);
    byte[] bytes = outcome.out().getBytes(ISO_8859_1);
    return DocumentFormat.JSON.parse(
        UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString(), "the answer");
  }
}
