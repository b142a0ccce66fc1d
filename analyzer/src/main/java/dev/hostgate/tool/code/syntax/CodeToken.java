package dev.hostgate.tool.code.syntax;

/**
 * One token.
 *
 * @param text as written, so a string has its quotes
 * @param indent the column, from 0, if the token starts a logical line; otherwise -1
 */
record CodeToken(Kind kind, String text, int line, int indent) {
  static final CodeToken END = new CodeToken(Kind.END, "", 0, 0);

  /** The last words of the lexer's rules. */
  enum Kind {
    COMMENT,
    NAME,
    NUMBER,
    STRING,
    HEREDOC,
    REGEX,
    SIGN,
    END
  }

  boolean is(String word) {
    return text.equals(word);
  }

  boolean isName() {
    return kind == Kind.NAME;
  }

  boolean startsLine() {
    return indent >= 0;
  }

  boolean opens() {
    return kind == Kind.SIGN && "([{".indexOf(text.charAt(0)) >= 0;
  }

  boolean closes() {
    return kind == Kind.SIGN && ")]}".indexOf(text.charAt(0)) >= 0;
  }
}
