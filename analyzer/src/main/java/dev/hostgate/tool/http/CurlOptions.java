package dev.hostgate.tool.http;

import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.OptionTable;

/** curl's options, from 7.x to 8.17. */
final class CurlOptions {
  /** Each option with a value has a twin with this prefix, which fills in variables. */
  static final String EXPAND = "--expand-";

  static final OptionTable TABLE = table();

  private CurlOptions() {}

  private static OptionTable table() {
    OptionTable plain = ToolTables.options("http/curl", "common");
    StringBuilder twins = new StringBuilder();
    for (String name : plain.namesWithValue()) {
      twins.append(EXPAND).append(name.substring(2)).append("= ");
    }
    return plain.with(twins.toString());
  }
}
