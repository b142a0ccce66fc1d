package dev.hostgate.cli;

import dev.hostgate.SettingsException;
import dev.hostgate.call.BadInputException;
import dev.hostgate.call.CliCall;
import java.io.IOException;
import java.util.List;
import java.util.OptionalInt;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** One word after {@code hostgate}. {@link Subcommands} lists them. An instance serves one call. */
interface Subcommand {
  /** Returns the options and the help, starting from {@link ArgumentSyntax#command}. */
  CommandSpec spec();

  /** Carries out the call and returns the exit status. {@code --help} never gets here. */
  int execute(ParseResult parsed, CliCall call)
      throws BadInputException, SettingsException, IOException;

  /**
   * Carries out a frequent call without picocli, whose start is slow, or returns nothing.
   *
   * @param arguments those after the subcommand's name
   */
  default OptionalInt shortcut(List<String> arguments, CliCall call)
      throws BadInputException, SettingsException, IOException {
    return OptionalInt.empty();
  }

  /** Tells whether the arguments are one operand and no option. */
  static boolean isLoneOperand(List<String> arguments) {
    return arguments.size() == 1
        && (!arguments.get(0).startsWith("-") || arguments.get(0).equals("-"));
  }
}
