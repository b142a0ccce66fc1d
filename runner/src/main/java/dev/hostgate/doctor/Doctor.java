package dev.hostgate.doctor;

import dev.hostgate.SettingsException;
import dev.hostgate.call.CallScope;
import dev.hostgate.call.CliCall;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.report.SecretMasking;
import dev.hostgate.settings.HostgatePaths;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Runs all of the checks in order, and prints each result as soon as it is known. */
public final class Doctor {
  private static final int FAILED = 1;

  private final CliCall call;
  private final List<CheckResult> found = new ArrayList<>();

  public Doctor(CliCall call) {
    this.call = call;
  }

  /** Returns the exit status. */
  public int run(CallScope scope) throws SettingsException, IOException {
    HostgatePaths hostgatePaths = scope.hostgatePaths();
    Path launcher = call.invocation().launcher();
    CheckResult state = FolderCheck.state(hostgatePaths);
    report(List.of(state));
    report(FolderCheck.runtime(hostgatePaths));
    report(List.of(new ServerCheck(launcher, scope).run()));
    PolicyContext policyContext;
    try {
      policyContext = scope.openWithNested("");
    } catch (SettingsException e) {
      String fault = String.valueOf(e.getMessage()).replace('\n', ' ');
      report(
          List.of(
              CheckResult.failure(
                  "Settings",
                  "no command runs: " + SecretMasking.mask(fault),
                  "Correct that, and run hostgate doctor again for the other trials")));
      return printTotals();
    }
    SandboxCheck sandbox = new SandboxCheck(policyContext);
    report(sandbox.program());
    if (!sandbox.isFull()) {
      report(filesSkipped("that needs the full sandbox"));
    } else if (!policyContext.sandbox().enabled().value()) {
      report(filesSkipped("the sandbox is switched off"));
    } else if (state.level() == CheckResult.Level.FAILURE) {
      report(filesSkipped("that needs the state folder"));
    } else {
      report(FileAccessCheck.run(policyContext, launcher, call.launcher().features()));
    }
    // The connection filter is tested last, since the launcher cannot be interrupted once it has
    // started a sandbox.
    List<CheckResult> hooks = new HookCheck(launcher, scope, hostgatePaths, !hasFailed()).run();
    report(List.of(sandbox.holding(call.launcher())));
    report(hooks);
    return printTotals();
  }

  private static List<CheckResult> filesSkipped(String why) {
    return Stream.of(FileAccessCheck.WRITES, FileAccessCheck.LANDLOCK, FileAccessCheck.CACHES)
        .map(subject -> CheckResult.skipped(subject, why))
        .toList();
  }

  private void report(List<CheckResult> more) throws IOException {
    for (CheckResult result : more) {
      found.add(result);
      call.finish(result.text(), 0);
    }
  }

  private long count(CheckResult.Level level) {
    return found.stream().filter(result -> result.level() == level).count();
  }

  private boolean hasFailed() {
    return count(CheckResult.Level.FAILURE) > 0;
  }

  private int printTotals() throws IOException {
    String totals =
        "\nFailures: %d. Warnings: %d.\n"
            .formatted(count(CheckResult.Level.FAILURE), count(CheckResult.Level.WARNING));
    return call.finish(totals, hasFailed() ? FAILED : 0);
  }
}
