package dev.hostgate.script;

import dev.hostgate.shell.execution.DiskSnapshot;
import dev.hostgate.shell.execution.FileHandler;
import dev.hostgate.shell.execution.ShellCall;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.TreeChange;
import dev.hostgate.value.PartialString;
import java.util.HashSet;
import java.util.Set;

/**
 * Follows files for a script that will run in a checkout of its repository, on some other machine.
 */
final class ScriptFiles implements FileHandler {
  /** Without this limit, every script in a large folder would go through all the others. */
  private static final int LARGEST_GLOBBED_FOLDER = 100;

  private final DownloadTaint downloads;
  private final Set<String> sourcedFiles = new HashSet<>();

  ScriptFiles(DownloadTaint downloads) {
    this.downloads = downloads;
  }

  Set<String> sourcedFiles() {
    return sourcedFiles;
  }

  @Override
  public boolean knowsMachine() {
    return false;
  }

  @Override
  public FileRef sourced(ShellCall call, PartialString name, FileRef found) {
    FileRef file = findNearScript(call, name, found);
    sourcedFiles.add(file.toString());
    downloads.check(call, file);
    return file;
  }

  @Override
  public FileRef insteadOfMissing(ShellCall call, FileRef missing) {
    return findNearScript(call, PartialString.of(missing.toString()), missing);
  }

  /** A folder that is not known is on the other machine, whose configuration is left out. */
  @Override
  public boolean readsConfig(PartialString path) {
    return path.isKnown() || !path.knownSuffix().contains("/");
  }

  /** Lint reports on the repository's files, whatever an installer unpacks beside them. */
  @Override
  public boolean recordsTreeChange(PartialString folder, TreeChange change) {
    return folder.isKnown() && !(change instanceof TreeChange.Anything);
  }

  @Override
  public boolean recordsUnnamedWrites() {
    return false;
  }

  @Override
  public boolean confirmsWrites() {
    return false;
  }

  @Override
  public int largestGlobbedFolder() {
    return LARGEST_GLOBBED_FOLDER;
  }

  /**
   * Finds a sourced file that is not where its path leads, since neither the working folder nor a
   * variable such as {@code $ROOT} is known: beside the script, or in a folder above it.
   */
  private static FileRef findNearScript(ShellCall call, PartialString name, FileRef named) {
    String script = call.execution().frame.source().file();
    String rest = name.isKnown() ? "/" + name.chars() : name.knownSuffix();
    boolean found = named.path().isKnown() && named.exists();
    if (found || (name.isKnown() && name.startsWith("/")) || !rest.startsWith("/")) {
      return named;
    }
    String root = call.execution().context.workspace.cwd();
    String folder = script == null ? root : DiskSnapshot.parent(DiskSnapshot.child(root, script));
    for (; DiskSnapshot.isWithin(folder, root); folder = DiskSnapshot.parent(folder)) {
      FileRef file = call.file(folder + rest);
      if (file.isFile()) {
        return file;
      }
    }
    return named;
  }
}
