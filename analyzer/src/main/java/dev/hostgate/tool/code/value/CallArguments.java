package dev.hostgate.tool.code.value;

import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The values that a call is given, by position and by name. */
public record CallArguments(List<CodeValue> positional, FieldMap named) {
  private static final Splitter DOTS = Splitter.on('.');

  public static CallArguments of(CodeValue... values) {
    return of(List.of(values));
  }

  public static CallArguments of(List<CodeValue> values) {
    return new CallArguments(new ArrayList<>(values), FieldMap.map());
  }

  /** Returns the argument at a position, or null's value if there is none. */
  public CodeValue get(int index) {
    return index < positional.size() ? positional.get(index) : CodeValue.Constant.NULL;
  }

  public List<CodeValue> from(int index) {
    return positional.subList(Math.min(index, positional.size()), positional.size());
  }

  public void put(@Nullable String name, CodeValue value) {
    if (name == null) {
      named.open();
    } else {
      named.values.put(name, value);
    }
  }

  /** Adds the items or pairs of a value, and returns how many they were. */
  public int spread(CodeValue value, boolean pairs) {
    if (!pairs) {
      List<CodeValue> items =
          value instanceof SequenceValue list ? list.items() : List.of(CodeValue.UNKNOWN);
      positional.addAll(items);
      return items.size();
    }
    FieldMap merged = FieldMap.map();
    for (CodeValue option : CodeValues.options(value)) {
      if (option instanceof FieldMap map) {
        map.values.forEach((name, each) -> merged.values.merge(name, each, CodeValues::either));
      }
      if (option != CodeValue.Constant.NULL
          && !(option instanceof FieldMap map && map.kind == FieldMap.Kind.MAP)) {
        named.open();
      }
    }
    named.values.putAll(merged.values);
    return merged.values.size();
  }

  /**
   * Follows a path such as {@code 0}, {@code url}, {@code 1.baseURL} or {@code address.0}.
   *
   * @return null's value if there is nothing there, and the unknown value if that cannot be told
   */
  public CodeValue select(String path) {
    CodeValue value = null;
    for (String step : DOTS.split(path)) {
      Integer index = Ints.tryParse(step);
      if (value != null) {
        value = CodeValues.map(value, option -> descend(option, step));
      } else {
        value = index == null ? descend(named, step) : get(index);
      }
    }
    return value == null ? CodeValue.Constant.NULL : value;
  }

  private static CodeValue descend(CodeValue value, String step) {
    Integer index = Ints.tryParse(step);
    if (value instanceof SequenceValue list) {
      return index != null
          ? list.get(index)
          : new SequenceValue(
              list.items().stream()
                  .map(
                      item ->
                          item instanceof FieldMap ? descend(item, step) : CodeValue.Constant.NULL)
                  .toList());
    }
    if (value instanceof FieldMap fields) {
      CodeValue missing =
          fields.kind == FieldMap.Kind.MAP ? CodeValue.Constant.NULL : CodeValue.UNKNOWN;
      return fields.values.getOrDefault(step, missing);
    }
    return value instanceof CodeValue.Library ? CodeValue.UNKNOWN : CodeValue.Constant.NULL;
  }
}
