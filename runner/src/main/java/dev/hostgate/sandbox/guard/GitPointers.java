package dev.hostgate.sandbox.guard;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.hostgate.sandbox.policy.GuardedFormat;
import dev.hostgate.sandbox.policy.SupervisedPaths;
import dev.hostgate.workspace.GitDirectory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Judges the paths by which one of git's files leads to a folder. */
final class GitPointers {

  /** No folder on such a way can be exchanged for a link, wherever the file is moved. */
  private static final Pattern DIRECT_WAY = Pattern.compile("(\\.\\./)*\\.git/.*");

  private final SupervisedPaths paths;

  GitPointers(SupervisedPaths paths) {
    this.paths = paths;
  }

  /** Takes a file named .git, and its text. */
  boolean leadsToGuardedFolder(Path pointer, String text) {
    String way = GitDirectory.pathIn(text);
    Path folder = resolve(pointer, way);
    if (folder == null || !isGitFolder(folder)) {
      return false;
    }
    Path top = Objects.requireNonNullElse(GuardedNames.gitFolderAround(folder), folder);
    // A submodule of a linked worktree has a way that leaves the project.
    boolean leaves = Path.of(way).isAbsolute() || !paths.isSupervised(top.resolveSibling(""));
    return DIRECT_WAY.matcher(way).matches()
        || (leaves && (paths.isPinned(top) || paths.guarding(top) != null));
  }

  /** Tells whether such a file cannot lead to an unguarded folder once it is at this path. */
  boolean mayMoveTo(Path pointer, String text) {
    String way = GitDirectory.pathIn(text);
    return way.startsWith("/")
        || (DIRECT_WAY.matcher(way).matches()
            && !paths.isLeftToKernel(pointer.resolveSibling(way).normalize()));
  }

  /** Takes a file named commondir. */
  boolean isOfWorktree(Path file, String text) {
    Path worktrees = file.resolveSibling("..").normalize();
    return text.matches("\\.\\./\\.\\.\n?")
        && worktrees.endsWith("worktrees")
        && isGitFolder(worktrees.resolveSibling(""));
  }

  private boolean isGitFolder(Path folder) {
    SupervisedPaths.Guarding rule = paths.guarding(folder);
    return paths.isSupervised(folder)
        && GuardedNames.isGitFolder(
            rule != null && rule.format() == GuardedFormat.GIT_FOLDER ? rule.written() : folder);
  }

  /** Returns null unless the text is a path that leads, through no link, where it seems to. */
  static @Nullable Path resolve(Path file, String text) {
    try {
      Path given = Path.of(text);
      Path path = file.resolveSibling(given).normalize();
      Path existing = path;
      while (!Files.exists(existing, NOFOLLOW_LINKS)) {
        existing = requireNonNull(existing.getParent());
      }
      boolean plain =
          !text.isEmpty()
              && !text.startsWith("~")
              && !text.contains("\n")
              && given.normalize().equals(given);
      return plain && existing.toRealPath().equals(existing) ? path : null;
    } catch (InvalidPathException | IOException e) {
      return null;
    }
  }
}
