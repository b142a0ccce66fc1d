package dev.hostgate.tool.filters;

import dev.hostgate.value.Hole;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts a sed script into commands, far enough to see which of them run or write something. */
final class SedScript {
  /**
   * One command. An address is a number, {@code $}, or an expression after a slash. {@code
   * argument} is a file, a shell command or the text of {@code a}, {@code i} and {@code c}.
   */
  record SedCommand(
      List<String> addresses,
      boolean negated,
      char name,
      String pattern,
      String replacement,
      String flags,
      String argument) {}

  private final String script;
  private int next;
  private boolean malformed;

  private SedScript(String script) {
    this.script = script;
  }

  /** Returns null if the script is not understood. */
  static @Nullable List<SedCommand> parse(String script) {
    SedScript parser = new SedScript(script);
    List<SedCommand> commands = new ArrayList<>();
    parser.span(" \t\r\n;");
    while (parser.next < script.length() && !parser.malformed) {
      commands.add(parser.command());
      parser.span(" \t\r\n;");
    }
    return parser.malformed ? null : commands;
  }

  private SedCommand command() {
    List<String> addresses = new ArrayList<>();
    do {
      span(" ");
      addresses.add(address());
      span(" ");
    } while (!span(",").isEmpty());
    addresses.remove("");
    boolean negated = span("! ").contains("!");
    char name = take();
    String pattern = "";
    String replacement = "";
    String flags = "";
    String argument = "";
    switch (name) {
      case 's', 'y' -> {
        char delimiter = take();
        pattern = delimited(delimiter, name == 's');
        replacement = delimited(delimiter, false);
        flags = span("gpiImMe0123456789 ").replace(" ", "") + span("w");
        argument = flags.endsWith("w") ? upTo("\n", false) : "";
        malformed |= next < script.length() && ";\n}#".indexOf(script.charAt(next)) < 0;
      }
      case 'a', 'i', 'c', 'e' -> argument = upTo("\n", true);
      case '#', 'r', 'R', 'w', 'W' -> argument = upTo("\n", false);
      case ':', 'b', 't', 'T', 'v' -> argument = upTo("\n;", false);
      case '{', '}' -> {}
      default -> {
        argument = upTo("\n;}#", false);
        malformed |= "dDgGhHlnNpPqQxzF=".indexOf(name) < 0;
      }
    }
    return new SedCommand(addresses, negated, name, pattern, replacement, flags, argument);
  }

  private String address() {
    if (script.startsWith("/", next) || script.startsWith("\\", next)) {
      char first = take();
      String expression = delimited(first == '/' ? first : take(), true);
      String flags = span("IM");
      return flags + "/" + expression;
    }
    return span("0123456789$~+" + Hole.NUMBER.mark());
  }

  /** Reads up to a delimiter, which does not count inside an expression's brackets. */
  private String delimited(char delimiter, boolean expression) {
    StringBuilder text = new StringBuilder();
    for (char c = take(); c != delimiter && !malformed; c = take()) {
      if (c == '\\') {
        char escaped = take();
        // Versions of sed disagree on an escaped delimiter that is special in expressions.
        boolean plain = escaped == delimiter && "/#,:@!%".indexOf(escaped) >= 0;
        text.append(plain ? "" : escaped == delimiter ? "\\d" : "\\").append(escaped);
      } else if (c == '[' && expression) {
        int start = next - 1;
        skipBracket();
        text.append(script, start, next);
      } else {
        text.append(c);
      }
    }
    return text.toString();
  }

  private void skipBracket() {
    next += script.startsWith("^", next) ? 1 : 0;
    next += script.startsWith("]", next) ? 1 : 0;
    for (char c = take(); c != ']' && !malformed; c = take()) {
      if (c == '[' && script.startsWith(":", next)) {
        upTo("]", false);
        take();
      }
    }
  }

  private String upTo(String ends, boolean escapes) {
    int start = next;
    while (next < script.length() && ends.indexOf(script.charAt(next)) < 0) {
      next = Math.min(script.length(), next + (escapes && script.charAt(next) == '\\' ? 2 : 1));
    }
    return script.substring(start, next).strip();
  }

  private String span(String allowed) {
    int start = next;
    while (next < script.length() && allowed.indexOf(script.charAt(next)) >= 0) {
      next++;
    }
    return script.substring(start, next);
  }

  private char take() {
    malformed |= next >= script.length();
    return next < script.length() ? script.charAt(next++) : '\n';
  }
}
