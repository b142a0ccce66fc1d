package dev.hostgate.tool.support;

import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;

/** Splits a command line the way programs do that start one without a shell. */
public final class QuotedWords {
  private QuotedWords() {}

  /**
   * Splits at blanks outside quotes. A backslash protects a quote, a blank or itself. A hole may
   * become several words, since it may hold quotes too.
   */
  public static List<PartialString> split(PartialString line) {
    List<PartialString> words = new ArrayList<>();
    String chars = line.chars();
    int at = 0;
    while (at < chars.length()) {
      if (Character.isWhitespace(chars.charAt(at))) {
        at++;
      } else {
        StringBuilder word = new StringBuilder();
        at = readWord(chars, at, word);
        words.add(line.derive(word.toString()));
      }
    }
    return words;
  }

  private static int readWord(String chars, int start, StringBuilder word) {
    char quote = 0;
    int at = start;
    while (at < chars.length() && (quote != 0 || !Character.isWhitespace(chars.charAt(at)))) {
      char c = chars.charAt(at++);
      if (c == '\\' && at < chars.length() && "\"'\\ ".indexOf(chars.charAt(at)) >= 0) {
        word.append(chars.charAt(at++));
      } else if (quote == 0 && (c == '"' || c == '\'')) {
        quote = c;
      } else if (quote != 0 && c == quote) {
        quote = 0;
      } else {
        word.append(c == Hole.ANY.mark() ? Hole.WORDS.mark() : c);
      }
    }
    return at;
  }
}
