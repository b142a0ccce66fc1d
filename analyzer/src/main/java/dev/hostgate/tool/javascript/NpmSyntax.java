package dev.hostgate.tool.javascript;

import com.google.common.base.Ascii;
import dev.hostgate.tool.catalog.ToolTables;
import org.jspecify.annotations.Nullable;

/** npm's commands and options, from versions 6 to 11. */
final class NpmSyntax {
  static final AbbreviatedNames COMMANDS =
      new AbbreviatedNames(ToolTables.names("javascript/npm", "commands"));

  static final NoptDialect NPM =
      new NoptDialect(
          ToolTables.names("javascript/npm", "npmOptionsWithValue"),
          ToolTables.names("javascript/npm", "npmSwitches"));
  static final NoptDialect NPX =
      new NoptDialect(
          ToolTables.names("javascript/npm", "npxOptionsWithValue"),
          ToolTables.names("javascript/npm", "npxSwitches"));

  private NpmSyntax() {}

  /** Resolves an alias, an abbreviation or a name in camel case. */
  static @Nullable String command(String word) {
    StringBuilder dashed = new StringBuilder();
    for (int i = 0; i < word.length(); i++) {
      char c = word.charAt(i);
      dashed.append(Ascii.isUpperCase(c) ? "-" + Ascii.toLowerCase(c) : c);
    }
    return COMMANDS.abbreviated(dashed.toString());
  }
}
