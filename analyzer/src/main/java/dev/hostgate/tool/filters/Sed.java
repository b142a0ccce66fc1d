package dev.hostgate.tool.filters;

import com.google.common.base.Ascii;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.TreeChange;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.PathNames;
import dev.hostgate.value.PartialString;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** sed: its output, the files that it writes, and the commands that {@code e} runs. */
public final class Sed extends TextFilter {
  private static final OptionTable OPTIONS = ToolTables.options("filters/sed", "common");

  public Sed() {
    super(OPTIONS);
  }

  @Override
  int ownOperands(ParsedOptions options) {
    return options.has("-e", "-f") ? 0 : 1;
  }

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions options = parse(call.args());
    if (!options.has("--sandbox")) {
      followEffects(call, script(options));
      for (PartialString file : options.values("-f")) {
        PartialString script = PathNames.input(call, file).read();
        followEffects(call, script == null ? PartialString.unknown("a missing file") : script);
      }
    }
    if (!options.has("-i")) {
      call.print(output(call, options));
      return;
    }
    PartialString suffix = options.value("-i");
    for (PartialString name : files(options)) {
      FileRef file = call.file(name);
      if (suffix != null && !suffix.isEmpty()) {
        call.file(name.plus(suffix)).copyFrom(file);
      }
      file.copyFrom(output(call, options, file));
      if (!name.isKnown() && name.knownPrefix().isEmpty()) {
        // Such a name mostly comes from a search of the working folder.
        call.cwd().rewrite(new TreeChange.Matching("", name.knownSuffix()));
      }
    }
  }

  private static void followEffects(ToolCall call, PartialString script) {
    List<SedScript.SedCommand> commands = SedScript.parse(script.chars());
    if (commands == null) {
      if (!script.isKnown() || script.contains("e")) {
        call.opaque();
      }
      return;
    }
    for (SedScript.SedCommand command : commands) {
      PartialString argument = script.derive(command.argument());
      if (command.name() == 'e' && !argument.isEmpty()) {
        call.shell(argument).via("sed's e command").run();
      } else if (command.name() == 'e' || command.flags().contains("e")) {
        call.opaque();
      } else if (Ascii.toLowerCase(command.name()) == 'w' || command.flags().endsWith("w")) {
        call.file(argument).write(PartialString.unknown("the output of sed"));
      }
    }
  }

  private PartialString script(ParsedOptions options) {
    return PartialString.join(
        "\n",
        ownOperands(options) == 0
            ? options.values("-e")
            : options.operands().stream().limit(1).toList());
  }

  private @Nullable List<SedScript.SedCommand> commands(ParsedOptions options) {
    return options.has("-f", "-z") ? null : SedScript.parse(script(options).chars());
  }

  @Override
  boolean keepsWords(ParsedOptions options) {
    List<SedScript.SedCommand> commands = commands(options);
    return commands != null
        && !options.has("-n")
        && commands.stream()
            .allMatch(
                command ->
                    command.name() == 's'
                        && command.flags().matches("g?")
                        && command.replacement().matches("[\\w.-]+"));
  }

  @Override
  @Nullable String apply(ParsedOptions options, String input) {
    List<SedScript.SedCommand> commands = commands(options);
    return commands == null
        ? null
        : SedRun.run(commands, input, options.has("-E"), options.has("-n"));
  }
}
