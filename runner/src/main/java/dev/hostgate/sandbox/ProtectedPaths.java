package dev.hostgate.sandbox;

import com.google.common.base.Splitter;
import dev.hostgate.gate.Gatekeeper;
import dev.hostgate.sandbox.PathRule.Access;
import dev.hostgate.settings.Places;
import dev.hostgate.settings.Settings;
import dev.hostgate.workspace.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The files through which a command could have code run outside the sandbox, or widen it. */
final class ProtectedPaths {
  static final String OWN_PROGRAMS = "the programs that hostgate runs";

  private static final String OWN = Boundaries.OWN;
  static final String AGENT = "a coding agent's settings";

  /** Reaches skills/NAME/SKILL.md. */
  private static final int LINK_DEPTH = 3;

  private static final String START_UP = "a start-up file";

  /**
   * An agent's folder. It also holds skills and scripts that run outside, so all of it is left out.
   *
   * @param variable moves the one in the home folder
   * @param settings what stays protected even under {@code allowWrite}
   */
  private record Agent(String folder, String variable, List<String> settings) {}

  private static final List<Agent> IN_PROJECT_AND_HOME =
      List.of(
          new Agent(
              ".claude",
              "CLAUDE_CONFIG_DIR",
              List.of(
                  "settings.json",
                  "settings.local.json",
                  "hooks",
                  "commands",
                  "shell-snapshots",
                  "session-env")),
          new Agent(".codex", "CODEX_HOME", List.of("hooks.json", "config.toml")),
          new Agent(".gemini", "", List.of("settings.json", "commands")),
          new Agent(".cursor", "", List.of("hooks.json")),
          new Agent(".pi", "", List.of("extensions", "settings.json")));

  private static final List<Agent> IN_HOME =
      List.of(
          new Agent(".copilot", "COPILOT_HOME", List.of("hooks", "config.json", "settings.json")),
          new Agent(".pi/agent", "PI_CODING_AGENT_DIR", List.of("extensions", "settings.json")));

  private static final List<String> ZSH =
      List.of(".zshenv", ".zprofile", ".zshrc", ".zlogin", ".zlogout");

  /** Bash passes over a folder of such a name, while an empty file would hide .profile from it. */
  private static final List<String> AT_LOGIN =
      List.of(
          ".profile",
          ".bash_profile",
          ".bash_login",
          ".bashrc",
          ".bash_aliases",
          ".bash_logout",
          ".xprofile",
          ".ssh",
          ".config/fish",
          ".config/systemd",
          ".config/autostart",
          ".config/environment.d");

  private static final @Nullable Path INSTALLATION = findInstallation();

  private final Workspace disk;
  private final Places places;
  private final List<Settings.Source> files;
  private final Map<String, String> environment;
  private final Confinement.Builder rules;

  ProtectedPaths(Gatekeeper gate, Confinement.Builder rules) {
    this.places = gate.places();
    this.disk = gate.workspace();
    this.environment = disk.environment();
    this.rules = rules;
    this.files = gate.settings().files();
  }

  /** {@code top} is the highest writable folder of the project. */
  void add(Path top, Path folder) {
    addOwn(top);
    for (Path at = folder.startsWith(top) ? folder : top;
        at != null && at.startsWith(top);
        at = at.getParent()) {
      addProject(at, at.equals(top));
    }
    addHome();
    addPrograms(top);
  }

  /** The launcher, and any excluded command, is looked up on PATH and runs outside. */
  private void addPrograms(Path top) {
    for (String entry : Splitter.on(':').split(environment.getOrDefault("PATH", ""))) {
      Path folder = Path.of(entry).normalize();
      // Neither trusts the project's own, and a virtual environment must be able to change.
      if (folder.isAbsolute()
          && !top.startsWith(folder)
          && (!folder.startsWith(top) || top.equals(places.home()))) {
        rules.add(Access.NOT_WRITABLE, folder, "a folder of PATH");
      }
    }
  }

  private void addOwn(Path top) {
    for (Path path : places.hiddenPaths()) {
      rules.add(Access.SEALED, path, OWN);
    }
    for (Path path : places.protectedPaths()) {
      // A project above this one can only tighten, so making one gains a command nothing.
      boolean above = path.endsWith(Places.PROJECT_FOLDER) && !path.startsWith(places.project());
      if (!above
          || (path.toFile().exists() && !Workspace.isMountPoint(disk.list(path.toString())))) {
        addSettings(path);
      }
    }
    for (Settings.Source source : files) {
      if (source.file().toFile().isFile() && !source.file().startsWith("/dev")) {
        addSettings(source.file().toAbsolutePath());
      }
    }
    rules.add(Access.INBOX, places.inbox(), "requests for a person to review");
    if (places.sessionsFolder().toFile().exists()) {
      rules.add(Access.WINDOW, places.sessionsFolder(), OWN);
    }
    rules.add(Access.READ_ONLY, Path.of(System.getProperty("java.home")), OWN_PROGRAMS);
    // Whoever works on hostgate itself must be able to change it.
    if (INSTALLATION != null && !top.startsWith(INSTALLATION)) {
      rules.add(Access.READ_ONLY, INSTALLATION, OWN_PROGRAMS);
    }
  }

  private void addSettings(Path path) {
    if (path.endsWith(Places.PROJECT_FOLDER)
        || path.resolveSibling("").endsWith(Places.PROJECT_FOLDER)) {
      rules.guard(GuardedFormat.BY_NAME, Access.READ_ONLY, path, OWN);
    } else {
      rules.add(Access.READ_ONLY, path, OWN);
    }
  }

  /**
   * Where these must be mounted on, a missing one costs a placeholder, so only the top has such.
   */
  private void addProject(Path folder, boolean evenIfMissing) {
    for (Agent agent : IN_PROJECT_AND_HOME) {
      Path own = folder.resolve(agent.folder());
      if (evenIfMissing || own.toFile().exists()) {
        rules.guard(GuardedFormat.BY_NAME, Access.NOT_WRITABLE, own, AGENT);
        for (String name : agent.settings()) {
          rules.guard(GuardedFormat.BY_NAME, Access.READ_ONLY, own.resolve(name), AGENT);
        }
        addLinksIn(own, LINK_DEPTH);
      }
    }
    for (String name : List.of(".github/hooks", Places.PROJECT_FOLDER, ".mcp.json")) {
      if ((evenIfMissing && !name.endsWith(".json")) || folder.resolve(name).toFile().exists()) {
        String why = name.equals(Places.PROJECT_FOLDER) ? OWN : AGENT;
        rules.guard(GuardedFormat.BY_NAME, Access.READ_ONLY, folder.resolve(name), why);
        addLinksIn(folder.resolve(name), 1);
      }
    }
  }

  /** What a link leads to is guarded as if it lay in the link's place. */
  private void addLinksIn(Path folder, int depth) {
    for (String name : depth == 0 ? List.<String>of() : disk.list(folder.toString())) {
      Path entry = folder.resolve(name);
      boolean link = Files.isSymbolicLink(entry);
      String target = link ? disk.realPath(entry.toString()) : null;
      boolean leadsUp = target != null && places.project().startsWith(target);
      if (link && !leadsUp && !(depth == LINK_DEPTH && name.endsWith(".md"))) {
        rules.guard(GuardedFormat.BY_NAME, Access.GUARDED, entry, AGENT);
      }
      if (!leadsUp && !name.equals("worktrees") && entry.toFile().isDirectory()) {
        addLinksIn(entry, depth - 1);
      }
    }
  }

  private void addHome() {
    Path home = places.home();
    for (List<Agent> agents : List.of(IN_PROJECT_AND_HOME, IN_HOME)) {
      for (Agent agent : agents) {
        addAgent(home.resolve(agent.folder()), agent);
        Path moved = named(agent.variable());
        if (moved != null) {
          addAgent(moved, agent);
        }
      }
    }
    for (String name : AT_LOGIN) {
      rules.add(Access.READ_ONLY, home.resolve(name), START_UP);
    }
    Path zsh = named("ZDOTDIR");
    for (String name : ZSH) {
      rules.add(Access.READ_ONLY, home.resolve(name), START_UP);
      if (zsh != null) {
        rules.add(Access.READ_ONLY, zsh.resolve(name), START_UP);
      }
    }
    for (String variable : List.of("BASH_ENV", "ENV")) {
      Path file = named(variable);
      if (file != null) {
        rules.add(Access.READ_ONLY_FILE, file, START_UP);
      }
    }
  }

  private void addAgent(Path folder, Agent agent) {
    rules.add(Access.NOT_WRITABLE, folder, AGENT);
    for (String name : agent.settings()) {
      rules.add(Access.READ_ONLY, folder.resolve(name), AGENT);
    }
  }

  private @Nullable Path named(String variable) {
    String value = environment.getOrDefault(variable, "");
    return value.startsWith("/") && !value.startsWith("/dev/") ? Path.of(value).normalize() : null;
  }

  /** The launcher says where it is. A class from an archive may name a place it was copied from. */
  private static @Nullable Path findInstallation() {
    String launcher = System.getProperty("hostgate.launcher");
    return launcher == null ? null : new RealPaths().of(Path.of(launcher)).path().getParent();
  }
}
