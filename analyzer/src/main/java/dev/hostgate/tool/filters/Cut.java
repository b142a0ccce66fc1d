package dev.hostgate.tool.filters;

import com.google.common.base.Splitter;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** cut, by fields or characters. */
public final class Cut extends TextFilter {
  private static final OptionTable OPTIONS = ToolTables.options("filters/cut", "common");

  private static final Pattern RANGE = Pattern.compile("([1-9]\\d{0,5})?(-([1-9]\\d{0,5})?)?");

  public Cut() {
    super(OPTIONS);
  }

  /** A list that starts at the first position leaves something of the word. */
  @Override
  boolean keepsWords(ParsedOptions options) {
    String list = value(options, options.has("-f") ? "-f" : "-c", "");
    return !options.has("-s") && (list.equals("1") || list.startsWith("1-"));
  }

  @Override
  @Nullable String apply(ParsedOptions options, String input) {
    boolean fields = options.has("-f");
    String delimiter = value(options, "-d", "\t");
    BitSet wanted = positions(value(options, fields ? "-f" : "-c", ""), input.length() + 1);
    if (wanted == null
        || options.values("-f").size() + options.values("-c").size() != 1
        || (!fields && options.has("-d", "-s"))
        || delimiter.length() != 1
        || delimiter.equals("\n")) {
      return null;
    }
    List<String> output = new ArrayList<>();
    for (String line : lines(input)) {
      if (!fields || line.contains(delimiter)) {
        List<String> parts =
            (fields ? Splitter.on(delimiter) : Splitter.fixedLength(1)).splitToList(line);
        List<String> picked = wanted.get(0, parts.size()).stream().mapToObj(parts::get).toList();
        output.add(String.join(fields ? delimiter : "", picked));
      } else if (!options.has("-s")) {
        output.add(line);
      }
    }
    return terminated(output);
  }

  private static @Nullable BitSet positions(String list, int limit) {
    BitSet positions = new BitSet();
    for (String range : Splitter.on(',').split(list)) {
      Matcher matcher = RANGE.matcher(range);
      if (range.isEmpty() || range.equals("-") || !matcher.matches()) {
        return null;
      }
      int first = matcher.group(1) == null ? 1 : Integer.parseInt(matcher.group(1));
      int open = matcher.group(2) == null ? first : Math.max(first, limit);
      int last = matcher.group(3) == null ? open : Integer.parseInt(matcher.group(3));
      if (last < first) {
        return null;
      }
      positions.set(first - 1, last);
    }
    return positions;
  }
}
