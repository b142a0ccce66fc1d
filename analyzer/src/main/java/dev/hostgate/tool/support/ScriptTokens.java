package dev.hostgate.tool.support;

import dev.hostgate.value.Hole;
import java.util.ArrayList;
import java.util.List;

/**
 * A cursor over the tokens of a script, enough to tell code from comments and strings. It accepts
 * every text, and reads only as far as it is asked to.
 */
public final class ScriptTokens {
  /** The families of language. */
  public enum ScriptDialect {
    /** Comments after a hash sign or between {@code =begin} and {@code =end}. */
    RUBY("#", "\n=begin", "\n=end", "#{"),
    /** Groovy, Kotlin and Go. */
    BRACES("//", "/*", "*/", "${");

    private final String lineComment;
    private final String openComment;
    private final String closeComment;
    private final String interpolation;

    ScriptDialect(
        String lineComment, String openComment, String closeComment, String interpolation) {
      this.lineComment = lineComment;
      this.openComment = openComment;
      this.closeComment = closeComment;
      this.interpolation = interpolation;
    }
  }

  private final String source;
  private final ScriptDialect dialect;
  private final List<ScriptToken> ahead = new ArrayList<>();
  private int at;
  private int line;

  public ScriptTokens(String script, ScriptDialect dialect) {
    // The line feed lets a comment that must start a line start the script.
    this.source = "\n" + script;
    this.dialect = dialect;
  }

  public ScriptToken peek() {
    return peek(0);
  }

  public ScriptToken peek(int distance) {
    while (ahead.size() <= distance) {
      ahead.add(scan());
    }
    return ahead.get(distance);
  }

  public ScriptToken next() {
    return ahead.isEmpty() ? scan() : ahead.remove(0);
  }

  /** Passes over the given words and signs if all of them come next. */
  public boolean skip(String... wordsOrSigns) {
    for (int i = 0; i < wordsOrSigns.length; i++) {
      if (!peek(i).is(wordsOrSigns[i])) {
        return false;
      }
    }
    ahead.subList(0, wordsOrSigns.length).clear();
    return true;
  }

  public void skipLineFeeds() {
    while (peek().is("\n")) {
      next();
    }
  }

  private ScriptToken scan() {
    skipBlanksAndComments();
    if (at >= source.length()) {
      return new ScriptToken(ScriptToken.ScriptTokenKind.END, "", line);
    }
    int start = at;
    int startLine = line;
    char c = source.charAt(at);
    if (c == '"' || c == '\'' || c == '`') {
      return string(c);
    }
    int end = start + 1;
    while (isWordCharacter(c) && end < source.length() && isWordCharacter(source.charAt(end))) {
      end++;
    }
    advanceTo(end);
    ScriptToken.ScriptTokenKind kind =
        isWordCharacter(c) ? ScriptToken.ScriptTokenKind.WORD : ScriptToken.ScriptTokenKind.SIGN;
    return new ScriptToken(kind, source.substring(start, end), startLine);
  }

  private void skipBlanksAndComments() {
    while (at < source.length()) {
      char c = source.charAt(at);
      if (source.startsWith(dialect.openComment, at)) {
        advanceTo(find(dialect.closeComment, at + 2) + dialect.closeComment.length());
      } else if (source.startsWith(dialect.lineComment, at)) {
        advanceTo(find("\n", at));
      } else if (source.startsWith("\\\n", at)) {
        advanceTo(at + 2);
      } else if (c == '\uFEFF' || (c != '\n' && Character.isWhitespace(c))) {
        at++;
      } else {
        return;
      }
    }
  }

  /** An unclosed quote, as in a regular expression, hides no more than the rest of its line. */
  private ScriptToken string(char mark) {
    String triple = String.valueOf(mark).repeat(3);
    String quote = source.startsWith(triple, at) ? triple : String.valueOf(mark);
    int start = at + quote.length();
    int end = start;
    int braces = 0;
    while (end < source.length() && (braces > 0 || !source.startsWith(quote, end))) {
      char c = source.charAt(end);
      if (c == '\n' && quote.length() == 1) {
        break;
      }
      if (mark == '"' && source.startsWith(dialect.interpolation, end)) {
        braces++;
      } else if (c == '}' && braces > 0) {
        braces--;
      }
      end = Math.min(source.length(), end + (c == '\\' ? 2 : 1));
    }
    ScriptToken.ScriptTokenKind kind =
        mark == '"' ? ScriptToken.ScriptTokenKind.TEMPLATE : ScriptToken.ScriptTokenKind.STRING;
    ScriptToken token = new ScriptToken(kind, source.substring(start, end), line);
    advanceTo(source.startsWith(quote, end) ? end + quote.length() : end);
    return token;
  }

  private int find(String part, int from) {
    int index = source.indexOf(part, from);
    return index < 0 ? source.length() : index;
  }

  private void advanceTo(int end) {
    for (; at < Math.min(end, source.length()); at++) {
      line += source.charAt(at) == '\n' ? 1 : 0;
    }
  }

  private static boolean isWordCharacter(char c) {
    return Character.isLetterOrDigit(c) || c == '_' || Hole.isMark(c);
  }
}
