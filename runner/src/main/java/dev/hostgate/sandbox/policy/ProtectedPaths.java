package dev.hostgate.sandbox.policy;

import com.google.common.base.Splitter;
import com.google.common.collect.Sets;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.sandbox.policy.PathRule.Access;
import dev.hostgate.settings.HostgatePaths;
import dev.hostgate.settings.Settings;
import dev.hostgate.workspace.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The files through which a command could have code run outside the sandbox, or widen it. */
final class ProtectedPaths {
  static final String OWN_PROGRAMS = "the programs that hostgate runs";

  private static final String OWN = SandboxPolicyBuilder.OWN;
  private static final String AGENT = "a coding agent's settings";

  /** Reaches skills/NAME/SKILL.md. */
  private static final int LINK_DEPTH = 3;

  private static final String START_UP = "a start-up file";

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
  private final HostgatePaths hostgatePaths;
  private final List<Settings.Source> files;
  private final SandboxPolicy.Builder rules;

  ProtectedPaths(PolicyContext policyContext, SandboxPolicy.Builder rules) {
    this.hostgatePaths = policyContext.hostgatePaths();
    this.disk = policyContext.workspace();
    this.rules = rules;
    this.files = policyContext.settings().files();
  }

  /** {@code top} is the highest writable folder of the project. */
  void add(Path top, Path folder) {
    addOwn(top);
    // If the home folder is the project, the first rule on a path tells its format.
    addHome();
    for (Path at = folder.startsWith(top) ? folder : top;
        at != null && at.startsWith(top);
        at = at.getParent()) {
      addProject(at, at.equals(top));
    }
    addPrograms(top);
  }

  /**
   * Protects the folders of PATH, since the launcher and any excluded command are looked up there
   * and run outside.
   */
  private void addPrograms(Path top) {
    for (String entry : Splitter.on(':').split(String.join(":", disk.valuesOf("PATH")))) {
      Path folder = Path.of(entry).normalize();
      // Neither trusts the project's own, and a virtual environment must be able to change.
      if (folder.isAbsolute()
          && !top.startsWith(folder)
          && (!folder.startsWith(top) || top.equals(hostgatePaths.home()))) {
        rules.add(Access.NOT_WRITABLE, folder, "a folder of PATH");
      }
    }
  }

  private void addOwn(Path top) {
    for (Path path : hostgatePaths.protectedPaths()) {
      // A project above this one can only tighten the settings, so creating one gains a command
      // nothing.
      boolean above =
          path.endsWith(HostgatePaths.PROJECT_FOLDER) && !path.startsWith(hostgatePaths.project());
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
    rules.add(Access.ALWAYS_WRITABLE, hostgatePaths.inbox(), "requests for a person to review");
    if (hostgatePaths.sessionsFolder().toFile().exists()) {
      rules.add(Access.ALWAYS_READABLE, hostgatePaths.sessionsFolder(), OWN);
    }
    rules.add(Access.READ_ONLY, Path.of(System.getProperty("java.home")), OWN_PROGRAMS);
    // Whoever works on hostgate itself must be able to change it.
    if (INSTALLATION != null && !top.startsWith(INSTALLATION)) {
      rules.add(Access.READ_ONLY, INSTALLATION, OWN_PROGRAMS);
    }
  }

  private void addSettings(Path path) {
    if (path.endsWith(HostgatePaths.PROJECT_FOLDER)
        || path.resolveSibling("").endsWith(HostgatePaths.PROJECT_FOLDER)) {
      rules.guard(GuardedFormat.BY_NAME, Access.READ_ONLY, path, OWN);
    } else {
      rules.add(Access.READ_ONLY, path, OWN);
    }
  }

  /**
   * Protects a project's files. Without supervised writes a missing one needs a placeholder mount,
   * so only the top folder gets those.
   */
  private void addProject(Path folder, boolean evenIfMissing) {
    for (AgentPath place : AgentPaths.inProject()) {
      Path path = folder.resolve(place.name());
      if (!evenIfMissing && !path.toFile().exists()) {
        continue;
      } else if (place.isFile()) {
        Access access = isInUse(place, path) ? Access.READ_ONLY_OR_ABSENT : Access.GUARDED;
        rules.guard(GuardedFormat.BY_NAME, access, path, AGENT);
      } else if (place.isOwnFolder()) {
        // It also holds skills and scripts that run outside, so all of it is left out.
        rules.guard(GuardedFormat.BY_NAME, Access.NOT_WRITABLE, path, AGENT);
        addLinksIn(path, LINK_DEPTH);
      }
      for (Path part : protectedIn(place, path, evenIfMissing || place.isOwnFolder())) {
        rules.guard(GuardedFormat.BY_NAME, accessOf(place, part), part, AGENT);
        addLinksIn(part, place.isOwnFolder() ? 0 : LINK_DEPTH - 1);
      }
    }
    Path own = folder.resolve(HostgatePaths.PROJECT_FOLDER);
    if (evenIfMissing || own.toFile().exists()) {
      rules.guard(GuardedFormat.BY_NAME, Access.READ_ONLY, own, OWN);
      addLinksIn(own, 1);
    }
  }

  /**
   * Tells whether an agent that loads .env is in use. Many other tools use that file, so otherwise
   * it stays writable.
   */
  private boolean isInUse(AgentPath file, Path path) {
    return file.protectedWith().isEmpty()
        || (!path.toFile().isDirectory()
            && file.protectedWith().stream()
                .map(name -> AgentPaths.atHome(Path.of("/", name)))
                .flatMap(
                    place ->
                        AgentPaths.pathsOf(place, hostgatePaths.home(), disk.ownEnvironment())
                            .stream())
                .anyMatch(folder -> folder.toFile().exists()));
  }

  private static List<Path> protectedIn(AgentPath place, Path folder, boolean evenIfMissing) {
    List<Path> parts = new ArrayList<>();
    for (String name : place.protectedNames()) {
      Path part = folder.resolve(StringUtils.stripEnd(name, "?"));
      if ((evenIfMissing && !name.endsWith("?")) || part.toFile().exists()) {
        parts.add(part);
      }
    }
    return parts;
  }

  /**
   * Returns the kind of rule. In a shared folder a placeholder would be visible, and an agent fails
   * on a folder where it expects a file.
   */
  private static Access accessOf(AgentPath place, Path part) {
    return !place.isOwnFolder() && part.toString().endsWith(".json")
        ? Access.READ_ONLY_OR_ABSENT
        : Access.READ_ONLY;
  }

  /** What a link leads to is guarded as if it lay in the link's place. */
  private void addLinksIn(Path folder, int depth) {
    for (String name : depth == 0 ? List.<String>of() : disk.list(folder.toString())) {
      Path entry = folder.resolve(name);
      boolean link = Files.isSymbolicLink(entry);
      String target = link ? disk.realPath(entry.toString()) : null;
      boolean leadsUp = target != null && hostgatePaths.project().startsWith(target);
      if (link && !leadsUp && !(depth == LINK_DEPTH && name.endsWith(".md"))) {
        rules.guard(GuardedFormat.BY_NAME, Access.GUARDED, entry, AGENT);
      }
      if (!leadsUp && !name.equals("worktrees") && entry.toFile().isDirectory()) {
        addLinksIn(entry, depth - 1);
      }
    }
  }

  private void addHome() {
    Path home = hostgatePaths.home();
    for (AgentPath place : AgentPaths.atHome()) {
      Set<Path> own = AgentPaths.pathsOf(place, home, disk.ownEnvironment());
      own.forEach(path -> addAtHome(place, path));
      // A project's file may have named these, so they change no file's format.
      for (Path path : Sets.difference(AgentPaths.pathsOf(place, home, disk.environment()), own)) {
        rules.add(place.isFile() ? Access.READ_ONLY_OR_ABSENT : Access.READ_ONLY, path, AGENT);
      }
    }
    for (String name : AT_LOGIN) {
      rules.add(Access.READ_ONLY, home.resolve(name), START_UP);
    }
    List<Path> zshFolders = new ArrayList<>(List.of(home));
    zshFolders.addAll(named("ZDOTDIR"));
    for (Path folder : zshFolders) {
      ZSH.forEach(name -> rules.add(Access.READ_ONLY, folder.resolve(name), START_UP));
    }
    for (String variable : List.of("BASH_ENV", "ENV")) {
      named(variable).forEach(file -> rules.add(Access.READ_ONLY_FILE, file, START_UP));
    }
  }

  /**
   * Protects an agent's path in the home folder, even inside a writable folder. If an earlier rule
   * opens that very path, each change in it is judged instead.
   */
  private void addAtHome(AgentPath place, Path path) {
    boolean opened = rules.opens(path);
    if (place.isFile()) {
      protectAtHome(place.name(), Access.READ_ONLY_OR_ABSENT, path, opened);
      return;
    } else if (place.isOwnFolder()) {
      rules.add(Access.NOT_WRITABLE, path, AGENT);
    }
    rules.guardAtHome(place.name(), Access.GUARDED, path, AGENT);
    for (Path part : protectedIn(place, path, true)) {
      protectAtHome(place.name() + "/" + part.getFileName(), Access.READ_ONLY, part, opened);
    }
  }

  private void protectAtHome(String name, Access access, Path path, boolean judged) {
    if (judged) {
      rules.guardAtHome(name, access, path, AGENT);
    } else {
      rules.add(access, path, AGENT);
    }
  }

  private List<Path> named(String variable) {
    return disk.valuesOf(variable).stream()
        .flatMap(value -> Stream.ofNullable(pathIn(value)))
        .toList();
  }

  /** Returns the path that a variable's value names, or null. */
  static @Nullable Path pathIn(String value) {
    return value.startsWith("/") && !value.startsWith("/dev/") ? Path.of(value).normalize() : null;
  }

  /**
   * Finds hostgate's installation from the launcher's path. A class from the class archive may name
   * a folder that it was copied from.
   */
  private static @Nullable Path findInstallation() {
    String launcher = System.getProperty("hostgate.launcher");
    return launcher == null ? null : new RealPaths().of(Path.of(launcher)).path().getParent();
  }
}
