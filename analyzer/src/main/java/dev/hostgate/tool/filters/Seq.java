package dev.hostgate.tool.filters;

import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** seq, over integers. */
public final class Seq implements ToolModel {
  private static final int MAX_ITEMS = 4096;
  private static final Pattern INTEGER = Pattern.compile("0|-?[1-9]\\d{0,14}|0\\d{1,14}");
  private static final OptionTable OPTIONS = ToolTables.options("filters/seq", "common");

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions options = OPTIONS.parse(call.args());
    List<String> operands = options.operands().stream().map(PartialString::chars).toList();
    if (options.isDoubtful()
        || operands.isEmpty()
        || operands.size() > 3
        || !operands.stream().allMatch(INTEGER.asMatchPredicate())) {
      return;
    }
    String firstWritten = operands.size() > 1 ? operands.get(0) : "1";
    String lastWritten = operands.get(operands.size() - 1);
    long first = Long.parseLong(firstWritten);
    long step = operands.size() == 3 ? Long.parseLong(operands.get(1)) : 1;
    long last = Long.parseLong(lastWritten);
    if (step == 0 || (options.has("-w") && Math.min(first, last) < 0)) {
      return;
    }
    long count = Math.floorDiv(last - first, step) + 1;
    String separator = TextFilter.value(options, "-s", "\n");
    if (count > MAX_ITEMS || count * separator.length() > TextFilter.MAX_TEXT) {
      return;
    }
    int width = options.has("-w") ? Math.max(firstWritten.length(), lastWritten.length()) : 0;
    List<String> numbers = new ArrayList<>();
    for (long i = 0; i < count; i++) {
      numbers.add(StringUtils.leftPad(String.valueOf(first + i * step), width, '0'));
    }
    call.print(PartialString.of(numbers.isEmpty() ? "" : String.join(separator, numbers) + "\n"));
  }
}
