package dev.hostgate.agent.install;

import dev.hostgate.SettingsException;
import dev.hostgate.agent.Agent;
import dev.hostgate.agent.AgentFiles;
import dev.hostgate.agent.format.AgentTemplate;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.document.JsonWriter;
import dev.hostgate.settings.JsonDraft;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * hostgate's entries in an agent's JSON settings. Entries of any installation of hostgate count.
 */
record HookSettings(Agent agent, List<String> list, JsonDraft draft) {
  private static final List<String> PREFIX = List.of("env", "CLAUDE_CODE_SHELL_PREFIX");
  private static final List<String> VERSION = List.of("version");

  private static final Set<String> MATCH_ALL = Set.of("", "*", ".*");
  private static final Pattern OWN_HOOK = Pattern.compile("(^|[/ ])hostgate['\"]? hook ");

  /** Where one of hostgate's hooks is, its command, and whether it applies to every tool. */
  record FoundHook(List<Object> path, String command, boolean everyTool) {}

  HookSettings(Agent agent, AgentFiles.HookFile file) throws SettingsException {
    this(agent, file.list(), new JsonDraft(file.path()));
  }

  /** Adds the command as a hook, in place of any other hook of hostgate's. */
  void addHook(String command) throws SettingsException {
    List<FoundHook> present = ownHooks();
    if (present.size() == 1
        && present.get(0).command().equals(command)
        && present.get(0).everyTool()) {
      return;
    }
    removeHooks();
    String version = agent.data("hook", "version").text();
    if (version != null && draft.get(VERSION, DocumentNode.Type.NUMBER) == null) {
      draft.put(VERSION, version);
    }
    draft.append(list, entry(command));
  }

  /** Makes the command hostgate's only after-tool hook. With null, that hook is removed. */
  void setAfterHook(@Nullable String command) throws SettingsException {
    for (String event : agent.data("hook", "afterEvents").texts()) {
      List<String> beside = new ArrayList<>(list);
      beside.set(list.size() - 1, event);
      HookSettings after = new HookSettings(agent, beside, draft);
      List<FoundHook> present = after.ownHooks();
      if (present.size() != 1 || !present.get(0).command().equals(command)) {
        after.removeHooks();
        if (command != null) {
          String matcher = "{\"matcher\": " + JsonWriter.quote(agent.shellTool()) + ", ";
          draft.append(beside, matcher + entry(command).substring(1));
        }
      }
    }
  }

  private String entry(String command) {
    return AgentTemplate.spaced(
        agent.data("hook", "entry"), Map.of("$command", JsonWriter.quote(command)));
  }

  /** Returns Claude Code's shell prefix if it is one of hostgate's, or else nothing. */
  String ownPrefix() throws SettingsException {
    DocumentNode present =
        agent == Agent.CLAUDE ? draft.get(PREFIX, DocumentNode.Type.STRING) : null;
    return present != null && isOwnPrefix(present.textOr("")) ? present.textOr("") : "";
  }

  void removeHooks() throws SettingsException {
    for (List<FoundHook> own = ownHooks(); !own.isEmpty(); own = ownHooks()) {
      draft.remove(own.get(0).path());
    }
  }

  /** Sets Claude Code's shell prefix, unless the user has another, and tells whether it did. */
  boolean addPrefix(String program) throws SettingsException {
    DocumentNode present = draft.get(PREFIX, DocumentNode.Type.STRING);
    if (present != null && present.textOr("").equals(program)) {
      return true;
    }
    removePrefix();
    boolean free = draft.get(PREFIX, DocumentNode.Type.STRING) == null;
    if (free) {
      draft.put(PREFIX, JsonWriter.quote(program));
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
    DocumentNode enabled = draft.get(List.of("hooksConfig", "enabled"), DocumentNode.Type.BOOLEAN);
    // Factory Droid's switch lies beside the lists of hooks.
    List<String> beside = new ArrayList<>(list.subList(0, list.size() - 1));
    beside.add("hooksDisabled");
    return isTrue(List.of("disableAllHooks"))
        || isTrue(beside)
        || (enabled != null && !enabled.isTrue());
  }

  private boolean isTrue(List<String> path) throws SettingsException {
    DocumentNode value = draft.get(path, DocumentNode.Type.BOOLEAN);
    return value != null && value.isTrue();
  }

  List<FoundHook> ownHooks() throws SettingsException {
    // In most agents' lists an item is a matcher with its hooks. In the others it is one hook.
    DocumentNode form = agent.data("hook", "entry");
    boolean grouped = form.get("hooks").isPresent();
    String commandKey = commandKey(grouped ? form.get("hooks").items().get(0) : form);
    List<FoundHook> found = new ArrayList<>();
    DocumentNode entries = draft.get(list, DocumentNode.Type.LIST);
    for (int item = 0; entries != null && item < entries.listItems().size(); item++) {
      DocumentNode entry = entries.listItems().get(item);
      List<DocumentNode> hooks = grouped ? entry.itemsOf("hooks") : List.of(entry);
      for (int hook = 0; hook < hooks.size(); hook++) {
        String command = hooks.get(hook).textOf(commandKey);
        if (OWN_HOOK.matcher(command).find()) {
          List<Object> path = new ArrayList<>(list);
          path.addAll(hooks.size() == 1 ? List.of(item) : List.of(item, "hooks", hook));
          found.add(new FoundHook(path, command, MATCH_ALL.contains(entry.textOf("matcher"))));
        }
      }
    }
    return found;
  }

  private static String commandKey(DocumentNode hook) {
    return hook.entries().keySet().stream()
        .filter(key -> hook.get(key).textOr("").equals("$command"))
        .findFirst()
        .orElseThrow();
  }
}
