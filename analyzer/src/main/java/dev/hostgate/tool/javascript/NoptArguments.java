package dev.hostgate.tool.javascript;

import com.google.common.collect.Iterables;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A command line as a {@link NoptDialect} parsed it. */
final class NoptArguments {
  private final Map<String, List<PartialString>> options = new LinkedHashMap<>();
  private final List<PartialString> operands = new ArrayList<>();
  private final List<String> doubts = new ArrayList<>();

  void add(String name, PartialString value) {
    options.computeIfAbsent(name, key -> new ArrayList<>()).add(value);
  }

  void doubt(String why) {
    doubts.add(why);
  }

  void doubtIfUnquoted(PartialString arg) {
    if (arg.maySplit()) {
      doubt(arg.source() + " is not quoted, and may be any number of arguments");
    }
  }

  /** Reports what may have been an option that changes the destination. */
  void reportDoubts(ToolCall call) {
    doubts.forEach(call::unresolved);
  }

  /** Gives each option's name and last value to {@code action}. */
  void forEach(BiConsumer<String, PartialString> action) {
    options.forEach((name, values) -> action.accept(name, values.get(values.size() - 1)));
  }

  List<PartialString> values(String name) {
    return options.getOrDefault(name, List.of());
  }

  @Nullable PartialString value(String name) {
    return Iterables.getLast(values(name), null);
  }

  boolean isOn(String name) {
    PartialString value = value(name);
    return value != null && value.is("true");
  }

  List<PartialString> operands() {
    return operands;
  }

  /** Returns the operands after the first {@code count}. */
  List<PartialString> after(int count) {
    return operands.subList(Math.min(count, operands.size()), operands.size());
  }

  /** Returns an operand's characters, or "" if there are too few. */
  String word(int index) {
    return index < operands.size() ? operands.get(index).chars() : "";
  }

  /** Tells whether the subcommand at {@code index} has a hole, and if so reports it. */
  boolean reportUnknownCommand(ToolCall call, int index) {
    boolean unknown = index < operands.size() && !operands.get(index).isKnown();
    if (unknown) {
      call.unresolved(operands.get(index).explain("the subcommand"));
    }
    return unknown;
  }
}
