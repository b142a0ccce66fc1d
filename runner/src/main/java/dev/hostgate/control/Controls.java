package dev.hostgate.control;

import dev.hostgate.SettingsException;
import dev.hostgate.cli.BadInputException;
import dev.hostgate.cli.Call;
import dev.hostgate.cli.CommonOptions;
import dev.hostgate.cli.Scope;
import dev.hostgate.cli.Syntax;
import dev.hostgate.gate.Gatekeeper;
import dev.hostgate.settings.Places;
import dev.hostgate.state.Fenced;
import dev.hostgate.workspace.DiskWorkspace;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** What the subcommands of this package have in common. */
final class Controls {
  private Controls() {}

  /** Starts a subcommand that takes {@code --cwd} and {@code --settings}. */
  static CommandSpec command(String name, String... description) {
    CommandSpec spec = Syntax.command(name).addOption(Syntax.cwd());
    spec.addOption(Syntax.valued("--settings", "FILE", "Also apply this settings file.").build());
    spec.usageMessage().description(description);
    return spec;
  }

  /** Returns the innermost subcommand. An option that was given further out would be lost. */
  static ParseResult innermost(ParseResult parsed) throws BadInputException {
    if (!parsed.hasSubcommand()) {
      return parsed;
    }
    if (!parsed.matchedOptions().isEmpty()) {
      CommandSpec inner = parsed.subcommand().commandSpec();
      throw Syntax.misuse(inner, "options go after '" + inner.name() + "'");
    }
    return innermost(parsed.subcommand());
  }

  static Gatekeeper gate(ParseResult parsed, Call call)
      throws BadInputException, SettingsException {
    return new Scope(call.invocation(), CommonOptions.of(parsed)).open();
  }

  /** Finds hostgate's files without reading them, for what must work while one is broken. */
  static Places places(ParseResult parsed, Call call) throws BadInputException, SettingsException {
    Scope scope = new Scope(call.invocation(), CommonOptions.of(parsed));
    return Places.of(new DiskWorkspace(scope.folder(), scope.environment()));
  }

  static void requirePerson(ParseResult parsed) throws BadInputException {
    requirePerson(parsed, "To ask for a host, run: hostgate net request HOST --reason TEXT");
  }

  /** {@code advice} tells a sandboxed caller what it can do instead. */
  static void requirePerson(ParseResult parsed, String advice) throws BadInputException {
    if (Fenced.isInside()) {
      throw new BadInputException(
          "'"
              + parsed.commandSpec().qualifiedName()
              + "' changes nothing from inside the sandbox: a person must run it outside.\n"
              + advice);
    }
  }
}
