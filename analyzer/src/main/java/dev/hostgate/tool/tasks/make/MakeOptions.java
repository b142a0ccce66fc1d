package dev.hostgate.tool.tasks.make;

import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * What make is told, by {@code MAKEFLAGS} and then by its arguments.
 *
 * @param definitions the operands that set variables
 */
record MakeOptions(ParsedOptions options, List<String> definitions, List<String> goals) {
  private static final OptionTable TABLE = ToolTables.options("tasks/make", "common");
  private static final Pattern NUMBER = Pattern.compile("[\\d." + Hole.NUMBER.mark() + "]++");
  private static final List<String> INHERITED_FLAGS = MakeSyntax.words("B e i k n q r R s t");

  static MakeOptions of(ToolCall call) {
    List<PartialString> args = new ArrayList<>();
    for (String variable : List.of("GNUMAKEFLAGS", "MAKEFLAGS")) {
      PartialString flags = call.env(variable);
      if (flags != null) {
        args.addAll(arguments(flags.chars()));
      }
    }
    args.addAll(call.args());
    return of(args);
  }

  /** Reads a value of {@code MAKEFLAGS}. */
  static MakeOptions of(String flags) {
    return of(arguments(flags));
  }

  private static MakeOptions of(List<PartialString> args) {
    MakeOptions parsed = new MakeOptions(TABLE.parse(args), new ArrayList<>(), new ArrayList<>());
    boolean takesNumber = false;
    for (ParsedOptions.Item item : parsed.options.items()) {
      PartialString value = item.value();
      if (value != null
          && item.name().equals(ParsedOptions.OPERAND)
          && !(takesNumber && NUMBER.matcher(value.chars()).matches())) {
        boolean sets = MakeAssignment.parse(value.chars()) != null;
        (sets ? parsed.definitions : parsed.goals).add(value.asOneWord().chars());
      }
      takesNumber = value == null && (item.name().equals("-j") || item.name().equals("-l"));
    }
    return parsed;
  }

  /** Splits at blanks that have no backslash. The first word may be letters without a dash. */
  private static List<PartialString> arguments(String flags) {
    List<PartialString> words = new ArrayList<>();
    StringBuilder word = new StringBuilder();
    for (int i = 0; i <= flags.length(); i++) {
      char c = i < flags.length() ? flags.charAt(i) : ' ';
      if (!Character.isWhitespace(c)) {
        word.append(c == '\\' && i + 1 < flags.length() ? flags.charAt(++i) : c);
      } else if (!word.isEmpty()) {
        boolean letters = words.isEmpty() && word.charAt(0) != '-' && word.indexOf("=") < 0;
        words.add(
            PartialString.of((letters && Hole.indexIn(word.toString()) < 0 ? "-" : "") + word));
        word.setLength(0);
      }
    }
    words.removeIf(each -> each.is("--"));
    return words;
  }

  /** Tells whether recipes are only shown or asked about, but for the lines that start a make. */
  boolean isDryRun() {
    return options.has("-n", "-q", "-t");
  }

  /** Returns the letters that {@code $(MAKEFLAGS)} starts with. */
  String letters() {
    StringBuilder letters = new StringBuilder();
    for (String letter : INHERITED_FLAGS) {
      letters.append(options.has("-" + letter) ? letter : "");
    }
    return letters.toString();
  }

  /** Returns the rest of what a make started by a recipe finds in {@code MAKEFLAGS}. */
  String inherited() {
    StringBuilder flags = new StringBuilder();
    options.values("-I").forEach(folder -> flags.append(" -I").append(escape(folder.chars())));
    options.values("-E").forEach(text -> flags.append(" --eval=").append(escape(text.chars())));
    definitions.stream().distinct().forEach(each -> flags.append(' ').append(escape(each)));
    return flags.toString();
  }

  private static String escape(String word) {
    return word.replaceAll("[\\\\\\s]", "\\\\$0");
  }
}
