package dev.hostgate.tool.javascript;

import dev.hostgate.document.DocumentNode;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The work that all the package managers share, once each has read its own settings. */
final class NodePackageManager {
  private static final String[] INSTALL_EVENTS = {
    "preinstall", "install", "postinstall", "prepublish", "preprepare", "prepare", "postprepare"
  };

  private final ToolCall call;
  private final NodePackageClient client;
  private final NpmSettings settings;
  private final NodeProject project;
  private final NodeProject root;
  private final PackageScripts scripts;
  private @Nullable NpmDownloads downloads;

  NodePackageManager(
      ToolCall call,
      NodePackageClient client,
      NpmSettings settings,
      NodeProject project,
      NodeProject root) {
    this.call = call;
    this.client = client;
    this.settings = settings;
    this.project = project;
    this.root = root;
    this.scripts = new PackageScripts(call, client, settings);
  }

  NpmSettings settings() {
    return settings;
  }

  NodeProject project() {
    return project;
  }

  NodeProject root() {
    return root;
  }

  PackageScripts scripts() {
    return scripts;
  }

  NpmDownloads downloads() {
    if (downloads == null) {
      downloads = new NpmDownloads(call, client, settings);
    }
    return downloads;
  }

  /** Returns the workspace's root and members. */
  List<NodeProject> workspace() {
    List<NodeProject> all = new ArrayList<>(List.of(root));
    all.addAll(root.members(call, client));
    return all;
  }

  /** Returns the projects that selectors pick; without any, all members or else this project. */
  List<NodeProject> select(List<PartialString> selectors, boolean all) {
    if (selectors.isEmpty() && !all) {
      return List.of(project);
    }
    List<NodeProject> members = new ArrayList<>(root.members(call, client));
    if (settings.isOn("include-workspace-root")
        || (client == NodePackageClient.PNPM && (members.isEmpty() || !selectors.isEmpty()))) {
      members.add(root);
    }
    if (!selectors.isEmpty()) {
      members.removeIf(
          member ->
              selectors.stream().noneMatch(selector -> member.isSelectedBy(selector, call.cwd())));
    }
    if (settings.isOn("include-workspace-root") && !members.contains(root)) {
      members.add(root);
    }
    if (members.isEmpty()) {
      call.opaque(); // The workspace may not be there yet.
    }
    return members;
  }

  /** Installs the project's dependencies and {@code specs}, then runs the install scripts. */
  void install(List<PartialString> specs) {
    change(specs);
    if (settings.isGlobal() || !runsScripts()) {
      return;
    }
    // npm leaves out the root's own scripts when it is given packages.
    boolean withRoot = specs.isEmpty() || client != NodePackageClient.NPM;
    for (NodeProject each : workspace()) {
      if (withRoot || !each.isIn(root.folder())) {
        scripts.lifecycle(each, INSTALL_EVENTS);
      }
    }
    scripts.lifecycle(
        root, client == NodePackageClient.PNPM ? "pnpm:devPreinstall" : "dependencies");
  }

  /** Brings node_modules in line with the manifests, the lock file and {@code specs}. */
  void change(List<PartialString> specs) {
    downloads().mainRegistry();
    specs.forEach(downloads()::argument);
    if (!settings.isGlobal()) {
      resolve();
      if (!settings.isOff("package-lock") && !settings.isOff("lockfile")) {
        new NodeLockFiles(call, client, settings, downloads()).read(root.folder());
      }
    } else if (specs.isEmpty()) {
      downloads().argument(PartialString.of("."));
    }
    if (runsScripts() || (!settings.isGlobal() && !root.manifest().isPresent())) {
      call.opaque();
    }
  }

  private void resolve() {
    workspace().forEach(downloads()::project);
    if (!project.isIn(root.folder())) {
      downloads().project(project);
    }
    DocumentNode shared =
        client == NodePackageClient.PNPM ? root.pnpmWorkspace() : root.manifest().get("workspaces");
    for (String table : List.of("catalog", "catalogs", "overrides", "configDependencies")) {
      downloads().table(shared.get(table), root.folder());
    }
  }

  private boolean runsScripts() {
    return Stream.of("ignore-scripts", "dry-run", "package-lock-only", "lockfile-only")
        .noneMatch(settings::isOn);
  }

  /** Asks the registries for newer versions of what the manifests name. */
  void outdated() {
    downloads().registry("");
    for (NodeProject each : settings.isGlobal() ? List.<NodeProject>of() : workspace()) {
      for (String field :
          List.of("dependencies", "devDependencies", "optionalDependencies", "peerDependencies")) {
        for (String name : each.manifest().get(field).entries().keySet()) {
          downloads()
              .registry(new PackageSpec(PartialString.of(name), PartialString.EMPTY).scope());
        }
      }
    }
  }

  /** Asks about the first of {@code specs}, or else about this project's package. */
  void query(List<PartialString> specs) {
    if (specs.isEmpty() || specs.get(0).is(".")) {
      downloads().registry(scopeOf(project));
    } else {
      downloads().argument(specs.get(0));
    }
  }

  /** Asks about an account, whose operands may name scopes and packages. */
  void account(List<PartialString> operands) {
    settings.bypassCache();
    downloads().mainRegistry();
    for (PartialString operand : operands) {
      if (operand.startsWith("@")) {
        downloads().registry(operand.split('/').get(0).split(':').get(0).chars());
      }
    }
  }

  void pack(NodeProject packed) {
    scripts.lifecycle(packed, "prepack", "prepare", "postpack");
  }

  /** Publishes each of {@code selected}, or else the folder or tarball that an operand names. */
  void publish(List<NodeProject> selected, List<PartialString> operands) {
    if (operands.isEmpty()) {
      selected.forEach(this::publish);
    } else if (call.file(operands.get(0)).isDirectory()) {
      publish(NodeProject.at(call.file(operands.get(0))));
    } else {
      // The manifest inside a tarball is not read; it is most likely this project's.
      call.opaque();
      if (!PackageSpec.isPath(operands.get(0))) {
        downloads().argument(operands.get(0));
      }
      upload(project);
    }
  }

  private void publish(NodeProject published) {
    if (!published.manifest().isPresent()) {
      call.opaque();
    }
    scripts.lifecycle(published, "prepublishOnly", "publish", "postpublish");
    pack(published);
    upload(published);
  }

  /** Reports the registry that a project is published to. */
  void upload(NodeProject published) {
    settings.bypassCache();
    String scope = scopeOf(published);
    for (String key : List.of(scope + ":registry", "registry")) {
      DocumentNode own = published.manifest().get("publishConfig", key);
      PartialString configured = settings.get(key);
      if (own.text() != null && settings.arguments().value(key) == null) {
        downloads().url(PartialString.of(own.textOr("")), "publishConfig in " + own.origin());
        return;
      }
      // A scope's registry beats publishConfig's plain one, except in Yarn.
      if (configured != null
          && client != NodePackageClient.YARN_BERRY
          && client != NodePackageClient.YARN_CLASSIC) {
        break;
      }
    }
    PartialString target = settings.get(scope + ":publish-registry");
    target = target == null ? settings.get("publish-registry") : target;
    if (target == null) {
      downloads().registry(scope);
    } else {
      downloads().url(target);
    }
  }

  private static String scopeOf(NodeProject project) {
    return new PackageSpec(PartialString.of(project.name()), PartialString.EMPTY).scope();
  }

  void rebuild() {
    call.opaque();
    scripts.lifecycle(project, "preinstall", "install", "postinstall", "prepare");
  }

  void bumpVersion(NodeProject bumped) {
    scripts.lifecycle(bumped, "preversion", "version", "postversion");
  }

  /** Runs a tool as npx does: the installed one if there is one, else like {@link #fetchAndRun}. */
  void execOrFetch(List<PartialString> packages, List<PartialString> argv) {
    String tool = packages.isEmpty() && !argv.isEmpty() ? argv.get(0).chars() : "";
    if (project.manifest().get("bin", tool).isPresent()) {
      call.opaque();
    } else if (!tool.isEmpty() && isInstalled("node_modules/.bin/", argv.get(0))) {
      scripts.exec(call.cwd(), argv);
    } else {
      List<PartialString> missing =
          packages.stream().filter(name -> !isInstalled("node_modules/", name)).toList();
      if (missing.isEmpty() && !packages.isEmpty()) {
        scripts.exec(call.cwd(), argv);
      } else {
        fetchAndRun(missing, argv);
      }
    }
  }

  private boolean isInstalled(String place, PartialString name) {
    return name.isKnown()
        && !PackageSpec.isPath(name)
        && call.cwd().path().isKnown()
        && call.cwd().findUpward(place + name.chars()) != null;
  }

  /** Fetches {@code packages} and runs {@code argv}; with none, its first word is the package. */
  void fetchAndRun(List<PartialString> packages, List<PartialString> argv) {
    if (packages.isEmpty() && argv.isEmpty()) {
      return;
    }
    call.opaque();
    downloads().registry("");
    packages.forEach(downloads()::argument);
    List<PartialString> command = new ArrayList<>(argv);
    if (packages.isEmpty()) {
      downloads().argument(argv.get(0));
      command.set(0, PackageSpec.parse(argv.get(0)).program());
    }
    if (!command.isEmpty() && !command.get(0).isEmpty()) {
      scripts.exec(call.cwd(), command);
    }
  }

  /** Runs an initializer: {@code vite} is create-vite, and {@code @acme} is @acme/create. */
  void create(List<PartialString> argv) {
    if (argv.isEmpty()) {
      return;
    }
    PartialString first = argv.get(0);
    PackageSpec spec = PackageSpec.parse(first);
    PartialString initializer;
    if (first.startsWith("@") && !first.contains("/")) {
      initializer = first.derive("@" + first.split('@').get(1).chars() + "/create");
    } else if (spec.name().isEmpty()) {
      initializer = first;
    } else {
      int slash = spec.name().indexOf('/') + 1;
      initializer = first.substring(0, slash).plus("create-").plus(first.substring(slash));
    }
    List<PartialString> command = new ArrayList<>(argv);
    command.set(0, initializer);
    fetchAndRun(List.of(), command);
  }

  /** Says that {@code init} leaves a manifest, which makes the folder a project of its own. */
  static void initialise(FileRef folder) {
    FileRef manifest = folder.resolve("package.json");
    if (!manifest.exists()) {
      manifest.write(PartialString.of("{}\n"));
    }
  }
}
