package dev.hostgate.tool.git.repository;

import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Splits a command line at blanks, minding quotes and backslashes, as git and gh do an alias. */
public final class GitWords {
  private GitWords() {}

  /** Returns the words; nothing is expanded, and a hole outside quotes may be several words. */
  public static List<PartialString> split(PartialString line) {
    List<PartialString> words = new ArrayList<>();
    String chars = line.chars();
    StringBuilder word = new StringBuilder();
    boolean started = false;
    char quote = 0;
    for (int i = 0; i < chars.length(); i++) {
      char c = chars.charAt(i);
      if (quote == 0 && Character.isWhitespace(c)) {
        if (started) {
          words.add(line.derive(word.toString()));
        }
        word.setLength(0);
        started = false;
        continue;
      }
      started = true;
      if (quote == 0 && (c == '"' || c == '\'')) {
        quote = c;
      } else if (quote != 0 && c == quote) {
        quote = 0;
      } else if (c == '\\' && quote != '\'' && i + 1 < chars.length()) {
        word.append(chars.charAt(++i));
      } else {
        word.append(quote == 0 && c == Hole.ANY.mark() ? Hole.WORDS.mark() : c);
      }
    }
    if (started) {
      words.add(line.derive(word.toString()));
    }
    return words;
  }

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
