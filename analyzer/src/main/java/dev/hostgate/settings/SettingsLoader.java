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

/** Reads the layers, strongest first, and keeps of each what it may set. It serves one load. */
public final class SettingsLoader {
  private final Workspace workspace;
  private final Places places;
  private final List<Setting> settings = new ArrayList<>();
  private final List<Ignored> ignored = new ArrayList<>();
  private final List<Source> files = new ArrayList<>();
  private final List<Setting> untrusted = new ArrayList<>();
  private final List<Setting> narrowingModes = new ArrayList<>();
  private Session session;
  private @Nullable Origin managedDomainsOnly;
  private @Nullable Origin managedReadPathsOnly;

  private SettingsLoader(Workspace workspace, Places places) {
    this.workspace = workspace;
    this.places = places;
    this.session = Session.empty(places.session());
  }

  /** Reads all layers. */
  public static Settings load(Workspace workspace, Places places, Flags flags)
      throws SettingsException {
    SettingsLoader loader = new SettingsLoader(workspace, places);
    loader.addManaged();
    loader.addFlags(flags);
    loader.addSessions();
    loader.addSwitch(Key.OPEN, "HOSTGATE_NET");
    loader.addSwitch(Key.ENABLED, "HOSTGATE_SANDBOX");
    loader.addSwitch(Key.ALLOW_UNSANDBOXED, "HOSTGATE_ALLOW_UNSANDBOXED");
    loader.addProjects();
    int firstOfUser = loader.settings.size();
    if (loader.mayExist(places.userFile(), Layer.USER)) {
      loader.addFile(SettingsFile.read(places.userFile(), Layer.USER), Layer.USER);
    }
    loader.keepNarrowerMode(firstOfUser);
    loader.addEntriesOf(flags.agent());
    return loader.result();
  }

  /**
   * Reads what is the same for everyone who checks the repository out: the managed file, the flags
   * and, unless they name a file, the committed settings as if they were trusted.
   */
  public static Settings loadRepository(Workspace workspace, Places places, Flags flags)
      throws SettingsException {
    SettingsLoader loader = new SettingsLoader(workspace, places);
    loader.addManaged();
    loader.addFlags(flags);
    if (flags.files().isEmpty() && loader.mayExist(places.projectFile(), Layer.PROJECT)) {
      loader.addProjectFile(SettingsFile.read(places.projectFile(), Layer.PROJECT), Trust.TRUSTED);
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
      Settings base, Workspace workspace, Places places, List<Path> nested, List<String> warnings)
      throws SettingsException {
    SettingsLoader loader = new SettingsLoader(workspace, places);
    loader.settings.addAll(base.all());
    loader.ignored.addAll(base.ignored());
    loader.files.addAll(base.files());
    loader.untrusted.addAll(base.untrusted());
    loader.session = base.session();
    Origin search = new Origin(Layer.PROJECT, places.project().toString(), 0);
    for (String warning : warnings) {
      loader.ignored.add(new Ignored(search, "", warning, true));
    }
    for (Path project : nested) {
      try {
        for (Path name : List.of(places.localFile(), places.projectFile())) {
          loader.addNestedFile(project.resolve(places.project().relativize(name)));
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
    if (!mayExist(path, Layer.PROJECT)) {
      return;
    }
    SettingsFile file = SettingsFile.read(path, Layer.PROJECT);
    ignored.addAll(file.ignored());
    boolean denies = false;
    for (Setting setting : file.settings()) {
      if (setting.key() == Key.DENY_READ || setting.key() == Key.DENY_WRITE) {
        settings.add(setting);
        denies |= !setting.value().items().isEmpty();
      }
    }
    if (denies) {
      files.add(new Source(Layer.PROJECT, path));
    }
  }

  /** The list counts as a flag's, so that it adds to the default preset and does not end it. */
  private void addEntriesOf(String agent) {
    for (Setting setting : List.copyOf(settings)) {
      Value own = setting.key() == Key.AGENTS ? setting.value().member(agent) : null;
      if (own != null) {
        Origin origin = new Origin(Layer.FLAGS, Key.AGENTS.path() + "." + agent, 0);
        settings.add(
            new Setting(Key.ALLOWED_DOMAINS, Value.list(own.itemsOf("allowedDomains"), origin)));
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
    Path path = places.managedFile();
    SettingsFile file;
    if (workspace.kind(Places.MANAGED_FILE) != Workspace.Kind.MISSING) {
      try {
        String text = SettingsText.decode(workspace.read(Places.MANAGED_FILE), path);
        file = SettingsFile.parse(path, text, Layer.MANAGED);
      } catch (IOException e) {
        throw new SettingsException("the settings file " + path + " " + e.getMessage(), e);
      }
    } else if (mayExist(path, Layer.MANAGED)) {
      file = SettingsFile.read(path, Layer.MANAGED);
    } else {
      return;
    }
    addFile(file, Layer.MANAGED);
    managedDomainsOnly = result().switchedOn(Key.MANAGED_DOMAINS_ONLY);
    managedReadPathsOnly = result().switchedOn(Key.MANAGED_READ_PATHS_ONLY);
  }

  private void addFlags(Flags flags) throws SettingsException {
    for (Setting setting : flags.settings()) {
      new SettingsSchema(ignored).check(setting.key(), setting.value());
      add(setting);
    }
    for (int i = flags.files().size() - 1; i >= 0; i--) {
      addFile(SettingsFile.read(flags.files().get(i), Layer.FLAGS), Layer.FLAGS);
    }
  }

  private void addSessions() throws SettingsException {
    if (!places.sessionsFolder().toFile().exists()) {
      return;
    }
    session = readSession(places.session());
    for (Setting setting : session.settings(Session.SOURCE)) {
      add(setting);
    }
    if (!places.session().equals(places.project().toString())) {
      return;
    }
    // Else "git init", in this folder or above it, would start a session that is wider.
    for (Path above = Path.of(workspace.cwd()); above != null; above = above.getParent()) {
      if (above.equals(places.project())) {
        continue;
      }
      for (Setting setting : readSession(above.toString()).settings(Session.SOURCE_ABOVE + above)) {
        if (Powers.tightens(setting)) {
          add(setting);
        }
      }
    }
  }

  private Session readSession(String owner) throws SettingsException {
    Path file = places.sessionFile(owner);
    if (!file.toFile().exists()) {
      return Session.empty(owner);
    }
    Path folder = places.runtimeFolder();
    try {
      String fault = PrivateFolder.fault(folder);
      if (fault == null) {
        return Session.read(file, owner);
      }
      String message = "the session is not believed: " + fault;
      if (PrivateFolder.isOwn(folder)) {
        // It may hold the user's own denies.
        throw new SettingsException(message);
      }
      ignored.add(new Ignored(new Origin(Layer.SESSION, file.toString(), 0), "", message, true));
      return Session.empty(owner);
    } catch (IOException | SettingsException e) {
      if (!file.toFile().exists()) {
        // "net reset" came in between.
        return Session.empty(owner);
      }
      throw new SettingsException(String.valueOf(e.getMessage()), e);
    }
  }

  private void addSwitch(Key key, String variable) throws SettingsException {
    String text = workspace.ownEnvironment().getOrDefault(variable, "").strip();
    if (text.isEmpty()) {
      return;
    }
    if (!text.equals("0") && !text.equals("1")) {
      throw new SettingsException(variable + " must be 0 or 1, not " + Spelling.quote(text));
    }
    Origin origin = new Origin(Layer.ENVIRONMENT, variable + "=" + text, 0);
    add(new Setting(key, Value.of(text.equals("1"), origin)));
  }

  private void addProjects() throws SettingsException {
    for (Path project = places.project(); project != null; project = project.getParent()) {
      Path folder = project.resolve(Places.PROJECT_FOLDER);
      boolean own = project.equals(places.project());
      if (!folder.toFile().exists() && !(own && Files.isSymbolicLink(folder))) {
        continue;
      }
      for (Path name : List.of(places.localFile(), places.projectFile())) {
        Path path = folder.resolve(name.getFileName());
        if (mayExist(path, Layer.PROJECT)) {
          SettingsFile file = SettingsFile.read(path, Layer.PROJECT);
          Trust trust = Trust.NONE;
          if (!file.needingTrust().isEmpty()) {
            requireOpen(places.trustRecord(path));
            trust = file.trust(places);
          }
          addProjectFile(file, own ? trust : null);
          if (trust == Trust.UNLINKED || (!own && trust.coversLists())) {
            keepNarrowing(file);
          }
        }
      }
    }
  }

  /** Else "git init" in a subfolder would bring back a default preset that the file has ended. */
  private void keepNarrowing(SettingsFile file) {
    List<String> usual = Presets.entries(Presets.DEFAULT);
    for (Setting setting : file.needingTrust()) {
      List<Value> kept = new ArrayList<>();
      for (Value item : setting.key() == Key.PRESETS ? setting.value().items() : List.<Value>of()) {
        String name = item.text().strip().toLowerCase(Locale.ROOT);
        if (Presets.names().contains(name) && usual.containsAll(Presets.entries(name))) {
          kept.add(item);
        }
      }
      if (setting.key() == Key.MODE) {
        narrowingModes.add(setting);
      } else if (setting.key() != Key.COMMANDS) {
        add(new Setting(Key.PRESETS, Value.list(kept, setting.origin())));
      }
    }
  }

  /** Nor may it bring back a mode of the user's that lets more through than the file's does. */
  private void keepNarrowerMode(int firstOfUser) {
    for (Setting setting : narrowingModes) {
      SandboxSettings now = new SandboxSettings(result(), places);
      Mode current = now.mode().value();
      boolean narrower =
          switch (Mode.of(setting.value())) {
            case EXACT, MONITOR -> false;
            case FILTER -> current == Mode.MONITOR || !now.holdsConnections();
            case PREFLIGHT ->
                current == Mode.MONITOR || (current == Mode.FILTER && now.hold().value());
          };
      if (narrower && now.mode().origin().layer().compareTo(Layer.PROJECT) > 0) {
        settings.add(firstOfUser, setting);
        ignored.removeIf(item -> setting.equals(item.setting()));
      }
    }
  }

  private static void requireOpen(Path path) throws SettingsException {
    Path shut = PrivateFolder.shutAbove(path);
    if (shut != null) {
      throw new SettingsException(
          path
              + " cannot be read, since its owner has no permission to enter "
              + shut
              + "; chmod u+x that");
    }
  }

  /** {@code trust} is null for a project above this one. */
  private void addProjectFile(SettingsFile file, @Nullable Trust trust) {
    files.add(new Source(Layer.PROJECT, file.path()));
    ignored.addAll(file.ignored());
    for (Setting setting : file.settings()) {
      if (Powers.tightens(setting) || Powers.isManagedSwitch(setting.key())) {
        add(setting);
      } else if (!Powers.needsTrust(setting)) {
        ignore(setting, "a project can only tighten; set it in " + places.userFile(), false);
      } else if (trust == null) {
        ignore(setting, "a project above this one can only tighten", false);
      } else if (managedDomainsOnly != null && setting.key() == Key.MODE) {
        ignore(setting, "allowManagedDomainsOnly is set (" + managedDomainsOnly + ")", false);
      } else if (managedDomainsOnly != null
          || (setting.key() == Key.MODE ? trust == Trust.TRUSTED : trust.coversLists())) {
        add(setting);
      } else {
        untrusted.add(setting);
        ignore(setting, "the file is " + trust + "; 'hostgate trust' shows what it allows", false);
      }
    }
  }

  private void addFile(SettingsFile file, Layer layer) {
    files.add(new Source(layer, file.path()));
    ignored.addAll(file.ignored());
    for (Setting setting : file.settings()) {
      add(setting);
    }
  }

  private void add(Setting setting) {
    Key key = setting.key();
    // Whoever gives a flag or a variable expects it to work on this very call.
    boolean forThisCall = !setting.origin().isFile() && setting.origin().layer() != Layer.SESSION;
    if (Powers.isManagedSwitch(key) && setting.origin().layer() != Layer.MANAGED) {
      ignore(setting, "only " + Places.MANAGED_FILE + " may set it", setting.value().isTrue());
    } else if (managedDomainsOnly != null && Powers.widensNetwork(setting)) {
      ignore(setting, "allowManagedDomainsOnly is set (" + managedDomainsOnly + ")", forThisCall);
    } else if (managedReadPathsOnly != null && key == Key.ALLOW_READ) {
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
        if (!stronger.value().text().equals(weaker.value().text()) && weaker.key() != Key.VERSION) {
          boolean managed = stronger.origin().layer() == Layer.MANAGED;
          ignore(weaker, stronger.origin() + " overrides it", forThisCall && managed);
        }
        return;
      }
    }
  }

  private void ignore(Setting setting, String reason, boolean isMistake) {
    Origin origin = setting.origin();
    String key = setting.key().title();
    boolean named = origin.isFile() || origin.layer() == Layer.SESSION;
    String message = origin + (named ? ": " + key : "") + " is ignored: " + reason;
    ignored.add(new Ignored(origin, key, message, isMistake, setting));
  }

  /** Tells a file that is absent from one that is out of reach, whose deny list may matter. */
  private boolean mayExist(Path path, Layer layer) throws SettingsException {
    File file = path.toFile();
    if (file.exists()) {
      return true;
    }
    requireOpen(path);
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
      ignored.add(new Ignored(new Origin(layer, path.toString(), 0), "", message, true));
      return false;
    }
    return Files.isSymbolicLink(missing.toPath());
  }
}
