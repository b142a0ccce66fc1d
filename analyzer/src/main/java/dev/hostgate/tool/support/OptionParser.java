package dev.hostgate.tool.support;

import dev.hostgate.tool.support.OptionTable.OptionDefinition;
import dev.hostgate.tool.support.OptionTable.Style;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One pass over an argument list. An unknown option is noted and taken for a flag. */
final class OptionParser {
  private static final int MAX_SHOWN = 40;

  private final OptionTable table;
  private final List<PartialString> args;
  private final List<ParsedOptions.Item> items = new ArrayList<>();
  private final List<String> doubts = new ArrayList<>();
  private int next;

  OptionParser(OptionTable table, List<PartialString> args) {
    this.table = table;
    this.args = args;
  }

  ParsedOptions parse() {
    int dashes = -1;
    while (next < args.size() && dashes < 0) {
      PartialString arg = take();
      if (arg.is("--")) {
        dashes = args.size() - next;
      } else if (!arg.startsWith("-") || arg.is("-")) {
        items.add(new ParsedOptions.Item(ParsedOptions.OPERAND, arg, false));
        if (table.has(Style.STOP_AT_OPERAND)) {
          break;
        }
      } else if (arg.startsWith("--") || table.has(Style.WHOLE_NAMES) || isWholeName(arg)) {
        longOption(arg);
      } else {
        shortOptions(arg);
      }
    }
    while (next < args.size()) {
      // What follows a wrapper's first operand is for the program that it runs to judge.
      PartialString arg = table.has(Style.STOP_AT_OPERAND) ? args.get(next++) : take();
      items.add(new ParsedOptions.Item(ParsedOptions.OPERAND, arg, false));
    }
    return new ParsedOptions(table, items, dashes, doubts);
  }

  private PartialString take() {
    PartialString arg = args.get(next++);
    if (arg.maySplit()) {
      doubts.add("any number of arguments may come from " + arg.source());
    }
    return arg;
  }

  /** A table may list a name of several letters after one dash, as wget's has {@code -nc}. */
  private boolean isWholeName(PartialString arg) {
    return arg.length() > 2 && table.exactly(arg.chars()) != null;
  }

  private void longOption(PartialString arg) {
    int equals = arg.indexOf('=');
    String name = equals < 0 ? arg.chars() : arg.chars().substring(0, equals);
    PartialString attached = equals < 0 ? null : arg.substring(equals + 1);
    String opposite =
        name.startsWith("--no-") ? "--" + name.substring(5) : "--no" + name.substring(1);
    for (boolean abbreviated : new boolean[] {false, true}) {
      OptionDefinition option = find(name, abbreviated);
      if (option != null) {
        add(option, attached);
        return;
      }
      option = table.has(Style.NEGATION) ? find(opposite, abbreviated) : null;
      if (option != null) {
        items.add(new ParsedOptions.Item(option.name(), null, true));
        return;
      }
    }
    unknown(arg.derive(name));
  }

  private @Nullable OptionDefinition find(String name, boolean abbreviated) {
    if (abbreviated) {
      return table.has(Style.ABBREVIATIONS) && name.length() > 2 ? table.abbreviated(name) : null;
    }
    OptionDefinition option = table.exactly(name);
    if (option == null && table.has(Style.WHOLE_NAMES)) {
      return table.exactly(name.startsWith("--") ? name.substring(1) : "-" + name);
    }
    return option;
  }

  private void shortOptions(PartialString arg) {
    for (int i = 1; i < arg.length(); i++) {
      String name = "-" + arg.chars().charAt(i);
      OptionDefinition option = table.exactly(name);
      if (option == null) {
        // The rest may be its value, so the other letters are not reported as unknown too.
        unknown(arg.derive(name));
        return;
      }
      boolean equals = table.has(Style.SHORT_EQUALS) && arg.chars().startsWith("=", i + 1);
      if (equals || option.values() != 0) {
        add(option, i + 1 == arg.length() ? null : arg.substring(equals ? i + 2 : i + 1));
        return;
      }
      add(option, null);
    }
  }

  private void add(OptionDefinition option, @Nullable PartialString attached) {
    int wanted = option.values();
    if (attached != null || wanted <= 0) {
      items.add(new ParsedOptions.Item(option.name(), attached, false));
      wanted--;
    }
    for (; wanted > 0; wanted--) {
      items.add(
          new ParsedOptions.Item(
              option.name(), next < args.size() ? take() : PartialString.EMPTY, false));
    }
  }

  private void unknown(PartialString name) {
    if (name.isKnown()) {
      PartialString shown = name.substring(0, Math.min(name.length(), MAX_SHOWN));
      doubts.add("the option " + shown + " is not one that hostgate knows");
    } else {
      doubts.add(name.explain("an option"));
    }
  }
}
