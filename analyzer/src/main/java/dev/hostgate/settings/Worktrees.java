package dev.hostgate.settings;

import dev.hostgate.workspace.GitDirectory;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the work trees of one repository. A download can bring a {@code .git} file that names any
 * repository, and a command can list any folder in its own, so a link counts only if both agree.
 */
public final class Worktrees {
  private static final int MAX_TREES = 500;

  private Worktrees() {}

  /** Returns the paths of a project's settings file in the other work trees of its repository. */
  public static List<Path> counterparts(Path file) {
    Path tree = GitDirectory.workTreeAround(file.resolveSibling(""));
    Path common = tree == null ? null : commonFolder(tree);
    if (tree == null || common == null) {
      return List.of();
    }
    List<Path> copies = new ArrayList<>();
    for (Path other : GitDirectory.workTreesOf(common, MAX_TREES)) {
      if (!other.equals(tree) && common.equals(commonFolder(other))) {
        copies.add(other.resolve(tree.relativize(file)));
      }
    }
    return copies;
  }

  /** Returns the git folder that the tree shares, or null if that does not know of the tree. */
  private static @Nullable Path commonFolder(Path tree) {
    Path dotGit = tree.resolve(".git");
    if (Files.isDirectory(dotGit, LinkOption.NOFOLLOW_LINKS)) {
      return dotGit;
    }
    GitDirectory git = GitDirectory.ofReadable(tree);
    return git == null ? null : git.listedBy(tree);
  }
}
