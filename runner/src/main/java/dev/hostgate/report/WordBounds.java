package dev.hostgate.report;

/** Guesses where words and quoted values end in shell text that may not parse. */
record WordBounds(String text) {
  /**
   * Returns the end of the shell word that goes on at {@code start}, inside {@code open} if any.
   */
  int valueEnd(int start, char open) {
    char quote = open;
    // Only a value that starts with a quote may span lines, or an apostrophe could hide a whole
    // script.
    boolean multiline = isQuoteAt(start);
    // In "{\"key\": \"value\"}" the quotes that count are the escaped ones.
    boolean escapedQuotes = text.startsWith("\\\"", start);
    for (int i = start; i < text.length(); i++) {
      char c = text.charAt(i);
      if ((c == '\n' && !multiline) || (quote != '\'' && startsSubstitution(i))) {
        return i;
      } else if (c == '\\' && quote != '\'' && !escapedQuotes) {
        i++;
      } else if (c == quote) {
        if (endsWord(i + 1) || ",}".indexOf(text.charAt(i + 1)) >= 0) {
          return i + 1;
        }
        quote = 0;
      } else if (quote == 0 && endsUnquotedValue(start, i)) {
        return i;
      } else if (quote == 0 && isQuote(c)) {
        quote = c;
      }
    }
    return text.length();
  }

  private boolean startsSubstitution(int at) {
    return text.startsWith("`", at) || text.startsWith("$(", at);
  }

  private boolean endsUnquotedValue(int start, int at) {
    char c = text.charAt(at);
    if (isQuote(c)) {
      // A quote that ends the word was opened around more than this value.
      return at > start && endsWord(at + 1);
    }
    // A lone & between two words is taken to join the parts of a query.
    return endsWord(at) && (c != '&' || endsWord(at + 1));
  }

  private boolean endsWord(int at) {
    return at >= text.length() || " \t\r\n;|&<>()".indexOf(text.charAt(at)) >= 0;
  }

  static char openQuote(String word, int at) {
    char quote = 0;
    for (int i = 0; i < at; i++) {
      char c = word.charAt(i);
      quote = c == quote ? 0 : quote == 0 && isQuote(c) ? c : quote;
    }
    return quote;
  }

  int afterBlanks(int start) {
    int at = start;
    while (text.startsWith(" ", at) || text.startsWith("\t", at) || text.startsWith("\\\n", at)) {
      at += text.charAt(at) == '\\' ? 2 : 1;
    }
    return at;
  }

  boolean isQuoteAt(int at) {
    return at < text.length() && isQuote(text.charAt(at));
  }

  static boolean isQuote(char c) {
    return c == '"' || c == '\'';
  }
}
