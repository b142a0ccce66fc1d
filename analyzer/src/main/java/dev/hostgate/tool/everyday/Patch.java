package dev.hostgate.tool.everyday;

import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.api.TreeChange;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.DiffHeaders;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.PathNames;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.lang3.math.NumberUtils;

/** patch: the files that it changes hold unknown text afterwards. */
public final class Patch implements ToolModel {
  private static final OptionTable OPTIONS = ToolTables.options("everyday/patch", "common");

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions options = OPTIONS.parse(call.args());
    if (options.has("--dry-run")) {
      return;
    }
    FileRef folder =
        call.file(Objects.requireNonNullElse(options.value("-d"), PartialString.of(".")));
    List<PartialString> targets = options.values("-o");
    if (targets.isEmpty()) {
      List<PartialString> operands = options.operands();
      targets = operands.isEmpty() ? inHeaders(call, options, folder) : operands.subList(0, 1);
    }
    for (PartialString target : targets) {
      call.step();
      folder.resolve(target).write(PartialString.unknown("the output of patch"));
    }
  }

  private static List<PartialString> inHeaders(
      ToolCall call, ParsedOptions options, FileRef folder) {
    PartialString input = options.value("-i");
    PartialString diff =
        (input == null || input.is("-") ? call.stdin() : folder.resolve(input)).read();
    Set<String> changed = DiffHeaders.fileNames(diff);
    folder.rewrite(changed == null ? new TreeChange.Anything() : new TreeChange.Named(changed));
    PartialString strip = options.value("-p");
    List<PartialString> names = new ArrayList<>();
    for (PartialString line : Objects.requireNonNullElse(diff, PartialString.EMPTY).lines()) {
      if (line.startsWith("+++ ") && !line.startsWith("+++ /dev/null")) {
        PartialString name = line.substring("+++ ".length()).split('\t').get(0).strip();
        names.add(
            strip == null
                ? PathNames.base(name)
                : PathNames.withoutLeading(name, NumberUtils.toInt(strip.chars())));
      }
    }
    names.removeIf(PartialString::isEmpty);
    return names;
  }
}
