package dev.hostgate.sandbox.guard;

import com.google.common.collect.Sets;
import dev.hostgate.report.Printable;
import dev.hostgate.sandbox.guard.index.GitIndexFile;
import dev.hostgate.sandbox.policy.PathPermissions;
import dev.hostgate.sandbox.policy.PathRule;
import dev.hostgate.sandbox.policy.SandboxPolicy;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Where guarded files are simply read-only, git cannot update them, and may still succeed. This
 * finds the files that a command has left behind in that way, which the next commit would revert.
 */
public final class StaleTrackedFiles {
  private final Path project;
  private final List<Path> readOnly = new ArrayList<>();
  private final Set<Path> before;

  /** Takes note of the files that differ from the index before the command starts. */
  public StaleTrackedFiles(SandboxPolicy sandboxPolicy, PathPermissions permissions) {
    project = sandboxPolicy.project();
    for (PathRule rule : sandboxPolicy.paths()) {
      if (rule.guard() != null
          && rule.path().startsWith(project)
          && !permissions.canWrite(rule.path())) {
        readOnly.add(rule.path());
      }
    }
    before = differing();
  }

  /** Returns a sentence for each file that has come to differ since. */
  public List<String> notes() {
    List<String> notes = new ArrayList<>();
    for (Path file : Sets.difference(differing(), before)) {
      notes.add(
          "git could not update %s, which is read-only here, and a commit would revert it. Outside the sandbox, run: git restore %1$s"
              .formatted(Printable.shellQuote(file.toString())));
    }
    return notes;
  }

  private Set<Path> differing() {
    Set<Path> files = new TreeSet<>();
    try {
      WorkTree tree = WorkTree.around(project.resolve("any"));
      FileContent content = tree == null ? null : NoFollowFile.read(tree.index());
      if (tree == null || content == null) {
        return files;
      }
      GitIndexFile index = tree.parse(content.bytes());
      List<String> tops = readOnly.stream().map(tree::nameOf).toList();
      for (String name : index.paths()) {
        if (tops.stream().anyMatch(name::startsWith)
            && readOnly.stream().anyMatch(tree.top().resolve(name)::startsWith)) {
          FileContent file = NoFollowFile.read(tree.top().resolve(name));
          if (file == null || !index.hasContent(name, file.bytes())) {
            files.add(tree.top().resolve(name));
          }
        }
      }
    } catch (IOException unreadableIndex) {
      // git's own message about the file is then the only one.
    }
    return files;
  }
}
