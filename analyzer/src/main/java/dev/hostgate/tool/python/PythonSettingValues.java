package dev.hostgate.tool.python;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.PartialString;
import dev.hostgate.value.WordSplitter;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How Python's tools read the text of a variable or a setting. */
final class PythonSettingValues {
  private static final Set<String> TRUE = Set.of("1", "true", "yes", "on", "y", "t");
  private static final Set<String> FALSE = Set.of("0", "false", "no", "off", "n", "f");

  private PythonSettingValues() {}

  static boolean isTrue(@Nullable PartialString value) {
    return value != null && TRUE.contains(Ascii.toLowerCase(value.chars()));
  }

  static boolean isFalse(@Nullable PartialString value) {
    return value != null && FALSE.contains(Ascii.toLowerCase(value.chars()));
  }

  /** Splits a list at blanks. */
  static List<PartialString> words(@Nullable PartialString value) {
    return value == null
        ? List.of()
        : Splitter.on(CharMatcher.whitespace())
            .omitEmptyStrings()
            .splitToStream(value.chars())
            .map(value::derive)
            .toList();
  }

  /** Splits a line into arguments as {@code shlex} does, and leaves out the empty ones. */
  static List<PartialString> arguments(PartialString line) {
    List<PartialString> arguments = WordSplitter.POSIX.split(line.asWords());
    return arguments.stream().filter(word -> !word.isEmpty()).toList();
  }

  /** Returns a variable that is set and not empty, which says where it is from. */
  static @Nullable PartialString variable(ToolCall call, String name) {
    PartialString value = call.firstEnv(name);
    return value == null ? null : value.from("$" + name);
  }

  /** Returns an option's value, or else that of the variable that stands in for it. */
  static @Nullable PartialString option(
      ToolCall call, ParsedOptions options, String name, String variable) {
    PartialString value = options.value(name);
    return value == null ? variable(call, variable) : value.from(name);
  }

  /** Returns a string in a structured file, which says where it is from. */
  static @Nullable PartialString setting(DocumentNode table, String key) {
    DocumentNode value = table.get(key);
    return value.text() == null
        ? null
        : PartialString.of(value.textOr("")).from(key + " in " + value.origin());
  }

  /** Replaces each {@code ${NAME}} that is set. */
  static PartialString expand(ToolCall call, PartialString text) {
    List<PartialString> pieces = new ArrayList<>();
    String chars = text.chars();
    int done = 0;
    for (int start = chars.indexOf("${"); start >= 0; start = chars.indexOf("${", done)) {
      int end = chars.indexOf('}', start) + 1;
      if (end == 0) {
        break;
      }
      call.step();
      PartialString value = call.firstEnv(chars.substring(start + 2, end - 1));
      pieces.add(
          value == null ? text.substring(done, end) : text.substring(done, start).plus(value));
      done = end;
    }
    pieces.add(text.substring(done));
    return PartialString.join("", pieces);
  }

  /** Returns the first operand, or "" if there is none or it is unknown, which is reported. */
  static String subcommand(ToolCall call, List<PartialString> operands) {
    PartialString first = operands.isEmpty() ? PartialString.EMPTY : operands.get(0);
    if (!first.isKnown()) {
      call.unresolved(first.explain("the subcommand"));
    }
    return first.isKnown() ? first.chars() : "";
  }
}
