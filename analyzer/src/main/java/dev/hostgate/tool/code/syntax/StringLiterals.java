package dev.hostgate.tool.code.syntax;

import com.google.common.primitives.Ints;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Decodes the text of string tokens. */
final class StringLiterals {
  private static final int HEX = 16;

  private StringLiterals() {}

  /** Returns what stands between the quotes, which are {@code width} characters wide. */
  static String body(String quoted, int width) {
    boolean closed = quoted.length() >= 2 * width && quoted.endsWith(quoted.substring(0, width));
    return quoted.substring(width, quoted.length() - (closed ? width : 0));
  }

  static String unescape(String body) {
    if (body.indexOf('\\') < 0) {
      return body;
    }
    StringBuilder text = new StringBuilder();
    int next = 0;
    while (next < body.length()) {
      char c = body.charAt(next++);
      if (c != '\\' || next == body.length()) {
        text.append(c);
        continue;
      }
      char escaped = body.charAt(next++);
      int end = Math.min(body.length(), next + (escaped == 'u' ? 4 : escaped == 'x' ? 2 : 0));
      Integer code = Ints.tryParse(body.substring(next, end), HEX);
      if (code != null) {
        text.append((char) code.intValue());
        next = end;
      } else if (escaped != '\n') {
        int control = "nrt".indexOf(escaped);
        text.append(control < 0 ? escaped : "\n\r\t".charAt(control));
      }
    }
    return text.toString();
  }

  /**
   * Splits a string at the values in it.
   *
   * @param opening what starts a value, ending in a brace; a brace alone is escaped by doubling it
   */
  static Ast template(String body, String opening, Function<String, Ast> parser) {
    List<Ast> parts = new ArrayList<>();
    int done = 0;
    int next = 0;
    while (next < body.length()) {
      if (body.charAt(next) == '\\' || (opening.length() == 1 && body.startsWith("{{", next))) {
        next += 2;
      } else if (body.startsWith(opening, next)) {
        int end = closingBrace(body, next + opening.length());
        parts.add(Ast.Literal.of(unescape(body.substring(done, next))));
        parts.add(parser.apply(body.substring(next + opening.length(), end)));
        done = Math.min(body.length(), end + 1);
        next = done;
      } else {
        next++;
      }
    }
    parts.add(Ast.Literal.of(unescape(body.substring(done))));
    return parts.size() == 1 ? parts.get(0) : new Ast.Template(parts);
  }

  private static int closingBrace(String body, int from) {
    int depth = 1;
    for (int i = from; i < body.length(); i++) {
      depth += body.charAt(i) == '{' ? 1 : 0;
      depth -= body.charAt(i) == '}' ? 1 : 0;
      if (depth == 0) {
        return i;
      }
    }
    return body.length();
  }
}
