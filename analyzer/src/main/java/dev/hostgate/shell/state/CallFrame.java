package dev.hostgate.shell.state;

import dev.hostgate.grammar.tree.Span;
import dev.hostgate.value.PartialString;
import dev.hostgate.workspace.GuessedCalls;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The text that is running, and the calls that led to it.
 *
 * @param callSite where this text was entered from; null for the outermost text
 * @param aliases the aliases that were in force when bash read the current line
 * @param function the name of the function that is running
 * @param owner if not null, the program under whose name all findings here are reported
 * @param inTrap whether a trap's action is running, during which no trap fires
 */
public record CallFrame(
    ShellSource source,
    @Nullable CallSite callSite,
    ValueTable<PartialString> aliases,
    @Nullable String function,
    @Nullable String owner,
    boolean inTrap) {

  /**
   * A call from {@code span} in {@code caller}.
   *
   * @param step how the call is described in a finding's derivation
   * @param routine identifies what is called, so that recursion can be counted
   */
  public record CallSite(
      CallFrame caller, Span span, @Nullable String step, @Nullable Object routine) {}

  public static CallFrame of(ShellSource command) {
    return new CallFrame(command, null, ValueTable.empty(), null, null, false);
  }

  public CallFrame enter(
      Span span, ShellSource inner, @Nullable String step, @Nullable Object routine) {
    return new CallFrame(
        inner, new CallSite(this, span, step, routine), aliases, function, owner, inTrap);
  }

  public CallFrame withCallSite(CallSite way) {
    return new CallFrame(source, way, aliases, function, owner, inTrap);
  }

  public CallFrame withAliases(ValueTable<PartialString> inForce) {
    return new CallFrame(source, callSite, inForce, function, owner, inTrap);
  }

  public CallFrame inFunction(@Nullable String name) {
    return new CallFrame(source, callSite, aliases, name, owner, inTrap);
  }

  public CallFrame ownedBy(String program) {
    return new CallFrame(source, callSite, aliases, function, program, inTrap);
  }

  public CallFrame withinTrap(boolean within) {
    return new CallFrame(source, callSite, aliases, function, owner, within);
  }

  /** Returns the part of the analysed command that is, or leads to, {@code span} of this text. */
  public Span spanInCommand(Span span) {
    return source.isCommand() || callSite == null
        ? span
        : callSite.caller.spanInCommand(callSite.span);
  }

  /** Returns the steps that lead to {@code span}, outermost first. */
  public Set<String> stepsTo(Span span) {
    Set<String> steps =
        callSite == null ? new LinkedHashSet<>() : callSite.caller.stepsTo(callSite.span);
    if (callSite != null && callSite.step != null) {
      steps.add(callSite.step);
    }
    String place = source.isScript() ? source.locate(span) : null;
    if (place != null) {
      steps.add(place);
    }
    return steps;
  }

  /** Counts the calls in script files, such as {@code subprocess.run}, that have led here. */
  public int guessedCalls() {
    int count = 0;
    for (CallSite at = callSite; at != null; at = at.caller.callSite) {
      count += at.step != null && GuessedCalls.isStep(at.step) ? 1 : 0;
    }
    return count;
  }

  /** Counts how often {@code routine} is running already. */
  public int activations(Object routine) {
    int count = 0;
    for (CallSite at = callSite; at != null; at = at.caller.callSite) {
      count += routine.equals(at.routine) ? 1 : 0;
    }
    return count;
  }
}
