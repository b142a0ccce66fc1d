package dev.hostgate.settings;

import dev.hostgate.SettingsException;
import dev.hostgate.registry.Presets;
import dev.hostgate.settings.SandboxSettings.Mode;
import dev.hostgate.settings.Settings.Ignored;
import dev.hostgate.settings.Settings.Setting;
import dev.hostgate.settings.Settings.Source;
import dev.hostgate.settings.SettingsFile.Trust;
import dev.hostgate.workspace.Workspace;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Reads the layers, strongest first, and keeps of each what it may set. An instance serves one
 * load.
 */
public final class SettingsLoader {
  private final Workspace workspace;
  private final HostgatePaths hostgatePaths;
  private final List<Setting> settings = new ArrayList<>();
  private final List<Ignored> ignored = new ArrayList<>();
  private final List<Source> files = new ArrayList<>();
  private final List<Setting> untrusted = new ArrayList<>();
  private final List<Setting> narrowingModes = new ArrayList<>();
  private SessionSettings session;
  private @Nullable SettingOrigin managedDomainsOnly;
  private @Nullable SettingOrigin managedReadPathsOnly;

  private SettingsLoader(Workspace workspace, HostgatePaths hostgatePaths) {
    this.workspace = workspace;
    this.hostgatePaths = hostgatePaths;
    this.session = SessionSettings.empty(hostgatePaths.session());
  }

  /** Reads all layers. */
  public static Settings load(Workspace workspace, HostgatePaths hostgatePaths, SettingsFlags flags)
      throws SettingsException {
    SettingsLoader loader = new SettingsLoader(workspace, hostgatePaths);
    loader.addManaged();
    loader.addFlags(flags);
    loader.addSessions();
    loader.addSwitch(SettingKey.OPEN, "HOSTGATE_NET");
    loader.addSwitch(SettingKey.ENABLED, "HOSTGATE_SANDBOX");
    loader.addSwitch(SettingKey.ALLOW_UNSANDBOXED, "HOSTGATE_ALLOW_UNSANDBOXED");
    loader.addProjects();
    int firstOfUser = loader.settings.size();
    if (loader.mayExist(hostgatePaths.userFile(), SettingsLayer.USER)) {
      loader.addFile(
          SettingsFile.read(hostgatePaths.userFile(), SettingsLayer.USER), SettingsLayer.USER);
    }
    loader.keepNarrowerMode(firstOfUser);
    loader.addEntriesOf(flags.agent());
    return loader.result();
  }

  /**
   * Reads what is the same for everyone who checks the repository out: the managed file, the flags
   * and, unless they name a file, the committed settings as if they were trusted.
   */
  public static Settings loadRepository(
      Workspace workspace, HostgatePaths hostgatePaths, SettingsFlags flags)
      throws SettingsException {
    SettingsLoader loader = new SettingsLoader(workspace, hostgatePaths);
    loader.addManaged();
    loader.addFlags(flags);
    if (flags.files().isEmpty()
        && loader.mayExist(hostgatePaths.projectFile(), SettingsLayer.PROJECT)) {
      loader.addProjectFile(
          SettingsFile.read(hostgatePaths.projectFile(), SettingsLayer.PROJECT), Trust.TRUSTED);
    }
    return loader.result();
  }

  /**
   * Adds {@code denyRead} and {@code denyWrite}, and nothing else, from projects inside this one.
   *
   * @param nested their folders, which need not have a settings file
   * @param warnings what went wrong in the search for them
   */
  public static Settings withNested(
      Settings base,
      Workspace workspace,
      HostgatePaths hostgatePaths,
      List<Path> nested,
      List<String> warnings)
      throws SettingsException {
    SettingsLoader loader = new SettingsLoader(workspace, hostgatePaths);
    loader.settings.addAll(base.all());
    loader.ignored.addAll(base.ignored());
    loader.files.addAll(base.files());
    loader.untrusted.addAll(base.untrusted());
    loader.session = base.session();
    SettingOrigin search =
        new SettingOrigin(SettingsLayer.PROJECT, hostgatePaths.project().toString(), 0);
    for (String warning : warnings) {
      loader.ignored.add(new Ignored(search, "", warning, true));
    }
    for (Path project : nested) {
      try {
        for (Path name : List.of(hostgatePaths.localFile(), hostgatePaths.projectFile())) {
          loader.addNestedFile(project.resolve(hostgatePaths.project().relativize(name)));
        }
      } catch (SettingsException e) {
        throw new SettingsException(
            e.getMessage()
                + "\nA nested project's settings count here too, as they may deny paths.",
            e);
      }
    }
    return loader.result();
  }

  private void addNestedFile(Path path) throws SettingsException {
    if (!mayExist(path, SettingsLayer.PROJECT)) {
      return;
    }
    SettingsFile file = SettingsFile.read(path, SettingsLayer.PROJECT);
    ignored.addAll(file.ignored());
    boolean denies = false;
    for (Setting setting : file.settings()) {
      if (setting.key() == SettingKey.DENY_READ || setting.key() == SettingKey.DENY_WRITE) {
        settings.add(setting);
        denies |= !setting.value().items().isEmpty();
      }
    }
    if (denies) {
      files.add(new Source(SettingsLayer.PROJECT, path));
    }
  }

  /** The list counts as a flag's, so that it adds to the default preset and does not end it. */
  private void addEntriesOf(String agent) {
    for (Setting setting : List.copyOf(settings)) {
      if (setting.key() == SettingKey.AGENTS && setting.value().node().has(agent)) {
        SettingOrigin origin =
            new SettingOrigin(SettingsLayer.FLAGS, SettingKey.AGENTS.path() + "." + agent, 0);
        settings.add(
            new Setting(
                SettingKey.ALLOWED_DOMAINS,
                SettingValue.list(
                    setting.value().get(agent).get("allowedDomains").items(), origin)));
      }
    }
  }

  private Settings result() {
    return new Settings(
        List.copyOf(settings),
        List.copyOf(ignored),
        List.copyOf(files),
        List.copyOf(untrusted),
        session);
  }

  private void addManaged() throws SettingsException {
    Path path = hostgatePaths.managedFile();
    SettingsFile file;
    if (workspace.kind(HostgatePaths.MANAGED_FILE) != Workspace.Kind.MISSING) {
      try {
        String text = SettingsText.decode(workspace.read(HostgatePaths.MANAGED_FILE), path).text();
        file = SettingsFile.parse(path, text, SettingsLayer.MANAGED);
      } catch (IOException e) {
        throw new SettingsException("the settings file " + path + " " + e.getMessage(), e);
      }
    } else if (mayExist(path, SettingsLayer.MANAGED)) {
      file = SettingsFile.read(path, SettingsLayer.MANAGED);
    } else {
      return;
    }
    addFile(file, SettingsLayer.MANAGED);
    managedDomainsOnly = result().switchedOn(SettingKey.MANAGED_DOMAINS_ONLY);
    managedReadPathsOnly = result().switchedOn(SettingKey.MANAGED_READ_PATHS_ONLY);
  }

  private void addFlags(SettingsFlags flags) throws SettingsException {
    for (Setting setting : flags.settings()) {
      new SettingsSchema(setting.origin(), ignored).check(setting.key(), setting.value().node());
      add(setting);
    }
    for (int i = flags.files().size() - 1; i >= 0; i--) {
      addFile(SettingsFile.read(flags.files().get(i), SettingsLayer.FLAGS), SettingsLayer.FLAGS);
    }
  }

  private void addSessions() throws SettingsException {
    if (!hostgatePaths.sessionsFolder().toFile().exists()) {
      return;
    }
    session = readSession(hostgatePaths.session());
    for (Setting setting : session.settings(SessionSettings.SOURCE)) {
      add(setting);
    }
    if (!hostgatePaths.session().equals(hostgatePaths.project().toString())) {
      return;
    }
    // Without this, "git init", in this folder or above it, would start a session that is wider.
    for (Path above = Path.of(workspace.cwd()); above != null; above = above.getParent()) {
      if (above.equals(hostgatePaths.project())) {
        continue;
      }
      for (Setting setting :
          readSession(above.toString()).settings(SessionSettings.SOURCE_ABOVE + above)) {
        if (LayerPermissions.tightens(setting)) {
          add(setting);
        }
      }
    }
  }

  private SessionSettings readSession(String owner) throws SettingsException {
    Path file = hostgatePaths.sessionFile(owner);
    if (!file.toFile().exists()) {
      return SessionSettings.empty(owner);
    }
    Path folder = hostgatePaths.runtimeFolder();
    try {
      String fault = PrivateFolder.fault(folder);
      if (fault == null) {
        return SessionSettings.read(file, owner);
      }
      String message = "the session is not believed: " + fault;
      if (PrivateFolder.isOwn(folder)) {
        // It may hold the user's own denies.
        throw new SettingsException(message);
      }
      ignored.add(
          new Ignored(
              new SettingOrigin(SettingsLayer.SESSION, file.toString(), 0), "", message, true));
      return SessionSettings.empty(owner);
    } catch (IOException | SettingsException e) {
      if (!file.toFile().exists()) {
        // "net reset" came in between.
        return SessionSettings.empty(owner);
      }
      throw new SettingsException(String.valueOf(e.getMessage()), e);
    }
  }

  private void addSwitch(SettingKey key, String variable) throws SettingsException {
    String text = workspace.ownEnvironment().getOrDefault(variable, "").strip();
    if (text.isEmpty()) {
      return;
    }
    if (!text.equals("0") && !text.equals("1")) {
      throw new SettingsException(
          variable + " must be 0 or 1, not " + SpellingSuggestions.quote(text));
    }
    SettingOrigin origin = new SettingOrigin(SettingsLayer.ENVIRONMENT, variable + "=" + text, 0);
    add(new Setting(key, SettingValue.of(text.equals("1"), origin)));
  }

  private void addProjects() throws SettingsException {
    for (Path project = hostgatePaths.project(); project != null; project = project.getParent()) {
      Path folder = project.resolve(HostgatePaths.PROJECT_FOLDER);
      boolean own = project.equals(hostgatePaths.project());
      if (!folder.toFile().exists() && !(own && Files.isSymbolicLink(folder))) {
        continue;
      }
      for (Path name : List.of(hostgatePaths.localFile(), hostgatePaths.projectFile())) {
        Path path = folder.resolve(name.getFileName());
        if (mayExist(path, SettingsLayer.PROJECT)) {
          SettingsFile file = SettingsFile.read(path, SettingsLayer.PROJECT);
          Trust trust = Trust.NONE;
          if (!file.needingTrust().isEmpty()) {
            requireReachable(hostgatePaths.trustRecord(path));
            trust = file.trust(hostgatePaths);
          }
          addProjectFile(file, own ? trust : null);
          if (trust == Trust.UNLINKED || (!own && trust.coversLists())) {
            keepNarrowing(file);
          }
        }
      }
    }
  }

  /**
   * Keeps what a file narrows. Otherwise "git init" in a subfolder would bring back a default
   * preset that the file has turned off.
   */
  private void keepNarrowing(SettingsFile file) {
    List<String> usual = Presets.entries(Presets.DEFAULT);
    for (Setting setting : file.needingTrust()) {
      List<SettingValue> kept = new ArrayList<>();
      for (SettingValue item :
          setting.key() == SettingKey.PRESETS ? setting.value().items() : List.<SettingValue>of()) {
        String name = item.text().strip().toLowerCase(Locale.ROOT);
        if (Presets.names().contains(name) && usual.containsAll(Presets.entries(name))) {
          kept.add(item);
        }
      }
      if (setting.key() == SettingKey.MODE) {
        narrowingModes.add(setting);
      } else if (setting.key() != SettingKey.COMMANDS) {
        add(new Setting(SettingKey.PRESETS, SettingValue.list(kept, setting.origin())));
      }
    }
  }

  /**
   * Keeps a file's stricter mode, so that "git init" cannot bring back a mode of the user's that
   * lets more through than the file's does.
   */
  private void keepNarrowerMode(int firstOfUser) {
    for (Setting setting : narrowingModes) {
      SandboxSettings now = new SandboxSettings(result(), hostgatePaths);
      Mode current = now.mode().value();
      boolean narrower =
          switch (Mode.of(setting.value())) {
            case EXACT, MONITOR -> false;
            case FILTER -> current == Mode.MONITOR || !now.holdsConnections();
            case PREFLIGHT ->
                current == Mode.MONITOR || (current == Mode.FILTER && now.hold().value());
          };
      if (narrower && now.mode().origin().layer().compareTo(SettingsLayer.PROJECT) > 0) {
        settings.add(firstOfUser, setting);
        ignored.removeIf(item -> setting.equals(item.setting()));
      }
    }
  }

  private static void requireReachable(Path path) throws SettingsException {
    Path barrier = PrivateFolder.unsearchableAncestor(path);
    if (barrier != null) {
      throw new SettingsException(
          path
              + " cannot be read, since its owner has no permission to enter "
              + barrier
              + "; chmod u+x that");
    }
  }

  /** {@code trust} is null for a project above this one. */
  private void addProjectFile(SettingsFile file, @Nullable Trust trust) {
    files.add(new Source(SettingsLayer.PROJECT, file.path()));
    ignored.addAll(file.ignored());
    for (Setting setting : file.settings()) {
      if (LayerPermissions.tightens(setting) || LayerPermissions.isManagedSwitch(setting.key())) {
        add(setting);
      } else if (!LayerPermissions.needsTrust(setting)) {
        ignore(setting, "a project can only tighten; set it in " + hostgatePaths.userFile(), false);
      } else if (trust == null) {
        ignore(setting, "a project above this one can only tighten", false);
      } else if (managedDomainsOnly != null && setting.key() == SettingKey.MODE) {
        ignore(setting, "allowManagedDomainsOnly is set (" + managedDomainsOnly + ")", false);
      } else if (managedDomainsOnly != null
          || (setting.key() == SettingKey.MODE ? trust == Trust.TRUSTED : trust.coversLists())) {
        add(setting);
      } else {
        untrusted.add(setting);
        ignore(setting, "the file is " + trust + "; 'hostgate trust' shows what it allows", false);
      }
    }
  }

  private void addFile(SettingsFile file, SettingsLayer layer) {
    files.add(new Source(layer, file.path()));
    ignored.addAll(file.ignored());
    for (Setting setting : file.settings()) {
      add(setting);
    }
  }

  private void add(Setting setting) {
    SettingKey key = setting.key();
    // Whoever gives a flag or a variable expects it to work on this very call.
    boolean forThisCall =
        !setting.origin().isFile() && setting.origin().layer() != SettingsLayer.SESSION;
    if (LayerPermissions.isManagedSwitch(key)
        && setting.origin().layer() != SettingsLayer.MANAGED) {
      ignore(
          setting, "only " + HostgatePaths.MANAGED_FILE + " may set it", setting.value().isTrue());
    } else if (managedDomainsOnly != null && LayerPermissions.widensNetwork(setting)) {
      ignore(setting, "allowManagedDomainsOnly is set (" + managedDomainsOnly + ")", forThisCall);
    } else if (managedReadPathsOnly != null && key == SettingKey.ALLOW_READ) {
      String reason = "allowManagedReadPathsOnly is set (" + managedReadPathsOnly + ")";
      ignore(setting, reason, forThisCall);
    } else {
      if (!key.isList()) {
        noteOverride(setting, forThisCall);
      }
      settings.add(setting);
    }
  }

  private void noteOverride(Setting weaker, boolean forThisCall) {
    for (Setting stronger : settings) {
      if (stronger.key() == weaker.key()) {
        if (!stronger.value().text().equals(weaker.value().text())
            && weaker.key() != SettingKey.VERSION) {
          boolean managed = stronger.origin().layer() == SettingsLayer.MANAGED;
          ignore(weaker, stronger.origin() + " overrides it", forThisCall && managed);
        }
        return;
      }
    }
  }

  private void ignore(Setting setting, String reason, boolean isMistake) {
    SettingOrigin origin = setting.origin();
    String key = setting.key().title();
    boolean named = origin.isFile() || origin.layer() == SettingsLayer.SESSION;
    String message = origin + (named ? ": " + key : "") + " is ignored: " + reason;
    ignored.add(new Ignored(origin, key, message, isMistake, setting));
  }

  /** Tells a file that is absent from one that is out of reach, whose deny list may matter. */
  private boolean mayExist(Path path, SettingsLayer layer) throws SettingsException {
    File file = path.toFile();
    if (file.exists()) {
      return true;
    }
    requireReachable(path);
    File missing = file;
    File folder = file.getParentFile();
    while (folder != null && !folder.exists()) {
      missing = folder;
      folder = folder.getParentFile();
    }
    if (folder != null && !folder.canExecute() && folder.isDirectory()) {
      if (missing.equals(file)) {
        return true;
      }
      String message = path + ": not read, because there is no permission to enter " + folder;
      ignored.add(new Ignored(new SettingOrigin(layer, path.toString(), 0), "", message, true));
      return false;
    }
    return Files.isSymbolicLink(missing.toPath());
  }
}
