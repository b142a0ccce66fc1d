package dev.hostgate.sandbox.guard;

import com.google.common.collect.Iterables;
import dev.hostgate.protocol.FileRule;
import dev.hostgate.sandbox.policy.SupervisedPaths;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The relative values of core.hooksPath. git looks for such a folder in whichever work tree it
 * runs, and a command can make a work tree anywhere. So their hooks are guarded at any depth.
 *
 * @param folders in lower case
 */
record HookFolders(List<Path> folders) {
  static HookFolders of(Collection<Path> values) {
    return new HookFolders(
        values.stream().map(value -> Path.of(SupervisedPaths.folded(value))).toList());
  }

  List<String> patterns() {
    List<String> patterns = new ArrayList<>();
    for (Path folder : folders) {
      patterns.add("*/" + FileRule.literal(folder) + "/*");
      folder.forEach(name -> patterns.add("*/" + FileRule.literal(name)));
    }
    return patterns;
  }

  boolean leadsToHusky() {
    return folders.stream().anyMatch(folder -> folder.startsWith(".husky"));
  }

  /** Returns the path of a hook from the top of its work tree, or null if the file is none. */
  @Nullable Path fromTop(Path file) {
    Path path = Path.of(SupervisedPaths.folded(file));
    if (GuardedNames.isHookName(String.valueOf(path.getFileName()))
        && !GuardedNames.isInPackage(path)) {
      for (Path folder : folders) {
        if (path.resolveSibling("").endsWith(folder)) {
          return file.subpath(file.getNameCount() - folder.getNameCount() - 1, file.getNameCount());
        }
      }
    }
    return null;
  }

  /** Tells whether a folder or a link at this path could be on the way to a hook. */
  boolean passThrough(Path path) {
    Path name = Path.of(SupervisedPaths.folded(path)).getFileName();
    return folders.stream().anyMatch(folder -> Iterables.contains(folder, name))
        && !GuardedNames.isInPackage(path);
  }
}
