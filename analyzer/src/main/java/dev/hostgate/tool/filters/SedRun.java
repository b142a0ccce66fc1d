package dev.hostgate.tool.filters;

import com.google.common.primitives.Ints;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Runs a sed script that has only {@code s}, {@code d}, {@code p} and {@code q} commands. */
final class SedRun {
  private static final int MAX_OUTPUT = 1 << 21;
  private static final int MAX_COMMANDS = 32;
  private static final Pattern REPLACEMENT = Pattern.compile("(?:[^\\\\\\n]|\\\\[1-9&\\\\/.])*+");

  private final List<SedScript.SedCommand> commands;
  private final Map<String, PosixPattern> patterns = new HashMap<>();
  private final BitSet inRange = new BitSet();
  private final List<String> output = new ArrayList<>();
  private final boolean extended;
  private int size;
  private int number;
  private boolean last;

  private SedRun(List<SedScript.SedCommand> commands, boolean extended) {
    this.commands = commands;
    this.extended = extended;
  }

  /** Returns the output, or null if the script is not mirrored. */
  static @Nullable String run(
      List<SedScript.SedCommand> commands, String input, boolean extended, boolean quiet) {
    SedRun run = new SedRun(commands, extended);
    try {
      return commands.size() <= MAX_COMMANDS && commands.stream().allMatch(run::prepare)
          ? run.edit(input, quiet)
          : null;
    } catch (PosixPattern.TooCostlyException e) {
      return null;
    }
  }

  private boolean prepare(SedScript.SedCommand command) {
    List<String> addresses = command.addresses();
    for (String address : addresses) {
      if (!(address.startsWith("/")
          ? compile(address.substring(1))
          : address.matches("\\$|[1-9]\\d{0,8}"))) {
        return false;
      }
    }
    // A range that another command skips a line of follows rules that are not mirrored.
    if (addresses.size() > (command.name() == 'q' || commands.size() > 1 ? 1 : 2)
        || !command.argument().isEmpty()) {
      return false;
    }
    if (command.name() != 's') {
      return "dpq".indexOf(command.name()) >= 0;
    }
    if (!command.flags().matches("g?p?")
        || !REPLACEMENT.matcher(command.replacement()).matches()
        || !compile(command.pattern())) {
      return false;
    }
    int groups = matcher(command.pattern(), "").groupCount();
    return groups >= 9 || !command.replacement().matches(".*\\\\[" + (groups + 1) + "-9].*");
  }

  private boolean compile(String expression) {
    PosixPattern pattern =
        PosixPattern.compile(PosixPattern.translate(expression, extended, false), false);
    if (pattern != null) {
      patterns.put(expression, pattern);
    }
    return pattern != null && !expression.contains("\n");
  }

  private Matcher matcher(String expression, String line) {
    return Objects.requireNonNull(patterns.get(expression)).matcher(line);
  }

  private @Nullable String edit(String input, boolean quiet) {
    List<String> lines = TextFilter.lines(input);
    char stop = ' ';
    int before = 0;
    while (number < lines.size() && stop != 'q') {
      before = output.size();
      last = ++number == lines.size();
      stop = cycle(lines.get(number - 1), quiet);
    }
    String text = TextFilter.terminated(output);
    if (!last || input.endsWith("\n") || output.size() == before) {
      return text;
    }
    // sed leaves off the line feed that its input lacks; after q, versions differ.
    return stop == 'q' ? null : text.substring(0, text.length() - 1);
  }

  /** Returns the name of the command that ended the cycle, or a blank. */
  private char cycle(String read, boolean quiet) {
    String line = read;
    char stop = ' ';
    for (int i = 0; i < commands.size() && stop == ' '; i++) {
      SedScript.SedCommand command = commands.get(i);
      if (selects(i, line) != command.negated()) {
        switch (command.name()) {
          case 'p' -> output.add(line);
          case 's' -> line = substitute(command, line);
          default -> stop = command.name();
        }
      }
    }
    if (!quiet && stop != 'd') {
      output.add(line);
    }
    return stop;
  }

  private boolean selects(int index, String line) {
    List<String> addresses = commands.get(index).addresses();
    if (addresses.size() < 2) {
      return addresses.isEmpty() || matches(addresses.get(0), line);
    }
    boolean inside = inRange.get(index);
    if (!inside && !matches(addresses.get(0), line)) {
      return false;
    }
    Integer end = Ints.tryParse(addresses.get(1));
    inRange.set(index, end != null ? number < end : !(inside && matches(addresses.get(1), line)));
    return true;
  }

  private boolean matches(String address, String line) {
    if (address.startsWith("/")) {
      return matcher(address.substring(1), line).find();
    }
    return address.equals("$") ? last : Integer.parseInt(address) == number;
  }

  private String substitute(SedScript.SedCommand command, String line) {
    Matcher matcher = matcher(command.pattern(), line);
    StringBuilder result = new StringBuilder();
    int copied = -1;
    while ((copied < 0 || command.flags().contains("g")) && matcher.find()) {
      // An empty match straight after another match does not count.
      if (matcher.end() != copied) {
        result.append(line, Math.max(copied, 0), matcher.start());
        expand(command.replacement(), matcher, result);
        copied = matcher.end();
      }
    }
    result.append(line, Math.max(copied, 0), line.length());
    if (copied >= 0 && command.flags().contains("p")) {
      output.add(result.toString());
    }
    return result.toString();
  }

  private void expand(String replacement, Matcher match, StringBuilder result) {
    int next = 0;
    while (next < replacement.length()) {
      char c = replacement.charAt(next++);
      String piece = c == '&' ? match.group() : String.valueOf(c);
      if (c == '\\') {
        char escaped = replacement.charAt(next++);
        piece = Character.isDigit(escaped) ? match.group(escaped - '0') : String.valueOf(escaped);
      }
      size += piece.length() + 1;
      if (size > MAX_OUTPUT) {
        throw new PosixPattern.TooCostlyException();
      }
      result.append(piece);
    }
  }
}
