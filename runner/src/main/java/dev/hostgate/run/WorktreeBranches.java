package dev.hostgate.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import dev.hostgate.protocol.FileCall;
import dev.hostgate.protocol.FileRule;
import dev.hostgate.protocol.SandboxProcess;
import dev.hostgate.sandbox.policy.PathPermissions;
import dev.hostgate.tool.git.Git;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Keeps git from leaving a branch behind when a new worktree's folder is blocked. {@code git
 * worktree add} creates the branch before the folder, so a retry would fail too. This enforces
 * nothing: a program that evades it only keeps a branch.
 */
final class WorktreeBranches {
  private static final String BRANCHES = "/refs/heads/";
  private static final String TABLES = "/reftable/tables.list";
  private static final String PREFIX = "GIT_PREFIX=";

  private final PathPermissions permissions;

  WorktreeBranches(PathPermissions permissions) {
    this.permissions = permissions;
  }

  /**
   * Returns the rules that intercept the branch. Stopping git at its lock leaves not even a reflog
   * line, but such a rule fails every call once the JVM is gone. So other commands, which may be
   * long jobs that commit, are stopped at the rename instead.
   */
  static List<FileRule> rules(String command) {
    FileRule.Kind kind =
        command.contains("worktree")
            ? FileRule.Kind.GUARDED_PATTERN
            : FileRule.Kind.WATCHED_PATTERN;
    return List.of(
        new FileRule(kind, "*" + BRANCHES + "*"), new FileRule(kind, "*" + TABLES + "*"));
  }

  /** Returns the worktree's real path, if the call makes its branch and it cannot be written. */
  @Nullable Path blockedWorktree(FileCall call, SandboxProcess sandbox) {
    boolean writes =
        call.operation() == FileCall.Operation.RENAME || call.is(FileCall.Trait.EXCLUSIVE);
    String file = call.path();
    if (!writes
        || !call.program().equals("git")
        || !(file.contains(BRANCHES) || file.contains(TABLES))) {
      return null;
    }
    for (ProcessHandle process : processesIn(sandbox)) {
      Path folder = worktreeOf(process, file);
      if (folder != null && !permissions.canWrite(folder) && isWritableOutside(folder)) {
        return folder;
      }
    }
    return null;
  }

  private static List<ProcessHandle> processesIn(SandboxProcess sandbox) {
    try {
      SandboxProcess.Started started = sandbox.awaitStart();
      return started == null
          ? List.of()
          : ProcessHandle.of(started.init()).stream().flatMap(ProcessHandle::descendants).toList();
    } catch (IOException launcherGone) {
      return List.of();
    }
  }

  /** Returns null unless the process makes the branch in that file for a new worktree. */
  private static @Nullable Path worktreeOf(ProcessHandle process, String file) {
    try {
      List<String> words = read(process, "cmdline");
      ProcessHandle parent = process.parent().orElse(null);
      String branch = StringUtils.substringAfter(file, BRANCHES).replaceFirst("\\.lock$", "");
      if (parent == null
          || words.indexOf("branch") != 1
          || !(file.contains(TABLES) || words.contains(branch))) {
        return null;
      }
      List<String> call = read(parent, "cmdline");
      String given = Git.addedWorktree(call.subList(1, call.size()));
      return given == null
          ? null
          : startingFolder(parent, process).resolve(given).toFile().getCanonicalFile().toPath();
    } catch (IOException | InvalidPathException goneOrUnnameable) {
      return null;
    }
  }

  /**
   * Returns the folder that git started in. git moves to the top of the work tree, and tells its
   * children the way back.
   */
  private static Path startingFolder(ProcessHandle git, ProcessHandle child) throws IOException {
    Path top = Files.readSymbolicLink(Path.of("/proc/" + git.pid() + "/cwd"));
    for (String variable : read(child, "environ")) {
      if (variable.startsWith(PREFIX)) {
        return top.resolve(variable.substring(PREFIX.length()));
      }
    }
    return top;
  }

  private static List<String> read(ProcessHandle process, String name) throws IOException {
    byte[] bytes = Files.readAllBytes(Path.of("/proc/" + process.pid(), name));
    return Splitter.on('\0').splitToList(new String(bytes, UTF_8));
  }

  /**
   * Tells whether the folder is writable without the sandbox. If not, no grant would help, and
   * git's own error is right.
   */
  private static boolean isWritableOutside(Path folder) {
    Path existing = folder;
    while (existing != null && !Files.exists(existing)) {
      existing = existing.getParent();
    }
    return existing != null && Files.isWritable(existing);
  }
}
