package dev.hostgate.agent.install;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.hostgate.SettingsException;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.settings.HostgatePaths;
import dev.hostgate.settings.StateFile;
import dev.hostgate.state.AtomicFile;
import dev.hostgate.state.JsonBuilder;
import dev.hostgate.state.StateFolders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Records what {@code uninstall} cannot tell from an agent's files: which files and folders {@code
 * install} created, and how a file was formatted before. It is deleted with the last hook that it
 * describes.
 */
public final class InstallRecord {
  private final Path file;
  private final Set<Path> madeFolders = new LinkedHashSet<>();
  private final Map<Path, OriginalFile> hookFiles = new LinkedHashMap<>();
  private @Nullable String fault;
  private boolean changed;

  /**
   * A hook's file before {@code install}.
   *
   * @param layout turns the file, once hostgate's entries are taken out, into what it was; null if
   *     there was no file
   */
  record OriginalFile(@Nullable BytePatch layout) {}

  /** A record that is damaged or of another version counts as empty, and is not replaced. */
  public InstallRecord(HostgatePaths hostgatePaths) {
    file = hostgatePaths.stateFolder().resolve("installs.json");
    if (!Files.exists(file)) {
      return;
    }
    String remedy = "remove it, so that uninstall can restore files exactly";
    try {
      DocumentNode root = StateFile.read(file, remedy);
      for (DocumentNode folder : root.itemsOf("madeFolders")) {
        madeFolders.add(Path.of(folder.textOr("")));
      }
      for (DocumentNode entry : root.itemsOf("hookFiles")) {
        BytePatch layout = entry.textOf("digest").isEmpty() ? null : BytePatch.of(entry);
        hookFiles.put(Path.of(entry.textOf("path")), new OriginalFile(layout));
      }
    } catch (SettingsException e) {
      fault = e.getMessage();
    } catch (IllegalArgumentException e) {
      fault = file + " is damaged; " + remedy;
    }
  }

  /** Returns why the record could not be read, or null. */
  @Nullable String fault() {
    return fault;
  }

  /** Returns null for a file that is not recorded, such as one that an earlier release wrote. */
  @Nullable OriginalFile before(Path hookFile) {
    return hookFiles.get(hookFile);
  }

  void put(Path hookFile, OriginalFile before) {
    changed |= !before.equals(hookFiles.put(hookFile, before));
  }

  void forget(Path hookFile) {
    changed |= hookFiles.remove(hookFile) != null;
  }

  /** Notes the missing folders above a file that is about to be written. */
  void noteMissingFolders(Path written) {
    for (Path at = written.getParent();
        at != null && !Files.exists(at, LinkOption.NOFOLLOW_LINKS);
        at = at.getParent()) {
      changed |= madeFolders.add(at);
    }
  }

  /** Removes the folders above a deleted file that {@code install} made and that are now empty. */
  void removeMadeFolders(Path deleted) {
    Path at = deleted.getParent();
    while (at != null && madeFolders.contains(at) && removeIfEmpty(at)) {
      changed |= madeFolders.remove(at);
      at = at.getParent();
    }
  }

  static boolean removeIfEmpty(Path folder) {
    return Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS) && folder.toFile().delete();
  }

  void save() throws IOException {
    if (fault != null || !changed) {
      return;
    }
    // A project may have been deleted with its hook still in it.
    hookFiles.keySet().removeIf(path -> !Files.exists(path));
    madeFolders.removeIf(path -> !Files.exists(path));
    if (hookFiles.isEmpty()) {
      Files.deleteIfExists(file);
      removeMadeFolders(file);
      return;
    }
    noteMissingFolders(file);
    StateFolders.create(file.resolveSibling(""));
    List<JsonBuilder> entries = new ArrayList<>();
    for (Map.Entry<Path, OriginalFile> entry : hookFiles.entrySet()) {
      BytePatch layout = entry.getValue().layout();
      entries.add(
          (layout == null ? new JsonBuilder() : layout.json()).with("path", entry.getKey()));
    }
    JsonBuilder json =
        JsonBuilder.versioned()
            .with("madeFolders", List.copyOf(madeFolders))
            .with("hookFiles", entries);
    AtomicFile.savePrivate(file, json.line().getBytes(US_ASCII));
  }
}
