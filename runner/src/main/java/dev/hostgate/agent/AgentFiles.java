package dev.hostgate.agent;

import dev.hostgate.SettingsException;
import dev.hostgate.data.Data;
import dev.hostgate.settings.JsonDraft;
import dev.hostgate.settings.Places;
import dev.hostgate.settings.Value.JsonType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Where an agent looks for its hooks and commands, for a user or for a project.
 *
 * @param folder the agent's own, such as {@code ~/.pi/agent}
 * @param top the outermost folder of that path that may be there only for the agent, such as {@code
 *     ~/.pi}
 */
record AgentFiles(Agent agent, Path folder, Path top, boolean ofProject) {
  /** A file that can hold the hook, and the path of the hooks' list if the file is JSON. */
  record HookFile(Path path, List<String> list) {}

  static AgentFiles ofProject(Agent agent, Places places) {
    Path folder = places.project().resolve(agent.data("folders", "project").textOr(""));
    return new AgentFiles(agent, folder, folder, true);
  }

  static AgentFiles ofUser(Agent agent, Places places, Map<String, String> environment) {
    Data folders = agent.data("folders");
    String variable = folders.get("variable").text();
    String moved = variable == null ? "" : environment.getOrDefault(variable, "");
    if (moved.startsWith("/")) {
      Path folder = Path.of(moved, folders.get("inVariable").textOr(""));
      return new AgentFiles(agent, folder, folder, false);
    }
    Path usual = Path.of(folders.get("user").textOr(""));
    return new AgentFiles(
        agent, places.home().resolve(usual), places.home().resolve(usual.getName(0)), false);
  }

  /** Returns the user's and the project's, which are one if the project is the home folder. */
  static List<AgentFiles> all(Agent agent, Places places, Map<String, String> environment) {
    AgentFiles user = ofUser(agent, places, environment);
    AgentFiles project = ofProject(agent, places);
    return user.folder.equals(project.folder) ? List.of(user) : List.of(user, project);
  }

  /** Returns the usual place of the hook. */
  Path hook() {
    return hookFiles().get(0).path();
  }

  /** Returns each file that can hold the hook, the usual one first. */
  List<HookFile> hookFiles() {
    List<HookFile> files = new ArrayList<>(List.of(hookFile(agent.data("hook"), "file")));
    if (agent.data("hook", "olderFile").isPresent()) {
      files.add(hookFile(agent.data("hook"), "olderFile"));
    }
    if (agent.data("hook", "fallback").isPresent()) {
      files.add(hookFile(agent.data("hook", "fallback"), "file"));
    }
    return files;
  }

  /** Returns the file whose hooks the agent runs. A hook in another would hide them, or not run. */
  HookFile activeHookFile() throws SettingsException {
    Data hook = agent.data("hook");
    HookFile file = hookFile(hook, "file");
    if (hook.get("olderFile").isPresent() && !Files.exists(file.path())) {
      HookFile older = hookFile(hook, "olderFile");
      file = Files.exists(older.path()) ? older : file;
    }
    if (hook.get("fallback").isPresent() && !hasList(file)) {
      HookFile fallback = hookFile(hook.get("fallback"), "file");
      file = hasList(fallback) ? fallback : file;
    }
    return file;
  }

  /** Returns the names that the slash command may take, best first. */
  List<String> commandNames() {
    return agent.data("slashCommand", "names").texts();
  }

  Path command(String name) {
    String file = agent.data("slashCommand", "file").textOr("");
    return folder.resolve(Template.text(file, Map.of("$name", name)));
  }

  /** Returns the command that installs a hook in these files. */
  String installCommand(boolean checkOnly) {
    return "hostgate install "
        + (ofProject ? "--project " : "")
        + (checkOnly && agent.canRewrite() ? HookCommand.CHECK_ONLY + " " : "")
        + agent.word();
  }

  private HookFile hookFile(Data place, String key) {
    return new HookFile(folder.resolve(place.get(key).textOr("")), place.get("list").texts());
  }

  private static boolean hasList(HookFile file) throws SettingsException {
    return Files.isRegularFile(file.path())
        && new JsonDraft(file.path()).get(file.list(), JsonType.LIST) != null;
  }
}
