package dev.hostgate.value;

import com.google.common.base.CharMatcher;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Splits a command line at blanks outside quotes, as programs do that start one without a shell.
 * Nothing is expanded. The constants are the dialects.
 */
public enum WordSplitter {
  /**
   * As git splits an alias, and Python's {@code shlex} a line: a backslash escapes any character
   * outside single quotes. A hole outside quotes may be several words.
   */
  POSIX(CharMatcher.anyOf(" \t\n\r")),

  /**
   * As ssh and most configuration files do: a backslash escapes only a quote, a space or itself.
   * Any hole may be several words, since it may hold quotes too.
   */
  SIMPLE(CharMatcher.forPredicate(Character::isWhitespace));

  @SuppressWarnings("ImmutableEnumChecker") // A CharMatcher never changes.
  private final CharMatcher blank;

  WordSplitter(CharMatcher blank) {
    this.blank = blank;
  }

  /** Returns the words. A quote that is left open ends with the line. */
  public List<PartialString> split(PartialString line) {
    List<PartialString> words = new ArrayList<>();
    scan(line.chars(), word -> words.add(line.derive(word)));
    return words;
  }

  /** Returns the words, or none if a quote or an escape is left open. */
  public List<String> splitWellFormed(String line) {
    List<String> words = new ArrayList<>();
    return scan(line, words::add) ? words : List.of();
  }

  /** Passes on each word, and tells whether the line is well-formed. */
  @CanIgnoreReturnValue
  private boolean scan(String line, Consumer<String> words) {
    char quote = 0;
    boolean endsInEscape = false;
    for (int at = blank.negate().indexIn(line); at >= 0; at = blank.negate().indexIn(line, at)) {
      StringBuilder word = new StringBuilder();
      while (at < line.length() && (quote != 0 || !blank.matches(line.charAt(at)))) {
        char c = line.charAt(at++);
        if (c == '\\' && at < line.length() && escapes(line.charAt(at), quote)) {
          word.append(line.charAt(at++));
        } else if (quote == 0 ? c == '"' || c == '\'' : c == quote) {
          quote = quote == 0 ? c : 0;
        } else {
          endsInEscape = c == '\\' && at == line.length();
          boolean maySplit = c == Hole.ANY.mark() && (quote == 0 || this == SIMPLE);
          word.append(maySplit ? Hole.WORDS.mark() : c);
        }
      }
      words.accept(word.toString());
    }
    return quote == 0 && !endsInEscape;
  }

  private boolean escapes(char next, char quote) {
    return this == POSIX ? quote != '\'' : "\"'\\ ".indexOf(next) >= 0;
  }
}
