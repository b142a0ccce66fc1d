package dev.hostgate.value;

/**
 * A stretch of a {@link PartialString} that cannot be known beforehand. Each kind is written as one
 * Unicode noncharacter, so a text with holes can be cut, searched and even parsed as a plain
 * string. Input that really holds such a character is simply treated as unknown. /
 */
public enum Hole {
  /** Any text, which stays inside its argument. */
  ANY('\uFDD0'),
  /** Any text after word splitting: the argument may be none, or several. */
  WORDS('\uFDD1'),
  /** Text that is not empty and has no blank in it, such as the output of {@code uname -m}. */
  WORD('\uFDD2'),
  /** An integer. */
  NUMBER('\uFDD3');

  private final char mark;

  Hole(char mark) {
    this.mark = mark;
  }

  /** Returns the character that stands for this kind of hole. */
  public char mark() {
    return mark;
  }

  public static boolean isMark(char c) {
    return c >= '\uFDD0' && c <= '\uFDD3';
  }

  /** Returns the index of the first hole in {@code chars}, or -1. */
  public static int indexIn(String chars) {
    // In a string of Latin-1, as nearly all are, the JDK answers these searches without a scan.
    int first = -1;
    for (char mark = ANY.mark; mark <= NUMBER.mark; mark++) {
      int at = chars.indexOf(mark);
      if (at >= 0 && (first < 0 || at < first)) {
        first = at;
      }
    }
    return first;
  }
}
