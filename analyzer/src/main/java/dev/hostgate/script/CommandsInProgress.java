package dev.hostgate.script;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.hostgate.grammar.tree.Span;
import dev.hostgate.shell.execution.DiskSnapshot;
import dev.hostgate.shell.execution.ExecutionPath;
import dev.hostgate.shell.state.ShellSource;
import dev.hostgate.value.PartialString;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;

/**
 * The simple commands that are running, innermost first, with their expanded words. They show
 * whether a wrapper such as {@code retry} only passes on what its caller chose.
 */
final class CommandsInProgress {
  private static final Splitter WORDS = Splitter.on(CharMatcher.anyOf(" \t\n'\"`();|&"));

  private record Expanded(ShellSource source, Span span, List<PartialString> argv) {}

  private final Deque<Expanded> commands = new ArrayDeque<>();

  void enter(ExecutionPath execution, List<PartialString> argv) {
    commands.push(new Expanded(execution.frame.source(), execution.span, argv));
  }

  void leave() {
    commands.pop();
  }

  /** Tells whether the command at a place was given an argument that passes a test. */
  boolean wasGiven(ShellSource source, Span span, Predicate<PartialString> test) {
    for (Expanded command : commands) {
      if (command.source.equals(source) && command.span.equals(span)) {
        return command.argv.stream().skip(1).anyMatch(test);
      }
    }
    return false;
  }

  /** Tells whether some word of a text is a program's name or path. */
  static boolean names(String text, String program) {
    String name = DiskSnapshot.name(program);
    return text.contains(name)
        && WORDS.splitToStream(text).anyMatch(word -> DiskSnapshot.name(word).equals(name));
  }
}
