package dev.hostgate.shell.expansion;

import com.google.common.primitives.Longs;
import dev.hostgate.grammar.tree.Condition;
import dev.hostgate.shell.execution.ExecutionPath;
import dev.hostgate.shell.state.ExitStates;
import dev.hostgate.shell.words.ShellPattern;
import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates {@code [[ ]]} and {@code test} in three-valued logic where null is "cannot be known". A
 * test of a file is never known: programs that ran earlier may have changed it. /
 */
public final class ConditionEvaluator {
  private static final Set<String> NUMERIC = Set.of("-eq", "-ne", "-lt", "-le", "-gt", "-ge");
  private static final Set<String> BINARY = Set.of("=", "==", "!=", "<", ">", "-nt", "-ot", "-ef");

  private ConditionEvaluator() {}

  public static ExitStates run(Condition condition, ExecutionPath execution) {
    execution.narrowing = true;
    Boolean truth = evaluate(condition, execution);
    return ExitStates.of(truth, execution.state);
  }

  public static @Nullable Boolean or(@Nullable Boolean first, @Nullable Boolean second) {
    if (Boolean.TRUE.equals(first) || Boolean.TRUE.equals(second)) {
      return true;
    }
    return (first == null || second == null) ? null : false;
  }

  static @Nullable Boolean not(@Nullable Boolean truth) {
    return truth == null ? null : !truth;
  }

  public static @Nullable Boolean matches(
      ExecutionPath execution, PartialString subject, PartialString pattern) {
    if (pattern.is("*")) {
      return true;
    }
    if (!pattern.isKnown() || execution.option("nocasematch")) {
      return null;
    }
    if (!ShellPattern.hasWildcards(pattern.chars())) {
      return equal(subject, PartialString.of(ShellPattern.unquote(pattern.chars())));
    }
    return subject.isKnown()
        ? ShellPattern.compile(pattern.chars(), execution.context.budget::characters)
            .matches(subject.chars())
        : null;
  }

  /** Tells whether a text is not empty. */
  static @Nullable Boolean hasText(PartialString text) {
    if (text.isKnown()) {
      return !text.isEmpty();
    }
    return text.chars().chars().anyMatch(c -> !Hole.isMark((char) c) || c == Hole.NUMBER.mark())
        ? true
        : null;
  }

  /** Evaluates the arguments of the builtin {@code test}. */
  public static @Nullable Boolean test(List<PartialString> args, ExecutionPath execution) {
    if (args.size() <= 1) {
      return args.isEmpty() ? Boolean.FALSE : hasText(args.get(0));
    }
    String second = args.get(1).chars();
    if (args.size() == 3 && NUMERIC.contains(second)) {
      return compare(second, decimal(args.get(0)), decimal(args.get(2)));
    }
    if (args.size() == 3 && BINARY.contains(second)) {
      return strings(second, equal(args.get(0), args.get(2)));
    }
    boolean connective = args.size() == 3 && (second.equals("-a") || second.equals("-o"));
    if (args.size() <= 4 && args.get(0).is("!") && args.get(1).isKnown() && !connective) {
      return not(test(args.subList(1, args.size()), execution));
    }
    return args.size() == 2 ? unary(args.get(0).chars(), args.get(1), execution) : null;
  }

  private static @Nullable Long decimal(PartialString text) {
    return Longs.tryParse(text.chars().strip());
  }

  private static @Nullable Boolean evaluate(Condition condition, ExecutionPath execution) {
    if (condition instanceof Condition.Not negation) {
      return not(evaluate(negation.operand(), execution));
    }
    if (condition instanceof Condition.Unary test) {
      return unary(test.operator(), new WordExpander(execution).text(test.operand()), execution);
    }
    if (condition instanceof Condition.Binary test) {
      return binary(test, execution);
    }
    Condition.Junction junction = (Condition.Junction) condition;
    Boolean decided = false;
    for (Condition operand : junction.operands()) {
      // An operand that may be passed over is still expanded, but may not have assigned anything.
      var before = execution.state;
      boolean certain = Boolean.FALSE.equals(decided);
      Boolean truth = evaluate(operand, execution);
      execution.state = certain ? execution.state : before.merge(execution.state, false);
      decided = or(decided, junction.all() ? not(truth) : truth);
    }
    return junction.all() ? not(decided) : decided;
  }

  private static @Nullable Boolean binary(Condition.Binary test, ExecutionPath execution) {
    WordExpander expansion = new WordExpander(execution);
    PartialString left = expansion.text(test.left());
    if (test.operator().equals("=~")) {
      return RegexMatch.match(execution, left, expansion.segments(test.right()));
    }
    if (NUMERIC.contains(test.operator())) {
      PartialString right = expansion.text(test.right());
      return compare(
          test.operator(),
          ArithmeticEvaluator.evaluate(execution, left),
          ArithmeticEvaluator.evaluate(execution, right));
    }
    return strings(test.operator(), matches(execution, left, expansion.pattern(test.right())));
  }

  private static @Nullable Boolean unary(
      String operator, PartialString operand, ExecutionPath execution) {
    return switch (operator) {
      case "-n" -> hasText(operand);
      case "-z" -> not(hasText(operand));
      case "-v" -> ParameterExpansion.isSet(execution, operand);
      default -> null;
    };
  }

  private static @Nullable Boolean strings(String operator, @Nullable Boolean equal) {
    return switch (operator) {
      case "=", "==" -> equal;
      case "!=" -> not(equal);
      default -> null;
    };
  }

  private static @Nullable Boolean equal(PartialString left, PartialString right) {
    if (left.isKnown() && right.isKnown()) {
      return left.equals(right);
    }
    PartialString known = left.isKnown() ? left : right;
    PartialString partial = left.isKnown() ? right : left;
    return (known.isKnown() && !known.startsWith(partial.knownPrefix())) ? false : null;
  }

  private static @Nullable Boolean compare(
      String operator, @Nullable Long left, @Nullable Long right) {
    if (left == null || right == null) {
      return null;
    }
    int order = Long.compare(left, right);
    return switch (operator) {
      case "-eq" -> order == 0;
      case "-ne" -> order != 0;
      case "-lt" -> order < 0;
      case "-le" -> order <= 0;
      case "-gt" -> order > 0;
      default -> order >= 0;
    };
  }
}
