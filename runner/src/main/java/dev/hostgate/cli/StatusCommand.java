package dev.hostgate.cli;

import dev.hostgate.SettingsException;
import dev.hostgate.call.BadInputException;
import dev.hostgate.call.CallScope;
import dev.hostgate.call.CliCall;
import dev.hostgate.call.CommonOptions;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.sandbox.Sandbox;
import dev.hostgate.sandbox.probe.TrustedPrograms;
import dev.hostgate.status.NetworkStatus;
import dev.hostgate.status.SandboxStatus;
import dev.hostgate.status.StatusReport;
import java.io.IOException;
import java.util.List;
import java.util.OptionalInt;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** {@code hostgate status}. */
final class StatusCommand implements Subcommand {
  private static final String SHORT = "--short";
  private static final String VERBOSE = "--verbose";
  private static final int UNAVAILABLE = 1;

  /** Starts a subcommand that has the options of this one. */
  static CommandSpec options(String name) {
    return ArgumentSyntax.withCommonOptions(
            ArgumentSyntax.command(name), "Print it as one line of JSON.")
        .addOption(
            ArgumentSyntax.flag(VERBOSE, "Print every path and setting, and where it comes from."))
        .addOption(ArgumentSyntax.flag(SHORT, "Print one line, for a prompt or a status bar."));
  }

  @Override
  public CommandSpec spec() {
    CommandSpec spec = options("status");
    spec.usageMessage()
        .description("Show what is in force, what waits for review, and what was denied.")
        .footerHeading(ArgumentSyntax.EXAMPLES)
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
  public OptionalInt shortcut(List<String> arguments, CliCall call)
      throws BadInputException, SettingsException, IOException {
    return arguments.equals(List.of(SHORT))
        ? OptionalInt.of(brief(CommonOptions.NONE, call))
        : OptionalInt.empty();
  }

  @Override
  public int execute(ParseResult parsed, CliCall call)
      throws BadInputException, SettingsException, IOException {
    CommonOptions options = CommonOptions.of(parsed);
    if (parsed.hasMatchedOption(SHORT)) {
      if (options.json()) {
        throw ArgumentSyntax.usageError(parsed.commandSpec(), "give either --short or --json");
      }
      if (parsed.hasMatchedOption(VERBOSE)) {
        throw ArgumentSyntax.usageError(parsed.commandSpec(), "give either --short or --verbose");
      }
      return brief(options, call);
    }
    CallScope scope = new CallScope(call.invocation(), options);
    PolicyContext policyContext = scope.openWithNested("");
    call.warn(scope.ignoredVariables(policyContext));
    // From inside, a probe would only tell whether a second sandbox can start within the first.
    SandboxStatus sandboxStatus =
        StatusReport.isFromInside(policyContext)
            ? null
            : SandboxStatus.probe(policyContext, call.launcher());
    StatusReport status = new StatusReport(policyContext, sandboxStatus);
    String text =
        options.json()
            ? status.json().line()
            : parsed.hasMatchedOption(VERBOSE) ? status.text() : status.summary();
    return call.finish(
        text, sandboxStatus != null && sandboxStatus.isWantedButUnavailable() ? UNAVAILABLE : 0);
  }

  private static int brief(CommonOptions options, CliCall call)
      throws BadInputException, SettingsException, IOException {
    PolicyContext policyContext = new CallScope(call.invocation(), options).open();
    if (StatusReport.isFromInside(policyContext)) {
      return call.finish("inside the sandbox\n", 0);
    }
    if (!policyContext.sandbox().enabled().value()) {
      return call.finish("sandbox off\n", 0);
    }
    // Like a run, and unlike the full status, this uses the cached result of the last probe.
    Sandbox sandbox =
        Sandbox.find(
            policyContext,
            TrustedPrograms.of(policyContext, policyContext.hostgatePaths().project()));
    SandboxStatus sandboxStatus =
        new SandboxStatus(policyContext, sandbox.capability(), null, null);
    String line =
        "sandbox " + sandboxStatus.stateWord() + ", " + new NetworkStatus(policyContext).brief();
    return call.finish(line + "\n", sandboxStatus.isWantedButUnavailable() ? UNAVAILABLE : 0);
  }
}
