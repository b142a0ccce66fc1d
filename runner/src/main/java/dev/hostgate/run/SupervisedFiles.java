package dev.hostgate.run;

import com.google.common.collect.Iterables;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.protocol.FileDecision;
import dev.hostgate.protocol.FileRule;
import dev.hostgate.protocol.SandboxProcess;
import dev.hostgate.sandbox.command.IgnoredProjectKeys;
import dev.hostgate.sandbox.guard.FileGuard;
import dev.hostgate.sandbox.guard.HeldChange;
import dev.hostgate.sandbox.policy.PathPermissions;
import dev.hostgate.sandbox.policy.SandboxPolicy;
import dev.hostgate.sandbox.policy.SupervisedPaths;
import dev.hostgate.settings.SettingKey;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Answers the launcher's questions about one run's files, and says afterwards what was stopped. */
final class SupervisedFiles {
  private static final int MAX_NAMED = 3;

  private final Path project;
  private final boolean byAgent;
  private final FileGuard guard;
  private final BlockedPaths blocked;
  private final boolean wholeProgram;
  private boolean job;
  private final WorktreeBranches branches;
  private final List<FileRule> branchRules;
  private final IgnoredProjectKeys ignoredKeys;

  SupervisedFiles(
      CommandRunner.Request request,
      PolicyContext policyContext,
      SandboxPolicy sandboxPolicy,
      PathPermissions permissions,
      SupervisedPaths paths) {
    project = policyContext.hostgatePaths().project();
    byAgent = request.byAgent();
    wholeProgram = request.isWholeProgram();
    guard = new FileGuard(policyContext, paths);
    blocked = new BlockedPaths(request, policyContext, sandboxPolicy, permissions, paths);
    branches = new WorktreeBranches(permissions);
    branchRules = WorktreeBranches.rules(request.command());
    ignoredKeys = new IgnoredProjectKeys(policyContext);
  }

  void skipLendableKeysOf(Set<String> programs) {
    blocked.notes().skipLendableKeysOf(programs);
  }

  List<FileRule> rules() {
    List<FileRule> rules = new ArrayList<>(guard.rules());
    rules.addAll(branchRules);
    return rules;
  }

  void watch(SandboxProcess process) {
    guard.watch(process);
    process.onFileCall(
        call -> {
          Path worktree = branches.blockedWorktree(call, process);
          if (worktree != null) {
            blocked.recordWrite(call.program(), worktree);
            return FileDecision.READ_ONLY;
          }
          FileDecision decision = guard.decide(call);
          decision = decision == null ? blocked.decide(call) : decision;
          if (job) {
            // The call has already returned, so the status and the log must be updated now.
            blocked.notes().take(false);
            guard.completeAfter(call);
          } else if (wholeProgram) {
            blocked.notes().log();
          }
          return decision;
        });
  }

  boolean hasReadNetrc() {
    return blocked.hasReadNetrc();
  }

  /**
   * Returns the notes on changes that were not applied. They are printed even with {@code --json}.
   */
  List<String> finishChanges() {
    return describe(guard.finish());
  }

  /** Returns the same notes when the command has ended but has left processes running. */
  List<String> becomeJob() {
    job = true;
    return describe(guard.completeClosed());
  }

  private List<String> describe(List<HeldChange> held) {
    List<String> notes = new ArrayList<>();
    for (HeldChange change : Iterables.limit(held, MAX_NAMED)) {
      Path file =
          change.file().startsWith(project) ? project.relativize(change.file()) : change.file();
      notes.add(
          "the %s %s is held, since it %s"
              .formatted(change.removal() ? "removal of" : "change to", file, change.reason()));
    }
    if (!held.isEmpty()) {
      String more =
          held.size() > MAX_NAMED
              ? held.size() + " changes are held in all. They have"
              : "a held change has";
      notes.add(
          more
              + " no effect until a person approves; "
              + (byAgent ? "ask the user to run" : "run")
              + ": hostgate review");
    }
    if (held.stream().anyMatch(change -> change.extent() == HeldChange.Extent.GIT_KEYS)) {
      notes.addAll(ignoredKeys.forKey(SettingKey.ALLOW_GIT_CONFIG));
    }
    notes.addAll(guard.faults());
    return notes;
  }

  List<String> takeRefusals(boolean failed) {
    return blocked.notes().take(failed);
  }
}
