package dev.hostgate.sandbox.exclusion;

import com.google.common.base.Splitter;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The options and operands that one program may be given. No abbreviation is accepted. */
final class AllowedUsage {
  private final Pattern operand;
  private final int maxOperands;
  private final Set<String> flags = new HashSet<>();
  private final Map<String, Pattern> values = new HashMap<>();
  private @Nullable Pattern words;
  private boolean optionsFirst;

  /** At least one operand is needed, unless none is allowed. */
  AllowedUsage(String operand, int maxOperands) {
    this.operand = Pattern.compile(operand);
    this.maxOperands = maxOperands;
  }

  static AllowedUsage withoutOperands() {
    return new AllowedUsage("", 0);
  }

  AllowedUsage flags(String names) {
    Splitter.on(' ').split(names).forEach(flags::add);
    return this;
  }

  AllowedUsage options(String names, String value) {
    Pattern pattern = Pattern.compile(value);
    Splitter.on(' ').split(names).forEach(name -> values.put(name, pattern));
    return this;
  }

  /** Accepts options that are whole in one word, such as {@code -5} or {@code --lines=5}. */
  AllowedUsage words(String pattern) {
    words = Pattern.compile(pattern);
    return this;
  }

  /** Refuses an option after an operand, which a POSIX program takes for a file's name. */
  AllowedUsage optionsFirst() {
    optionsFirst = true;
    return this;
  }

  boolean accepts(List<String> arguments) {
    Deque<String> rest = new ArrayDeque<>(arguments);
    int operands = 0;
    while (!rest.isEmpty()) {
      String word = rest.pop();
      boolean accepted;
      if (word.startsWith("-")) {
        accepted = !(optionsFirst && operands > 0) && acceptsOption(word, rest);
      } else {
        operands++;
        accepted = operand.matcher(word).matches();
      }
      if (!accepted) {
        return false;
      }
    }
    return operands >= Math.min(1, maxOperands) && operands <= maxOperands;
  }

  /** Removes the option's value from {@code rest}, if it is there. */
  boolean acceptsOption(String word, Deque<String> rest) {
    if (words != null && words.matcher(word).matches()) {
      return true;
    }
    return word.startsWith("--")
        ? flags.contains(word) || takes(word, rest.poll())
        : acceptsLetters(word, rest);
  }

  /** Reads a group such as {@code -sS} or {@code -nc1}, whose last option may have a value. */
  private boolean acceptsLetters(String word, Deque<String> rest) {
    for (int at = 1; at < word.length(); at++) {
      String option = "-" + word.charAt(at);
      if (!flags.contains(option)) {
        return takes(option, at + 1 < word.length() ? word.substring(at + 1) : rest.poll());
      }
    }
    return word.length() > 1;
  }

  private boolean takes(String option, @Nullable String value) {
    Pattern pattern = values.get(option);
    return pattern != null && value != null && pattern.matcher(value).matches();
  }
}
