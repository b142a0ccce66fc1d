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
record GitTreeChange(String own, String common, Kind kind, String revision, List<String> paths)
    implements TreeChange {
  /** How the revision gets into the tree. */
  enum Kind {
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
  public Function<String, Change> open(Workspace disk) {
    GitRevisions history = new GitRevisions(disk, own, common);
    return path -> {
      if (("/" + path + "/").contains("/.git/") || !covers(path)) {
        return Change.NONE;
      }
      try {
        return change(history, path);
      } catch (IOException | IndexOutOfBoundsException unreadable) {
        // JGit's parser runs off the end of a damaged tree.
        return Change.UNKNOWN;
      }
    };
  }

  private boolean covers(String path) {
    return paths.isEmpty() || paths.stream().anyMatch(each -> (path + "/").startsWith(each + "/"));
  }

  private Change change(GitRevisions history, String path) throws IOException {
    return switch (kind) {
      case UNKNOWN -> Change.UNKNOWN;
      case CLEAN -> history.entry(GitRevisions.INDEX, path) == null ? Change.UNKNOWN : Change.NONE;
      case SUBMODULES -> isInSubmodule(history, path) ? Change.UNKNOWN : Change.NONE;
      case CHECKOUT -> taken(history, revision, path);
      case MERGE -> merged(history, revision, path);
      case STASH -> {
        boolean untracked =
            history.hasUntrackedFiles(revision) && history.entry(revision + "^3", path) != null;
        yield merged(history, untracked ? revision + "^3" : revision, path);
      }
    };
  }

  private static boolean isInSubmodule(GitRevisions history, String path) throws IOException {
    for (String at = path; ; at = at.substring(0, at.lastIndexOf('/'))) {
      GitRevisions.Entry entry = history.entry(GitRevisions.INDEX, at);
      if (entry != null || !at.contains("/")) {
        return entry != null && entry.isSubmodule();
      }
    }
  }

  private static Change merged(GitRevisions history, String from, String path) throws IOException {
    return Objects.equals(history.entry(from, path), history.entry("HEAD", path))
        ? Change.NONE
        : taken(history, from, path).or(Change.UNKNOWN);
  }

  private static Change taken(GitRevisions history, String from, String path) throws IOException {
    GitRevisions.Entry entry = history.entry(from, path);
    if (entry != null && entry.isFile()) {
      String text = history.text(entry.id());
      boolean pointer = text.startsWith("version https://git-lfs.");
      return pointer ? Change.UNKNOWN : new Change(List.of(text), false, false);
    }
    GitRevisions.Entry now = history.entry("HEAD", path);
    if (entry == null) {
      boolean removed = now != null && now.isFile() && !from.equals(GitRevisions.INDEX);
      return new Change(List.of(), removed, false);
    }
    return entry.equals(now) || entry.isSubmodule() ? Change.NONE : Change.UNKNOWN;
  }
}
