package dev.hostgate.tool.support;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes apart and joins lists of arguments. */
public final class ArgumentLists {
  private static final Splitter BLANKS = Splitter.on(CharMatcher.whitespace()).omitEmptyStrings();

  private ArgumentLists() {}

  /** Splits at blanks; quotes have no meaning. */
  public static List<PartialString> words(PartialString text) {
    return BLANKS.splitToStream(text.chars()).map(text::derive).toList();
  }

  /** Returns the first argument, or an empty text. */
  public static PartialString first(List<PartialString> args) {
    return args.isEmpty() ? PartialString.EMPTY : args.get(0);
  }

  /** Returns the last argument, or an empty text. */
  public static PartialString last(List<PartialString> args) {
    return args.isEmpty() ? PartialString.EMPTY : args.get(args.size() - 1);
  }

  /** Returns all arguments but the first. */
  public static List<PartialString> rest(List<PartialString> args) {
    return args.isEmpty() ? args : args.subList(1, args.size());
  }

  /** Returns the word at {@code index}, or null past the end. */
  public static @Nullable PartialString at(int index, List<PartialString> words) {
    return index < words.size() ? words.get(index) : null;
  }

  /** Returns what follows the first {@code count} words. */
  public static List<PartialString> after(int count, List<PartialString> words) {
    return words.subList(Math.min(count, words.size()), words.size());
  }

  /** Returns {@code first}, followed by {@code rest}. */
  public static List<PartialString> concat(List<PartialString> first, List<PartialString> rest) {
    List<PartialString> all = new ArrayList<>(first);
    all.addAll(rest);
    return all;
  }

  /** Splits each value at commas, and drops empty pieces. */
  public static List<PartialString> commaSeparated(List<PartialString> values) {
    return values.stream()
        .flatMap(value -> value.split(',').stream())
        .map(PartialString::strip)
        .filter(piece -> !piece.isEmpty())
        .toList();
  }
}
