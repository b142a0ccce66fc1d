package dev.hostgate.sandbox.exclusion;

import dev.hostgate.value.Wildcards;
import java.util.List;

/** Matches one simple command against the entries of {@code excludedCommands}. */
record ExclusionPatterns(List<String> entries) {
  static String nameOf(String program) {
    return program.substring(program.lastIndexOf('/') + 1);
  }

  boolean isExcluded(List<LiteralWords> words) {
    String program = words.get(0).text();
    List<LiteralWords> arguments = words.subList(1, words.size());
    return matches(program, arguments)
        || (program.contains("/") && matches(nameOf(program), arguments));
  }

  /**
   * Matches the words against a pattern. A space inside a word does not match the space between two
   * words.
   */
  boolean matches(String program, List<LiteralWords> arguments) {
    StringBuilder line = new StringBuilder(program);
    for (LiteralWords argument : arguments) {
      line.append(' ').append(argument.text().replace(' ', LiteralWords.UNKNOWN));
    }
    return program.indexOf(' ') < 0 && matches(line.toString());
  }

  private boolean matches(String line) {
    for (String written : entries) {
      // Agents' permission rules also spell "docker *" as "docker:*".
      boolean prefix = written.endsWith(":*") || written.endsWith(" *");
      String head = prefix ? written.substring(0, written.length() - 2) : written;
      if (Wildcards.matches(head, line) || (prefix && Wildcards.matches(head + " *", line))) {
        return true;
      }
    }
    return false;
  }
}
