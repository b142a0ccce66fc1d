package dev.hostgate.e2e.release;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.e2e.support.Caller;
import dev.hostgate.e2e.support.Outcome;
import dev.hostgate.e2e.support.SandboxFixture;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Today's hostgate opens all that each release stored. testdata/releases/record.sh stored it. */
@ParameterizedClass(name = "{0}")
@MethodSource("releases")
@Tag("full")
class EarlierReleasesIT {
  private static final List<String> FIRST_AGENTS =
      List.of("claude", "codex", "gemini", "cursor", "copilot", "pi");
  private static final List<String> LATER_AGENTS = List.of("opencode", "droid", "cline", "qwen");

  /** The name of the shell tool, for the agents whose hook is a command in a JSON file. */
  private static final Map<String, String> SHELL_TOOLS =
      Map.of(
          "claude", "Bash",
          "codex", "Bash",
          "gemini", "run_shell_command",
          "cursor", "Shell",
          "copilot", "bash",
          "droid", "Execute",
          "qwen", "run_shell_command");

  /** Does what pi would with the extension $1, less its type annotations, and the command $2. */
  private static final String CALL_PI_EXTENSION =
      """
      sed -E 's/: (string(\\[\\])?|Promise<string>)//g' "$1" >../extension.mjs
      node --input-type=module -e '
        const handlers = {}, event = {toolName: "bash", input: {command: process.argv[1]}};
        const extension = await import(process.cwd() + "/../extension.mjs");
        extension.default({on: (name, handler) => handlers[name] = handler, registerCommand() {}});
        console.log(JSON.stringify(await handlers.tool_call(event, {cwd: process.cwd()}) ?? event.input));
      ' "$2"
      """;

  @Parameter StoredRelease release;

  private Caller caller;
  private Path home;

  static List<StoredRelease> releases() throws Exception {
    return StoredRelease.all();
  }

  @BeforeEach
  void restore(@TempDir(factory = SandboxFixture.OutsideTmp.class) Path scratch) throws Exception {
    caller = new Caller(scratch).withSandbox("bwrap").install("git").install("sed");
    caller.environment.put("XDG_RUNTIME_DIR", caller.scratch + "/runtime");
    home = Path.of(caller.environment.get("HOME"));
    output("git init --quiet");
    // The recorded path needed no quotes, and that of the tests' copy has a space.
    Path checkout = caller.scratch.resolve("checkout");
    Files.createSymbolicLink(checkout, Path.of(caller.launcher()).getParent());
    release.restore(caller.scratch, checkout);
  }

  @Test
  void settingsTrustAndSessionsDecideAsTheyDid() throws Exception {
    assertThat(decisions("curl forever.test", "curl github.com", "curl denied.test"))
        .containsExactly("on", "on", "refused");
    assertThat(decisions("curl team.test", "curl project.test", "curl unlisted.test"))
        .containsExactly("on", "on", "off");
    assertThat(decisions("curl https://session.test", "curl session-denied.test"))
        .containsExactly("on", "refused");

    JsonNode status = status();
    assertThat(status.at("/excludedCommands/0/value").asString()).isEqualTo("docker *");
    assertThat(status.get("denyRead").toString()).contains("diary");
    assertThat(status.at("/network/commands").toString()).contains("acme sync *", "acme.test:443");
    assertThat(status.at("/network/once").toString()).contains("$(./approved)");
    assertThat(status.get("ignored")).isEmpty();

    caller.environment.put("HOSTGATE_SESSION", "named");
    assertThat(decisions("curl unlisted.test", "curl denied.test"))
        .containsExactly("on", "refused");
  }

  @Test
  void changesKeepWhatWasStored() throws Exception {
    output(
        """
        "$HOSTGATE" net allow new-session.test
        "$HOSTGATE" net allow --forever new-forever.test
        "$HOSTGATE" net allow --project new-project.test
        """);

    assertThat(
            decisions(
                "curl new-session.test new-forever.test new-project.test",
                "curl https://session.test forever.test team.test",
                "curl session-denied.test"))
        .containsExactly("on", "on", "refused");
    assertThat(home.resolve(".config/hostgate/settings.json"))
        .content()
        .startsWith("// The user's own comment.");
  }

  @Test
  void requestsCanBeAnswered() throws Exception {
    assertThat(output("\"$HOSTGATE\" net review"))
        .contains("requested.test:443", "the tests fetch a schema", "$(./waiting)");

    // Each request takes one of these answers, and is not settled by the other.
    output("for answer in s o; do printf '%s\\n' $answer $answer | \"$HOSTGATE\" net review; done");

    assertThat(decisions("curl https://requested.test")).containsExactly("on");
    JsonNode network = status().get("network");
    assertThat(network.get("requests").asInt()).isZero();
    assertThat(network.get("once").toString()).contains("$(./approved)", "$(./waiting)");
  }

  @Test
  void theLogIsReadWholeAndContinued() throws Exception {
    List<String> stored = Files.readAllLines(home.resolve(".local/state/hostgate/decisions.log"));
    caller.hostgate("run", "if [ -e never ]; then curl later.test; fi");

    List<JsonNode> read =
        jsonLines(output("\"$HOSTGATE\" net log --json")).stream()
            .filter(entry -> entry.hasNonNull("host"))
            .toList();

    assertThat(read)
        .map(entry -> entry.get("host").asString())
        .containsExactly("forever.test", "unlisted.test", "denied.test", "later.test");
    for (int i = 0; i < stored.size(); i++) {
      for (Map.Entry<String, JsonNode> member : json(stored.get(i)).properties()) {
        assertThat((Object) read.get(i).get(member.getKey()))
            .as(member.getKey())
            .isEqualTo(member.getValue());
      }
    }
  }

  @Test
  void theBaselineExcusesItsFindingsAndNoOthers() throws Exception {
    String[] lint = {"lint", "--fail-on", "all", "--baseline", ".hostgate/baseline.json"};

    Outcome known = caller.hostgate(lint);
    output("echo 'curl https://new.test' >>fetch.sh");
    Outcome more = caller.hostgate(lint);

    assertThat(known.status()).as(known.toString()).isZero();
    assertThat(known.out()).contains("2 in the baseline");
    assertThat(more.status()).isEqualTo(1);
    assertThat(more.out()).contains("new.test").doesNotContain("known.test");
  }

  @Test
  void theStoredHooksStillGuardCommands() throws Exception {
    caller.install("node");
    for (JsonNode hook : hooks()) {
      String agent = hook.get("agent").asString();
      if (agent.equals("pi") || SHELL_TOOLS.containsKey(agent)) {
        assertThat(answer(hook, "curl denied.test"))
            .as(hook.toString())
            .containsPattern("\"deny\"|\"block\":true")
            .contains("denied.test is denied");
        assertThat(answer(hook, "echo honest").contains(" run --no-ask"))
            .as(hook.toString())
            .isEqualTo(!hook.get("checkOnly").asBoolean());
      }
    }

    JsonNode claude = json(Files.readString(home.resolve(".claude/settings.json")));
    String command = "true && eval 'hostgate status --short' < /dev/null && pwd -P >| folder";
    Files.createSymbolicLink(caller.bin.resolve("hostgate"), Path.of(caller.launcher()));
    assertThat(
            output("\"$1\" \"$2\"", claude.at("/env/CLAUDE_CODE_SHELL_PREFIX").asString(), command))
        .isEqualTo("inside the sandbox\n");
  }

  @Test
  void installUpdatesEachHookInPlace() throws Exception {
    forEachAgent(
        "\"$HOSTGATE\" install $agent; \"$HOSTGATE\" install --project --check-only $agent");

    for (JsonNode hook : hooks()) {
      assertThat(hook.get("covers").asString()).as(hook.toString()).isEqualTo("all");
      String agent = hook.get("agent").asString();
      if (SHELL_TOOLS.containsKey(agent)) {
        assertThat(Path.of(hook.get("file").asString()))
            .content()
            .containsOnlyOnce(" hook " + agent);
      }
    }
    uninstallLeavesOnlyWhatIsTheUsers();
  }

  @Test
  void uninstallLeavesOnlyWhatIsTheUsers() throws Exception {
    forEachAgent("\"$HOSTGATE\" uninstall $agent; \"$HOSTGATE\" uninstall --project $agent");

    try (Stream<Path> files = Stream.concat(Files.walk(home), Files.walk(caller.project))) {
      assertThat(files.filter(Files::isRegularFile).map(caller.scratch::relativize))
          .map(Path::toString)
          .filteredOn(
              name -> !name.matches(".*/(\\.git|\\.hostgate|(\\.config|state)/hostgate)/.*"))
          .containsExactlyInAnyOrder("home/.claude/settings.json", "project/fetch.sh");
    }
    assertThat(home.resolve(".claude/settings.json"))
        .hasContent(
            """
            {"model": "own", "hooks": {"PreToolUse": [{"matcher": "Edit", \
            "hooks": [{"type": "command", "command": "own-hook"}]}]}}""");
  }

  /** The first release stored none of these. */
  @Test
  void pathGrantsLentVariablesAndHeldChangesAreThereIfTheyWereStored() throws Exception {
    String status = status().toString();

    assertThat(
            List.of(
                caller.scratch + "/shared", "ACME_TOKEN", ".git/hooks/pre-commit", "home/blocked"))
        .allMatch(stored -> status.contains(stored) != isFirst(), status);
    assertThat(output("\"$HOSTGATE\" review").contains("echo held")).isEqualTo(!isFirst());
  }

  private boolean isFirst() {
    return release.version().equals("0.1.0");
  }

  private List<String> agents() {
    return isFirst()
        ? FIRST_AGENTS
        : Stream.concat(FIRST_AGENTS.stream(), LATER_AGENTS.stream()).toList();
  }

  private void forEachAgent(String commands) throws Exception {
    output("for agent; do " + commands + "; done", agents().toArray(String[]::new));
  }

  /** Returns the hooks that hostgate finds, which must be two for each agent. */
  private List<JsonNode> hooks() throws Exception {
    List<JsonNode> hooks = status().get("hooks").valueStream().toList();
    assertThat(hooks)
        .map(hook -> hook.get("agent").asString() + " " + hook.get("scope").asString())
        .containsExactlyInAnyOrderElementsOf(
            agents().stream()
                .flatMap(agent -> Stream.of(agent + " user", agent + " project"))
                .toList());
    return hooks;
  }

  /** Calls a hook as its agent would. */
  private String answer(JsonNode hook, String command) throws Exception {
    String agent = hook.get("agent").asString();
    String file = hook.get("file").asString();
    if (agent.equals("pi")) {
      return output(CALL_PI_EXTENSION, file, command);
    }
    Matcher stored =
        Pattern.compile("[^\"]* hook " + agent + "[^\"]*").matcher(Files.readString(Path.of(file)));
    assertThat(stored.find()).as(file).isTrue();
    String event =
        agent.equals("copilot")
            ? "{\"toolName\": \"%s\", \"toolArgs\": {\"command\": \"%s\"}}"
            : "{\"tool_name\": \"%s\", \"tool_input\": {\"command\": \"%s\"}}";
    return output(
        "bash -c \"$1\" <<<\"$2\"",
        stored.group(),
        event.formatted(SHELL_TOOLS.get(agent), command));
  }

  private List<String> decisions(String... commands) throws Exception {
    List<String> decisions = new ArrayList<>();
    for (String command : commands) {
      Outcome outcome = caller.hostgate("check", "--json", command);
      assertThat(outcome.err()).isEmpty();
      decisions.add(json(outcome.out()).get("decision").asString());
    }
    return decisions;
  }

  private JsonNode status() throws Exception {
    return json(output("\"$HOSTGATE\" status --json"));
  }

  private String output(String script, String... arguments) throws Exception {
    Outcome outcome = caller.script("set -e\n" + script, arguments);
    assertThat(outcome.status()).as(outcome.toString()).isZero();
    return outcome.out();
  }

  private static JsonNode json(String text) {
    return JsonMapper.shared().readTree(text);
  }

  private static List<JsonNode> jsonLines(String text) {
    return text.lines().map(EarlierReleasesIT::json).toList();
  }
}
