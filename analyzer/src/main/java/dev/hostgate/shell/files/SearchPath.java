package dev.hostgate.shell.files;

import com.google.common.base.Splitter;
import dev.hostgate.shell.execution.DiskSnapshot;
import dev.hostgate.shell.execution.ExecutionPath;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Looks programs up in PATH. */
public record SearchPath(ExecutionPath execution) {
  private static final Splitter ENTRIES = Splitter.on(':');

  /** Returns the first file of that name in any of the folders. */
  public @Nullable String find(String name) {
    return first(ENTRIES.split(path().chars()), name);
  }

  /**
   * Returns a file of that name which is no system program: one that the command wrote, or one in a
   * folder that belongs to the project, is the user's own, or was added by the command. The other
   * folders are not searched, which would take most of the time of an analysis.
   */
  public @Nullable String findLocal(String name) {
    PartialString path = path();
    String found =
        first(execution.context.localPathFolders.computeIfAbsent(path.chars(), this::local), name);
    if (found != null || execution.state.effects().files().isEmpty()) {
      return found;
    }
    execution.context.budget.steps(execution.state.effects().files().size() / 32);
    boolean written =
        execution.state.effects().files().names().stream()
            .anyMatch(file -> DiskSnapshot.name(file).equals(name));
    String anywhere = written ? find(name) : null;
    return anywhere != null && new FileOverlay(execution).isWritten(anywhere) ? anywhere : null;
  }

  /** Tells whether PATH has a folder that is not known. */
  public boolean hasUnknownFolder() {
    return !path().isKnown();
  }

  private PartialString path() {
    PartialString path = execution.variables().readOwn("PATH").scalar();
    return path == null ? PartialString.EMPTY : path;
  }

  private @Nullable String first(Iterable<String> folders, String name) {
    FileOverlay files = new FileOverlay(execution);
    for (String folder : folders) {
      PartialString file =
          files.absolute(
              PartialString.of(folder.isEmpty() ? name : DiskSnapshot.child(folder, name)));
      if (file.isKnown() && files.isFile(file.chars())) {
        return file.chars();
      }
    }
    return null;
  }

  private List<String> local(String path) {
    Map<String, String> environment = execution.context.workspace.environment();
    String inherited = environment.getOrDefault("PATH", "");
    List<String> original = path.equals(inherited) ? null : ENTRIES.splitToList(inherited);
    String home = environment.get("HOME");
    List<String> folders = new ArrayList<>();
    for (String folder : ENTRIES.split(path)) {
      boolean added =
          original != null
              && !original.contains(folder)
              && !folder.startsWith("/usr/")
              && !folder.equals("/bin");
      boolean personal =
          home != null
              && folder.startsWith(home)
              && (folder.equals(home + "/bin") || folder.equals(home + "/.local/bin"));
      if (!folder.startsWith("/")
          || added
          || personal
          || execution.context.disk.isInProject(folder)) {
        folders.add(folder);
      }
    }
    return folders;
  }
}
