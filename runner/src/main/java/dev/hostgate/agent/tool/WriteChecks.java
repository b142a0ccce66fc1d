package dev.hostgate.agent.tool;

import dev.hostgate.agent.tool.ToolUse.NewText;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.report.NextSteps;
import dev.hostgate.sandbox.guard.ProposedChanges;
import dev.hostgate.sandbox.policy.PathPolicy;
import dev.hostgate.sandbox.policy.PathPolicy.Target;
import dev.hostgate.sandbox.policy.PathRule;
import dev.hostgate.sandbox.policy.SandboxPolicyBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Keeps one call's writes to what the sandbox would let a command do. */
final class WriteChecks {
  private static final String USE_SHELL =
      "Make the change with the shell tool, where it is judged by its content";

  private final PolicyContext policyContext;
  private final PathPolicy policy;
  private final PathSpellings spellings;
  private final ReadChecks reads;
  private final ToolObjections objections;
  private final AgentMemoryFiles notes;
  private final ProposedChanges changes;
  private final Set<Path> written = new HashSet<>();
  private final List<ProposedChanges.Harmful> harmful = new ArrayList<>();

  WriteChecks(PolicyContext policyContext, String agent, ReadChecks reads) {
    this.policyContext = policyContext;
    this.reads = reads;
    policy = reads.policy();
    spellings = reads.spellings();
    objections = reads.objections();
    notes = new AgentMemoryFiles(agent, policyContext, policy);
    changes = new ProposedChanges(policyContext, policy.supervised());
  }

  void check(List<ToolUse> uses) throws IOException {
    for (ToolUse use : uses) {
      if (use instanceof ToolUse.Write write) {
        write(write);
      } else if (use instanceof ToolUse.Remove remove) {
        remove(remove.path());
      } else {
        change(((ToolUse.Change) use).path());
      }
    }
    holdHarmful();
  }

  private void write(ToolUse.Write write) throws IOException {
    List<Target> targets = targets(write.path());
    if (write.edits()
        && !write.path().startsWith("/")
        && targets.stream().noneMatch(Target::exists)) {
      // Gemini CLI would edit any file in the project whose path ends in that way.
      objections.deny(targets.get(0).path() + " does not exist", "Give the file's absolute path");
      return;
    }
    for (Target target : targets) {
      checkFile(target, write.text());
    }
  }

  private void remove(String path) throws IOException {
    Set<Target> entries = new HashSet<>();
    for (Path spelling : spellings.of(path)) {
      Target target = policy.follow(spelling);
      Path name = spelling.getFileName();
      if (name != null && Files.isSymbolicLink(spelling)) {
        Target folder = policy.follow(spelling.resolveSibling(""));
        target = new Target(folder.path().resolve(name), true, false, folder.system());
      }
      if (entries.add(target) && !(target.folder() && movesGuarded(target))) {
        checkFile(target, null);
      }
    }
  }

  private void change(String path) throws IOException {
    for (Target target : targets(path)) {
      Path real = target.path();
      // This may be a web service's /v1/users, or the repository that a tool is to work in.
      boolean notMeant =
          real.getParent() == null
              || !Files.exists(Path.of("/").resolve(real.getName(0)))
              || (real.startsWith(policyContext.hostgatePaths().project())
                  && spellings.folder().startsWith(real));
      if (!notMeant && !movesGuarded(target)) {
        checkFile(target, NewText.UNKNOWN);
      }
    }
  }

  private List<Target> targets(String path) {
    return spellings.of(path).stream().map(policy::follow).distinct().toList();
  }

  /**
   * Denies the call if it moves a folder that holds hidden or guarded files, or would hold them
   * afterwards.
   */
  private boolean movesGuarded(Target target) {
    Path path = target.path();
    boolean decides =
        policy.writing(path) == PathPolicy.Write.SUPERVISED && changes.decidesOnGuarding(path);
    if (decides || (target.folder() && !policy.hiddenBelow(path).isEmpty())) {
      objections.deny(path + " is a place of guarded or hidden files", USE_SHELL);
      objections.log(path, true, false);
      return true;
    }
    return false;
  }

  /** {@code text} is null for a removal. */
  private void checkFile(Target target, @Nullable NewText text) throws IOException {
    Path path = target.path();
    if (!reads.isVisible(target, true) || path.equals(Path.of("/dev/null"))) {
      return;
    }
    PathPolicy.Write writing = policy.writing(path);
    PathRule rule = policy.ruleFor(path);
    if (writing == PathPolicy.Write.FREE) {
      return;
    } else if (writing == PathPolicy.Write.PROTECTED || changes.replacesGuarded(path)) {
      String why = rule == null || rule.access() == PathRule.Access.WRITABLE ? "" : rule.why();
      objections.deny(
          path + " is protected" + (why.isEmpty() ? "" : " (" + why + ")"),
          "This is policy: only the user can change it");
      objections.log(path, true, false);
      return;
    } else if (notes.include(path)) {
      return;
    }
    if (writing == PathPolicy.Write.OUTSIDE) {
      outside(path, rule);
    }
    if (changes.isGuarded(path)) {
      judge(path, text);
    }
  }

  private void outside(Path path, @Nullable PathRule rule) {
    boolean plain = rule == null || rule.why().equals(SandboxPolicyBuilder.HOME);
    String fact =
        path
            + " is outside what is writable"
            + (rule == null || plain ? "" : " (" + rule.why() + ")");
    String remedy = "To allow it, ask the user to run: " + NextSteps.allowPath(path, true);
    if (rule != null && rule.guard() != null) {
      // The content of such a file can only be judged if it is in a writable folder.
      objections.deny(fact, remedy);
    } else {
      objections.ask(fact, remedy);
    }
    objections.log(path, true, true);
  }

  private void judge(Path file, @Nullable NewText text) throws IOException {
    String before = text == null ? null : changes.text(file);
    String after = text == null || before == null ? null : text.from(before);
    // A second change in one call would start from what the first has left.
    if (!written.add(file) || (text != null && after == null)) {
      objections.deny(
          file + " is guarded, and its new content cannot be worked out from this call", USE_SHELL);
      objections.log(file, true, false);
      return;
    }
    ProposedChanges.Harmful change = changes.judge(file, after);
    if (change != null) {
      harmful.add(change);
    }
  }

  /** Holds the changes that are not harmless, unless the call is denied for another cause. */
  private void holdHarmful() throws IOException {
    for (ProposedChanges.Harmful change :
        objections.denies() ? List.<ProposedChanges.Harmful>of() : harmful) {
      changes.hold(change, objections.tool());
      objections.deny(
          "the change to " + change.file() + " is held, since it " + change.reason(),
          "It has no effect until a person approves; ask the user to run: hostgate review");
      objections.log(change.file(), true, false);
    }
  }
}
