package dev.hostgate.tool.filters;

import dev.hostgate.document.DocumentNode;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** head and tail. The entry's {@code end} is true for tail. */
public final class HeadOrTail extends TextFilter {
  private static final OptionTable OPTIONS = ToolTables.options("filters/head", "common");

  private static final Pattern COUNT = Pattern.compile("[-+]?\\d{1,9}");

  private final boolean fromEnd;

  public HeadOrTail(DocumentNode entry) {
    super(OPTIONS);
    this.fromEnd = entry.get("end").isTrue();
  }

  @Override
  public void analyse(ToolCall call) {
    List<PartialString> args = new ArrayList<>(call.args());
    if (!args.isEmpty()
        && args.get(0).startsWith("-")
        && StringUtils.isNumeric(args.get(0).chars().substring(1))) {
      args.set(0, PartialString.of("-n").plus(args.get(0).substring(1)));
    }
    call.print(output(call, parse(args)));
  }

  @Override
  @Nullable String apply(ParsedOptions options, String input) {
    boolean bytes = options.has("-c");
    String written = value(options, bytes ? "-c" : "-n", "10");
    if (!COUNT.matcher(written).matches() || (bytes && options.has("-n"))) {
      return null;
    }
    int count = Math.abs(Integer.parseInt(written));
    int size = bytes ? input.length() : lines(input).size();
    int cut;
    if (fromEnd) {
      cut = written.startsWith("+") ? count - 1 : size - count;
    } else {
      cut = written.startsWith("-") ? size - count : count;
    }
    int offset;
    if (cut <= 0 || cut >= size) {
      offset = cut <= 0 ? 0 : input.length();
    } else {
      offset = bytes ? cut : StringUtils.ordinalIndexOf(input, "\n", cut) + 1;
    }
    return fromEnd ? input.substring(offset) : input.substring(0, offset);
  }
}
