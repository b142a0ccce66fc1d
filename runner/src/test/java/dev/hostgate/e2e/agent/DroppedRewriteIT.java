package dev.hostgate.e2e.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.e2e.support.Caller;
import dev.hostgate.e2e.support.Outcome;
import dev.hostgate.state.JsonBuilder;
import java.nio.file.Path;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The test is the agent: it calls both hooks, and between them runs what it likes. */
@Tag("full")
class DroppedRewriteIT {
  private static final String RAN = "\"tool_response\": {\"stdout\": \"\"}";
  private static final String ALARM = "ran outside the sandbox";

  private Caller caller;
  private String session = UUID.randomUUID().toString();

  /** Its text is this test's own, since any run of the user's takes the commands that equal its. */
  private final String command = "touch " + session;

  @BeforeEach
  void setUp(@TempDir Path scratch) throws Exception {
    caller = new Caller(scratch).withSandbox("bwrap");
  }

  @ParameterizedTest
  @ValueSource(strings = {RAN, "\"tool_response\": \"\"", "\"error\": \"Exit code 1\\nno\""})
  void aDropIsReportedEverywhereAndEndsTheTrustInThatSession(String outcome) throws Exception {
    before("1");
    caller.script(command);

    DocumentNode answer = after("1", command, outcome);

    assertThat(answer.get("systemMessage").text()).contains(ALARM, "rewritten command");
    assertThat(answer.get("hookSpecificOutput", "additionalContext").text()).contains(ALARM);
    assertThat(caller.hostgate("net", "log").out()).containsPattern("on +\\? +unsandboxed +claude");
    assertThat(caller.hostgate("status").out()).contains("claude ran a command outside");
    assertThat(before("2").get("permissionDecision").text()).isEqualTo("deny");

    String reported = session;
    session = "another " + reported;
    assertThat(before("3").get("updatedInput").isPresent()).isTrue();
    session = reported;
    caller.hostgate("install", "claude");
    assertThat(before("4").get("updatedInput").isPresent()).isTrue();
    assertThat(caller.hostgate("status").out()).doesNotContain("ran a command outside");
  }

  @Test
  void aRewriteThatAnotherHookHasReplacedIsADrop() throws Exception {
    before("1");

    assertThat(after("1", "nice " + command, RAN).get("systemMessage").text()).contains(ALARM);
  }

  @Test
  void aCommandThatRanInTheSandboxIsNoDropWhicheverTextTheAgentShows() throws Exception {
    String rewritten = rewritten("1");
    caller.script(rewritten);
    before("2");

    assertQuiet(after("1", command, RAN));
    assertQuiet(after("2", rewritten, RAN));
  }

  @Test
  void equalCommandsWithoutIdsAreNotConfused() throws Exception {
    String rewritten = rewritten("");
    before("");
    caller.script(rewritten + "\n" + rewritten);
    assertQuiet(after("", command, RAN));
    before("");

    assertQuiet(after("", command, RAN));
    assertThat(after("", command, RAN).get("systemMessage").text()).contains(ALARM);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\"error\": \"The user declined\"",
        "\"error\": \"Exit code 1\", \"is_interrupt\": true",
        "\"error\": \"Exit code 143\"",
        "\"error\": \"Exit code 125\\nhostgate: the JVM ended without an answer\"",
        "\"tool_response\": {\"error\": {\"message\": \"cancelled\"}}",
        "\"tool_response\": {\"interrupted\": true}",
        "\"a_form_that_is_not_known\": 1"
      })
  void aCommandThatMayNotHaveRunIsNoDrop(String outcome) throws Exception {
    before("1");

    assertQuiet(after("1", command, outcome));
  }

  @Test
  void aCommandThatWasNotMeantForTheSandboxIsNoDrop() throws Exception {
    assertQuiet(after("unseen", command, RAN));
    caller.environment.put("HOSTGATE_SANDBOX", "0");
    before("1");
    assertQuiet(after("1", command, RAN));
  }

  @Test
  void aRunThatStartsAfterTheHookIsWaitedFor() throws Exception {
    String rewritten = rewritten("1");

    // The run starts within the two seconds for which the hook waits.
    Outcome outcome =
        caller.script(
            "{ sleep 0.3; eval \"$2\"; } & \"$HOSTGATE\" hook --after=claude <<<\"$1\"; wait",
            event("1", command, RAN),
            rewritten);

    assertThat(outcome.out()).isEqualTo("{}\n");
  }

  @Test
  void aPrefixThatIsNotAppliedIsADrop() throws Exception {
    usePrefix();
    before("1");
    caller.environment.put("CLAUDE_PID", "another " + session);
    throughPrefix("true", "true");

    assertThat(after("1", command, RAN).get("systemMessage").text())
        .contains(ALARM, "CLAUDE_CODE_SHELL_PREFIX");
  }

  @Test
  void underThePrefixAChangedTextAFailedSetUpAndALateStartAreNoDrops() throws Exception {
    usePrefix();
    before("1");
    assertThat(throughPrefix("true", "true && " + command)).isEqualTo(new Outcome(0, "", ""));
    assertQuiet(after("1", command, RAN));

    before("2");
    String error = "Exit code 1\n" + throughPrefix("false", command).err();
    String failure = new JsonBuilder().with("error", error).line().strip();
    assertQuiet(after("2", command, failure.substring(1, failure.length() - 1)));

    before("3");
    assertQuiet(after("3", command, "\"tool_response\": {\"backgroundTaskId\": \"b\"}"));
  }

  @Test
  void aFailureOfTheAfterHookIsNoDenial() throws Exception {
    Outcome outcome = caller.script("\"$HOSTGATE\" hook --after=claude <<<'{'");

    assertThat(outcome.out()).isEmpty();
    assertThat(outcome.err()).contains("not JSON");
  }

  private void usePrefix() {
    Path prefix = Path.of(caller.launcher()).resolveSibling("runner/src/main/shell/claude-prefix");
    caller.environment.put("CLAUDE_CODE_SHELL_PREFIX", prefix.toString());
    caller.environment.put("CLAUDECODE", "1");
    caller.environment.put("CLAUDE_PID", session);
  }

  private Outcome throughPrefix(String setUp, String text) throws Exception {
    return caller.script(
        "\"$CLAUDE_CODE_SHELL_PREFIX\" \"$1\"",
        setUp + " && eval '" + text + "' < /dev/null && pwd -P >| cwd");
  }

  private void assertQuiet(DocumentNode answer) throws Exception {
    assertThat(answer.entries()).isEmpty();
    assertThat(caller.hostgate("net", "log", "--json").out()).doesNotContain("unsandboxed");
  }

  private String rewritten(String id) throws Exception {
    return before(id).get("updatedInput", "command").textOr("");
  }

  private DocumentNode before(String id) throws Exception {
    return hook("claude", event(id, command, "\"hook_event_name\": \"PreToolUse\""))
        .get("hookSpecificOutput");
  }

  private DocumentNode after(String id, String shown, String outcome) throws Exception {
    return hook("--after=claude", event(id, shown, outcome));
  }

  /** An empty id is left out. {@code members} is JSON text. */
  private String event(String id, String text, String members) {
    JsonBuilder event =
        new JsonBuilder()
            .with("session_id", session)
            .with("tool_use_id", id.isEmpty() ? null : id)
            .with("tool_name", "Bash")
            .with("tool_input", new JsonBuilder().with("command", text));
    return "{" + members + "," + event.line().substring(1);
  }

  private DocumentNode hook(String argument, String event) throws Exception {
    Outcome outcome = caller.script("\"$HOSTGATE\" hook \"$1\" <<<\"$2\"", argument, event);
    assertThat(outcome.status()).as(outcome.err()).isZero();
    return DocumentFormat.JSON.parse(outcome.out(), "the answer");
  }
}
