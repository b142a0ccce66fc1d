package dev.hostgate.tool.filters;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.PathNames;
import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A program that turns its input into its output. The output is worked out only when something
 * needs it, and only for the forms that are mirrored exactly; for any other it is unknown. So it is
 * for input beyond ASCII, on which locales disagree.
 */
abstract class TextFilter implements ToolModel {
  static final int MAX_TEXT = 1 << 20;
  private static final CharMatcher PLAIN = CharMatcher.inRange('\1', '~');

  private final OptionTable table;

  TextFilter(OptionTable table) {
    this.table = table;
  }

  /** Returns the output, or null if this form is not mirrored. */
  abstract @Nullable String apply(ParsedOptions options, String input);

  /** Returns how many of the first operands are not files. */
  int ownOperands(ParsedOptions options) {
    return 0;
  }

  /** Tells whether one word stays one word, as in {@code uname -s | tr A-Z a-z}. */
  boolean keepsWords(ParsedOptions options) {
    return false;
  }

  @Override
  public void analyse(ToolCall call) {
    call.print(output(call, parse(call.args())));
  }

  final ParsedOptions parse(List<PartialString> args) {
    return table.parse(args);
  }

  final List<PartialString> files(ParsedOptions options) {
    List<PartialString> operands = options.operands();
    return operands.subList(Math.min(ownOperands(options), operands.size()), operands.size());
  }

  final FileRef output(ToolCall call, ParsedOptions options) {
    List<PartialString> files = files(options);
    return files.size() > 1
        ? unknownOutput(call)
        : output(
            call, options, files.isEmpty() ? call.stdin() : PathNames.input(call, files.get(0)));
  }

  final FileRef output(ToolCall call, ParsedOptions options, FileRef input) {
    String program = call.program();
    return input.filtered(text -> filter(options, text, "the output of " + program));
  }

  static FileRef unknownOutput(ToolCall call) {
    PartialString unknown = PartialString.unknown("the output of " + call.program());
    return call.file("/dev/null").filtered(text -> unknown);
  }

  private PartialString filter(ParsedOptions options, PartialString input, String source) {
    if (isPlain(options)) {
      if (isOneWord(input) && keepsWords(options)) {
        return PartialString.unknown(Hole.WORD, source).plus(input.endsWith("\n") ? "\n" : "");
      }
      boolean plain = input.length() <= MAX_TEXT && PLAIN.matchesAllOf(input.chars());
      String output = plain ? apply(options, input.chars()) : null;
      if (output != null) {
        return input.derive(output);
      }
    }
    return PartialString.unknown(source);
  }

  private boolean isPlain(ParsedOptions options) {
    int own = ownOperands(options);
    for (ParsedOptions.Item item : options.items()) {
      boolean file = item.name().equals(ParsedOptions.OPERAND) && own-- <= 0;
      if (!file && item.value() != null && !PLAIN.matchesAllOf(item.value().chars())) {
        return false;
      }
    }
    return !options.isDoubtful() && own <= 0;
  }

  private static boolean isOneWord(PartialString text) {
    return !text.isKnown()
        && !text.asWords().maySplit()
        && CharMatcher.whitespace().matchesNoneOf(StringUtils.chomp(text.chars()));
  }

  /** Returns the lines without their line feeds. */
  static List<String> lines(String text) {
    List<String> lines = new ArrayList<>(Splitter.on('\n').splitToList(text));
    if (lines.get(lines.size() - 1).isEmpty()) {
      lines.remove(lines.size() - 1);
    }
    return lines;
  }

  static String terminated(List<String> lines) {
    return lines.isEmpty() ? "" : String.join("\n", lines) + "\n";
  }

  static String value(ParsedOptions options, String name, String fallback) {
    PartialString value = options.value(name);
    return value == null ? fallback : value.chars();
  }
}
