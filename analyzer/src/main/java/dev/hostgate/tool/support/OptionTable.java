package dev.hostgate.tool.support;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.value.PartialString;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A program's options, and the dialect in which it parses them. The default dialect is GNU
 * getopt_long's, without abbreviations.
 *
 * <p>A table is written as blank-separated entries. Each has its names joined by {@code |}, and
 * ends with {@code =} if it takes a value, one for each if it takes several, or {@code =?} if it
 * takes one only when attached: {@code -s|--silent -o|--output= --color=?}.
 */
public final class OptionTable {
  /** Departures from the default dialect. */
  public enum Style {
    /** An unambiguous start of a long name stands for it. */
    ABBREVIATIONS,
    /** {@code --no-x} turns {@code --x} off, and {@code --x} turns {@code --no-x} off. */
    NEGATION,
    /** The first operand ends the options, as for a wrapper or before a subcommand. */
    STOP_AT_OPERAND,
    /** Every name is whole, after one dash or two, as in Go's flag package. */
    WHOLE_NAMES,
    /** The sign in {@code -x=value} is not part of the value, as in clap, pflag and argparse. */
    SHORT_EQUALS
  }

  /** An option under its first name. {@code values} is -1 for an optional, attached one. */
  record OptionDefinition(String name, int values) {}

  /** The table of a program that has no options. */
  public static final OptionTable EMPTY =
      new OptionTable(new TreeMap<>(), EnumSet.noneOf(Style.class));

  private final NavigableMap<String, OptionDefinition> byName;
  private final Set<Style> styles;

  private OptionTable(NavigableMap<String, OptionDefinition> byName, Set<Style> styles) {
    this.byName = byName;
    this.styles = styles;
  }

  public static OptionTable of(String entries, Style... styles) {
    return EMPTY.with(entries, styles);
  }

  /** Returns a table with the {@code options} and {@code styles} of an object in the catalogue. */
  public OptionTable with(DocumentNode data) {
    List<String> named = data.get("styles").texts();
    return with(
        String.join(" ", data.get("options").texts()),
        named.stream().map(Style::valueOf).toArray(Style[]::new));
  }

  /** Returns a table with more entries and styles. A name given again takes its new meaning. */
  public OptionTable with(String entries, Style... moreStyles) {
    NavigableMap<String, OptionDefinition> names = new TreeMap<>(byName);
    for (String entry : Splitter.on(CharMatcher.whitespace()).omitEmptyStrings().split(entries)) {
      int equals = entry.indexOf('=');
      String suffix = equals < 0 ? "" : entry.substring(equals);
      List<String> aliases =
          Splitter.on('|').splitToList(entry.substring(0, entry.length() - suffix.length()));
      OptionDefinition option =
          new OptionDefinition(aliases.get(0), suffix.equals("=?") ? -1 : suffix.length());
      for (String alias : aliases) {
        names.put(alias, option);
      }
    }
    Set<Style> allStyles = EnumSet.noneOf(Style.class);
    allStyles.addAll(styles);
    Collections.addAll(allStyles, moreStyles);
    return new OptionTable(names, allStyles);
  }

  /** Parses and reports nothing; a network tool then calls {@link ParsedOptions#reportDoubts}. */
  public ParsedOptions parse(List<PartialString> args) {
    return new OptionParser(this, args).parse();
  }

  /** Parses the arguments of a network tool: whatever is in doubt is reported as unresolved. */
  public ParsedOptions parse(ToolCall call, List<PartialString> args) {
    ParsedOptions options = parse(args);
    options.reportDoubts(call);
    return options;
  }

  /** Returns an option's first name, by which {@link ParsedOptions.Item} knows it, or null. */
  public @Nullable String canonicalName(String name) {
    OptionDefinition option = byName.get(name);
    return option == null ? null : option.name();
  }

  /** Returns the first names of the options that need a value. */
  public List<String> namesWithValue() {
    Set<String> names = new LinkedHashSet<>();
    for (OptionDefinition option : byName.values()) {
      if (option.values() > 0) {
        names.add(option.name());
      }
    }
    return List.copyOf(names);
  }

  boolean has(Style style) {
    return styles.contains(style);
  }

  @Nullable OptionDefinition exactly(String name) {
    return byName.get(name);
  }

  /** Returns the one option that has a long name starting with {@code prefix}. */
  @Nullable OptionDefinition abbreviated(String prefix) {
    OptionDefinition found = null;
    for (Map.Entry<String, OptionDefinition> entry : byName.tailMap(prefix, true).entrySet()) {
      if (!entry.getKey().startsWith(prefix)) {
        break;
      }
      if (found != null && !found.equals(entry.getValue())) {
        return null;
      }
      found = entry.getValue();
    }
    return found;
  }
}
