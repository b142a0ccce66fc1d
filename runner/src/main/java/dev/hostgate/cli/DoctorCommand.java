package dev.hostgate.cli;

import dev.hostgate.SettingsException;
import dev.hostgate.call.BadInputException;
import dev.hostgate.call.CallScope;
import dev.hostgate.call.CliCall;
import dev.hostgate.call.CommonOptions;
import dev.hostgate.doctor.CheckResult;
import dev.hostgate.doctor.FileAccessCheck;
import dev.hostgate.doctor.FolderCheck;
import dev.hostgate.doctor.HookCheck;
import dev.hostgate.doctor.SandboxCheck;
import dev.hostgate.doctor.ServerCheck;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.report.SecretMasking;
import dev.hostgate.settings.HostgatePaths;
import dev.hostgate.state.InsideSandbox;
import dev.hostgate.workspace.DiskWorkspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** {@code hostgate doctor}. */
public final class DoctorCommand implements Subcommand {
  private static final int FAILED = 1;

  private final List<CheckResult> found = new ArrayList<>();

  @Override
  public CommandSpec spec() {
    CommandSpec spec = ArgumentSyntax.command("doctor").addOption(ArgumentSyntax.cwd());
    spec.addOption(
        ArgumentSyntax.valued("--settings", "FILE", "Also apply this settings file.").build());
    spec.usageMessage()
        .description(
            "Try each mechanism and each agent's hook, and say how to mend a fault.",
            "It runs a command in a scratch project, and gives each installed hook two sample"
                + " events. It contacts no host, and changes no setting.")
        .footerHeading(ArgumentSyntax.EXAMPLES)
        .footer(
            "  hostgate doctor",
            "  hostgate doctor --cwd ~/src/app",
            "",
            "Exit status:",
            "  0  nothing failed, though there may be warnings",
            "  1  commands would not run, or would run unguarded",
            "  2  usage error");
    return spec;
  }

  @Override
  public int execute(ParseResult parsed, CliCall call)
      throws BadInputException, SettingsException, IOException {
    if (InsideSandbox.isInside()) {
      throw new BadInputException(
          "'hostgate doctor' can try nothing from inside the sandbox: a person must run it outside.");
    }
    CallScope scope = new CallScope(call.invocation(), CommonOptions.of(parsed));
    HostgatePaths hostgatePaths =
        HostgatePaths.of(new DiskWorkspace(scope.folder(), scope.environment()));
    Path launcher = call.invocation().launcher();
    CheckResult state = FolderCheck.state(hostgatePaths);
    report(call, List.of(state));
    report(call, FolderCheck.runtime(hostgatePaths));
    report(call, List.of(new ServerCheck(launcher, scope).run()));
    PolicyContext policyContext;
    try {
      policyContext = scope.openWithNested("");
    } catch (SettingsException e) {
      String fault = String.valueOf(e.getMessage()).replace('\n', ' ');
      report(
          call,
          List.of(
              CheckResult.failure(
                  "Settings",
                  "no command runs: " + SecretMasking.mask(fault),
                  "Correct that, and run hostgate doctor again for the other trials")));
      return conclude(call);
    }
    SandboxCheck sandbox = new SandboxCheck(policyContext);
    report(call, sandbox.program());
    if (!sandbox.isFull()) {
      report(call, filesSkipped("that needs the full sandbox"));
    } else if (!policyContext.sandbox().enabled().value()) {
      report(call, filesSkipped("the sandbox is switched off"));
    } else if (state.level() == CheckResult.Level.FAILURE) {
      report(call, filesSkipped("that needs the state folder"));
    } else {
      report(call, FileAccessCheck.run(policyContext, launcher, call.launcher().features()));
    }
    // Holding is tried last, since the launcher cannot be interrupted once it has had a sandbox.
    List<CheckResult> hooks = new HookCheck(launcher, scope, hostgatePaths, !hasFailed()).run();
    report(call, List.of(sandbox.holding(call.launcher())));
    report(call, hooks);
    return conclude(call);
  }

  private static List<CheckResult> filesSkipped(String why) {
    return Stream.of(FileAccessCheck.WRITES, FileAccessCheck.LANDLOCK, FileAccessCheck.CACHES)
        .map(subject -> CheckResult.skipped(subject, why))
        .toList();
  }

  private void report(CliCall call, List<CheckResult> more) throws IOException {
    for (CheckResult diagnosis : more) {
      found.add(diagnosis);
      call.finish(diagnosis.text(), 0);
    }
  }

  private long count(CheckResult.Level level) {
    return found.stream().filter(diagnosis -> diagnosis.level() == level).count();
  }

  private boolean hasFailed() {
    return count(CheckResult.Level.FAILURE) > 0;
  }

  private int conclude(CliCall call) throws IOException {
    String totals =
        "\nFailures: %d. Warnings: %d.\n"
            .formatted(count(CheckResult.Level.FAILURE), count(CheckResult.Level.WARNING));
    return call.finish(totals, hasFailed() ? FAILED : 0);
  }
}
