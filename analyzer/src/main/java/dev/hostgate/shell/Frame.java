package dev.hostgate.shell;

import dev.hostgate.grammar.tree.Span;
import dev.hostgate.shell.state.Source;
import dev.hostgate.shell.state.Table;
import dev.hostgate.text.Text;
import dev.hostgate.workspace.GuessedCalls;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The text that is running, and how the analysis got there.
 *
 * @param entry the way in; null for the command itself
 * @param aliases those in force when bash read the current line
 * @param function the name of the function that is running
 * @param owner the program under whose name everything here is reported
 * @param inTrap traps do not fire here
 */
record Frame(
    Source source,
    @Nullable Entry entry,
    Table<Text> aliases,
    @Nullable String function,
    @Nullable String owner,
    boolean inTrap) {

  /**
   * A call from {@code span} in {@code caller}. Calls with equal {@code routine}s are recursion.
   */
  record Entry(Frame caller, Span span, @Nullable String step, @Nullable Object routine) {}

  static Frame of(Source command) {
    return new Frame(command, null, Table.empty(), null, null, false);
  }

  Frame enter(Span span, Source inner, @Nullable String step, @Nullable Object routine) {
    return new Frame(inner, new Entry(this, span, step, routine), aliases, function, owner, inTrap);
  }

  Frame withEntry(Entry way) {
    return new Frame(source, way, aliases, function, owner, inTrap);
  }

  Frame withAliases(Table<Text> inForce) {
    return new Frame(source, entry, inForce, function, owner, inTrap);
  }

  Frame inFunction(@Nullable String name) {
    return new Frame(source, entry, aliases, name, owner, inTrap);
  }

  Frame ownedBy(String program) {
    return new Frame(source, entry, aliases, function, program, inTrap);
  }

  Frame withinTrap(boolean within) {
    return new Frame(source, entry, aliases, function, owner, within);
  }

  /** Returns the part of the analysed command that is, or leads to, {@code span} of this text. */
  Span anchor(Span span) {
    return source.isCommand() || entry == null ? span : entry.caller.anchor(entry.span);
  }

  /** Returns the steps that lead to {@code span}, outermost first. */
  Set<String> trail(Span span) {
    Set<String> steps = entry == null ? new LinkedHashSet<>() : entry.caller.trail(entry.span);
    if (entry != null && entry.step != null) {
      steps.add(entry.step);
    }
    String place = source.isScript() ? source.locate(span) : null;
    if (place != null) {
      steps.add(place);
    }
    return steps;
  }

  /** Counts the calls in script files, such as {@code subprocess.run}, that have led here. */
  int guessedCalls() {
    int count = 0;
    for (Entry at = entry; at != null; at = at.caller.entry) {
      count += at.step != null && GuessedCalls.isStep(at.step) ? 1 : 0;
    }
    return count;
  }

  /** Counts how often {@code routine} is running already. */
  int activations(Object routine) {
    int count = 0;
    for (Entry at = entry; at != null; at = at.caller.entry) {
      count += routine.equals(at.routine) ? 1 : 0;
    }
    return count;
  }
}
