package dev.hostgate.tool.tasks.make;

import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An assignment as it is written.
 *
 * @param modifiers the words before the name, such as {@code export}
 * @param operator {@code define} for the first line of a block, whose rest is then the value
 */
record MakeAssignment(Set<String> modifiers, String name, String operator, String value) {
  private static final Set<String> MODIFIERS = Set.of("export", "unexport", "override", "private");

  /** Returns null if the line is no assignment. */
  static @Nullable MakeAssignment parse(String line) {
    Set<String> modifiers = new HashSet<>(0);
    int start = MakeSyntax.skipBlanks(line, 0);
    while (start < line.length()) {
      int end = endOfName(line, start);
      String word = line.substring(start, end);
      int next = MakeSyntax.skipBlanks(line, end);
      int length = operatorLength(line, next);
      if (length > 0) {
        String value = line.substring(MakeSyntax.skipBlanks(line, next + length));
        return new MakeAssignment(modifiers, word, line.substring(next, next + length), value);
      }
      if (next > end && (word.equals("define") || word.equals("undefine"))) {
        return new MakeAssignment(modifiers, "", word, line.substring(next));
      }
      if (!MODIFIERS.contains(word)) {
        return null;
      }
      modifiers.add(word);
      start = next;
    }
    return null;
  }

  static MakeAssignment append(String name, String word) {
    return new MakeAssignment(Set.of(), name, "+=", word.replace("$", "$$"));
  }

  MakeAssignment with(String newName, String newOperator, String newValue) {
    return new MakeAssignment(modifiers, newName, newOperator, newValue);
  }

  private static int endOfName(String line, int start) {
    int at = start;
    while (at < line.length()) {
      char c = line.charAt(at);
      if (Character.isLetterOrDigit(c)) {
        at++;
        continue;
      }
      if (c == ':' || c == ';' || Character.isWhitespace(c) || operatorLength(line, at) > 0) {
        break;
      }
      at = c == '$' ? MakeSyntax.endOfReference(line, at) : at + 1;
    }
    return at;
  }

  private static int operatorLength(String line, int at) {
    int end = at;
    if (end < line.length() && "+?!".indexOf(line.charAt(end)) >= 0) {
      end++;
    } else {
      while (end < at + 3 && line.startsWith(":", end)) {
        end++;
      }
    }
    return line.startsWith("=", end) ? end + 1 - at : 0;
  }
}
