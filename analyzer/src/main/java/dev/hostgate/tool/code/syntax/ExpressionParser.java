package dev.hostgate.tool.code.syntax;

import static dev.hostgate.tool.code.syntax.Ast.Constant.UNKNOWN;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The expressions that the languages have in common. A subclass adds statements and operands. */
abstract class ExpressionParser {
  static final int OR = 1;
  static final int AND = 2;
  static final int COMPARISON = 3;
  static final int BITS = 4;
  static final int SUM = 5;
  static final int PRODUCT = 6;

  private static final int MAX_DEPTH = 150;

  /** Gives up a file that is nested too deeply. */
  static final class TooDeepException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    TooDeepException() {
      super(null, null, false, false);
    }
  }

  final TokenCursor in;
  private final CodeLanguage language;
  private int depth;

  ExpressionParser(CodeLanguage language, TokenCursor in, int depth) {
    this.language = language;
    this.in = in;
    this.depth = depth;
  }

  abstract Ast statement();

  abstract Ast expression();

  /** Reads a prefix operator with its operand, or an operand without its suffixes. */
  abstract Ast operand();

  /** Reads one member access, call or the like after {@code owner}; null if there is none. */
  abstract @Nullable Ast suffix(Ast owner);

  Ast.Block file() {
    return new Ast.Block(statements(() -> true), false);
  }

  /** Tells whether the next token may go on with the expression before it. */
  boolean continues() {
    return !in.peek().startsLine();
  }

  /** Returns how tightly the next token binds as an infix operator; 0 if it is none. */
  int precedence() {
    return switch (in.peek().text()) {
      case "||", "??" -> OR;
      case "&&" -> AND;
      case "==", "!=", "===", "!==", "<", ">", "<=", ">=", "=~" -> COMPARISON;
      case "|", "^", "&", "<<", ".." -> BITS;
      case "+", "-" -> SUM;
      case "*", "/", "%", "//", "**" -> PRODUCT;
      default -> 0;
    };
  }

  /** Passes over an infix operator, and returns its name in a {@link Ast.Binary}. */
  String operator() {
    return in.next().text();
  }

  final Ast binary(int loosest) {
    Ast left = unary();
    for (int level = precedence(); level >= loosest && continues(); level = precedence()) {
      left = new Ast.Binary(operator(), left, binary(level + 1));
    }
    return left;
  }

  final Ast unary() {
    enter();
    Ast node = operand();
    for (Ast longer = node; longer != null; longer = continues() ? suffix(node) : null) {
      node = longer;
    }
    depth--;
    return node;
  }

  /** Reads something that may hold another of its kind. */
  final Ast nested(Supplier<Ast> reader) {
    enter();
    Ast node = reader.get();
    depth--;
    return node;
  }

  private void enter() {
    if (++depth > MAX_DEPTH) {
      throw new TooDeepException();
    }
  }

  final List<Ast> statements(BooleanSupplier more) {
    List<Ast> statements = new ArrayList<>();
    while (!in.atEnd() && more.getAsBoolean()) {
      int start = in.position();
      if (!in.accept(";")) {
        enter();
        statements.add(statement());
        depth--;
      }
      if (in.position() == start) {
        in.next();
      }
    }
    return statements;
  }

  /** Reads the items in the group that the next token opens, with or without commas. */
  final List<Ast> group(Supplier<Ast> item) {
    return in.inside(() -> items(item));
  }

  final List<Ast> items(Supplier<Ast> item) {
    List<Ast> items = new ArrayList<>();
    while (!in.atEnd()) {
      int start = in.position();
      items.add(item.get());
      if (!in.accept(",") && in.position() == start) {
        in.next();
      }
    }
    return items;
  }

  /** Reads one item, or as a list several with commas between them. */
  final Ast tuple(Supplier<Ast> item) {
    Ast first = item.get();
    if (!in.at(",")) {
      return first;
    }
    List<Ast> items = new ArrayList<>(List.of(first));
    while (in.accept(",") && !in.atEnd() && (language != CodeLanguage.PYTHON || continues())) {
      items.add(item.get());
    }
    return new Ast.ListLiteral(items);
  }

  /**
   * Reads a name, number or pattern. Anything else is unknown, and a separator is left in place.
   */
  final Ast atom() {
    if (in.at(",") || in.at(";") || in.at(":")) {
      return UNKNOWN;
    }
    CodeToken token = in.next();
    return switch (token.kind()) {
      case NAME -> new Ast.Name(token.text());
      case NUMBER -> new Ast.Literal(token.text().replace("_", ""), true);
      case REGEX -> new Ast.Regex(token.text());
      default -> UNKNOWN;
    };
  }

  /** Passes over a keyword that stands for {@code node}. */
  final Ast keyword(Ast node) {
    in.next();
    return node;
  }

  /** Passes over a keyword or sign, and reads what follows it. */
  final Ast after(Supplier<Ast> reader) {
    in.next();
    return reader.get();
  }

  final Ast call(Ast callee, Supplier<Ast> argument) {
    int line = in.peek().line();
    return new Ast.Call(callee, group(argument), line);
  }

  /** Reads {@code = value} or {@code += value} and the like, if that follows {@code target}. */
  final Ast assignment(Ast target, Supplier<Ast> value, boolean declares) {
    String sign = in.peek().text();
    if (in.peek().kind() != CodeToken.Kind.SIGN || !sign.endsWith("=") || precedence() > 0) {
      return target;
    }
    in.next();
    String operator = sign.substring(0, sign.length() - 1);
    Ast right = nested(value);
    return operator.isEmpty() || operator.equals(":")
        ? new Ast.Assign(target, right, declares)
        : new Ast.Assign(target, new Ast.Binary(operator, target, right), declares);
  }

  /** Reads {@code ? a : b}, if that follows {@code condition}. */
  final Ast ternary(Ast condition) {
    if (!in.accept("?")) {
      return condition;
    }
    Ast then = nested(this::expression);
    in.accept(":");
    return new Ast.Branch(condition, then, nested(this::expression));
  }

  /** Reads the inside of square brackets, which may be a slice. */
  final Ast subscript(Ast owner) {
    int line = in.peek().line();
    Ast start = in.at(":") ? Ast.Constant.NULL : expression();
    if (!in.accept(":")) {
      return in.atEnd() ? new Ast.Index(owner, start) : unknownAfter(start);
    }
    Ast end = in.atEnd() ? Ast.Constant.NULL : expression();
    return in.atEnd()
        ? new Ast.Call(new Ast.Member(owner, "slice"), List.of(start, end), line)
        : unknownAfter(owner);
  }

  final Ast template(String body, String opening, int line) {
    return StringLiterals.template(
        body, opening, code -> language.parser(code, line, depth).expression());
  }

  /** Reads what follows {@code raise} or {@code throw}. */
  final Ast thrown() {
    List<Ast> error = in.atStatementEnd() ? List.of() : List.of(expression());
    return new Ast.Call(new Ast.Name(Ast.THROW), error, in.lastLine());
  }

  static Ast not(Ast condition) {
    return new Ast.Branch(condition, Ast.Constant.FALSE, Ast.Constant.TRUE);
  }

  /** Returns an expression that runs {@code operand} and has an unknown value. */
  static Ast unknownAfter(Ast operand) {
    return Ast.Block.of(operand, UNKNOWN);
  }

  /** Returns code that may run or not. */
  static Ast maybe(Ast code) {
    return new Ast.Branch(UNKNOWN, code, Ast.Constant.NULL);
  }

  /** Returns a loop whose rounds cannot be counted. */
  static Ast repeat(Ast... body) {
    return new Ast.Loop(UNKNOWN, UNKNOWN, Ast.Block.of(body));
  }

  static Ast declare(String name, Ast value) {
    return new Ast.Assign(new Ast.Name(name), value, true);
  }

  /** Puts the declarations of functions first, since earlier code may call them. */
  static List<Ast> hoisted(List<Ast> statements) {
    List<Ast> functions = new ArrayList<>();
    List<Ast> others = new ArrayList<>();
    for (Ast statement : statements) {
      boolean function =
          statement instanceof Ast.Assign assign
              && assign.declares()
              && assign.value() instanceof Ast.Function;
      (function ? functions : others).add(statement);
    }
    functions.addAll(others);
    return functions;
  }
}
