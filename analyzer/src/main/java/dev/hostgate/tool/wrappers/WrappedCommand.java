package dev.hostgate.tool.wrappers;

import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.catalog.ToolCatalog;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.PartialString;
import java.util.List;

/** Finds the command among a wrapper's operands, and the assignments that stand before it. */
final class WrappedCommand {
  private static final int MAX_SKIPPED = 4;

  private WrappedCommand() {}

  /**
   * Returns the operands after the first {@code skip}. An unknown option may have taken a value,
   * and an unquoted hole may be options; so where the parse is in doubt and a known program stands
   * a little later, that reading is followed too.
   */
  static List<PartialString> find(
      ToolCall call, OptionTable table, ParsedOptions options, int skip) {
    List<PartialString> command = ArgumentLists.after(skip, options.operands());
    if (!options.isDoubtful()) {
      return command;
    }
    call.opaque();
    List<PartialString> operands = options.operands();
    for (int i = 0; i < MAX_SKIPPED && operands.size() > 1; i++) {
      operands = table.parse(ArgumentLists.after(1, operands)).operands();
      List<PartialString> later = ArgumentLists.after(skip, operands);
      if (!later.isEmpty() && isProgram(later.get(0))) {
        return call.either() ? command : later;
      }
    }
    return command;
  }

  /** Moves the leading {@code NAME=value} words into {@code variables}, and returns the rest. */
  static List<PartialString> afterAssignments(
      ToolCall call, List<PartialString> words, EnvironmentChanges variables) {
    int next = 0;
    for (; next < words.size(); next++) {
      PartialString word = words.get(next);
      if (word.maySplit()) {
        call.opaque();
      }
      if (word.contains("=")) {
        variables.assign(word);
      } else if (!word.isKnown() && next + 1 < words.size() && isProgram(words.get(next + 1))) {
        call.opaque();
        variables.assignUnknown(word.source());
      } else {
        break;
      }
    }
    return ArgumentLists.after(next, words);
  }

  private static boolean isProgram(PartialString word) {
    String name = word.chars();
    return name.startsWith("./")
        || ToolCatalog.find(name.substring(name.lastIndexOf('/') + 1)) != null;
  }
}
