package dev.hostgate.agent;

import dev.hostgate.SettingsException;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.settings.HostgatePaths;
import dev.hostgate.settings.JsonDraft;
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
public record AgentFiles(Agent agent, Path folder, Path top, boolean ofProject) {
  /** A file that can hold the hook, and the path of the hooks' list if the file is JSON. */
  public record HookFile(Path path, List<String> list) {}

  public static AgentFiles ofProject(Agent agent, HostgatePaths hostgatePaths) {
    Path folder = hostgatePaths.project().resolve(agent.data("folders", "project").textOr(""));
    return new AgentFiles(agent, folder, folder, true);
  }

  public static AgentFiles ofUser(
      Agent agent, HostgatePaths hostgatePaths, Map<String, String> environment) {
    DocumentNode folders = agent.data("folders");
    String variable = folders.get("variable").text();
    String moved = variable == null ? "" : environment.getOrDefault(variable, "");
    if (moved.startsWith("/")) {
      Path folder = Path.of(moved, folders.get("inVariable").textOr(""));
      return new AgentFiles(agent, folder, folder, false);
    }
    Path usual = Path.of(folders.get("user").textOr(""));
    return new AgentFiles(
        agent,
        hostgatePaths.home().resolve(usual),
        hostgatePaths.home().resolve(usual.getName(0)),
        false);
  }

  /** Returns the user's and the project's, which are one if the project is the home folder. */
  public static List<AgentFiles> all(
      Agent agent, HostgatePaths hostgatePaths, Map<String, String> environment) {
    AgentFiles user = ofUser(agent, hostgatePaths, environment);
    AgentFiles project = ofProject(agent, hostgatePaths);
    return user.folder.equals(project.folder) ? List.of(user) : List.of(user, project);
  }

  /** Returns the file in which the hook is normally installed. */
  public Path hook() {
    return hookFiles().get(0).path();
  }

  /** Returns each file that can hold the hook, the usual one first. */
  public List<HookFile> hookFiles() {
    List<HookFile> files = new ArrayList<>(List.of(hookFile(agent.data("hook"), "file")));
    if (agent.data("hook", "olderFile").isPresent()) {
      files.add(hookFile(agent.data("hook"), "olderFile"));
    }
    if (agent.data("hook", "fallback").isPresent()) {
      files.add(hookFile(agent.data("hook", "fallback"), "file"));
    }
    return files;
  }

  /**
   * Returns the file whose hooks the agent runs. A hook in another file would hide them, or never
   * run.
   */
  public HookFile activeHookFile() throws SettingsException {
    DocumentNode hook = agent.data("hook");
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
  public List<String> commandNames() {
    return agent.data("slashCommand", "names").texts();
  }

  public Path command(String name) {
    String file = agent.data("slashCommand", "file").textOr("");
    return folder.resolve(file.replace("$name", name));
  }

  /** Returns the command that installs a hook in these files. */
  public String installCommand(boolean checkOnly) {
    return "hostgate install "
        + (ofProject ? "--project " : "")
        + (checkOnly && agent.canRewrite() ? HookOptions.CHECK_ONLY + " " : "")
        + agent.cliName();
  }

  private HookFile hookFile(DocumentNode place, String key) {
    return new HookFile(folder.resolve(place.get(key).textOr("")), place.get("list").texts());
  }

  private static boolean hasList(HookFile file) throws SettingsException {
    return Files.isRegularFile(file.path())
        && new JsonDraft(file.path()).get(file.list(), DocumentNode.Type.LIST) != null;
  }
}
