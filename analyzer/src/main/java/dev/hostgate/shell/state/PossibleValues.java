package dev.hostgate.shell.state;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** The possible values of one entry of a {@link ValueTable}, and whether it may have none. */
public record PossibleValues<T>(List<T> values, boolean mayBeAbsent) {
  /** A larger set is generalised. */
  public static final int MAX_VALUES = 32;

  public static <T> PossibleValues<T> of(T value) {
    return new PossibleValues<>(List.of(value), false);
  }

  /** Returns a set that covers both. If this one does already, the same object is returned. */
  PossibleValues<T> merge(
      PossibleValues<T> other, boolean widen, UnaryOperator<List<T>> generalise) {
    if ((mayBeAbsent || !other.mayBeAbsent) && values.containsAll(other.values)) {
      return this;
    }
    List<T> union = union(values, other.values);
    if (union.size() > values.size() && (widen || union.size() > MAX_VALUES)) {
      union = generalise.apply(union);
    }
    boolean absent = mayBeAbsent || other.mayBeAbsent;
    boolean same = union.size() == values.size() && values.containsAll(union);
    return same && absent == mayBeAbsent ? this : new PossibleValues<>(union, absent);
  }

  /** Returns the first list, followed by what only the second has. */
  public static <T> List<T> union(List<T> first, List<T> second) {
    List<T> union = new ArrayList<>(first);
    for (T value : second) {
      if (!union.contains(value)) {
        union.add(value);
      }
    }
    return union;
  }
}
