package dev.hostgate.cli;

import dev.hostgate.SettingsException;
import dev.hostgate.call.BadInputException;
import dev.hostgate.call.CliCall;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/**
 * Parses arguments, and builds the parts of picocli's specs. It avoids annotations, which are slow
 * to load.
 */
public final class ArgumentSyntax {
  /** The heading of a help's footer. */
  static final String EXAMPLES = "%nExamples:%n";

  private ArgumentSyntax() {}

  /** {@code subcommand} is the one that the first argument names, if it names one. */
  static int dispatch(@Nullable Subcommand subcommand, List<String> arguments, CliCall call)
      throws BadInputException, SettingsException, IOException {
    CommandSpec spec = subcommand == null ? fullSpec() : hostgate();
    if (subcommand != null) {
      add(spec, subcommand.spec());
    }
    ParseResult top;
    try {
      top =
          new CommandLine(spec).setExpandAtFiles(false).parseArgs(arguments.toArray(new String[0]));
    } catch (ParameterException e) {
      throw usageError(e.getCommandLine().getCommandSpec(), String.valueOf(e.getMessage()));
    }
    for (CommandLine level : top.asCommandLineList()) {
      if (level.isUsageHelpRequested()) {
        Ansi ansi = call.invocation().wantsColour() ? Ansi.ON : Ansi.OFF;
        inheritExamples(level.getCommandSpec());
        return call.finish(level.getUsageMessage(ansi), 0);
      }
    }
    if (top.isVersionHelpRequested()) {
      String version = ArgumentSyntax.class.getPackage().getImplementationVersion();
      return call.finish(
          "hostgate " + Objects.requireNonNullElse(version, "(not packaged)") + "\n", 0);
    }
    if (!top.hasSubcommand()) {
      throw usageError(
          spec, "a subcommand is needed: " + String.join(", ", spec.subcommands().keySet()));
    }
    // The launcher recognises a run by its first argument.
    if (subcommand == null) {
      throw usageError(spec, "the subcommand must come first");
    }
    return subcommand.execute(top.subcommand(), call);
  }

  /** Gives an action such as {@code net allow} those examples of its group that use it. */
  private static void inheritExamples(CommandSpec spec) {
    String start = "  " + spec.qualifiedName() + " ";
    for (CommandSpec group = spec.parent();
        group != null && spec.usageMessage().footer().length == 0;
        group = group.parent()) {
      spec.usageMessage()
          .footerHeading(EXAMPLES)
          .footer(
              Arrays.stream(group.usageMessage().footer())
                  .filter(line -> (line + " ").startsWith(start))
                  .toArray(String[]::new));
    }
  }

  /** Returns hostgate with all of its subcommands. */
  public static CommandSpec fullSpec() {
    CommandSpec spec = hostgate();
    for (Subcommands known : Subcommands.values()) {
      add(spec, known.create().spec());
    }
    return spec;
  }

  /** Makes one command a subcommand of another. */
  static void add(CommandSpec parent, CommandSpec child) {
    parent.addSubcommand(child.name(), child);
  }

  /** Returns what was given for {@link #operandList}. */
  static List<String> operands(ParseResult parsed) {
    return parsed.matchedPositionalValue(0, List.of());
  }

  /** Returns the one operand of a {@link #withCommandOperand} subcommand. */
  static String commandOperand(ParseResult parsed) throws BadInputException {
    List<String> operands = operands(parsed);
    if (operands.size() != 1) {
      throw usageError(
          parsed.commandSpec(),
          operands.isEmpty()
              ? "a command is needed, or - to read one from standard input"
              : "the command must be one argument: put it in quotes");
    }
    return operands.get(0);
  }

  /** Returns an error that points to the command's help. */
  static BadInputException usageError(CommandSpec command, String problem) {
    return new BadInputException(problem + "\nSee '" + command.qualifiedName() + " --help'.");
  }

  private static CommandSpec hostgate() {
    CommandSpec spec = command("hostgate");
    spec.addOption(
        OptionSpec.builder("-V", "--version")
            .versionHelp(true)
            .description("Print the version.")
            .build());
    spec.usageMessage()
        .synopsisSubcommandLabel("SUBCOMMAND")
        .description(
            "Finds the hosts that a bash command will contact, then runs it with the network on,"
                + " runs it with the network off, or refuses it.")
        .footerHeading(EXAMPLES)
        .footer(
            "  hostgate check 'git push && npm install'",
            "  hostgate run --allow 127.0.0.1:8000 'curl -sS 127.0.0.1:8000'",
            "  hostgate install claude",
            "  hostgate run --help");
    return spec;
  }

  /** Starts a subcommand that takes the common options and one bash command. */
  static CommandSpec withCommandOperand(String name, String jsonDescription) {
    return withCommonOptions(command(name), jsonDescription)
        .addPositional(
            operandList("COMMAND", "Bash text as one argument, or - for standard input."));
  }

  /** Adds what {@code CommonOptions} holds. */
  static CommandSpec withCommonOptions(CommandSpec spec, String jsonDescription) {
    return spec.addOption(cwd())
        .addOption(valued("--settings", "FILE", "Also apply this settings file.").build())
        .addOption(
            repeated(
                "--allow",
                "ENTRY",
                "Also allow a host, *.host, address or CIDR range, each with an optional :port."))
        .addOption(repeated("--deny", "ENTRY", "Refuse a command that contacts such a host."))
        .addOption(flag("--json", jsonDescription));
  }

  static OptionSpec cwd() {
    return valued("--cwd", "DIR", "Work in this folder.").build();
  }

  /** Returns any number of operands, which {@link #operands} gives back. */
  static PositionalParamSpec operandList(String label, String description) {
    return PositionalParamSpec.builder()
        .paramLabel(label)
        .hideParamSyntax(true)
        .arity("0..*")
        .type(List.class)
        .auxiliaryTypes(String.class)
        .description(description)
        .build();
  }

  /** Starts a command that has only {@code --help}. */
  static CommandSpec command(String name) {
    CommandSpec spec = CommandSpec.create().name(name);
    // picocli would otherwise expand ${...} inside the command and the option values.
    spec.interpolateVariables(false);
    spec.parser().separator("=");
    spec.usageMessage().sortOptions(false);
    return spec.addOption(
        OptionSpec.builder("-h", "--help").usageHelp(true).description("Print this help.").build());
  }

  static OptionSpec flag(String name, String description) {
    return OptionSpec.builder(name).arity("0").description(description).build();
  }

  /** Returns an option whose values are collected in a list. */
  static OptionSpec repeated(String name, String label, String description) {
    return valued(name, label, description).type(List.class).auxiliaryTypes(String.class).build();
  }

  static OptionSpec.Builder valued(String name, String label, String description) {
    return OptionSpec.builder(name).paramLabel(label).type(String.class).description(description);
  }

  /** Starts a subcommand that takes {@code --cwd} and {@code --settings}. */
  static CommandSpec withSettings(String name, String... description) {
    CommandSpec spec = command(name).addOption(cwd());
    spec.addOption(valued("--settings", "FILE", "Also apply this settings file.").build());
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
      throw usageError(inner, "options go after '" + inner.name() + "'");
    }
    return innermost(parsed.subcommand());
  }
}
