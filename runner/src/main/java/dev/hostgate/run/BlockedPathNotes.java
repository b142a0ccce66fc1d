package dev.hostgate.run;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.report.NextSteps;
import dev.hostgate.sandbox.command.IgnoredProjectKeys;
import dev.hostgate.sandbox.policy.SandboxPolicyBuilder;
import dev.hostgate.sandbox.policy.SupervisedPaths;
import dev.hostgate.settings.HostgatePaths;
import dev.hostgate.state.DecisionLog;
import dev.hostgate.state.LogEntry;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Collects the paths that were blocked in one run, logs them and writes the notes about them. */
final class BlockedPathNotes {
  private static final int MAX_RECORDED = 50;
  private static final int MAX_NOTES = 3;

  /**
   * One blocked access.
   *
   * @param cause why it was blocked, as a sentence
   * @param incidental whether programs try this routinely, and manage without it
   */
  record Blocked(
      String program,
      Path path,
      boolean write,
      String cause,
      boolean grantable,
      boolean incidental) {}

  private final CommandRunner.Request request;
  private final HostgatePaths hostgatePaths;
  private final IgnoredProjectKeys ignoredKeys;
  private final SupervisedPaths paths;
  private final Map<Path, Blocked> blocked = new LinkedHashMap<>();
  private final Set<String> always = new LinkedHashSet<>();
  private final Set<String> onFailure = new LinkedHashSet<>();
  private Set<String> keyPrograms = Set.of();
  private int taken;
  private int logged;

  BlockedPathNotes(
      CommandRunner.Request request, PolicyContext policyContext, SupervisedPaths paths) {
    this.request = request;
    this.hostgatePaths = policyContext.hostgatePaths();
    this.ignoredKeys = new IgnoredProjectKeys(policyContext);
    this.paths = paths;
  }

  /** Returns the notes that are given whatever the command's status, for adding to. */
  Set<String> always() {
    return always;
  }

  /** Returns the notes that are given only if the command fails, for adding to. */
  Set<String> onFailure() {
    return onFailure;
  }

  /**
   * Names the programs whose hidden keys can be lent. Lending is better advice than making the keys
   * readable.
   */
  void skipLendableKeysOf(Set<String> programs) {
    keyPrograms = programs;
  }

  private boolean isSearchForKeys(Blocked one) {
    Path path = one.path();
    return keyPrograms.contains(one.program())
        && one.cause().contains(SandboxPolicyBuilder.CREDENTIALS)
        && !request
            .command()
            .contains(path.resolveSibling("").getFileName() + "/" + path.getFileName());
  }

  void record(Blocked one) {
    if (isSearchForKeys(one)) {
      return;
    }
    if (blocked.size() < (one.incidental() ? MAX_RECORDED : 2 * MAX_RECORDED)) {
      blocked.putIfAbsent(one.path(), one);
    }
  }

  private String remedy(Blocked one) {
    return remedy(
        one.write()
            ? NextSteps.allowWriting(InstallPaths.neededWith(one.program(), one.path()))
            : NextSteps.allowPath(one.path(), false));
  }

  String remedy(String call) {
    return (request.byAgent() ? "ask the user to run: " : "run: ") + call;
  }

  /** Logs the refusals since the last call, and returns the notes. */
  List<String> take(boolean failed) {
    List<Blocked> all = Lists.newArrayList(Iterables.skip(blocked.values(), taken));
    taken = blocked.size();
    all.sort(Comparator.comparing(Blocked::incidental));
    List<String> notes = new ArrayList<>();
    Set<String> keys = new LinkedHashSet<>();
    for (Blocked one : Iterables.limit(all, MAX_RECORDED)) {
      if (failed || !one.incidental()) {
        keys.addAll(one.grantable() ? ignoredKeys.forPath(one.path(), one.write()) : List.of());
        notes.add(
            "%s could not %s %s: %s%s"
                .formatted(
                    one.program(),
                    one.write() ? "write" : "read",
                    one.path(),
                    one.cause(),
                    one.grantable() ? ". To allow it, " + remedy(one) : ""));
      }
    }
    log();
    List<String> shown = new ArrayList<>(notes.subList(0, Math.min(MAX_NOTES, notes.size())));
    if (notes.size() > MAX_NOTES) {
      shown.add("more paths were blocked; to list them: hostgate net log");
    }
    shown.addAll(keys);
    for (Path folder : paths.newFolders()) {
      onFailure.add(
          folder + " was made by this command. If a program in it could not start, run that again");
    }
    Iterables.addAll(shown, Iterables.limit(always, MAX_NOTES));
    Iterables.addAll(shown, Iterables.limit(onFailure, failed ? MAX_NOTES : 0));
    return shown;
  }

  /** Writes those refusals to the log that are not there yet. */
  void log() {
    if (logged == blocked.size()) {
      return;
    }
    List<LogEntry> entries =
        blocked.values().stream()
            .skip(logged)
            .sorted(Comparator.comparing(Blocked::incidental))
            .limit(MAX_RECORDED)
            .map(
                one ->
                    LogEntry.ofPath(
                        hostgatePaths, one.program(), one.path(), one.write(), one.grantable()))
            .toList();
    logged = blocked.size();
    DecisionLog.append(hostgatePaths, entries);
  }
}
