package dev.hostgate.document;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import java.util.Locale;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A file is not valid JSON. This also tells a person what to put right. */
public final class MalformedJsonException extends MalformedDocumentException {
  private static final long serialVersionUID = 1L;

  private final int line;
  private final int column;
  private final @Nullable String nearestKey;
  private final @Nullable String reason;

  /** {@code error} is null if the only mistake is text after the value. */
  MalformedJsonException(
      DocumentSource source,
      JsonParser parser,
      JsonLocation at,
      @Nullable JsonProcessingException error) {
    super(DocumentFormat.JSON, source.name, at.getLineNr(), at.getColumnNr());
    line = at.getLineNr();
    column = at.getColumnNr();
    JsonStreamContext context = parser.getParsingContext();
    while (context != null && context.getCurrentName() == null) {
      context = context.getParent();
    }
    nearestKey = context == null ? null : context.getCurrentName();
    reason = error == null ? null : reason(error, source.text, (int) at.getCharOffset());
  }

  /** Returns the line, the column and the mistake. {@code quote} prepares a key to be shown. */
  public String explain(UnaryOperator<String> quote) {
    if (reason == null) {
      return line + ": broken JSON: there is more after the first value";
    }
    String near = nearestKey == null ? "" : ", near " + quote.apply(nearestKey);
    return line + ": broken JSON at column " + column + near + ": " + reason;
  }

  /** Jackson's own messages quote the text, which in an agent's settings file may be a secret. */
  private static String reason(JsonProcessingException e, String text, int offset) {
    String message = String.valueOf(e.getOriginalMessage());
    char met = offset >= 0 && offset < text.length() ? text.charAt(offset) : ' ';
    if (e instanceof StreamConstraintsException) {
      return "a value is too long or nested too deeply";
    } else if (message.contains("end-of-input")) {
      return "the file ends before a bracket, quote or comment is closed";
    } else if ("'“”„‘’".indexOf(met) >= 0) {
      return "keys and strings need straight double quotes, not " + met;
    } else if (met == '`') {
      return "backticks, as around a Markdown code block, are not JSON";
    } else if (met == '#') {
      return "a comment starts with //, not #";
    } else if (met > '~' && !Character.isLetter(met)) {
      return String.format(Locale.ROOT, "the character U+%04X does not belong here", (int) met);
    } else if (message.contains("close marker")) {
      return "a closing bracket does not match the one that is open";
    } else if (message.contains("expecting comma")) {
      return "a comma is missing, or a quote before this place";
    } else if (message.contains("expecting a colon")) {
      return "a colon is missing after the key";
    } else if (message.contains("double-quote")) {
      return "a key in double quotes was expected";
    } else if (message.contains("escape")) {
      return "a string is not closed on its line, or holds a bare backslash or control character";
    }
    return "a value was expected: a string in double quotes, a number, true, false, [ or {";
  }
}
