package dev.hostgate.exclusion;

import java.util.List;
import java.util.Map;

/**
 * The uses of a filter that only turn its input into its output: they name no file, start no
 * program and show no variable. sed and awk are left out, since their scripts can do all three.
 */
final class PlainFilters {
  private static final String COUNT = "\\d++";
  private static final String TEXT = "(?s).*+";
  private static final String AMOUNT = "[+-]?\\d++[kKM]?";

  /** Only paths, since jq's functions can show the environment and load files. */
  private static final String JQ_PATHS = "(?:\\.(?:[A-Za-z_]\\w*+)?|\\[\\d*+]|[ |,?])++";

  private static final Usage HEAD_OR_TAIL =
      Usage.withoutOperands()
          .options("-n -c --lines --bytes", AMOUNT)
          .words("-\\d++|--(?:lines|bytes)=" + AMOUNT);

  private static final Usage GREP = grep(new Usage(TEXT, 1));

  /** With -e, an operand is a file. */
  private static final Usage GREP_WITH_PATTERNS = grep(Usage.withoutOperands()).options("-e", TEXT);

  private static final Map<String, Usage> FILTERS =
      Map.ofEntries(
          Map.entry("cat", Usage.withoutOperands().flags("-A -b -e -E -n -s -t -T -v")),
          Map.entry("column", Usage.withoutOperands().flags("-t").options("-s", TEXT)),
          Map.entry(
              "cut",
              Usage.withoutOperands()
                  .flags("-s")
                  .options("-b -c -f", "[\\d,-]++")
                  .options("-d", TEXT)),
          Map.entry("grep", GREP),
          Map.entry("head", HEAD_OR_TAIL),
          Map.entry(
              "jq",
              new Usage(JQ_PATHS, 1)
                  .optionsFirst()
                  .flags("-c -C -e -j -M -r -s -S --compact-output --raw-output")),
          Map.entry("nl", Usage.withoutOperands()),
          Map.entry(
              "sort",
              Usage.withoutOperands()
                  .flags("-b -f -g -h -n -r -s -u -V")
                  .options("-k", "\\d[\\w.,]*+")
                  .options("-t", TEXT)),
          Map.entry("tac", Usage.withoutOperands()),
          Map.entry("tail", HEAD_OR_TAIL),
          Map.entry("tr", new Usage(TEXT, 2).optionsFirst().flags("-c -d -s")),
          Map.entry("uniq", Usage.withoutOperands().flags("-c -d -i -u")),
          Map.entry("wc", Usage.withoutOperands().flags("-c -l -L -m -w")));

  private PlainFilters() {}

  private static Usage grep(Usage usage) {
    return usage
        .optionsFirst()
        .flags("-a -c -E -F -i -n -o -P -q -v -w -x --line-buffered")
        .options("-A -B -C -m", COUNT)
        .words("--colou?r(?:=(?:always|auto|never))?");
  }

  static boolean isFilter(String name) {
    return FILTERS.containsKey(name);
  }

  static boolean accepts(String name, List<String> arguments) {
    Usage usage = FILTERS.get(name);
    return (usage != null && usage.accepts(arguments))
        || (name.equals("grep") && GREP_WITH_PATTERNS.accepts(arguments));
  }
}
