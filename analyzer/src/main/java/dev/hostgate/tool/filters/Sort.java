package dev.hostgate.tool.filters;

import com.google.common.base.CharMatcher;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.PartialString;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** sort, by whole lines, where the order does not depend on the details of a locale. */
public final class Sort extends TextFilter {
  private static final OptionTable OPTIONS = ToolTables.options("filters/sort", "common");

  private static final Set<String> BYTE_ORDER = Set.of("C", "POSIX", "C.UTF-8", "C.utf8");
  private static final CharMatcher ORDERED_ALIKE =
      CharMatcher.inRange('a', 'z').or(CharMatcher.inRange('0', '9'));

  public Sort() {
    super(OPTIONS);
  }

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions options = parse(call.args());
    for (PartialString program : options.values("--compress-program")) {
      call.launch(List.of(program)).via("--compress-program").run();
    }
    FileRef sorted = output(call, options);
    PartialString locale = call.firstEnv("LC_ALL", "LC_COLLATE", "LANG");
    if (locale != null && !BYTE_ORDER.contains(locale.chars()) && !options.has("-n")) {
      boolean english = locale.startsWith("en_");
      sorted =
          sorted.filtered(
              text ->
                  english && isOrderedAlike(text)
                      ? text
                      : PartialString.unknown("the output of sort"));
    }
    PartialString file = options.value("-o");
    if (file == null) {
      call.print(sorted);
    } else {
      call.file(file).copyFrom(sorted);
    }
  }

  @Override
  @Nullable String apply(ParsedOptions options, String input) {
    List<String> lines = lines(input);
    Comparator<String> order = Comparator.naturalOrder();
    if (options.has("-n")) {
      if (!lines.stream().allMatch(line -> line.matches("0|[1-9]\\d{0,17}"))) {
        return null;
      }
      order = Comparator.comparing(Long::valueOf);
    }
    if (options.has("-k", "-b")) {
      return null;
    }
    lines.sort(options.has("-r") ? order.reversed() : order);
    return terminated(options.has("-u") ? lines.stream().distinct().toList() : lines);
  }

  /** English locales agree with byte order where lines first differ in small letters or digits. */
  private static boolean isOrderedAlike(PartialString sorted) {
    List<String> lines = lines(sorted.chars());
    for (int i = 1; i < lines.size(); i++) {
      int at = StringUtils.indexOfDifference(lines.get(i - 1), lines.get(i));
      for (String line : lines.subList(i - 1, i + 1)) {
        if (at >= 0 && at < line.length() && !ORDERED_ALIKE.matches(line.charAt(at))) {
          return false;
        }
      }
    }
    return true;
  }
}
