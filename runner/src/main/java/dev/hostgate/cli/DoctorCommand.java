package dev.hostgate.cli;

import dev.hostgate.SettingsException;
import dev.hostgate.call.BadInputException;
import dev.hostgate.call.CallScope;
import dev.hostgate.call.CliCall;
import dev.hostgate.doctor.Doctor;
import dev.hostgate.state.InsideSandbox;
import java.io.IOException;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** {@code hostgate doctor}. */
final class DoctorCommand implements Subcommand {
  @Override
  public CommandSpec spec() {
    CommandSpec spec = ArgumentSyntax.command("doctor").addOption(ArgumentSyntax.cwd());
    spec.addOption(
        ArgumentSyntax.valued("--settings", "FILE", "Also apply this settings file.").build());
    spec.usageMessage()
        .description(
            "Try each mechanism and each agent's hook, and say how to fix a fault.",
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
    CallScope scope = CallScope.of(parsed, call);

    return new Doctor(call).run(scope);
  }
}
