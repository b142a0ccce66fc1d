package dev.hostgate.cli;

import dev.hostgate.call.BadInputException;
import dev.hostgate.state.InsideSandbox;
import picocli.CommandLine.ParseResult;

/** Refuses the subcommands that only a person may run when a sandboxed command calls them. */
final class SandboxedCallers {
  private SandboxedCallers() {}

  static void refuse(ParseResult parsed) throws BadInputException {
    refuse(parsed, "To ask for a host, run: hostgate net request HOST --reason TEXT");
  }

  /** {@code advice} tells a sandboxed caller what it can do instead. */
  static void refuse(ParseResult parsed, String advice) throws BadInputException {
    if (InsideSandbox.isInside()) {
      throw new BadInputException(
          "'"
              + parsed.commandSpec().qualifiedName()
              + "' changes nothing from inside the sandbox: a person must run it outside.\n"
              + advice);
    }
  }
}
