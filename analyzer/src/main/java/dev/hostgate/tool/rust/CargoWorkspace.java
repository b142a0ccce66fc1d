package dev.hostgate.tool.rust;

import com.google.common.collect.Iterables;
import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.SettingTexts;
import dev.hostgate.value.PartialString;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The manifests of a workspace and its lock file. cargo resolves all members at once. */
final class CargoWorkspace {
  private static final String MANIFEST = "Cargo.toml";
  private static final String LOCKED_SOURCE = "source = \"";
  private static final Set<String> TABLES = ToolTables.names("rust/cargo", "dependencyTables");

  private record Manifest(FileRef folder, DocumentNode data) {}

  private final ToolCall call;
  private final CargoSources sources;
  private final Map<PartialString, Manifest> manifests = new HashMap<>();
  private final Set<PartialString> queued = new HashSet<>();
  private final Deque<FileRef> pending = new ArrayDeque<>();

  /** The remote crates whose own dependencies only a lock file can tell, by their origin. */
  private final Map<String, String> foreign = new LinkedHashMap<>();

  private boolean remote;

  CargoWorkspace(ToolCall call, CargoSources sources) {
    this.call = call;
    this.sources = sources;
  }

  /** Returns the manifest that a subcommand works on, or null if there is none. */
  static @Nullable FileRef manifest(ToolCall call, ParsedOptions options) {
    PartialString path = options.value("--manifest-path");
    FileRef file = path == null ? call.cwd().findUpward(MANIFEST) : call.file(path);
    return file != null && file.exists() ? file : null;
  }

  /** Reports every source of the workspace that {@code file} belongs to. */
  void resolve(@Nullable FileRef file, List<DocumentNode> configuredPatches) {
    if (file == null || !file.exists()) {
      sources.registry(
          PartialString.of(CargoSources.CRATES_IO), "a Cargo.toml that is not there yet");
      call.opaque();
      return;
    }
    FileRef folder = SettingTexts.folderOf(file);
    Manifest start = new Manifest(folder, file.readConfig(DocumentFormat.TOML));
    manifests.put(folder.path(), start);
    Manifest root = rootOf(start);
    enqueue(folder);
    enqueue(root.folder());
    for (String member : root.data().get("workspace", "members").texts()) {
      root.folder().glob(member).forEach(this::enqueue);
    }
    for (DocumentNode patches :
        Iterables.concat(configuredPatches, List.of(root.data().get("patch")))) {
      patches.entries().values().forEach(table -> dependencies(table, root));
    }
    dependencies(root.data().get("replace"), root);
    while (!pending.isEmpty()) {
      Manifest manifest = load(pending.pop());
      // Only members have their tests' dependencies resolved.
      boolean member = manifest.equals(start) || root.data().get("workspace").isPresent();
      tables(manifest.data(), manifest, member);
      for (DocumentNode target : manifest.data().get("target").entries().values()) {
        tables(target, manifest, member);
      }
    }
    if (remote) {
      readLock(root.folder().resolve("Cargo.lock"));
    }
    foreign.values().forEach(sources::cratesIoForDependenciesOf);
  }

  private Manifest load(FileRef folder) {
    return manifests.computeIfAbsent(
        folder.path(),
        path -> new Manifest(folder, folder.resolve(MANIFEST).readConfig(DocumentFormat.TOML)));
  }

  private Manifest rootOf(Manifest manifest) {
    String named = manifest.data().get("package", "workspace").text();
    if (named != null) {
      return load(manifest.folder().resolve(named));
    }
    String path = manifest.folder().path().chars() + "/";
    for (FileRef folder : manifest.folder().upward()) {
      DocumentNode workspace = load(folder).data().get("workspace");
      if (workspace.isPresent()
          && workspace.get("exclude").texts().stream()
              .noneMatch(each -> path.startsWith(folder.resolve(each).path().chars() + "/"))) {
        return load(folder);
      }
    }
    return manifest;
  }

  private void enqueue(FileRef folder) {
    call.step();
    if (queued.add(folder.path())) {
      pending.add(folder);
    }
  }

  private void tables(DocumentNode parent, Manifest manifest, boolean member) {
    for (String name : TABLES) {
      if (member || !name.startsWith("dev")) {
        dependencies(parent.get(name), manifest);
      }
    }
  }

  private void dependencies(DocumentNode table, Manifest manifest) {
    for (Map.Entry<String, DocumentNode> entry : table.entries().entrySet()) {
      String name = entry.getKey();
      if (entry.getValue().get("workspace").isTrue()) {
        Manifest root = rootOf(manifest);
        dependency(name, root.data().get("workspace", "dependencies", name), root);
      } else {
        dependency(name, entry.getValue(), manifest);
      }
    }
  }

  private void dependency(String name, DocumentNode dependency, Manifest manifest) {
    String path = dependency.get("path").text();
    String git = dependency.get("git").text();
    if (path != null && git == null) {
      enqueue(manifest.folder().resolve(path));
      return;
    }
    remote = true;
    String via = "the dependency in " + dependency.origin();
    String index = dependency.get("registry-index").text();
    String registry = dependency.get("registry").textOr(CargoSources.CRATES_IO);
    boolean isForeign = index != null || !registry.equals(CargoSources.CRATES_IO);
    if (git != null) {
      isForeign = sources.git(PartialString.of(git), via);
    } else if (index != null) {
      sources.index(PartialString.of(index), via);
    } else {
      sources.registry(PartialString.of(registry), via);
    }
    if (isForeign) {
      foreign.put(dependency.get("package").textOr(name), dependency.origin());
    }
  }

  /** cargo writes the lock file in a fixed layout, and it is too long to parse on every call. */
  private void readLock(FileRef lock) {
    Set<String> seen = new HashSet<>();
    int number = 0;
    for (String line : SettingTexts.lines(lock)) {
      number++;
      if (line.startsWith("name = \"")) {
        foreign.remove(StringUtils.substringBetween(line, "\""));
      } else if (line.startsWith(LOCKED_SOURCE) && seen.add(line)) {
        String source = StringUtils.stripEnd(line.substring(LOCKED_SOURCE.length()), "\"");
        String via = "the locked source in " + lock.at(number);
        PartialString url = PartialString.of(StringUtils.substringAfter(source, '+'));
        if (source.startsWith("git+")) {
          String repository = StringUtils.substringBefore(url.chars().replace('#', '?'), '?');
          sources.git(PartialString.of(repository), via);
        } else {
          sources.index(source.startsWith("sparse+") ? PartialString.of(source) : url, via);
        }
      }
    }
  }
}
