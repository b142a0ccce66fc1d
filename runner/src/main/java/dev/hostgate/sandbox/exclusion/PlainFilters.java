package dev.hostgate.sandbox.exclusion;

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

  /** Accepts only paths, since jq's functions can show the environment and load files. */
  private static final String JQ_PATHS = "(?:\\.(?:[A-Za-z_]\\w*+)?|\\[\\d*+]|[ |,?])++";

  private static final AllowedUsage HEAD_OR_TAIL =
      AllowedUsage.withoutOperands()
          .options("-n -c --lines --bytes", AMOUNT)
          .words("-\\d++|--(?:lines|bytes)=" + AMOUNT);

  private static final AllowedUsage GREP = grep(new AllowedUsage(TEXT, 1));

  /** With -e, an operand is a file. */
  private static final AllowedUsage GREP_WITH_PATTERNS =
      grep(AllowedUsage.withoutOperands()).options("-e", TEXT);

  private static final Map<String, AllowedUsage> FILTERS =
      Map.ofEntries(
          Map.entry("cat", AllowedUsage.withoutOperands().flags("-A -b -e -E -n -s -t -T -v")),
          Map.entry("column", AllowedUsage.withoutOperands().flags("-t").options("-s", TEXT)),
          Map.entry(
              "cut",
              AllowedUsage.withoutOperands()
                  .flags("-s")
                  .options("-b -c -f", "[\\d,-]++")
                  .options("-d", TEXT)),
          Map.entry("grep", GREP),
          Map.entry("head", HEAD_OR_TAIL),
          Map.entry(
              "jq",
              new AllowedUsage(JQ_PATHS, 1)
                  .optionsFirst()
                  .flags("-c -C -e -j -M -r -s -S --compact-output --raw-output")),
          Map.entry("nl", AllowedUsage.withoutOperands()),
          Map.entry(
              "sort",
              AllowedUsage.withoutOperands()
                  .flags("-b -f -g -h -n -r -s -u -V")
                  .options("-k", "\\d[\\w.,]*+")
                  .options("-t", TEXT)),
          Map.entry("tac", AllowedUsage.withoutOperands()),
          Map.entry("tail", HEAD_OR_TAIL),
          Map.entry("tr", new AllowedUsage(TEXT, 2).optionsFirst().flags("-c -d -s")),
          Map.entry("uniq", AllowedUsage.withoutOperands().flags("-c -d -i -u")),
          Map.entry("wc", AllowedUsage.withoutOperands().flags("-c -l -L -m -w")));

  private PlainFilters() {}

  private static AllowedUsage grep(AllowedUsage usage) {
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
    AllowedUsage usage = FILTERS.get(name);
    return (usage != null && usage.accepts(arguments))
        || (name.equals("grep") && GREP_WITH_PATTERNS.accepts(arguments));
  }
}
