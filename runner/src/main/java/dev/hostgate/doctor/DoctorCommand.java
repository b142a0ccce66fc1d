package dev.hostgate.doctor;

import dev.hostgate.SettingsException;
import dev.hostgate.agent.HookCheck;
import dev.hostgate.cli.BadInputException;
import dev.hostgate.cli.Call;
import dev.hostgate.cli.CommonOptions;
import dev.hostgate.cli.Scope;
import dev.hostgate.cli.Subcommand;
import dev.hostgate.cli.Syntax;
import dev.hostgate.gate.Gatekeeper;
import dev.hostgate.report.Secrets;
import dev.hostgate.settings.Places;
import dev.hostgate.state.Fenced;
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

  private final List<Diagnosis> found = new ArrayList<>();

  @Override
  public CommandSpec spec() {
    CommandSpec spec = Syntax.command("doctor").addOption(Syntax.cwd());
    spec.addOption(Syntax.valued("--settings", "FILE", "Also apply this settings file.").build());
    spec.usageMessage()
        .description(
            "Try each mechanism and each agent's hook, and say how to mend a fault.",
            "It runs a command in a scratch project, and gives each installed hook two sample"
                + " events. It contacts no host, and changes no setting.")
        .footerHeading(Syntax.EXAMPLES)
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
  public int execute(ParseResult parsed, Call call)
      throws BadInputException, SettingsException, IOException {
    if (Fenced.isInside()) {
      throw new BadInputException(
          "'hostgate doctor' can try nothing from inside the sandbox: a person must run it outside.");
    }
    Scope scope = new Scope(call.invocation(), CommonOptions.of(parsed));
    Places places = Places.of(new DiskWorkspace(scope.folder(), scope.environment()));
    Path launcher = call.invocation().launcher();
    Diagnosis state = FolderCheck.state(places);
    report(call, List.of(state));
    report(call, FolderCheck.runtime(places));
    report(call, List.of(new ServerCheck(launcher, scope).run()));
    Gatekeeper gate;
    try {
      gate = scope.openWithNested("");
    } catch (SettingsException e) {
      String fault = String.valueOf(e.getMessage()).replace('\n', ' ');
      report(
          call,
          List.of(
              Diagnosis.failure(
                  "Settings",
                  "no command runs: " + Secrets.mask(fault),
                  "Correct that, and run hostgate doctor again for the other trials")));
      return conclude(call);
    }
    SandboxCheck sandbox = new SandboxCheck(gate);
    report(call, sandbox.program());
    if (!sandbox.isFull()) {
      report(call, filesSkipped("that needs the full sandbox"));
    } else if (!gate.sandbox().enabled().value()) {
      report(call, filesSkipped("the sandbox is switched off"));
    } else if (state.level() == Diagnosis.Level.FAILURE) {
      report(call, filesSkipped("that needs the state folder"));
    } else {
      report(call, FileTrial.run(gate, launcher, call.launcher().features()));
    }
    // Holding is tried last, since the launcher cannot be interrupted once it has had a sandbox.
    List<Diagnosis> hooks = new HookCheck(launcher, scope, places, !hasFailed()).run();
    report(call, List.of(sandbox.holding(call.launcher())));
    report(call, hooks);
    return conclude(call);
  }

  private static List<Diagnosis> filesSkipped(String why) {
    return Stream.of(FileTrial.WRITES, FileTrial.LANDLOCK, FileTrial.CACHES)
        .map(subject -> Diagnosis.skipped(subject, why))
        .toList();
  }

  private void report(Call call, List<Diagnosis> more) throws IOException {
    for (Diagnosis diagnosis : more) {
      found.add(diagnosis);
      call.finish(diagnosis.text(), 0);
    }
  }

  private long count(Diagnosis.Level level) {
    return found.stream().filter(diagnosis -> diagnosis.level() == level).count();
  }

  private boolean hasFailed() {
    return count(Diagnosis.Level.FAILURE) > 0;
  }

  private int conclude(Call call) throws IOException {
    String totals =
        "\nFailures: %d. Warnings: %d.\n"
            .formatted(count(Diagnosis.Level.FAILURE), count(Diagnosis.Level.WARNING));
    return call.finish(totals, hasFailed() ? FAILED : 0);
  }
}
