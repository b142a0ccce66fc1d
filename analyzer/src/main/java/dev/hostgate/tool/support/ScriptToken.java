package dev.hostgate.tool.support;

/**
 * A piece of a script.
 *
 * @param text for a string, what stands between its quotes
 */
public record ScriptToken(ScriptTokenKind kind, String text, int line) {
  /** The kinds of token. */
  public enum ScriptTokenKind {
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
    return kind == ScriptTokenKind.WORD;
  }

  public boolean isString() {
    return kind == ScriptTokenKind.STRING || kind == ScriptTokenKind.TEMPLATE;
  }

  public boolean isEnd() {
    return kind == ScriptTokenKind.END;
  }

  /** Tells whether a statement ends here. */
  public boolean endsStatement() {
    return isEnd() || is("\n") || is(";") || is("}");
  }
}
