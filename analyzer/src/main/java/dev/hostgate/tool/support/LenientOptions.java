package dev.hostgate.tool.support;

import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;

/**
 * The options of a program that has hundreds, few of which bear on the destination. The table lists
 * those, and every short option; any other long option is passed over.
 */
public final class LenientOptions {
  private static final PartialString OTHER = PartialString.of("--\0");

  private final OptionTable table;

  public LenientOptions(OptionTable table) {
    this.table = table.with(OTHER.chars());
  }

  /** Parses, leaving in doubt only what a hole or an unknown short option could change. */
  public ParsedOptions parse(List<PartialString> args) {
    List<PartialString> known = new ArrayList<>(args.size());
    for (PartialString arg : args) {
      int equals = arg.indexOf('=');
      boolean named =
          arg.startsWith("--") && (equals < 0 ? arg : arg.substring(0, equals)).isKnown();
      boolean other = named && !arg.maySplit() && table.parse(List.of(arg)).isDoubtful();
      known.add(other ? OTHER : arg);
    }
    return table.parse(known);
  }

  public ParsedOptions parse(ToolCall call) {
    ParsedOptions options = parse(call.args());
    options.reportDoubts(call);
    return options;
  }
}
