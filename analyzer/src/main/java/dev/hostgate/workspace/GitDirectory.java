package dev.hostgate.workspace;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Where git keeps the files of a work tree on disk.
 *
 * @param own the folder that has HEAD and the index
 * @param common the folder that all work trees share, which has the configuration and the hooks
 */
public record GitDirectory(Path own, Path common) {
  private static final String DOT_GIT = ".git";
  private static final String POINTER_PREFIX = "gitdir: ";
  private static final String WORKTREES = "worktrees";

  /** Tells whether a folder is the top of a work tree. */
  public static boolean isWorkTree(Path folder) {
    return folder.resolve(DOT_GIT).toFile().exists();
  }

  /** Returns the top of the nearest work tree at or above a path, or null. */
  public static @Nullable Path workTreeAround(Path path) {
    Path at = path;
    while (at != null && !isWorkTree(at)) {
      at = at.getParent();
    }
    return at;
  }

  /**
   * Returns the real folders of a work tree, or null if its {@code .git} leads to no folder.
   *
   * @throws IOException if {@code .git} is a file that cannot be read
   */
  public static @Nullable GitDirectory of(Path workTree) throws IOException {
    Path own = workTree.resolve(DOT_GIT);
    if (own.toFile().isFile()) {
      own = follow(own, pathIn(read(own)));
    }
    return own != null && own.toFile().isDirectory() ? at(own.toRealPath()) : null;
  }

  /** Like {@link #of}, but takes a {@code .git} that cannot be read for one that leads nowhere. */
  public static @Nullable GitDirectory ofReadable(Path workTree) {
    try {
      return of(workTree);
    } catch (IOException unreadable) {
      return null;
    }
  }

  /** Takes the folder that has the index. */
  public static GitDirectory at(Path own) {
    return new GitDirectory(own, Objects.requireNonNullElse(target(own.resolve("commondir")), own));
  }

  /** Returns the path in the text of a {@code .git} file; an empty string if there is none. */
  public static String pathIn(String text) {
    return text.startsWith(POINTER_PREFIX) && text.indexOf('\0') < 0
        ? StringUtils.stripEnd(text.substring(POINTER_PREFIX.length()), "\r\n")
        : "";
  }

  /**
   * Returns the git folder that lists this as the linked work tree at {@code workTree}, or null.
   * Anyone can write a {@code .git} file that names any repository, so both sides have to agree.
   */
  public @Nullable Path listedBy(Path workTree) {
    Path list = own.resolveSibling("");
    return list.endsWith(WORKTREES)
            && workTree.resolve(DOT_GIT).equals(target(own.resolve("gitdir")))
        ? list.getParent()
        : null;
  }

  /** Returns the main work tree of a git folder and those among the first that it lists. */
  public static List<Path> workTreesOf(Path common, int maxListed) {
    List<@Nullable Path> dotGits = new ArrayList<>(List.of(common));
    String[] names =
        Objects.requireNonNullElse(common.resolve(WORKTREES).toFile().list(), new String[0]);
    Arrays.sort(names);
    for (String name : Arrays.copyOf(names, Math.min(names.length, maxListed))) {
      Path folder = follow(common.resolve(WORKTREES), WORKTREES + "/" + name);
      dotGits.add(folder == null ? null : target(folder.resolve("gitdir")));
    }
    return dotGits.stream()
        .filter(dotGit -> dotGit != null && dotGit.endsWith(DOT_GIT))
        .map(dotGit -> dotGit.resolveSibling(""))
        .toList();
  }

  /** Reads a file that holds one path, and returns where that really leads. */
  private static @Nullable Path target(Path file) {
    try {
      return file.toFile().isFile() ? follow(file, StringUtils.stripEnd(read(file), "\r\n")) : null;
    } catch (IOException unreadable) {
      return null;
    }
  }

  private static String read(Path file) throws IOException {
    return file.toFile().length() > Workspace.MAX_FILE_BYTES ? "" : Files.readString(file);
  }

  private static @Nullable Path follow(Path file, String path) {
    try {
      return path.isEmpty() ? null : file.resolveSibling(path).toRealPath();
    } catch (IOException | InvalidPathException broken) {
      return null;
    }
  }
}
