package dev.hostgate.value;

import com.google.common.base.CharMatcher;

/** Writes text as one word that a POSIX shell reads back unchanged. */
public final class ShellQuoting {
  /** What an apostrophe becomes inside single quotes. git accepts no other form. */
  static final String APOSTROPHE = "'\\''";

  private static final CharMatcher ALPHANUMERIC =
      CharMatcher.inRange('a', 'z')
          .or(CharMatcher.inRange('A', 'Z'))
          .or(CharMatcher.inRange('0', '9'));

  private ShellQuoting() {}

  /** Returns the text in single quotes. */
  public static String quote(String text) {
    return quote(text, APOSTROPHE);
  }

  /** Returns the text in single quotes, with its holes. */
  public static PartialString quote(PartialString text) {
    return text.derive(quote(text.chars()));
  }

  private static String quote(String text, String apostrophe) {
    return "'" + text.replace("'", apostrophe) + "'";
  }

  /** Like {@link #quote(String)}, but adds no backslash: an apostrophe goes in double quotes. */
  public static String quoteWithoutBackslash(String text) {
    return quote(text, "'\"'\"'");
  }

  /** Tells whether a word has only letters, digits and this punctuation, and so needs no quotes. */
  public static boolean isPlain(String word, String punctuation) {
    return !word.isEmpty() && ALPHANUMERIC.or(CharMatcher.anyOf(punctuation)).matchesAllOf(word);
  }
}
