package dev.hostgate.tool.everyday;

import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.PathNames;
import dev.hostgate.value.PartialString;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;

/** basename, dirname, realpath and readlink. Symbolic links are not followed. */
public final class PathPrinter implements ToolModel {
  private static final OptionTable BASENAME = ToolTables.options("everyday/paths", "basename");
  private static final OptionTable REALPATH = ToolTables.options("everyday/paths", "realpath");

  @Override
  public void analyse(ToolCall call) {
    List<PartialString> lines =
        switch (call.program()) {
          case "basename" -> names(BASENAME.parse(call.args()));
          case "dirname" -> each(OptionTable.EMPTY.parse(call.args()), PathNames::folder);
          default -> {
            ParsedOptions options = REALPATH.parse(call.args());
            yield call.program().equals("realpath") || options.has("-f")
                ? each(options, path -> call.file(path).path())
                : List.of();
          }
        };
    lines.forEach(line -> call.print(line.plus("\n")));
  }

  private static List<PartialString> each(
      ParsedOptions options, UnaryOperator<PartialString> change) {
    return options.isDoubtful() ? List.of() : options.operands().stream().map(change).toList();
  }

  private static List<PartialString> names(ParsedOptions options) {
    if (options.has("-a", "-s")) {
      PartialString suffix = Objects.requireNonNullElse(options.value("-s"), PartialString.EMPTY);
      return each(options, path -> name(path, suffix));
    }
    List<PartialString> operands = options.operands();
    if (options.isDoubtful() || operands.isEmpty() || operands.size() > 2) {
      return List.of();
    }
    return List.of(
        name(operands.get(0), operands.size() == 2 ? operands.get(1) : PartialString.EMPTY));
  }

  private static PartialString name(PartialString path, PartialString suffix) {
    PartialString name = PathNames.base(path);
    if (!suffix.isEmpty() && !(name.isKnown() && suffix.isKnown())) {
      return PartialString.unknown(name.plus(suffix).source());
    }
    return name.endsWith(suffix.chars()) && !name.equals(suffix)
        ? name.substring(0, name.length() - suffix.length())
        : name;
  }
}
