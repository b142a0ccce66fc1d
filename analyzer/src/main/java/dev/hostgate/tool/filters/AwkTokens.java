package dev.hostgate.tool.filters;

import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The tokens of an awk program. A string keeps its opening quote, and a pattern is one slash. */
final class AwkTokens {
  private static final PartialString COMPUTED =
      PartialString.unknown("text that the awk program computes");
  private static final Set<String> BOUNDS =
      Set.of("", ";", "\n", "{", "}", "(", ")", ",", "|", "|&", "=", "&&", "||", ">", ">>", "else");
  private static final Set<String> BEFORE_PATTERN = Set.of("print", "printf", "return", "case");
  private static final Set<String> PRINTING = Set.of("print", "printf", "system", "@");
  private static final int MAX_SCAN = 200;

  private final PartialString program;
  private final String chars;
  private final List<String> tokens = new ArrayList<>();
  private int next;

  AwkTokens(PartialString program) {
    this.program = program;
    this.chars = program.chars().replace("\\\n", " ");
    while (next < chars.length()) {
      read(chars.charAt(next++));
    }
  }

  int size() {
    return tokens.size();
  }

  /** Returns "" outside the program. */
  String at(int index) {
    return index >= 0 && index < tokens.size() ? tokens.get(index) : "";
  }

  boolean isString(int index) {
    return at(index).startsWith("\"");
  }

  /** Tells whether the program prints nothing. A pattern without an action prints its lines. */
  boolean isSilent() {
    int depth = 0;
    boolean inPattern = false;
    for (String token : tokens) {
      boolean endsItem = depth == 0 && (token.equals(";") || token.equals("\n"));
      if (PRINTING.contains(token) || (endsItem && inPattern)) {
        return false;
      }
      inPattern = depth == 0 && !endsItem && !token.equals("{");
      depth += token.equals("{") ? 1 : token.equals("}") ? -1 : 0;
    }
    return !inPattern;
  }

  /** Tells a redirection from a comparison. */
  boolean isInPrint(int index) {
    int depth = 0;
    for (int i = index;
        i >= Math.max(0, index - MAX_SCAN) && depth >= 0 && !";\n{}".contains(at(i));
        i--) {
      depth += at(i).equals(")") ? 1 : at(i).equals("(") ? -1 : 0;
      if (at(i).equals("print") || at(i).equals("printf")) {
        return true;
      }
    }
    return false;
  }

  /** Returns the concatenation that starts here, with a hole for all that is not a string. */
  PartialString stringFrom(int start) {
    PartialString text = PartialString.EMPTY;
    int depth = 0;
    for (int i = start; depth > 0 || at(i).equals("(") || !BOUNDS.contains(at(i)); i++) {
      if (i - start > MAX_SCAN) {
        return text.plus(COMPUTED);
      }
      depth += at(i).equals("(") ? 1 : at(i).equals(")") ? -1 : 0;
      if (depth == 0 && isString(i)) {
        text = text.plus(program.derive(at(i).substring(1)));
      } else if (!text.endsWith(COMPUTED.chars())) {
        text = text.plus(COMPUTED);
      }
    }
    return text.isEmpty() ? COMPUTED : text;
  }

  /** Returns the concatenation that ends here. */
  PartialString stringUpTo(int end) {
    int start = at(end).equals(")") ? end - 1 : end;
    while (end - start < MAX_SCAN && !BOUNDS.contains(at(start - 1))) {
      start--;
    }
    return stringFrom(start);
  }

  private void read(char c) {
    int start = next - 1;
    if (c == '#') {
      int end = chars.indexOf('\n', next);
      next = end < 0 ? chars.length() : end;
    } else if (c == '"') {
      tokens.add("\"" + quoted('"'));
    } else if (c == '/' && startsPattern()) {
      quoted('/');
      tokens.add("/");
    } else if (isWordCharacter(c)) {
      while (next < chars.length() && isWordCharacter(chars.charAt(next))) {
        next++;
      }
      tokens.add(chars.substring(start, next));
    } else if (c != ' ' && c != '\t' && c != '\r') {
      String pair = chars.substring(start, Math.min(start + 2, chars.length()));
      next +=
          pair.length() == 2 && "|| |& && >> >= ++ --".contains(pair) && !pair.contains(" ")
              ? 1
              : 0;
      tokens.add(chars.substring(start, next));
    }
  }

  private boolean startsPattern() {
    String previous = at(tokens.size() - 1);
    return previous.isEmpty()
        || BEFORE_PATTERN.contains(previous)
        || !(isWordCharacter(previous.charAt(0))
            || "\")]".indexOf(previous.charAt(0)) >= 0
            || previous.equals("++")
            || previous.equals("--"));
  }

  private String quoted(char quote) {
    StringBuilder text = new StringBuilder();
    while (next < chars.length()) {
      char c = chars.charAt(next++);
      if (c == quote || c == '\n') {
        break;
      }
      text.append(c == '\\' && next < chars.length() ? unescape(chars.charAt(next++)) : c);
    }
    return text.toString();
  }

  private static char unescape(char c) {
    return switch (c) {
      case 'n' -> '\n';
      case 't' -> '\t';
      case '"', '\\', '/' -> c;
      default -> Hole.ANY.mark();
    };
  }

  private static boolean isWordCharacter(char c) {
    return Character.isLetterOrDigit(c) || c == '_' || Hole.isMark(c);
  }
}
