package dev.hostgate.tool.everyday;

import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.PartialString;
import java.util.Set;

/** Programs that create, empty or remove the files in their operands. */
public final class FileChangeTool implements ToolModel {
  private static final Set<String> ALTERING = ToolTables.names("everyday/files", "altering");
  private static final OptionTable REMOVE = ToolTables.options("everyday/files", "remove");
  private static final OptionTable MAKE = ToolTables.options("everyday/files", "make");
  private static final OptionTable TOUCH = ToolTables.options("everyday/files", "touch");

  @Override
  public void analyse(ToolCall call) {
    if (ALTERING.contains(call.program())) {
      alter(call);
      return;
    }
    ParsedOptions options =
        switch (call.program()) {
          case "rm", "unlink" -> remove(call);
          case "mkdir" -> makeFolders(call);
          default -> touch(call);
        };
    if (!options.isDoubtful()
        && options.items().stream().noneMatch(item -> item.name().equals("-v"))) {
      call.print(PartialString.EMPTY);
    }
  }

  /** A mode or an owner is taken for a file too, but only one that exists counts. */
  private static void alter(ToolCall call) {
    for (PartialString operand : call.args()) {
      if (operand.isKnown() && !operand.isEmpty() && !operand.startsWith("-")) {
        FileRef file = call.file(operand);
        if (call.program().equals("mkfifo") || file.exists()) {
          file.alter();
        }
      }
    }
  }

  private static ParsedOptions remove(ToolCall call) {
    ParsedOptions options = REMOVE.parse(call.args());
    for (PartialString operand : options.operands()) {
      FileRef file = call.file(operand);
      if (!operand.isEmpty() && (options.has("-r") || !file.isDirectory())) {
        file.delete();
      }
    }
    return options;
  }

  private static ParsedOptions makeFolders(ToolCall call) {
    ParsedOptions options = MAKE.parse(call.args());
    options.operands().forEach(operand -> call.file(operand).makeDirectory());
    return options;
  }

  private static ParsedOptions touch(ToolCall call) {
    ParsedOptions options = TOUCH.parse(call.args());
    boolean truncates = call.program().equals("truncate");
    boolean empties = PartialString.of("0").equals(options.value("-s"));
    for (PartialString operand : options.operands()) {
      FileRef file = call.file(operand);
      if (file.exists() ? truncates : !options.has("-c")) {
        file.write(
            !truncates || empties
                ? PartialString.EMPTY
                : PartialString.unknown("what truncate leaves"));
      } else if (file.exists()) {
        file.alter();
      }
    }
    return options;
  }
}
