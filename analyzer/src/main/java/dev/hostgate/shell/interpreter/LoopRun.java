package dev.hostgate.shell.interpreter;

import dev.hostgate.grammar.tree.Command;
import dev.hostgate.grammar.tree.Span;
import dev.hostgate.grammar.tree.Word;
import dev.hostgate.grammar.tree.WordPart;
import dev.hostgate.shell.execution.AnalysisContext;
import dev.hostgate.shell.execution.ExecutionPath;
import dev.hostgate.shell.expansion.ArithmeticEvaluator;
import dev.hostgate.shell.expansion.Assignments;
import dev.hostgate.shell.expansion.WordExpander;
import dev.hostgate.shell.state.CallFrame;
import dev.hostgate.shell.state.ExitStates;
import dev.hostgate.shell.state.ShellState;
import dev.hostgate.shell.state.StringGeneralisation;
import dev.hostgate.shell.words.FieldSplitter;
import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One run of a loop. It is followed round by round while its condition or its list decides how it
 * goes on, and after that to a fixed point at which the values that keep changing are unknown.
 */
final class LoopRun {
  private static final int DECIDED_ROUNDS = 1024;
  private static final int ENDLESS_ROUNDS = 64;
  private static final int UNDECIDED_ROUNDS = 8;
  private static final int JOINING_ROUNDS = 2;

  /** The most rounds that are followed one by one once the analysis has given up detail. */
  private static final int LOW_DETAIL_ROUNDS = 24;

  /**
   * A marker in a list of items. It is no item itself, and says that the items after it may repeat
   * or be left out.
   */
  private static final PartialString UNKNOWN_LENGTH = PartialString.unknown(Hole.WORDS, "");

  private final AnalysisContext context;
  private final CallFrame frame;

  /** The states in which the loop has ended so far, and the jumps that go beyond it. */
  private ExitStates result = ExitStates.NONE;

  /**
   * How many rounds are worth following one by one, judging by the latest test of the condition.
   */
  private int roundsToFollow = UNDECIDED_ROUNDS;

  /**
   * Whether another loop encloses this one. A {@code break} count that is too large means the
   * outermost loop.
   */
  private boolean nested;

  LoopRun(AnalysisContext context, CallFrame frame) {
    this.context = context;
    this.frame = frame;
  }

  ExitStates runWhile(Command.While loop, ShellState entry) {
    boolean endless =
        loop.condition() instanceof Command.Simple simple && simple.words().size() == 1;
    runToFixedPoint(
        enter(entry),
        head -> {
          ExitStates test = context.interpreter.exec(loop.condition(), head, frame);
          ShellState repeated = takeJumps(test.onlyJumps());
          ShellState start = afterTest(loop.until() ? test.negated() : test, endless);
          return ShellState.joinPaths(repeated, start == null ? null : body(loop.body(), start));
        });
    return leave(entry);
  }

  ExitStates runArithmetic(Command.ForArithmetic loop, ShellState entry) {
    boolean endless = loop.condition().parts().isEmpty() || isBlank(loop.condition());
    runToFixedPoint(
        evaluate(loop.start(), loop.span(), enter(entry)).next(),
        head -> {
          ExitStates test =
              endless ? ExitStates.ok(head) : evaluate(loop.condition(), loop.span(), head);
          ShellState start = afterTest(test, endless);
          ShellState end = start == null ? null : body(loop.body(), start);
          return end == null ? null : evaluate(loop.step(), loop.span(), end).next();
        });
    return leave(entry);
  }

  ExitStates runForEach(Command.ForEach loop, ExecutionPath execution) {
    List<PartialString> items = new ArrayList<>();
    if (loop.words() == null) {
      items.addAll(execution.variables().positionals().values());
    } else {
      for (Word word : loop.words()) {
        for (PartialString field : new WordExpander(execution).fields(word, true)) {
          items.addAll(asItems(field, word, execution));
        }
      }
    }
    if (!context.handlers.flow().followsEachItem(execution, items)) {
      items = List.of(UNKNOWN_LENGTH, StringGeneralisation.cover(items).asOneWord());
    }
    ShellState entry = execution.state;
    ShellState head = enter(entry);
    int done = 0;
    while (head != null && done < items.size() && isFollowed(loop, items, done)) {
      head = round(loop, items.subList(done, ++done), head);
    }
    if (head != null && done < items.size()) {
      List<PartialString> rest = summary(items.subList(done, items.size()), loop.select());
      roundsToFollow = 0;
      runToFixedPoint(
          head,
          start -> {
            result = result.join(ExitStates.either(start));
            return round(loop, rest, start);
          });
    } else {
      result = result.join(ExitStates.either(head));
    }
    return leave(entry);
  }

  private boolean isFollowed(Command.ForEach loop, List<PartialString> items, int index) {
    boolean affordable = context.budget.allowsPrecision() || items.size() <= JOINING_ROUNDS;
    return affordable && !loop.select() && !items.get(index).maySplit();
  }

  /**
   * Returns the items that a field gives. The words that a hole splits into have no blank, unless
   * they are an array's elements.
   */
  private static List<PartialString> asItems(
      PartialString field, Word word, ExecutionPath execution) {
    if (!field.maySplit()) {
      return List.of(field);
    }
    boolean quoted =
        word.parts().stream()
            .anyMatch(
                part -> part instanceof WordPart.DoubleQuoted || part instanceof WordPart.Literal);
    boolean blankFree = !quoted && execution.variables().separators().equals(FieldSplitter.BLANKS);
    PartialString item = PartialString.unknown(blankFree ? Hole.WORD : Hole.ANY, field.source());
    PartialString whole =
        field.derive(field.chars().replace(Hole.WORDS.mark(), item.chars().charAt(0)));
    return List.of(UNKNOWN_LENGTH, whole, item);
  }

  @SuppressWarnings("ReferenceEquality") // The marker is recognised by identity.
  private List<PartialString> summary(List<PartialString> items, boolean select) {
    List<PartialString> distinct = new ArrayList<>();
    items.stream()
        .filter(item -> item != UNKNOWN_LENGTH)
        .map(PartialString::asOneWord)
        .distinct()
        .forEach(distinct::add);
    if (select) {
      distinct.add(PartialString.EMPTY);
    }
    return context.budget.allowsPrecision() && distinct.size() <= ENDLESS_ROUNDS
        ? distinct
        : StringGeneralisation.ofTexts(distinct);
  }

  /** Runs the body with the variable set to any one of {@code values}. */
  private @Nullable ShellState round(
      Command.ForEach loop, List<PartialString> values, ShellState head) {
    ShellState end = null;
    for (PartialString value : values) {
      ShellState start =
          ExecutionPath.explore(
                  context,
                  frame,
                  loop.span(),
                  head,
                  execution -> {
                    Assignments.assignLoopVariable(execution, loop.variable(), value);
                    if (loop.select()) {
                      Assignments.assign(
                          execution, "REPLY", PartialString.unknown("an answer to select"));
                    }
                    return ExitStates.ok(execution.state);
                  })
              .next();
      end = ShellState.joinPaths(end, start == null ? null : body(loop.body(), start));
    }
    return ifReachable(end);
  }

  /**
   * Repeats {@code round}, which returns the state at the start of the next round, until that state
   * stops growing.
   */
  @SuppressWarnings("ReferenceEquality") // A merge that adds nothing gives the same object.
  private void runToFixedPoint(
      @Nullable ShellState first, Function<ShellState, @Nullable ShellState> round) {
    ShellState head = first;
    int merges = 0;
    for (int count = 1; head != null; count++) {
      ShellState back = ifReachable(round.apply(head));
      if (back == null) {
        return;
      }
      context.budget.steps(1 + back.size() / 32);
      ShellState merged = head.merge(back, merges >= (isLowDetail() ? 1 : JOINING_ROUNDS));
      if (merged == head) {
        return;
      }
      boolean followed = merges == 0 && count < roundsToFollow && context.budget.allowsPrecision();
      merges += followed ? 0 : 1;
      head = followed ? back : merged;
    }
  }

  /** Notes where the loop ends on this test, and returns the state in which its body starts. */
  private @Nullable ShellState afterTest(ExitStates test, boolean endless) {
    result = result.join(ExitStates.either(test.failed()));
    if (ifReachable(test.failed()) != null) {
      roundsToFollow = context.handlers.flow().undecidedRounds(UNDECIDED_ROUNDS);
    } else if (isLowDetail()) {
      roundsToFollow = LOW_DETAIL_ROUNDS;
    } else {
      roundsToFollow = endless ? ENDLESS_ROUNDS : DECIDED_ROUNDS;
    }
    return ifReachable(test.ok());
  }

  private @Nullable ShellState body(Command body, ShellState start) {
    return takeJumps(context.interpreter.exec(body, start, frame));
  }

  /** Takes the jumps out of an outcome, and returns the state in which the loop goes on. */
  private @Nullable ShellState takeJumps(ExitStates outcome) {
    ShellState again = ShellInterpreter.next(context, outcome);
    for (ExitStates.Jump jump : outcome.jumps()) {
      boolean ofLoop =
          jump.target() == ExitStates.Target.BREAK || jump.target() == ExitStates.Target.CONTINUE;
      if (!ofLoop) {
        result = result.join(ExitStates.jump(jump.target(), 0, jump.state()));
      } else if (jump.levels() > 1 && nested) {
        result = result.join(ExitStates.jump(jump.target(), jump.levels() - 1, jump.state()));
      } else if (jump.target() == ExitStates.Target.BREAK) {
        result = result.join(ExitStates.ok(jump.state()));
      } else {
        again = ShellState.joinPaths(again, jump.state());
      }
    }
    return again;
  }

  private ExitStates evaluate(Word expression, Span span, ShellState state) {
    return ExecutionPath.explore(
        context, frame, span, state, execution -> ArithmeticEvaluator.test(execution, expression));
  }

  private boolean isLowDetail() {
    return context.handlers.flow().wantsLowDetail(context.budget);
  }

  private static boolean isBlank(Word word) {
    return word.plain() != null && word.plain().isBlank();
  }

  private static @Nullable ShellState ifReachable(@Nullable ShellState state) {
    return state != null && state.reachable() ? state : null;
  }

  /** A loop in a ruled-out branch still runs as its own condition says. */
  private ShellState enter(ShellState entry) {
    nested = entry.inLoop();
    return entry.withFlow(true, true);
  }

  private ExitStates leave(ShellState entry) {
    ExitStates outcome = result;
    if (outcome.end() == null) {
      // What follows an endless loop is analysed like any branch that is ruled out.
      outcome = outcome.join(ExitStates.either(entry.ruledOut()));
    }
    return outcome.map(end -> end.withFlow(entry.reachable() && end.reachable(), entry.inLoop()));
  }
}
