package dev.hostgate.agent;

import dev.hostgate.SettingsException;
import dev.hostgate.settings.JsonDraft;
import dev.hostgate.settings.Value;
import dev.hostgate.settings.Value.JsonType;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** hostgate's entries in an agent's JSON settings. Those of any installation count as its own. */
record HookSettings(Agent agent, JsonDraft draft) {
  private static final List<String> PREFIX = List.of("env", "CLAUDE_CODE_SHELL_PREFIX");
  private static final List<String> VERSION = List.of("version");

  /** An agent that gives up on a hook runs the command, so the launcher's deadline comes first. */
  private static final int TIMEOUT_SECONDS = 120;

  private static final Pattern OWN_HOOK = Pattern.compile("(^|[/ ])hostgate['\"]? hook ");

  /** The place of one of hostgate's hooks, its command, and the tools it is limited to. */
  private record Found(List<Object> path, String command, String matcher) {}

  /** Makes the command the one hook of hostgate's. */
  void addHook(String command) throws SettingsException {
    List<Found> present = ownHooks();
    if (present.size() == 1
        && present.get(0).command().equals(command)
        && present.get(0).matcher().isEmpty()) {
      return;
    }
    removeHooks();
    if (!isGrouped() && draft.get(VERSION, JsonType.NUMBER) == null) {
      draft.put(VERSION, "1");
    }
    draft.append(event(), entry(JsonObject.quote(command)));
  }

  List<String> hookCommands() throws SettingsException {
    return ownHooks().stream().map(Found::command).toList();
  }

  /** Returns Claude Code's shell prefix if it is one of hostgate's, or else nothing. */
  String ownPrefix() throws SettingsException {
    Value present = agent == Agent.CLAUDE ? draft.get(PREFIX, JsonType.STRING) : null;
    return present != null && isOwnPrefix(present.text()) ? present.text() : "";
  }

  void removeHooks() throws SettingsException {
    for (List<Found> own = ownHooks(); !own.isEmpty(); own = ownHooks()) {
      draft.remove(own.get(0).path());
    }
  }

  /** Sets Claude Code's shell prefix, unless the user has another, and tells whether it did. */
  boolean addPrefix(String program) throws SettingsException {
    Value present = draft.get(PREFIX, JsonType.STRING);
    if (present != null && present.text().equals(program)) {
      return true;
    }
    removePrefix();
    boolean free = draft.get(PREFIX, JsonType.STRING) == null;
    if (free) {
      draft.put(PREFIX, JsonObject.quote(program));
    }
    return free;
  }

  void removePrefix() throws SettingsException {
    if (!ownPrefix().isEmpty()) {
      draft.remove(PREFIX);
    }
  }

  static boolean isOwnPrefix(String program) {
    return program.endsWith("/shell/claude-prefix");
  }

  /** Tells whether this same file keeps the agent from running any hook. */
  boolean areHooksOff() throws SettingsException {
    Value all = draft.get(List.of("disableAllHooks"), JsonType.BOOLEAN);
    Value enabled = draft.get(List.of("hooksConfig", "enabled"), JsonType.BOOLEAN);
    return (all != null && all.isTrue()) || (enabled != null && !enabled.isTrue());
  }

  private String entry(String command) {
    if (agent == Agent.CURSOR) {
      return "{\"command\": %s, \"timeout\": %s, \"failClosed\": true}"
          .formatted(command, TIMEOUT_SECONDS);
    }
    if (agent == Agent.COPILOT) {
      return "{\"type\": \"command\", \"bash\": %s, \"timeoutSec\": %s}"
          .formatted(command, TIMEOUT_SECONDS);
    }
    return "{\"hooks\": [{\"type\": \"command\", \"command\": %s, \"timeout\": %s}]}"
        .formatted(command, TIMEOUT_SECONDS * (agent == Agent.GEMINI ? 1000 : 1));
  }

  private List<String> event() {
    String grouped = agent == Agent.GEMINI ? "BeforeTool" : "PreToolUse";
    return List.of("hooks", isGrouped() ? grouped : "preToolUse");
  }

  /** Tells whether the event's items are matchers, each with a list of hooks. */
  private boolean isGrouped() {
    return agent != Agent.CURSOR && agent != Agent.COPILOT;
  }

  private List<Found> ownHooks() throws SettingsException {
    List<Found> found = new ArrayList<>();
    Value list = draft.get(event(), JsonType.LIST);
    for (int item = 0; list != null && item < list.items().size(); item++) {
      Value entry = list.items().get(item);
      List<Value> hooks = isGrouped() ? entry.itemsOf("hooks") : List.of(entry);
      for (int hook = 0; hook < hooks.size(); hook++) {
        String command = hooks.get(hook).textOf(agent == Agent.COPILOT ? "bash" : "command");
        if (OWN_HOOK.matcher(command).find()) {
          List<Object> path = new ArrayList<>(event());
          path.addAll(hooks.size() == 1 ? List.of(item) : List.of(item, "hooks", hook));
          found.add(new Found(path, command, entry.textOf("matcher")));
        }
      }
    }
    return found;
  }
}
