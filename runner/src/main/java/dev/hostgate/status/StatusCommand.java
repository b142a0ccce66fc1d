package dev.hostgate.status;

import dev.hostgate.SettingsException;
import dev.hostgate.cli.BadInputException;
import dev.hostgate.cli.Call;
import dev.hostgate.cli.CommonOptions;
import dev.hostgate.cli.Scope;
import dev.hostgate.cli.Subcommand;
import dev.hostgate.cli.Syntax;
import dev.hostgate.gate.Gatekeeper;
import dev.hostgate.protocol.KernelFeatures;
import dev.hostgate.run.Holding;
import dev.hostgate.sandbox.Sandbox;
import dev.hostgate.sandbox.TrustedPrograms;
import java.io.IOException;
import java.util.List;
import java.util.OptionalInt;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** {@code hostgate status}. */
public final class StatusCommand implements Subcommand {
  private static final String SHORT = "--short";
  private static final String VERBOSE = "--verbose";
  private static final int UNAVAILABLE = 1;

  /** Starts a subcommand that has the options of this one. */
  public static CommandSpec options(String name) {
    return Syntax.withCommonOptions(Syntax.command(name), "Print it as one line of JSON.")
        .addOption(Syntax.flag(VERBOSE, "Print every path and setting, and where it comes from."))
        .addOption(Syntax.flag(SHORT, "Print one line, for a prompt or a status bar."));
  }

  @Override
  public CommandSpec spec() {
    CommandSpec spec = options("status");
    spec.usageMessage()
        .description("Show what is in force, what waits for review, and what was denied.")
        .footerHeading(Syntax.EXAMPLES)
        .footer(
            "  hostgate status",
            "  hostgate status --verbose",
            "  hostgate status --short",
            "  hostgate status --json --cwd ~/src/app",
            "",
            "Exit status:",
            "  0  all is well",
            "  1  the sandbox is enabled but unavailable",
            "  2  usage or settings error");
    return spec;
  }

  @Override
  public OptionalInt shortcut(List<String> arguments, Call call)
      throws BadInputException, SettingsException, IOException {
    return arguments.equals(List.of(SHORT))
        ? OptionalInt.of(brief(CommonOptions.NONE, call))
        : OptionalInt.empty();
  }

  @Override
  public int execute(ParseResult parsed, Call call)
      throws BadInputException, SettingsException, IOException {
    CommonOptions options = CommonOptions.of(parsed);
    if (parsed.hasMatchedOption(SHORT)) {
      if (options.json()) {
        throw Syntax.misuse(parsed.commandSpec(), "give either --short or --json");
      }
      if (parsed.hasMatchedOption(VERBOSE)) {
        throw Syntax.misuse(parsed.commandSpec(), "give either --short or --verbose");
      }
      return brief(options, call);
    }
    Scope scope = new Scope(call.invocation(), options);
    Gatekeeper gate = scope.openWithNested("");
    call.warn(scope.ignoredVariables(gate));
    // From inside, a trial would only tell whether a second sandbox fits into the first.
    FenceStatus fence = Status.isFromInside(gate) ? null : probe(gate, call);
    Status status = new Status(gate, fence);
    String text =
        options.json()
            ? status.json().line()
            : parsed.hasMatchedOption(VERBOSE) ? status.text() : status.summary();
    return call.finish(text, fence != null && fence.isMissed() ? UNAVAILABLE : 0);
  }

  private static FenceStatus probe(Gatekeeper gate, Call call) throws IOException {
    Sandbox sandbox = Sandbox.probe(gate);
    KernelFeatures kernel = call.launcher().features();
    return new FenceStatus(
        gate, sandbox.health(), Holding.probe(gate, sandbox, call.launcher()), kernel);
  }

  private static int brief(CommonOptions options, Call call)
      throws BadInputException, SettingsException, IOException {
    Gatekeeper gate = new Scope(call.invocation(), options).open();
    if (Status.isFromInside(gate)) {
      return call.finish("inside the sandbox\n", 0);
    }
    if (!gate.sandbox().enabled().value()) {
      return call.finish("sandbox off\n", 0);
    }
    // Like a run, and unlike the full status, this goes by the last trial of the sandbox.
    Sandbox sandbox = Sandbox.find(gate, TrustedPrograms.of(gate, gate.places().project()));
    FenceStatus fence = new FenceStatus(gate, sandbox.health(), null, null);
    String line = "sandbox " + fence.word() + ", " + new NetworkStatus(gate).brief();
    return call.finish(line + "\n", fence.isMissed() ? UNAVAILABLE : 0);
  }
}
