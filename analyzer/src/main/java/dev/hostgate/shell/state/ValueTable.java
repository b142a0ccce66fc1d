package dev.hostgate.shell.state;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.pcollections.HashTreePMap;
import org.pcollections.PMap;

/** A persistent map from names to their possible values. */
public final class ValueTable<T> {
  private static final ValueTable<?> EMPTY = new ValueTable<>(HashTreePMap.empty());

  private final PMap<String, PossibleValues<T>> entries;

  private ValueTable(PMap<String, PossibleValues<T>> entries) {
    this.entries = entries;
  }

  @SuppressWarnings("unchecked") // It holds nothing of any type.
  public static <T> ValueTable<T> empty() {
    return (ValueTable<T>) EMPTY;
  }

  public @Nullable PossibleValues<T> get(String name) {
    return entries.isEmpty() ? null : entries.get(name);
  }

  public ValueTable<T> with(String name, T value) {
    return withValues(name, PossibleValues.of(value));
  }

  /** Sets an entry's possible values. Null removes the entry. */
  public ValueTable<T> withValues(String name, @Nullable PossibleValues<T> possible) {
    return possible == null ? without(name) : new ValueTable<>(entries.plus(name, possible));
  }

  public ValueTable<T> without(String name) {
    return entries.containsKey(name) ? new ValueTable<>(entries.minus(name)) : this;
  }

  public Set<String> names() {
    return entries.keySet();
  }

  public boolean isEmpty() {
    return entries.isEmpty();
  }

  public int size() {
    return entries.size();
  }

  /** Changes every possible value of every entry. */
  ValueTable<T> map(UnaryOperator<T> change) {
    PMap<String, PossibleValues<T>> changed = entries;
    for (Map.Entry<String, PossibleValues<T>> entry : entries.entrySet()) {
      PossibleValues<T> possible = entry.getValue();
      changed =
          changed.plus(
              entry.getKey(),
              new PossibleValues<>(
                  possible.values().stream().map(change).distinct().toList(),
                  possible.mayBeAbsent()));
    }
    return new ValueTable<>(changed);
  }

  /**
   * Returns a table that covers both. If this one does already, the same object is returned.
   *
   * @param widen generalise every set that grows, so that a loop reaches a fixed point /
   */
  @SuppressWarnings("ReferenceEquality") // Identity is a cheap test for "unchanged".
  ValueTable<T> merge(ValueTable<T> other, boolean widen, UnaryOperator<List<T>> generalise) {
    if (this == other) {
      return this;
    }
    PMap<String, PossibleValues<T>> merged = entries;
    int shared = 0;
    for (Map.Entry<String, PossibleValues<T>> entry : other.entries.entrySet()) {
      PossibleValues<T> mine = entries.get(entry.getKey());
      PossibleValues<T> theirs = entry.getValue();
      shared += mine == null ? 0 : 1;
      if (mine != theirs) {
        PossibleValues<T> both =
            mine == null
                ? new PossibleValues<>(theirs.values(), true)
                : mine.merge(theirs, widen, generalise);
        merged = both == mine ? merged : merged.plus(entry.getKey(), both);
      }
    }
    if (shared < entries.size()) {
      for (Map.Entry<String, PossibleValues<T>> entry : entries.entrySet()) {
        if (!entry.getValue().mayBeAbsent() && !other.entries.containsKey(entry.getKey())) {
          merged =
              merged.plus(entry.getKey(), new PossibleValues<>(entry.getValue().values(), true));
        }
      }
    }
    return merged == entries ? this : new ValueTable<>(merged);
  }
}
