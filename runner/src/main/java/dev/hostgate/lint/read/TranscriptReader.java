package dev.hostgate.lint.read;

import dev.hostgate.grammar.Bash;
import dev.hostgate.grammar.tree.Command;
import dev.hostgate.grammar.tree.Script;
import dev.hostgate.grammar.tree.Span;
import dev.hostgate.lint.source.ShellTexts;
import dev.hostgate.value.Snippet;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes the commands out of a block that is written for people, with prompts and output. */
final class TranscriptReader {
  /** How often a block is parsed again, to go on after an error or to find a command's end. */
  private static final int MAX_TRIES = 100;

  private static final Pattern PROMPT =
      Pattern.compile(
          "\\s*+(?:\\([\\w.-]++\\) )?(?:[$%❯] |(?:[\\w.-]++@[\\w.-]++(?::[^\\s$#]*+)?"
              + "|\\[[\\w.-]++@[^\\]]*+]|~[^\\s$#]*+) ?[$#%] )");
  private static final Pattern ROOT_PROMPT = Pattern.compile("\\s*+# ");
  private static final Pattern SECOND_PROMPT = Pattern.compile(">(?: |$)");
  private static final Pattern HEREDOC = Pattern.compile("(?<!<)<<-? ?['\"\\\\]?([A-Za-z_]\\w*+)");

  /** A blank inside either bracket makes it a redirection, as in {@code sort <in >out}. */
  private static final Pattern PLACEHOLDER =
      Pattern.compile(
          "(?<!<)<(?!\\w++://)[\\p{L}_](?:[\\p{L}\\p{N}_.,:/@#=+'-]| (?![ >|])|\\|(?! )){0,80}+>"
              + "|(?<!\\$)\\{\\{ ?[A-Za-z_][\\w. -]*+}}|\\$\\{\\{[^}\\n]*+}}|\\$\\{input:[^}\\n]*+}");

  /** In a line of usage it stands for options, and so for no operand. */
  private static final Pattern OPTIONS =
      Pattern.compile(
          "(?im)(?<=[ \t])\\[(?:options?|opts|flags?)(?:\\.{3})?](?:\\.{3})?(?=[ \t]|$)");

  /** No program is called "Visit", and no command starts as JSON does. */
  private static final Pattern OUTPUT =
      Pattern.compile("[A-Z][a-z]++:? |[\\[{\\s]++\"[^\"\\n]*+\"\\s*+:");

  private TranscriptReader() {}

  static Snippet withoutPlaceholders(Snippet text) {
    return text.replace(PLACEHOLDER, placeholder -> ShellTexts.HOLE).replace(OPTIONS, usage -> "");
  }

  /**
   * Returns the shell texts of a block.
   *
   * @param script the block says that it is shell
   * @param session the block says that it is a terminal's session
   */
  static List<Snippet> commands(List<Snippet> written, boolean script, boolean session) {
    List<Snippet> lines = written.stream().map(TranscriptReader::withoutPlaceholders).toList();
    if (hasAnglePrompt(lines.get(0))) {
      lines =
          lines.stream()
              .map(
                  line ->
                      hasAnglePrompt(line)
                          ? Snippet.join("", List.of(Snippet.at("$", line.offset(0)), line.from(1)))
                          : line)
              .toList();
    }
    int first = firstPrompt(lines, session);
    List<Snippet> commands = new ArrayList<>();
    if (first > 0) {
      Snippet plain = Snippet.join("\n", lines.subList(0, first));
      if (script || isShell(lines.subList(0, first))) {
        pastErrors(plain).forEach(part -> commands.add(withoutOutput(part)));
      }
    }
    for (int i = first; i < lines.size(); i++) {
      int start = promptEnd(lines.get(i), session);
      if (start >= 0) {
        List<Snippet> command =
            command(lines.get(i).from(start), lines.subList(i + 1, lines.size()));
        commands.add(Snippet.join("\n", command));
        i += command.size() - 1;
      } else if (lines.get(i).chars().stripLeading().startsWith("#")) {
        commands.add(lines.get(i));
      }
    }
    return commands;
  }

  /**
   * On a block's first line this is a prompt. After a dollar prompt it is a continuation or output.
   */
  private static boolean hasAnglePrompt(Snippet line) {
    return line.chars().startsWith("> ") && ShellTexts.looksLikeCommand(line.chars().substring(2));
  }

  /** Returns the index of the first line with a prompt, outside heredocs; else the line count. */
  private static int firstPrompt(List<Snippet> lines, boolean session) {
    for (int i = 0; i < lines.size(); i++) {
      if (promptEnd(lines.get(i), session) >= 0) {
        return i;
      }
      i += heredocLength(lines.get(i), lines.subList(i + 1, lines.size()));
    }
    return lines.size();
  }

  private static int promptEnd(Snippet line, boolean session) {
    Matcher prompt = PROMPT.matcher(line.chars());
    if (prompt.lookingAt()) {
      return prompt.end();
    }
    boolean root = session && prompt.usePattern(ROOT_PROMPT).lookingAt();
    return root && ShellTexts.looksLikeCommand(line.chars().substring(prompt.end()))
        ? prompt.end()
        : -1;
  }

  /**
   * Tells whether lines that name no language start with a command, and parse. Lines that start
   * with a known program and hold a URL need not parse.
   */
  private static boolean isShell(List<Snippet> lines) {
    for (Snippet line : lines) {
      String text = line.chars().strip();
      if (!text.isEmpty() && !text.startsWith("#")) {
        String all = Snippet.join("\n", lines).chars();
        return ShellTexts.looksLikeCommand(text)
            && ((ShellTexts.startsWithProgram(text) && all.contains("://"))
                || ShellTexts.parses(all));
      }
    }
    return false;
  }

  /** Returns a prompt's line and those after it that belong to the same command. */
  private static List<Snippet> command(Snippet first, List<Snippet> rest) {
    List<Snippet> command = new ArrayList<>(List.of(first));
    int taken = 0;
    for (int tries = 0; tries < MAX_TRIES; tries++) {
      Snippet last = command.get(taken);
      for (int left = heredocLength(last, rest.subList(taken, rest.size())); left > 0; left--) {
        command.add(afterSecondPrompt(rest.get(taken++)));
      }
      if (!last.chars().endsWith("\\") && ShellTexts.parses(Snippet.join("\n", command).chars())) {
        return command;
      }
      if (taken == rest.size() || promptEnd(rest.get(taken), false) >= 0) {
        break;
      }
      command.add(afterSecondPrompt(rest.get(taken++)));
    }
    return List.of(first);
  }

  private static int heredocLength(Snippet line, List<Snippet> rest) {
    Matcher heredoc = HEREDOC.matcher(line.chars());
    if (heredoc.find()) {
      for (int i = 0; i < rest.size(); i++) {
        if (afterSecondPrompt(rest.get(i)).chars().strip().equals(heredoc.group(1))) {
          return i + 1;
        }
      }
    }
    return 0;
  }

  private static Snippet afterSecondPrompt(Snippet line) {
    Matcher prompt = SECOND_PROMPT.matcher(line.chars());
    return prompt.lookingAt() ? line.from(prompt.end()) : line;
  }

  /** Leaves out what was pasted below a command in a block that has no prompts. */
  private static Snippet withoutOutput(Snippet code) {
    Snippet.Builder kept = new Snippet.Builder(code.offset(0));
    int done = 0;
    for (Command line : Bash.parse(code.chars()).lines()) {
      Span span = line.span();
      boolean single = line instanceof Command.Simple || line instanceof Command.Group;
      if (single && OUTPUT.matcher(code.chars()).region(span.start(), span.end()).lookingAt()) {
        kept.add(code.slice(done, span.start())).add(":");
        done = span.end();
      }
    }
    return kept.add(code.from(done)).build();
  }

  /** A person runs the lines after one that is not shell, so the text is cut after each error. */
  private static List<Snippet> pastErrors(Snippet block) {
    List<Snippet> parts = new ArrayList<>();
    Snippet rest = block;
    while (parts.size() < MAX_TRIES) {
      Script script = Bash.parse(rest.chars());
      int start =
          rest.length() - rest.chars().substring(script.parsedEnd()).stripLeading().length();
      int end = script.error() == null ? -1 : rest.chars().indexOf('\n', start);
      if (end < 0) {
        break;
      }
      parts.add(rest.slice(0, end));
      rest = rest.from(end + 1);
    }
    parts.add(rest);
    return parts;
  }
}
