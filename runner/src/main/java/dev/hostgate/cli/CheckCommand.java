package dev.hostgate.cli;

import dev.hostgate.Reason;
import dev.hostgate.SettingsException;
import dev.hostgate.Verdict;
import dev.hostgate.call.BadInputException;
import dev.hostgate.call.CallScope;
import dev.hostgate.call.CliCall;
import dev.hostgate.call.CommonOptions;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.report.BatchCheck;
import dev.hostgate.report.JsonReport;
import dev.hostgate.report.TextReport;
import dev.hostgate.sandbox.command.CommandVerdicts;
import java.io.IOException;
import java.util.List;
import java.util.OptionalInt;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** {@code hostgate check}. */
final class CheckCommand implements Subcommand {
  private static final int BLOCKED = 1;
  private static final int REFUSED = 3;

  @Override
  public CommandSpec spec() {
    CommandSpec spec =
        ArgumentSyntax.withCommandOperand("check", "Print the verdict as one line of JSON.");
    spec.addOption(
        ArgumentSyntax.flag("--batch", "Answer one JSON request a line from standard input."));
    spec.usageMessage()
        .customSynopsis(
            "hostgate check [OPTION]... COMMAND", "       hostgate check [OPTION]... --batch")
        .description("Show a command's hosts and the decision. Runs nothing.")
        .footerHeading(ArgumentSyntax.EXAMPLES)
        .footer(
            "  hostgate check 'git push && npm install'",
            "  hostgate check --json - < deploy.sh",
            "  echo '{\"command\": \"git fetch\"}' | hostgate check --batch",
            "",
            "Exit status:",
            "  0  on, or off with no host wanted",
            "  1  off although there is a host or something unresolved",
            "  2  usage or settings error",
            "  3  refused");
    return spec;
  }

  @Override
  public OptionalInt shortcut(List<String> arguments, CliCall call)
      throws BadInputException, SettingsException, IOException {
    return Subcommand.isLoneOperand(arguments)
        ? OptionalInt.of(check(CommonOptions.NONE, arguments.get(0), call))
        : OptionalInt.empty();
  }

  @Override
  public int execute(ParseResult parsed, CliCall call)
      throws BadInputException, SettingsException, IOException {
    CommonOptions options = CommonOptions.of(parsed);
    if (!parsed.hasMatchedOption("--batch")) {
      return check(options, ArgumentSyntax.commandOperand(parsed), call);
    }
    if (!ArgumentSyntax.operands(parsed).isEmpty()) {
      throw ArgumentSyntax.usageError(
          parsed.commandSpec(), "--batch reads its commands from standard input");
    }
    call.requireOwnProcess();
    CallScope scope = new CallScope(call.invocation(), options);
    new BatchCheck(scope.folder(), scope.environment(), scope.flags()).run(call.in(), call.out());
    return 0;
  }

  private static int check(CommonOptions options, String operand, CliCall call)
      throws BadInputException, SettingsException, IOException {
    CallScope scope = new CallScope(call.invocation(), options);
    String command = call.command(operand);
    PolicyContext policyContext = scope.openWithNested(command);
    call.warn(policyContext.warnings());
    Verdict verdict = CommandVerdicts.check(policyContext, command);
    String report =
        options.json()
            ? JsonReport.render(verdict, policyContext.warnings()) + "\n"
            : TextReport.render(command, verdict, policyContext, call.invocation().wantsColour());
    int status =
        switch (verdict.decision()) {
          case ON -> 0;
          case OFF -> verdict.reason() == Reason.NO_HOST ? 0 : BLOCKED;
          case REFUSED -> REFUSED;
        };
    return call.finish(report, status);
  }
}
