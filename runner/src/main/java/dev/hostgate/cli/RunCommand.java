package dev.hostgate.cli;

import dev.hostgate.SettingsException;
import dev.hostgate.call.BadInputException;
import dev.hostgate.call.CallScope;
import dev.hostgate.call.CliCall;
import dev.hostgate.call.CommonOptions;
import dev.hostgate.call.Invocation;
import dev.hostgate.control.NetworkQuestion;
import dev.hostgate.control.RunConsent;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.project.NestedProjects;
import dev.hostgate.run.CommandRunner;
import dev.hostgate.run.RunKind;
import dev.hostgate.settings.SettingKey;
import dev.hostgate.settings.SettingsFlags;
import dev.hostgate.state.ExpectedRuns;
import dev.hostgate.state.WrapRecord;
import java.io.IOException;
import java.util.List;
import java.util.OptionalInt;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** {@code hostgate run}. */
final class RunCommand implements Subcommand {
  private static final String NO_ASK = "--no-ask";

  private CommonOptions options = CommonOptions.NONE;

  /** The options of {@code run} alone that stand for a setting. */
  private SettingsFlags flags = SettingsFlags.NONE;

  private boolean unsandboxed;

  /**
   * Whether a person may be asked. It is not a setting, since managed settings could override one,
   * and an agent can type into its terminal.
   */
  private boolean mayAsk = true;

  @Override
  public CommandSpec spec() {
    CommandSpec spec =
        ArgumentSyntax.withCommandOperand(
            "run", "Print the verdict as JSON on standard error, not notes.");
    spec.addOption(ArgumentSyntax.flag(NO_ASK, "Never ask on the terminal about a blocked host."));
    spec.addOption(
        ArgumentSyntax.repeated(
            "--env", "NAME", "Pass on a variable that would be removed as a secret."));
    spec.addOption(
        ArgumentSyntax.flag(
            "--unsandboxed", "Run outside the sandbox, if allowUnsandboxedCommands."));
    spec.addOption(
        ArgumentSyntax.valued(
                "--mode", "MODE", "preflight, exact, filter or monitor: see network.mode.")
            .build());
    spec.addOption(
        ArgumentSyntax.repeated(
            "--expose", "PORT", "Let this machine's loopback reach the command's port."));
    spec.usageMessage()
        .customSynopsis("hostgate run [OPTION]... COMMAND")
        .description("Run a command with the network on or off, or refuse it.")
        .footerHeading(ArgumentSyntax.EXAMPLES)
        .footer(
            "  hostgate run 'make test'",
            "  hostgate run --allow 127.0.0.1:8000 'curl -sS 127.0.0.1:8000'",
            "  hostgate run --mode filter 'python3 load.py'",
            "  hostgate run --expose 5173 'npm run dev'",
            "  hostgate run --deny '*.internal' - < deploy.sh",
            "",
            "Exit status: the command's own, or",
            "  125  hostgate could not start it",
            "  126  refused");
    return spec;
  }

  @Override
  public OptionalInt shortcut(List<String> arguments, CliCall call)
      throws BadInputException, SettingsException, IOException {
    // This is the form into which an agent's hook rewrites a command.
    if (arguments.size() == 3 && arguments.subList(0, 2).equals(List.of(NO_ASK, "--"))) {
      mayAsk = false;
      return OptionalInt.of(run(arguments.get(2), call));
    }
    return Subcommand.isLoneOperand(arguments)
        ? OptionalInt.of(run(arguments.get(0), call))
        : OptionalInt.empty();
  }

  @Override
  public int execute(ParseResult parsed, CliCall call)
      throws BadInputException, SettingsException, IOException {
    options = CommonOptions.of(parsed);
    mayAsk = !parsed.hasMatchedOption(NO_ASK);
    List<String> passed = parsed.matchedOptionValue("--env", List.of());
    if (passed.stream().anyMatch(name -> name.contains("="))) {
      throw ArgumentSyntax.usageError(
          parsed.commandSpec(), "--env takes a name; set the value in hostgate's own environment");
    }
    flags = flags.with(SettingKey.PASS, "--env", passed);
    String mode = parsed.matchedOptionValue("--mode", null);
    flags = flags.with(SettingKey.MODE, "--mode", mode == null ? List.of() : List.of(mode));
    flags =
        flags.with(
            SettingKey.EXPOSE_PORTS, "--expose", parsed.matchedOptionValue("--expose", List.of()));
    unsandboxed = parsed.hasMatchedOption("--unsandboxed");
    return run(ArgumentSyntax.commandOperand(parsed), call);
  }

  private int run(String operand, CliCall call)
      throws BadInputException, SettingsException, IOException {
    CallScope scope = new CallScope(call.invocation(), options, flags);
    if (!mayAsk) {
      ExpectedRuns.ofUser().take(operand, scope.environment());
    }
    String command = call.command(operand);
    PolicyContext policyContext = scope.openWithNested(command);
    call.warn(policyContext.warnings());
    call.warn(scope.ignoredVariables(policyContext));
    call.warn(NestedProjects.remember(policyContext));
    WrapRecord wrap = scope.wrap();
    CommandRunner.Request request =
        new CommandRunner.Request(
            command,
            scope.caller(),
            options.json(),
            unsandboxed,
            !mayAsk || wrap != null,
            scope.flags(),
            call.invocation().entries(),
            call.invocation().umask(),
            wrap == null ? new RunKind.Command() : new RunKind.FromInside(wrap));
    RunConsent consent = new RunConsent(canAsk(call.invocation()), call.err());
    // An answer changes settings, which the server never does.
    if (consent.asksAtConnection(policyContext)) {
      call.requireOwnProcess();
    }
    consent.claimGrant(policyContext, request.command());
    CommandRunner runner = new CommandRunner(policyContext, request, consent, call.err());
    NetworkQuestion question = runner.question();
    if (question != null) {
      call.requireOwnProcess();
      String typed = call.launcher().ask(question.text());
      PolicyContext later = scope.openWithNested(command);
      consent.applyAnswer(
          question,
          typed,
          new CommandRunner(later, request, consent, call.err()).question(),
          later);
      runner = new CommandRunner(scope.openWithNested(command), request, consent, call.err());
    }
    return runner.run(call.launcher());
  }

  private boolean canAsk(Invocation caller) {
    return mayAsk && !caller.isWrapped() && caller.isTerminal(0) && caller.isTerminal(2);
  }
}
