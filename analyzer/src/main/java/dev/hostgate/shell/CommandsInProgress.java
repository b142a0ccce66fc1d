package dev.hostgate.shell;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.hostgate.grammar.tree.Span;
import dev.hostgate.shell.state.Source;
import dev.hostgate.text.Text;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * The simple commands that a {@link Survey} is inside of, with their words. They show whether a
 * wrapper such as {@code retry} only passes on what its caller chose.
 */
final class CommandsInProgress {
  private static final Splitter WORDS = Splitter.on(CharMatcher.anyOf(" \t\n'\"`();|&"));

  private record Expanded(Source source, Span span, List<Text> argv) {}

  private final Deque<Expanded> commands = new ArrayDeque<>();

  Outcome during(World world, List<Text> argv, Supplier<Outcome> work) {
    commands.push(new Expanded(world.frame.source(), world.span, argv));
    try {
      return work.get();
    } finally {
      commands.pop();
    }
  }

  /** Tells whether the command at a place was given an argument that passes a test. */
  boolean wasGiven(Source source, Span span, Predicate<Text> test) {
    for (Expanded command : commands) {
      if (command.source.equals(source) && command.span.equals(span)) {
        return command.argv.stream().skip(1).anyMatch(test);
      }
    }
    return false;
  }

  /** Tells whether some word of a text is a program's name or path. */
  static boolean names(String text, String program) {
    String name = Disk.name(program);
    return text.contains(name)
        && WORDS.splitToStream(text).anyMatch(word -> Disk.name(word).equals(name));
  }
}
