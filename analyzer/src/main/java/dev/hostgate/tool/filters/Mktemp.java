package dev.hostgate.tool.filters;

import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import java.util.List;
import java.util.Objects;

/** mktemp: makes a file under a made-up name, so that what is written to it can be followed. */
public final class Mktemp implements ToolModel {
  private static final int MAX_NAMES = 8;
  private static final OptionTable OPTIONS = ToolTables.options("filters/mktemp", "common");

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions options = OPTIONS.parse(call.args());
    List<PartialString> operands = options.operands();
    PartialString template =
        operands.isEmpty() ? PartialString.of("tmp.XXXXXXXXXX") : operands.get(0);
    int random = template.chars().lastIndexOf("XXX");
    if (options.isDoubtful() || random < 0) {
      return;
    }
    PartialString folder = options.has("-p") ? options.value("-p") : options.value("--tmpdir");
    if (folder == null && (operands.isEmpty() || options.has("-t", "--tmpdir"))) {
      folder = Objects.requireNonNullElse(call.firstEnv("TMPDIR"), PartialString.of("/tmp"));
    }
    PartialString start =
        (folder == null ? PartialString.EMPTY : folder.plus("/"))
            .plus(template.substring(0, random));
    PartialString end =
        template.substring(random + 3).plus(TextFilter.value(options, "--suffix", ""));
    for (int i = 0; i < MAX_NAMES; i++) {
      PartialString path = start.plus("XX" + i).plus(end);
      FileRef file = call.file(path);
      if (!file.exists()) {
        if (options.has("-d")) {
          file.makeDirectory();
        } else {
          file.write(PartialString.EMPTY);
        }
        call.print(path.plus("\n"));
        return;
      }
    }
    call.print(
        start.plus(PartialString.unknown(Hole.WORD, "the output of mktemp")).plus(end).plus("\n"));
  }
}
