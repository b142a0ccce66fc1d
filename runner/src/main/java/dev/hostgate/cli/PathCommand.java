package dev.hostgate.cli;

import dev.hostgate.SettingsException;
import dev.hostgate.call.BadInputException;
import dev.hostgate.call.CallScope;
import dev.hostgate.call.CliCall;
import dev.hostgate.control.PathGrants;
import dev.hostgate.control.TerminalDialogue;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** {@code hostgate path}. */
final class PathCommand implements Subcommand {
  @Override
  public CommandSpec spec() {
    CommandSpec spec = ArgumentSyntax.command("path");
    spec.usageMessage()
        .description("Change what commands may write and read.")
        .footerHeading(ArgumentSyntax.EXAMPLES)
        .footer(
            "  hostgate path allow ../shared-output",
            "  hostgate path allow --read ~/.aws/config",
            "  hostgate path allow --forever ~/.local/share/acme");
    ArgumentSyntax.add(
        spec,
        ArgumentSyntax.withSettings(
                "allow", "Let commands write a path, for this session or for good.")
            .addOption(
                ArgumentSyntax.flag("--read", "Only let them read it, although it is hidden."))
            .addOption(ArgumentSyntax.flag("--forever", "Write it to your settings file."))
            .addPositional(
                ArgumentSyntax.operandList(
                    "PATH...", "A file or folder, which may be missing. No glob.")));
    return spec;
  }

  @Override
  public int execute(ParseResult parsed, CliCall call)
      throws BadInputException, SettingsException, IOException {
    if (!parsed.hasSubcommand()) {
      throw ArgumentSyntax.usageError(parsed.commandSpec(), "a subcommand is needed: allow");
    }
    ParseResult allow = ArgumentSyntax.innermost(parsed);
    SandboxedCallers.refuse(allow, "Ask the user to run it.");
    List<String> operands = ArgumentSyntax.operands(allow);
    if (operands.isEmpty() || operands.contains("")) {
      throw ArgumentSyntax.usageError(allow.commandSpec(), "a path is needed");
    }
    CallScope scope = CallScope.of(allow, call);
    Set<Path> paths = new LinkedHashSet<>();
    for (String operand : operands) {
      paths.add(PathGrants.real(scope.caller().resolve(operand)));
    }
    List<String> words = paths.stream().map(path -> "'" + path + "'").toList();
    PathGrants grants = new PathGrants(scope.openWithNested(String.join(" ", words)));
    boolean write = !allow.hasMatchedOption("--read");
    boolean forever = allow.hasMatchedOption("--forever");
    new TerminalDialogue(call).say(grants.allow(List.copyOf(paths), write, forever));
    return 0;
  }
}
