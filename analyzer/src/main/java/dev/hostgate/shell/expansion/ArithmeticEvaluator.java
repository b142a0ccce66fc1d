package dev.hostgate.shell.expansion;

import dev.hostgate.grammar.tree.Word;
import dev.hostgate.shell.execution.ExecutionPath;
import dev.hostgate.shell.state.ExitStates;
import dev.hostgate.shell.words.ShellIntegers;
import dev.hostgate.shell.words.VariableNames;
import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Evaluates shell arithmetic, with its assignments. Null is a number that is not known. */
public final class ArithmeticEvaluator {
  private static final int MAX_DEPTH = 256;

  /** The binary operators, from the loosest to the tightest. */
  private static final List<List<String>> LEVELS =
      List.of(
          List.of("||"),
          List.of("&&"),
          List.of("|"),
          List.of("^"),
          List.of("&"),
          List.of("==", "!="),
          List.of("<=", ">=", "<", ">"),
          List.of("<<", ">>"),
          List.of("+", "-"),
          List.of("*", "/", "%"),
          List.of("**"));

  /** Every operator of more than one character, the longest first. */
  private static final List<String> LONG_OPERATORS =
      List.of(
          "<<=", ">>=", "||", "&&", "==", "!=", "<=", ">=", "<<", ">>", "**", "+=", "-=", "*=",
          "/=", "%=", "&=", "|=", "^=");

  /** Whether the part being read is evaluated. */
  private enum Live {
    YES,
    PERHAPS,
    NO
  }

  private static final class InvalidException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** Ends the enclosing expressions too, each of which would run into the limit again. */
    final boolean tooDeep;

    InvalidException(boolean tooDeep) {
      super(null, null, false, false);
      this.tooDeep = tooDeep;
    }
  }

  private final ExecutionPath execution;
  private final PartialString text;
  private final String chars;
  private int at;
  private Live live;

  private ArithmeticEvaluator(ExecutionPath execution, PartialString text, Live live) {
    this.execution = execution;
    this.text = text;
    this.chars = text.chars();
    this.live = live;
  }

  /**
   * Returns the value of an expanded expression. It is null if it is not known, or if bash would
   * give an error.
   */
  public static @Nullable Long evaluate(ExecutionPath execution, PartialString expression) {
    int depth = execution.context.arithmeticDepth;
    try {
      return new ArithmeticEvaluator(execution, expression, Live.YES).whole();
    } catch (InvalidException invalid) {
      if (invalid.tooDeep && depth > 0) {
        throw invalid;
      }
      return null;
    } finally {
      execution.context.arithmeticDepth = depth;
    }
  }

  /** Runs {@code (( expression ))}. */
  public static ExitStates test(ExecutionPath execution, Word expression) {
    execution.narrowing = true;
    Long value = evaluate(execution, new WordExpander(execution).quotedText(expression));
    return ExitStates.of(value == null ? null : value != 0, execution.state);
  }

  public static PartialString toText(@Nullable Long value) {
    return value == null
        ? PartialString.unknown(Hole.NUMBER, "a number that is not known beforehand")
        : PartialString.of(value.toString());
  }

  private @Nullable Long whole() {
    execution.context.budget.characters(64 + 16 * chars.length());
    if (peek().isEmpty()) {
      return 0L;
    }
    Long value = comma();
    if (!peek().isEmpty()) {
      throw new InvalidException(false);
    }
    // A hole of any text may hold operators of its own.
    return chars.indexOf(Hole.ANY.mark()) >= 0 || chars.indexOf(Hole.WORD.mark()) >= 0
        ? null
        : value;
  }

  private @Nullable Long comma() {
    Long value = assignment();
    while (accept(",")) {
      value = assignment();
    }
    return value;
  }

  private @Nullable Long assignment() {
    descend();
    int start = at;
    int end = referenceEnd();
    at = end;
    String operator = end > start ? peek() : "";
    Long value;
    if (operator.endsWith("=") && LEVELS.stream().noneMatch(level -> level.contains(operator))) {
      at += operator.length();
      VariableReference target = reference(start, end);
      Long old = operator.equals("=") ? null : read(target);
      value = assignment();
      if (!operator.equals("=")) {
        value = ShellIntegers.apply(operator.substring(0, operator.length() - 1), old, value);
      }
      write(target, value);
    } else {
      at = start;
      value = ternary();
    }
    execution.context.arithmeticDepth--;
    return value;
  }

  private @Nullable Long ternary() {
    Long condition = binary(0);
    if (!accept("?")) {
      return condition;
    }
    Live outer = live;
    live = guarded(outer, condition, true);
    Long chosen = comma();
    expect(":");
    live = guarded(outer, condition, false);
    Long other = assignment();
    live = outer;
    if (condition == null) {
      return null;
    }
    return condition != 0 ? chosen : other;
  }

  /** Reads operators of {@code lowest} and tighter levels, by precedence climbing. */
  private @Nullable Long binary(int lowest) {
    descend();
    Long value = unary();
    for (int level = levelOf(peek()); level >= lowest; level = levelOf(peek())) {
      String operator = peek();
      at += operator.length();
      Live outer = live;
      if (level <= 1) {
        live = guarded(outer, value, operator.equals("&&"));
      }
      Long right = binary(operator.equals("**") ? level : level + 1);
      live = outer;
      value = ShellIntegers.apply(operator, value, right);
    }
    execution.context.arithmeticDepth--;
    return value;
  }

  private static int levelOf(String operator) {
    int level = LEVELS.size() - 1;
    while (level >= 0 && !LEVELS.get(level).contains(operator)) {
      level--;
    }
    return level;
  }

  private static Live guarded(Live outer, @Nullable Long condition, boolean wanted) {
    if (outer == Live.NO || (condition != null && (condition != 0) != wanted)) {
      return Live.NO;
    }
    return condition == null ? Live.PERHAPS : outer;
  }

  private @Nullable Long unary() {
    String operator = peek();
    if (operator.length() != 1 || !"+-!~".contains(operator)) {
      return primary();
    }
    int start = at;
    if (chars.startsWith("++", at) || chars.startsWith("--", at)) {
      at += 2;
      int end = referenceEnd();
      if (end > at) {
        VariableReference target = reference(at, end);
        at = end;
        Long value = ShellIntegers.apply(operator, read(target), 1L);
        write(target, value);
        return value;
      }
    }
    at = start + 1;
    descend();
    Long operand = unary();
    execution.context.arithmeticDepth--;
    return switch (operator) {
      case "!" -> ShellIntegers.apply("==", operand, 0L);
      case "~" -> ShellIntegers.apply("^", operand, -1L);
      default -> ShellIntegers.apply(operator, 0L, operand);
    };
  }

  private @Nullable Long primary() {
    if (accept("(")) {
      Long value = comma();
      expect(")");
      return value;
    }
    int end = referenceEnd();
    if (end == at) {
      return constant();
    }
    VariableReference variable = reference(at, end);
    at = end;
    Long value = read(variable);
    String operator = peek();
    if (chars.startsWith("++", at) || chars.startsWith("--", at)) {
      at += 2;
      write(variable, ShellIntegers.apply(operator, value, 1L));
    }
    return value;
  }

  private @Nullable Long constant() {
    int start = at;
    while (at < chars.length() && isWordCharacter(chars.charAt(at))) {
      at++;
    }
    if (at == start) {
      throw new InvalidException(false);
    }
    return ShellIntegers.parse(chars.substring(start, at));
  }

  private static boolean isWordCharacter(char c) {
    return VariableNames.isNameCharacter(c) || c == '#' || c == '@' || Hole.isMark(c);
  }

  /** Passes over blanks, and returns the end of the {@code name[subscript]} that starts there. */
  private int referenceEnd() {
    peek();
    int end = at;
    while (end < chars.length() && VariableNames.isNameCharacter(chars.charAt(end))) {
      end++;
    }
    if (end == at
        || Character.isDigit(chars.charAt(at))
        || (end < chars.length() && isWordCharacter(chars.charAt(end)))) {
      return at;
    }
    int open = 0;
    while (end < chars.length() && (open > 0 || chars.charAt(end) == '[')) {
      open += chars.charAt(end) == '[' ? 1 : chars.charAt(end) == ']' ? -1 : 0;
      end++;
    }
    return end;
  }

  private VariableReference reference(int start, int end) {
    VariableReference reference =
        VariableReference.parse(execution, text.substring(start, end).strip());
    if (reference == null) {
      throw new InvalidException(false);
    }
    return reference;
  }

  /** Reads a variable, whose value is itself evaluated as an expression. */
  private @Nullable Long read(VariableReference variable) {
    if (live == Live.NO) {
      return null;
    }
    List<PartialString> values = variable.values(execution);
    return values.isEmpty()
        ? Long.valueOf(0)
        : new ArithmeticEvaluator(execution, values.get(0), live).whole();
  }

  private void write(VariableReference variable, @Nullable Long value) {
    if (live == Live.YES || (live == Live.PERHAPS && execution.either())) {
      variable.assign(execution, toText(value));
    }
  }

  private void descend() {
    if (++execution.context.arithmeticDepth > MAX_DEPTH) {
      execution.reportUnresolved("bash", "arithmetic is nested too deeply to be followed", null);
      throw new InvalidException(true);
    }
    execution.context.stack.require(execution.context.arithmeticDepth / 2);
  }

  /**
   * Passes over blanks, and returns the operator or other character that follows; "" at the end.
   */
  private String peek() {
    while (at < chars.length() && (chars.charAt(at) <= ' ' || chars.charAt(at) == '"')) {
      at++;
    }
    if (at + 1 < chars.length() && "=|&<>*".indexOf(chars.charAt(at + 1)) >= 0) {
      for (String operator : LONG_OPERATORS) {
        if (chars.startsWith(operator, at)) {
          return operator;
        }
      }
    }
    return at == chars.length() ? "" : String.valueOf(chars.charAt(at));
  }

  private boolean accept(String operator) {
    boolean found = peek().equals(operator);
    at += found ? operator.length() : 0;
    return found;
  }

  private void expect(String operator) {
    if (!accept(operator)) {
      throw new InvalidException(false);
    }
  }
}
