package dev.hostgate.shell.state;

import dev.hostgate.text.Text;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One possible state of a variable: a string, an array or neither, and its attributes. */
public record Binding(@Nullable Text scalar, @Nullable Elements array, int attributes) {
  public static final Binding UNSET = new Binding(null, null, 0);

  private static final int UNTIL_ASSIGNED = Attribute.STALE.bit | Attribute.OUTSIDE.bit;

  /** What {@code declare} can give a variable. */
  public enum Attribute {
    EXPORTED(1),
    READ_ONLY(2),
    INTEGER(4),
    LOWER_CASE(8),
    UPPER_CASE(16),
    REFERENCE(32),
    ASSOCIATIVE(64),
    /** Not one of bash's: code that could not be read has run in this shell since it was set. */
    STALE(128),
    /** Not one of bash's: assigned for one command only, it may yet outlive that command. */
    LASTING(256),
    /** Not one of bash's: not set here, but whoever runs the file may have set it. */
    OUTSIDE(1 << 12);

    private final int bit;

    Attribute(int bit) {
      this.bit = bit;
    }
  }

  public static Binding of(Text value) {
    return new Binding(value, null, 0);
  }

  public static Binding of(Elements elements) {
    return new Binding(null, elements, 0);
  }

  public static Binding exported(Text value) {
    return of(value).with(Attribute.EXPORTED, true);
  }

  public boolean has(Attribute attribute) {
    return (attributes & attribute.bit) != 0;
  }

  public Binding with(Attribute attribute, boolean on) {
    return has(attribute) == on ? this : new Binding(scalar, array, attributes ^ attribute.bit);
  }

  /** Assigns as {@code name=value} does, which sets element 0 of an array. */
  public Binding withValue(Text value) {
    return array == null
        ? new Binding(value, null, attributes & ~UNTIL_ASSIGNED)
        : withElements(array.with("0", value));
  }

  public Binding withElements(Elements elements) {
    return new Binding(null, elements, attributes & ~UNTIL_ASSIGNED);
  }

  /** Returns the variable as an array, in which a string is element 0. */
  public Elements elements() {
    if (array != null) {
      return array;
    }
    return scalar == null ? Elements.NONE : Elements.NONE.with("0", scalar);
  }

  /** Returns the string, or the elements. */
  public List<Text> texts() {
    return scalar != null ? List.of(scalar) : elements().values();
  }

  /** Returns what a child process gets. Arrays are never exported. */
  public @Nullable Text exportedValue() {
    return has(Attribute.EXPORTED) ? scalar : null;
  }

  /** Written out, since a record's own goes through method handles, which are slow when cold. */
  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof Binding that
            && attributes == that.attributes
            && Objects.equals(scalar, that.scalar)
            && Objects.equals(array, that.array));
  }

  @Override
  public int hashCode() {
    return 31 * (31 * Objects.hashCode(scalar) + Objects.hashCode(array)) + attributes;
  }

  /** Covers the bindings with one for each kind and set of attributes. */
  public static List<Binding> generalise(List<Binding> bindings) {
    Map<List<Object>, List<Binding>> groups = new LinkedHashMap<>();
    for (Binding binding : bindings) {
      List<Object> kind =
          List.of(binding.attributes, binding.scalar == null, binding.array == null);
      groups.computeIfAbsent(kind, unused -> new ArrayList<>()).add(binding);
    }
    return groups.values().stream().map(Binding::cover).toList();
  }

  private static Binding cover(List<Binding> alike) {
    Binding first = alike.get(0);
    if (alike.size() == 1) {
      return first;
    }
    if (first.array != null) {
      Elements all = Elements.cover(alike.stream().map(Binding::elements).toList());
      return new Binding(null, all, first.attributes);
    }
    List<Text> texts =
        alike.stream().map(each -> each.scalar == null ? Text.EMPTY : each.scalar).toList();
    return new Binding(Generalisation.cover(texts), null, first.attributes);
  }
}
