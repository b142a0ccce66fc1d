package dev.hostgate.settings;

import dev.hostgate.SettingsException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the work trees of one repository. A download can bring a {@code .git} file that names any
 * repository, and a command can list any folder in its own, so a link counts only if both agree.
 */
public final class Worktrees {
  private static final String DOT_GIT = ".git";
  private static final int MAX_TREES = 500;
  private static final int MAX_POINTER_BYTES = 8192;

  private Worktrees() {}

  /** Returns the places of a project's settings file in the other work trees of its repository. */
  public static List<Path> counterparts(Path file) {
    Path tree = file.getParent();
    while (tree != null && !tree.resolve(DOT_GIT).toFile().exists()) {
      tree = tree.getParent();
    }
    Path common = tree == null ? null : commonFolder(tree);
    if (tree == null || common == null) {
      return List.of();
    }
    List<Path> places = new ArrayList<>();
    for (Path other : listedIn(common)) {
      if (!other.equals(tree) && common.equals(commonFolder(other))) {
        places.add(other.resolve(tree.relativize(file)));
      }
    }
    return places;
  }

  /** Returns the git folder that the tree shares, or null if that does not know of the tree. */
  private static @Nullable Path commonFolder(Path tree) {
    Path dotGit = tree.resolve(DOT_GIT);
    if (Files.isDirectory(dotGit, LinkOption.NOFOLLOW_LINKS)) {
      return dotGit;
    }
    Path own = target(dotGit, "gitdir: ");
    Path list = own == null ? null : own.getParent();
    if (own == null || list == null || !list.endsWith("worktrees")) {
      return null;
    }
    return dotGit.equals(target(own.resolve("gitdir"), "")) ? list.getParent() : null;
  }

  private static List<Path> listedIn(Path common) {
    List<Path> trees = new ArrayList<>();
    if (common.endsWith(DOT_GIT)) {
      trees.add(common.resolveSibling(""));
    }
    Path list = common.resolve("worktrees");
    String[] names = list.toFile().list();
    if (names != null) {
      Arrays.sort(names);
      for (String name : Arrays.copyOf(names, Math.min(names.length, MAX_TREES))) {
        Path dotGit = linkedFrom(list, name);
        if (dotGit != null && dotGit.endsWith(DOT_GIT)) {
          trees.add(dotGit.resolveSibling(""));
        }
      }
    }
    return trees;
  }

  private static @Nullable Path linkedFrom(Path list, String name) {
    try {
      return target(list.resolve(name).resolve("gitdir"), "");
    } catch (InvalidPathException unnameable) {
      return null;
    }
  }

  /** Reads a file that holds one path, and returns where that really leads. */
  private static @Nullable Path target(Path file, String prefix) {
    try {
      String text = SettingsText.read(file, MAX_POINTER_BYTES).strip();
      return text.startsWith(prefix)
          ? file.resolveSibling(text.substring(prefix.length())).toRealPath()
          : null;
    } catch (SettingsException | IOException | InvalidPathException broken) {
      return null;
    }
  }
}
