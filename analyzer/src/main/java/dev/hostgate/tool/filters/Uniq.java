package dev.hostgate.tool.filters;

import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.PathNames;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** uniq. Its second operand is a file to write. */
public final class Uniq extends TextFilter {
  private static final OptionTable OPTIONS = ToolTables.options("filters/uniq", "common");

  public Uniq() {
    super(OPTIONS);
  }

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions options = parse(call.args());
    List<PartialString> files = options.operands();
    if (files.size() == 2 && !files.get(1).is("-")) {
      call.file(files.get(1)).copyFrom(output(call, options, PathNames.input(call, files.get(0))));
    } else {
      call.print(output(call, options));
    }
  }

  @Override
  @Nullable String apply(ParsedOptions options, String input) {
    if (options.has("-f", "-s", "-w")) {
      return null;
    }
    List<String> lines = lines(input);
    List<String> kept = new ArrayList<>();
    int start = 0;
    for (int end = 1; end <= lines.size(); end++) {
      if (end == lines.size() || !lines.get(end).equals(lines.get(start))) {
        if (!options.has(end - start > 1 ? "-u" : "-d")) {
          kept.add(lines.get(start));
        }
        start = end;
      }
    }
    return terminated(kept);
  }
}
