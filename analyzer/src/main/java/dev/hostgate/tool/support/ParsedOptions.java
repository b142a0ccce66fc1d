package dev.hostgate.tool.support;

import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A parsed argument list. An option may be asked for by any of its names; one that the table lacks
 * is a programming error.
 */
public final class ParsedOptions {
  /** The {@link Item#name} of an operand. */
  public static final String OPERAND = "";

  /** An option under the first name of its entry, or an operand. */
  public record Item(String name, @Nullable PartialString value, boolean negated) {}

  private final OptionTable table;
  private final List<Item> items;
  private final int afterDashes;
  private final List<String> doubts;

  ParsedOptions(OptionTable table, List<Item> items, int afterDashes, List<String> doubts) {
    this.table = table;
    this.items = List.copyOf(items);
    this.afterDashes = afterDashes;
    this.doubts = List.copyOf(doubts);
  }

  /** Returns options and operands in their order. */
  public List<Item> items() {
    return items;
  }

  /** Returns the operands, those after {@code --} included. */
  public List<PartialString> operands() {
    return valuesOf(OPERAND);
  }

  /** Returns the operands after {@code --}, or null if there was none. */
  public @Nullable List<PartialString> afterDashes() {
    List<PartialString> operands = operands();
    return afterDashes < 0
        ? null
        : operands.subList(operands.size() - afterDashes, operands.size());
  }

  /** Tells whether any of these options is given and not negated afterwards. */
  public boolean has(String... names) {
    for (String name : names) {
      Item item = last(name);
      if (item != null && !item.negated()) {
        return true;
      }
    }
    return false;
  }

  /** Returns the last mention of an option. */
  public @Nullable Item last(String name) {
    String canonical = canonical(name);
    for (int i = items.size() - 1; i >= 0; i--) {
      if (items.get(i).name().equals(canonical)) {
        return items.get(i);
      }
    }
    return null;
  }

  /** Returns the value of the last mention of an option. */
  public @Nullable PartialString value(String name) {
    Item item = last(name);
    return item == null ? null : item.value();
  }

  /** Returns the values of all mentions of an option. */
  public List<PartialString> values(String name) {
    return valuesOf(canonical(name));
  }

  /** Tells whether an unknown option or an argument that may split leaves the parse in doubt. */
  public boolean isDoubtful() {
    return !doubts.isEmpty();
  }

  /** Reports each unknown option, and each argument that may split, as unresolved. */
  public void reportDoubts(ToolCall call) {
    doubts.forEach(call::unresolved);
  }

  private List<PartialString> valuesOf(String canonical) {
    List<PartialString> values = new ArrayList<>();
    for (Item item : items) {
      if (item.value() != null && item.name().equals(canonical)) {
        values.add(item.value());
      }
    }
    return values;
  }

  private String canonical(String name) {
    String canonical = table.canonicalName(name);
    if (canonical == null) {
      throw new IllegalArgumentException("not in the option table: " + name);
    }
    return canonical;
  }
}
