package dev.hostgate.tool.git;

import dev.hostgate.tool.api.TreeChange;
import dev.hostgate.tool.git.repository.GitRevisions;
import dev.hostgate.workspace.Workspace;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/**
 * What git puts into a working tree.
 *
 * @param own the folder that holds HEAD
 * @param common the folder that holds the objects
 * @param paths the files and folders that are affected, from the top; none stands for all
 */
record GitTreeChange(String own, String common, Operation kind, String revision, List<String> paths)
    implements TreeChange {
  /** How the revision gets into the tree. */
  enum Operation {
    /** Its files replace those in the tree. */
    CHECKOUT,
    /** Its files are merged line by line, so the result is known only where nothing differs. */
    MERGE,
    /** As for a merge, with the untracked files that a stash may hold. */
    STASH,
    /** Files that the index lacks are removed. */
    CLEAN,
    /** Submodules get other contents. */
    SUBMODULES,
    /** The files come from somewhere that cannot be read. */
    UNKNOWN
  }

  @Override
  public Function<String, PathChange> open(Workspace disk) {
    GitRevisions revisions = new GitRevisions(disk, own, common);
    return path -> {
      if (("/" + path + "/").contains("/.git/") || !covers(path)) {
        return PathChange.NONE;
      }
      try {
        return change(revisions, path);
      } catch (IOException | IndexOutOfBoundsException unreadable) {
        // JGit's parser runs off the end of a damaged tree.
        return PathChange.UNKNOWN;
      }
    };
  }

  private boolean covers(String path) {
    return paths.isEmpty() || paths.stream().anyMatch(each -> (path + "/").startsWith(each + "/"));
  }

  private PathChange change(GitRevisions revisions, String path) throws IOException {
    return switch (kind) {
      case UNKNOWN -> PathChange.UNKNOWN;
      case CLEAN ->
          revisions.entry(GitRevisions.INDEX, path) == null ? PathChange.UNKNOWN : PathChange.NONE;
      case SUBMODULES -> isInSubmodule(revisions, path) ? PathChange.UNKNOWN : PathChange.NONE;
      case CHECKOUT -> taken(revisions, revision, path);
      case MERGE -> merged(revisions, revision, path);
      case STASH -> {
        boolean untracked =
            revisions.hasUntrackedFiles(revision) && revisions.entry(revision + "^3", path) != null;
        yield merged(revisions, untracked ? revision + "^3" : revision, path);
      }
    };
  }

  private static boolean isInSubmodule(GitRevisions revisions, String path) throws IOException {
    for (String at = path; ; at = at.substring(0, at.lastIndexOf('/'))) {
      GitRevisions.TreeEntry entry = revisions.entry(GitRevisions.INDEX, at);
      if (entry != null || !at.contains("/")) {
        return entry != null && entry.isSubmodule();
      }
    }
  }

  private static PathChange merged(GitRevisions revisions, String from, String path)
      throws IOException {
    return Objects.equals(revisions.entry(from, path), revisions.entry("HEAD", path))
        ? PathChange.NONE
        : taken(revisions, from, path).or(PathChange.UNKNOWN);
  }

  private static PathChange taken(GitRevisions revisions, String from, String path)
      throws IOException {
    GitRevisions.TreeEntry entry = revisions.entry(from, path);
    if (entry != null && entry.isFile()) {
      String text = revisions.text(entry.id());
      boolean pointer = text.startsWith("version https://git-lfs.");
      return pointer ? PathChange.UNKNOWN : new PathChange(List.of(text), false, false);
    }
    GitRevisions.TreeEntry now = revisions.entry("HEAD", path);
    if (entry == null) {
      boolean removed = now != null && now.isFile() && !from.equals(GitRevisions.INDEX);
      return new PathChange(List.of(), removed, false);
    }
    return entry.equals(now) || entry.isSubmodule() ? PathChange.NONE : PathChange.UNKNOWN;
  }
}
