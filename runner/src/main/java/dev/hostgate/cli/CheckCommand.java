package dev.hostgate.cli;

import dev.hostgate.Reason;
import dev.hostgate.SettingsException;
import dev.hostgate.Verdict;
import dev.hostgate.gate.Gatekeeper;
import dev.hostgate.report.Batch;
import dev.hostgate.report.JsonReport;
import dev.hostgate.report.TextReport;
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
    CommandSpec spec = Syntax.deciding("check", "Print the verdict as one line of JSON.");
    spec.addOption(Syntax.flag("--batch", "Answer one JSON request a line from standard input."));
    spec.usageMessage()
        .customSynopsis(
            "hostgate check [OPTION]... COMMAND", "       hostgate check [OPTION]... --batch")
        .description("Show a command's hosts and the decision. Runs nothing.")
        .footerHeading(Syntax.EXAMPLES)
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
  public OptionalInt shortcut(List<String> arguments, Call call)
      throws BadInputException, SettingsException, IOException {
    return Subcommand.isLoneOperand(arguments)
        ? OptionalInt.of(check(CommonOptions.NONE, arguments.get(0), call))
        : OptionalInt.empty();
  }

  @Override
  public int execute(ParseResult parsed, Call call)
      throws BadInputException, SettingsException, IOException {
    CommonOptions options = CommonOptions.of(parsed);
    if (!parsed.hasMatchedOption("--batch")) {
      return check(options, Syntax.commandOperand(parsed), call);
    }
    if (!Syntax.operands(parsed).isEmpty()) {
      throw Syntax.misuse(parsed.commandSpec(), "--batch reads its commands from standard input");
    }
    call.requireOwnProcess();
    Scope scope = new Scope(call.invocation(), options);
    new Batch(scope.folder(), scope.environment(), scope.flags()).run(call.in(), call.out());
    return 0;
  }

  private static int check(CommonOptions options, String operand, Call call)
      throws BadInputException, SettingsException, IOException {
    Scope scope = new Scope(call.invocation(), options);
    String command = call.command(operand);
    Gatekeeper gate = scope.openWithNested(command);
    call.warn(gate.warnings());
    Verdict verdict = gate.check(command);
    String report =
        options.json()
            ? JsonReport.render(verdict, gate.warnings()) + "\n"
            : TextReport.render(command, verdict, gate, call.invocation().wantsColour());
    int status =
        switch (verdict.decision()) {
          case ON -> 0;
          case OFF -> verdict.reason() == Reason.NO_HOST ? 0 : BLOCKED;
          case REFUSED -> REFUSED;
        };
    return call.finish(report, status);
  }
}
