package dev.hostgate.shell.state;

import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One possible state of a variable: a string, an array or neither, and its attributes. */
public record VariableBinding(
    @Nullable PartialString scalar, @Nullable ArrayElements array, int attributes) {
  public static final VariableBinding UNSET = new VariableBinding(null, null, 0);

  private static final int UNTIL_ASSIGNED = Attribute.STALE.bit | Attribute.FROM_CALLER.bit;

  /**
   * The attributes that {@code declare} can give a variable, followed by three that only the
   * analysis uses.
   */
  public enum Attribute {
    EXPORTED(1),
    READ_ONLY(2),
    INTEGER(4),
    LOWER_CASE(8),
    UPPER_CASE(16),
    REFERENCE(32),
    ASSOCIATIVE(64),
    /** Code that could not be read has run in this shell since the variable was set. */
    STALE(128),
    /** The variable was assigned for one command only, but may outlive that command. */
    OUTLIVES_COMMAND(256),
    /** The script has not set the variable, but whoever runs the script may have. */
    FROM_CALLER(1 << 12);

    private final int bit;

    Attribute(int bit) {
      this.bit = bit;
    }
  }

  public static VariableBinding of(PartialString value) {
    return new VariableBinding(value, null, 0);
  }

  public static VariableBinding of(ArrayElements elements) {
    return new VariableBinding(null, elements, 0);
  }

  public static VariableBinding exported(PartialString value) {
    return of(value).with(Attribute.EXPORTED, true);
  }

  public boolean has(Attribute attribute) {
    return (attributes & attribute.bit) != 0;
  }

  public VariableBinding with(Attribute attribute, boolean on) {
    return has(attribute) == on
        ? this
        : new VariableBinding(scalar, array, attributes ^ attribute.bit);
  }

  /** Assigns as {@code name=value} does, which sets element 0 of an array. */
  public VariableBinding withValue(PartialString value) {
    return array == null
        ? new VariableBinding(value, null, attributes & ~UNTIL_ASSIGNED)
        : withElements(array.with("0", value));
  }

  public VariableBinding withElements(ArrayElements elements) {
    return new VariableBinding(null, elements, attributes & ~UNTIL_ASSIGNED);
  }

  /** Returns the variable as an array, in which a string is element 0. */
  public ArrayElements elements() {
    if (array != null) {
      return array;
    }
    return scalar == null ? ArrayElements.NONE : ArrayElements.NONE.with("0", scalar);
  }

  /** Returns the string, or the elements. */
  public List<PartialString> texts() {
    return scalar != null ? List.of(scalar) : elements().values();
  }

  /** Returns what a child process gets. Arrays are never exported. */
  public @Nullable PartialString exportedValue() {
    return has(Attribute.EXPORTED) ? scalar : null;
  }

  /**
   * This is written by hand because a record's own uses method handles, which are slow in a new
   * JVM.
   */
  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof VariableBinding that
            && attributes == that.attributes
            && Objects.equals(scalar, that.scalar)
            && Objects.equals(array, that.array));
  }

  @Override
  public int hashCode() {
    return 31 * (31 * Objects.hashCode(scalar) + Objects.hashCode(array)) + attributes;
  }

  /** Returns the values, generalised if there are too many of them. */
  public static List<VariableBinding> bounded(List<VariableBinding> values) {
    return values.size() > PossibleValues.MAX_VALUES ? generalise(values) : values;
  }

  /** Covers the bindings with one for each kind and set of attributes. */
  public static List<VariableBinding> generalise(List<VariableBinding> bindings) {
    Map<List<Object>, List<VariableBinding>> groups = new LinkedHashMap<>();
    for (VariableBinding binding : bindings) {
      List<Object> kind =
          List.of(binding.attributes, binding.scalar == null, binding.array == null);
      groups.computeIfAbsent(kind, unused -> new ArrayList<>()).add(binding);
    }
    return groups.values().stream().map(VariableBinding::cover).toList();
  }

  private static VariableBinding cover(List<VariableBinding> alike) {
    VariableBinding first = alike.get(0);
    if (alike.size() == 1) {
      return first;
    }
    if (first.array != null) {
      ArrayElements all =
          ArrayElements.cover(alike.stream().map(VariableBinding::elements).toList());
      return new VariableBinding(null, all, first.attributes);
    }
    List<PartialString> texts =
        alike.stream()
            .map(each -> each.scalar == null ? PartialString.EMPTY : each.scalar)
            .toList();
    return new VariableBinding(StringGeneralisation.cover(texts), null, first.attributes);
  }
}
