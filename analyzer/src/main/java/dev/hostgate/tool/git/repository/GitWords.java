package dev.hostgate.tool.git.repository;

import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Small operations on lists of words. */
public final class GitWords {
  private GitWords() {}

  /** Returns {@code first}, followed by {@code rest}. */
  public static List<PartialString> concat(List<PartialString> first, List<PartialString> rest) {
    List<PartialString> all = new ArrayList<>(first);
    all.addAll(rest);
    return all;
  }

  /** Returns what follows the first {@code count} words. */
  public static List<PartialString> after(int count, List<PartialString> words) {
    return words.subList(Math.min(count, words.size()), words.size());
  }

  /** Returns the word at {@code index}, or null past the end. */
  public static @Nullable PartialString at(int index, List<PartialString> words) {
    return index < words.size() ? words.get(index) : null;
  }

  /** Returns the last item of a list that is not empty. */
  public static <T> T last(List<T> items) {
    return items.get(items.size() - 1);
  }
}
