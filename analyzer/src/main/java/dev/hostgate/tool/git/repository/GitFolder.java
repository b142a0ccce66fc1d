package dev.hostgate.tool.git.repository;

import dev.hostgate.tool.api.FileRef;
import dev.hostgate.value.PartialString;
import dev.hostgate.workspace.GitDirectory;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where a repository keeps its files.
 *
 * @param own the folder that holds HEAD
 * @param common the folder that all worktrees share
 * @param workTree null for a bare repository
 */
public record GitFolder(FileRef own, FileRef common, @Nullable FileRef workTree) {
  /** Stands for a branch that is not known beforehand. No real branch can have this name. */
  public static final String ANY_BRANCH = "*";

  private static final String HEAD_PREFIX = "ref: refs/heads/";

  /** Searches upward from {@code start}, as git does. */
  static @Nullable GitFolder discover(GitInvocation git, FileRef start) {
    PartialString ceilings = git.call().firstEnv("GIT_CEILING_DIRECTORIES");
    List<PartialString> stops = ceilings == null ? List.of() : ceilings.split(':');
    for (FileRef at = start; at != null; at = above(at, start)) {
      if (stops.contains(at.path()) && !at.path().equals(start.path())) {
        break;
      }
      GitFolder found = open(git, at.resolve(".git"), at);
      if (found != null) {
        return found;
      }
      if (at.resolve("HEAD").isFile() && at.resolve("objects").isDirectory()) {
        return open(git, at, null);
      }
    }
    return null;
  }

  /** Only the first folder can be a link, as after -C; ".." leads to its real parent. */
  private static @Nullable FileRef above(FileRef at, FileRef start) {
    return at.equals(start) && at.parent() != null ? at.resolve("..") : at.parent();
  }

  /** Opens a git folder, or the file that points to one in a submodule or linked worktree. */
  static @Nullable GitFolder open(GitInvocation git, FileRef place, @Nullable FileRef workTree) {
    FileRef own = place;
    if (place.isFile()) {
      String link = GitDirectory.pathIn(Objects.requireNonNullElse(git.read(place), ""));
      FileRef beside = place.parent();
      if (link.isEmpty() || beside == null) {
        return null;
      }
      own = beside.resolve(link);
    } else if (!place.isDirectory()
        || !(place.resolve("HEAD").exists() || place.resolve("config").exists())) {
      return null;
    }
    String shared = git.read(own.resolve("commondir"));
    FileRef common = shared == null ? own : own.resolve(shared.strip());
    return new GitFolder(own, git.call().fileFromEnv("GIT_COMMON_DIR", common), workTree);
  }

  /** Lays out a new repository. */
  public static GitFolder create(FileRef own, @Nullable FileRef workTree, PartialString branch) {
    GitFolder folder = new GitFolder(own, own, workTree);
    if (workTree != null) {
      workTree.makeDirectory();
    }
    own.makeDirectory();
    own.resolve("objects").makeDirectory();
    folder.switchTo(branch);
    return folder;
  }

  /** Returns a branch's name, or {@link #ANY_BRANCH} if it has a hole. */
  public static PartialString branchName(PartialString written) {
    return written.isKnown() ? written : PartialString.of(ANY_BRANCH);
  }

  public FileRef configFile() {
    return common.resolve("config");
  }

  /** Returns the folder in which git runs hooks and shell aliases. */
  public FileRef top() {
    return workTree == null ? own : workTree;
  }

  /** Returns the current branch, {@link #ANY_BRANCH}, or "" if HEAD is detached. */
  String branch(GitInvocation git) {
    FileRef file = own.resolve("HEAD");
    String head = git.read(file);
    if (head == null) {
      // Where the command makes the repository, there is no earlier branch to consider.
      head = Objects.requireNonNullElse(file.read(), PartialString.EMPTY).known();
    }
    if (head == null || !head.startsWith(HEAD_PREFIX)) {
      return "";
    }
    String name = head.substring(HEAD_PREFIX.length()).strip();
    // With the reftable format, HEAD is only a placeholder.
    return name.equals(".invalid") ? ANY_BRANCH : name;
  }

  /** Makes {@code branch} the current one; an empty name detaches HEAD. */
  public void switchTo(PartialString branch) {
    own.resolve("HEAD").write(PartialString.of(HEAD_PREFIX + branchName(branch).chars() + "\n"));
  }

  public boolean hasRef(String ref) {
    if (common.resolve(ref).isFile()) {
      return true;
    }
    PartialString packed = common.resolve("packed-refs").read();
    return packed != null && packed.contains(" " + ref + "\n");
  }
}
