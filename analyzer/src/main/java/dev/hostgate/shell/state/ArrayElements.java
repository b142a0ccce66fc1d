package dev.hostgate.shell.state;

import com.google.common.collect.Iterables;
import com.google.common.primitives.Longs;
import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.pcollections.TreePMap;

/**
 * The elements of an array, or the positional parameters. An element that {@link
 * PartialString#maySplit may split} stands for any number of them, so the keys from it onward are
 * not to be trusted.
 *
 * @param firstUncertainKey the key of the first such element
 */
public record ArrayElements(
    TreePMap<String, PartialString> byKey, @Nullable String firstUncertainKey) {
  /** Puts decimal indices in their numeric order. */
  private static final Comparator<String> ORDER =
      Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder());

  public static final ArrayElements NONE = new ArrayElements(TreePMap.empty(ORDER), null);

  public static ArrayElements of(List<PartialString> values) {
    ArrayElements elements = NONE;
    for (int i = 0; i < values.size(); i++) {
      elements = elements.with(Integer.toString(i), values.get(i));
    }
    return elements;
  }

  public static ArrayElements unknown(String source) {
    return NONE.madeUncertain(source);
  }

  public ArrayElements with(String key, PartialString value) {
    if (key.equals(firstUncertainKey)) {
      return madeUncertain(source()).with(key, value);
    }
    return new ArrayElements(
        byKey.plus(key, value), value.maySplit() && isExact(key) ? key : firstUncertainKey);
  }

  public ArrayElements without(String key) {
    return isExact(key) ? new ArrayElements(byKey.minus(key), firstUncertainKey) : this;
  }

  /** Returns these elements, with any of them possibly replaced or moved. */
  public ArrayElements madeUncertain(String source) {
    return new ArrayElements(byKey.plus("", PartialString.unknown(Hole.WORDS, source)), "");
  }

  /** Tells whether the element under this key is certain to be the one in {@link #byKey}. */
  public boolean isExact(String key) {
    return firstUncertainKey == null || ORDER.compare(key, firstUncertainKey) < 0;
  }

  /** Returns what the uncertain elements stand for, as a noun phrase. */
  public String source() {
    return byKey
        .getOrDefault(firstUncertainKey == null ? "" : firstUncertainKey, PartialString.EMPTY)
        .source();
  }

  public List<PartialString> values() {
    List<PartialString> values = new ArrayList<>(byKey.size());
    for (var entry : byKey.entrySet()) {
      values.add(entry.getValue());
    }
    return values;
  }

  /** Returns the index after the highest one. */
  public long nextIndex() {
    Long last = byKey.isEmpty() ? null : Longs.tryParse(byKey.lastKey());
    return last == null ? 0 : last + 1;
  }

  /** Walks both arrays in step, which is faster than the map's own lookup of each key. */
  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof ArrayElements that)
        || byKey.size() != that.byKey.size()
        || !Objects.equals(firstUncertainKey, that.firstUncertainKey)) {
      return false;
    }
    return Iterables.elementsEqual(byKey.entrySet(), that.byKey.entrySet());
  }

  @Override
  public int hashCode() {
    return byKey.hashCode();
  }

  /**
   * Returns one array that stands for several: the leading elements on which they agree, followed
   * by unknown ones.
   */
  static ArrayElements cover(List<ArrayElements> arrays) {
    ArrayElements common = NONE;
    for (var entry : arrays.get(0).byKey.entrySet()) {
      String key = entry.getKey();
      boolean agreed =
          key.equals(Long.toString(common.nextIndex()))
              && arrays.stream()
                  .allMatch(
                      each -> each.isExact(key) && entry.getValue().equals(each.byKey.get(key)));
      if (!agreed) {
        break;
      }
      common = common.with(key, entry.getValue());
    }
    PartialString rest = PartialString.unknown(Hole.WORDS, "an array with too many possibilities");
    return common.with(Long.toString(common.nextIndex()), rest);
  }
}
