package dev.hostgate.tool.filters;

import com.google.common.base.CharMatcher;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** tr: translates, deletes and squeezes characters. */
public final class Tr extends TextFilter {
  private static final OptionTable OPTIONS = ToolTables.options("filters/tr", "common");

  private static final Map<String, String> CLASSES =
      Map.of(
          "[:lower:]", "a-z",
          "[:upper:]", "A-Z",
          "[:digit:]", "0-9",
          "[:alpha:]", "A-Za-z",
          "[:alnum:]", "0-9A-Za-z",
          "[:blank:]", "\t ",
          "[:space:]", "\t-\r ");

  public Tr() {
    super(OPTIONS);
  }

  @Override
  int ownOperands(ParsedOptions options) {
    return options.operands().size();
  }

  @Override
  boolean keepsWords(ParsedOptions options) {
    List<String> sets = sets(options);
    return !options.has("-d")
        && sets.size() == 2
        && CharMatcher.whitespace().matchesNoneOf(sets.get(0) + sets.get(1));
  }

  @Override
  @Nullable String apply(ParsedOptions options, String input) {
    List<String> sets = sets(options);
    boolean deletes = options.has("-d");
    boolean squeezes = options.has("-s");
    boolean translates = !deletes && sets.size() == 2;
    if (!translates && sets.size() != (deletes && squeezes ? 2 : deletes || squeezes ? 1 : -1)) {
      return null;
    }
    String last = sets.get(sets.size() - 1);
    StringBuilder output = new StringBuilder();
    for (int i = 0; i < input.length(); i++) {
      int index = sets.get(0).lastIndexOf(input.charAt(i));
      char c =
          translates && index >= 0
              ? last.charAt(Math.min(index, last.length() - 1))
              : input.charAt(i);
      boolean repeated = !output.isEmpty() && output.charAt(output.length() - 1) == c;
      if (!(deletes && index >= 0) && !(squeezes && repeated && last.indexOf(c) >= 0)) {
        output.append(c);
      }
    }
    return output.toString();
  }

  /** Returns the sets spelled out, or none if one of them is not mirrored. */
  private static List<String> sets(ParsedOptions options) {
    List<String> written = options.operands().stream().map(PartialString::chars).toList();
    boolean changesCase = Set.copyOf(written).equals(Set.of("[:lower:]", "[:upper:]"));
    List<String> sets = new ArrayList<>();
    for (String each : written) {
      String set = expand(sets.isEmpty() || changesCase ? CLASSES.getOrDefault(each, each) : each);
      if (set == null || set.isEmpty()) {
        return List.of();
      }
      sets.add(set);
    }
    return sets;
  }

  private static @Nullable String expand(String written) {
    String plain =
        StringUtils.replaceEach(
            written,
            new String[] {"\\n", "\\t", "\\r", "\\0"},
            new String[] {"\n", "\t", "\r", "\0"});
    if (plain.length() > 256 || plain.matches("(?s).*(\\\\|\\[[:=]|\\[.\\*|\0\\d).*")) {
      return null;
    }
    StringBuilder set = new StringBuilder();
    int next = 0;
    while (next < plain.length()) {
      boolean range = next + 2 < plain.length() && plain.charAt(next + 1) == '-';
      char last = plain.charAt(range ? next + 2 : next);
      if (last < plain.charAt(next)) {
        return null;
      }
      for (char c = plain.charAt(next); c <= last; c++) {
        set.append(c);
      }
      next += range ? 3 : 1;
    }
    return set.toString();
  }
}
