package dev.hostgate.control;

import dev.hostgate.SettingsException;
import dev.hostgate.call.BadInputException;
import dev.hostgate.call.CallScope;
import dev.hostgate.call.CliCall;
import dev.hostgate.call.CommonOptions;
import dev.hostgate.cli.ArgumentSyntax;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.settings.HostgatePaths;
import dev.hostgate.state.InsideSandbox;
import dev.hostgate.workspace.DiskWorkspace;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** What the subcommands of this package have in common. */
public final class ControlSupport {
  private ControlSupport() {}

  /** Starts a subcommand that takes {@code --cwd} and {@code --settings}. */
  public static CommandSpec command(String name, String... description) {
    CommandSpec spec = ArgumentSyntax.command(name).addOption(ArgumentSyntax.cwd());
    spec.addOption(
        ArgumentSyntax.valued("--settings", "FILE", "Also apply this settings file.").build());
    spec.usageMessage().description(description);
    return spec;
  }

  /** Returns the innermost subcommand. An option that was given further out would be lost. */
  public static ParseResult innermost(ParseResult parsed) throws BadInputException {
    if (!parsed.hasSubcommand()) {
      return parsed;
    }
    if (!parsed.matchedOptions().isEmpty()) {
      CommandSpec inner = parsed.subcommand().commandSpec();
      throw ArgumentSyntax.misuse(inner, "options go after '" + inner.name() + "'");
    }
    return innermost(parsed.subcommand());
  }

  public static PolicyContext gate(ParseResult parsed, CliCall call)
      throws BadInputException, SettingsException {
    return new CallScope(call.invocation(), CommonOptions.of(parsed)).open();
  }

  /** Finds hostgate's files without reading them, for what must work while one is broken. */
  public static HostgatePaths places(ParseResult parsed, CliCall call)
      throws BadInputException, SettingsException {
    CallScope scope = new CallScope(call.invocation(), CommonOptions.of(parsed));
    return HostgatePaths.of(new DiskWorkspace(scope.folder(), scope.environment()));
  }

  public static void requirePerson(ParseResult parsed) throws BadInputException {
    requirePerson(parsed, "To ask for a host, run: hostgate net request HOST --reason TEXT");
  }

  /** {@code advice} tells a sandboxed caller what it can do instead. */
  public static void requirePerson(ParseResult parsed, String advice) throws BadInputException {
    if (InsideSandbox.isInside()) {
      throw new BadInputException(
          "'"
              + parsed.commandSpec().qualifiedName()
              + "' changes nothing from inside the sandbox: a person must run it outside.\n"
              + advice);
    }
  }
}
