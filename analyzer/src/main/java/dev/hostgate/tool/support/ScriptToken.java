package dev.hostgate.tool.support;

/**
 * A piece of a script.
 *
 * @param text for a string, what stands between its quotes
 */
public record ScriptToken(Kind kind, String text, int line) {
  /** The kinds of token. */
  public enum Kind {
    WORD,
    /** A string in single quotes or backticks. */
    STRING,
    /** A string in double quotes, which may interpolate. */
    TEMPLATE,
    /** Any other single character, a line feed included. */
    SIGN,
    END
  }

  /** Tells whether this is the given word or sign. */
  public boolean is(String wordOrSign) {
    return !isString() && text.equals(wordOrSign);
  }

  public boolean isWord() {
    return kind == Kind.WORD;
  }

  public boolean isString() {
    return kind == Kind.STRING || kind == Kind.TEMPLATE;
  }

  public boolean isEnd() {
    return kind == Kind.END;
  }

  /** Tells whether a statement ends here. */
  public boolean endsStatement() {
    return isEnd() || is("\n") || is(";") || is("}");
  }
}
