package dev.hostgate.settings;

import com.google.common.hash.Hashing;
import dev.hostgate.SettingsException;
import dev.hostgate.workspace.Workspace;
import java.nio.charset.StandardCharsets;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Where hostgate's own files are, for one folder and environment. None of them need exist. */
public final class HostgatePaths {
  /** This path is fixed, so that no variable can switch off what an administrator has set. */
  public static final String MANAGED_FILE = "/etc/hostgate/managed-settings.json";

  /** The folder of a project that holds its settings. */
  public static final String PROJECT_FOLDER = ".hostgate";

  /** How {@link #session} starts if the session has a name. */
  public static final String NAMED_SESSION = "HOSTGATE_SESSION=";

  private static final String NAME = "hostgate";

  private final Path project;
  private final Path home;
  private final Path configFolder;
  private final Path stateFolder;
  private final Path runtimeFolder;
  private final String sessionName;

  private HostgatePaths(Path project, Map<String, String> environment) {
    this.project = project;
    // Without HOME the account's own folder counts, so that "env -i" drops no deny entry.
    String named = environment.getOrDefault("HOME", "");
    home = Path.of(named.startsWith("/") ? named : System.getProperty("user.home"));
    configFolder = xdg(environment, "XDG_CONFIG_HOME", configIn(home));
    stateFolder = xdg(environment, "XDG_STATE_HOME", stateIn(home));
    runtimeFolder = xdg(environment, "XDG_RUNTIME_DIR", fallbackRuntimeFolder());
    sessionName = environment.getOrDefault("HOSTGATE_SESSION", "");
  }

  public static HostgatePaths of(Workspace workspace) throws SettingsException {
    try {
      return new HostgatePaths(projectOf(workspace), workspace.ownEnvironment());
    } catch (InvalidPathException e) {
      throw new SettingsException(
          "the settings folder " + e.getInput() + " cannot be opened: " + e.getReason(), e);
    }
  }

  /**
   * With {@code HOSTGATE_PROJECT}, leaving the project neither opens a folder nor drops a deny
   * entry.
   */
  private static Path projectOf(Workspace workspace) throws SettingsException {
    Path found = Path.of(workspace.project());
    String named = workspace.ownEnvironment().getOrDefault("HOSTGATE_PROJECT", "");
    if (named.isEmpty()) {
      return found;
    }
    String real = named.startsWith("/") ? workspace.realPath(named) : null;
    if (real == null || workspace.kind(real) != Workspace.Kind.DIRECTORY) {
      throw new SettingsException(
          "HOSTGATE_PROJECT must be the absolute path of a folder, not "
              + SpellingSuggestions.quote(named));
    }
    return found.startsWith(real) ? found : Path.of(real);
  }

  /** The XDG specification says to ignore a relative path. */
  private static Path xdg(Map<String, String> environment, String variable, Path otherwise) {
    String folder = environment.getOrDefault(variable, "");
    return folder.startsWith("/") ? Path.of(folder, NAME) : otherwise;
  }

  private static Path configIn(Path home) {
    return home.resolve(".config/" + NAME).toAbsolutePath();
  }

  private static Path stateIn(Path home) {
    return home.resolve(".local/state/" + NAME).toAbsolutePath();
  }

  /**
   * Returns the runtime folder of a caller without {@code XDG_RUNTIME_DIR}. No variable moves it,
   * and the sandbox always makes it read-only, which is how hostgate knows that it is in a sandbox.
   */
  public static Path fallbackRuntimeFolder() {
    return Path.of("/tmp/" + NAME + "-" + PrivateFolder.userId());
  }

  /** Returns the real path of the nearest folder upward with .hostgate or .git, else the cwd. */
  public Path project() {
    return project;
  }

  public Path home() {
    return home;
  }

  public Path userFile() {
    return configFolder.resolve("settings.json");
  }

  public Path managedFile() {
    return Path.of(MANAGED_FILE);
  }

  /** Returns the project's file that a team commits. */
  public Path projectFile() {
    return project.resolve(PROJECT_FOLDER + "/settings.json");
  }

  /** Returns the project's file that a person keeps out of version control. */
  public Path localFile() {
    return project.resolve(PROJECT_FOLDER + "/settings.local.json");
  }

  /** Returns the folder for lasting state: trust records and the log. */
  public Path stateFolder() {
    return stateFolder;
  }

  /**
   * Returns the folder for state that ends at logout. Check it with {@link PrivateFolder} first.
   */
  public Path runtimeFolder() {
    return runtimeFolder;
  }

  /** Returns the folder for requests: the only one that the sandbox leaves writable. */
  public Path inbox() {
    return runtimeFolder.resolve("inbox");
  }

  public Path logFile() {
    return stateFolder.resolve("decisions.log");
  }

  /** Returns the log of blocked paths. */
  public Path pathLogFile() {
    return stateFolder.resolve("paths.log");
  }

  /** Returns the list of the projects in which a run has found settings that deny paths. */
  public Path knownProjectsFile() {
    return stateFolder.resolve("projects.json");
  }

  /** Returns where it is recorded that a project's settings file is trusted. */
  public Path trustRecord(Path settingsFile) {
    return stateFolder.resolve("trust").resolve(fileName(settingsFile.toString()));
  }

  /** Returns where it is recorded that a file has counted through another worktree's trust. */
  public Path sharedTrustRecord(Path settingsFile) {
    return trustRecord(settingsFile).resolveSibling("shared-" + fileName(settingsFile.toString()));
  }

  /** Returns the session's owner: the project's path, or {@code HOSTGATE_SESSION=name}. */
  public String session() {
    return sessionName.isEmpty() ? project.toString() : NAMED_SESSION + sessionName;
  }

  public Path sessionsFolder() {
    return runtimeFolder.resolve("sessions");
  }

  public Path sessionFile(String session) {
    return sessionsFolder().resolve(fileName(session));
  }

  /** The file names its subject again, so the hash need not resist collisions. */
  private static String fileName(String subject) {
    return Hashing.farmHashFingerprint64().hashBytes(subject.getBytes(StandardCharsets.UTF_8))
        + ".json";
  }

  /**
   * Returns what no command may write, create, rename or remove. It includes the folders that a
   * later call would read under another environment. Any of them may be, or lie behind, a link.
   */
  public List<Path> protectedPaths() {
    Set<Path> paths = new LinkedHashSet<>();
    paths.add(managedFile().resolveSibling(""));
    paths.addAll(List.of(configFolder, configIn(home), userFile()));
    paths.addAll(List.of(stateFolder, stateIn(home)));
    for (Path at = project; at != null; at = at.getParent()) {
      paths.add(at.resolve(PROJECT_FOLDER));
    }
    paths.addAll(List.of(projectFile(), localFile()));
    paths.addAll(hiddenPaths());
    return List.copyOf(paths);
  }

  /**
   * Returns the folders that must be empty and read-only to a command, but for {@link #inbox}. A
   * read-only mount would not do for them, since it leaves a FIFO open for writing.
   */
  public List<Path> hiddenPaths() {
    Path usual = Path.of("/run/user/" + PrivateFolder.userId(), NAME);
    List<Path> paths = new ArrayList<>(List.of(runtimeFolder));
    for (Path other : List.of(fallbackRuntimeFolder(), usual)) {
      if (!other.equals(runtimeFolder)) {
        paths.add(other);
      }
    }
    return paths;
  }
}
