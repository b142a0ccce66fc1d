package dev.hostgate.tool.code.syntax;

import static dev.hostgate.tool.code.syntax.Ast.Constant.NULL;
import static dev.hostgate.tool.code.syntax.Ast.Constant.UNKNOWN;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Parses Ruby. A name that has not been assigned, and every name after a dot, is a call. */
final class RubyParser extends ExpressionParser {
  private static final Ast SELF = new Ast.Name(Ast.SELF);
  private static final Set<String> CLAUSES =
      Set.of("end", "else", "elsif", "when", "in", "rescue", "ensure");
  private static final Set<String> INFIX_WORDS =
      Set.of("if", "unless", "while", "until", "and", "or", "do", "then");

  private Set<String> locals = new HashSet<>();

  /** Whether {@code do} belongs to a loop or to an outer call, and not to the nearest one. */
  private boolean outerDo;

  RubyParser(TokenCursor in, int depth) {
    super(CodeLanguage.RUBY, in, depth);
  }

  @Override
  Ast statement() {
    Ast code = in.peek().isName() && in.second().is(",") ? multipleAssignment() : expression();
    while (!in.peek().startsLine() && (INFIX_WORDS.contains(in.peek().text()) || in.at("rescue"))) {
      String word = in.next().text();
      Ast other = expression();
      code =
          switch (word) {
            case "if" -> new Ast.Branch(other, code, NULL);
            case "unless" -> new Ast.Branch(other, NULL, code);
            case "while", "until" -> repeat(other, code);
            default -> Ast.Block.of(code, maybe(other));
          };
    }
    return code;
  }

  private Ast multipleAssignment() {
    Ast targets = tuple(this::local);
    return assignment(targets, () -> tuple(this::expression), false);
  }

  private Ast local() {
    locals.add(in.peek().text());
    return in.peek().isName() ? name(in.next().text()) : atom();
  }

  private Ast.Block clause() {
    boolean before = outerDo;
    outerDo = false;
    in.accept("then");
    Ast.Block block = new Ast.Block(statements(() -> !CLAUSES.contains(in.peek().text())), false);
    outerDo = before;
    return block;
  }

  /** Reads up to and over {@code end}. Each clause after the first may run or not. */
  private Ast body() {
    Ast code = clause();
    while (!in.atEnd() && !in.accept("end")) {
      boolean hasPattern = !in.at("else") && !in.at("ensure");
      in.next();
      while (hasPattern && !in.atStatementEnd() && !in.at("then")) {
        in.next();
      }
      code = new Ast.Branch(UNKNOWN, code, clause());
    }
    return code;
  }

  private Ast selection() {
    Ast subject = in.atStatementEnd() ? null : expression();
    SwitchBranches cases = new SwitchBranches(subject, in.position());
    in.accept(";");
    while (in.accept("when")) {
      List<Ast> labels = new ArrayList<>();
      do {
        labels.add(expression());
      } while (in.accept(","));
      cases.add(labels, clause(), false);
    }
    // This reads the else, or the patterns of a case with in.
    in.accept("else");
    cases.add(List.of(), body(), false);
    return cases.toAst();
  }

  private Ast conditional(boolean negated) {
    Ast condition = statement();
    Ast then = clause();
    Ast otherwise;
    if (in.accept("elsif")) {
      otherwise = nested(() -> conditional(false));
    } else {
      otherwise = in.accept("else") ? clause() : NULL;
      in.accept("end");
    }
    return new Ast.Branch(negated ? not(condition) : condition, then, otherwise);
  }

  private Ast loopHead() {
    boolean before = outerDo;
    outerDo = true;
    Ast head = expression();
    outerDo = before;
    in.accept("do");
    return head;
  }

  private Ast forLoop() {
    Ast target = tuple(this::parameter);
    in.accept("in");
    return new Ast.Loop(target, loopHead(), body());
  }

  private Ast method() {
    if (in.second().is(".")) {
      in.next();
      in.next();
    }
    String name = in.next().text();
    Set<String> outer = locals;
    locals = new HashSet<>();
    List<Ast> parameters = in.at("(") ? group(this::parameter) : new ArrayList<>();
    if (!in.atStatementEnd() && in.peek().isName() && parameters.isEmpty()) {
      parameters.addAll(asList(tuple(this::parameter)));
    }
    parameters.add(new Ast.Assign(new Ast.Name(Ast.BLOCK), NULL, true));
    Ast code = in.acceptInLine("=") ? statement() : body();
    locals = outer;
    return declare(
        name.equals("initialize") ? Ast.CONSTRUCTOR : name,
        new Ast.Function("self", parameters, new Ast.Return(code)));
  }

  private static List<Ast> asList(Ast tuple) {
    return tuple instanceof Ast.ListLiteral list ? list.items() : List.of(tuple);
  }

  private Ast parameter() {
    boolean named = in.accept("**");
    boolean rest = named || in.accept("*");
    in.accept("&");
    locals.add(in.peek().text());
    Ast name = atom();
    if (in.accept("=") || (in.accept(":") && !in.at(",") && !in.atStatementEnd())) {
      return new Ast.Assign(name, binary(SUM), true);
    }
    return rest ? new Ast.Spread(name, named) : name;
  }

  private Ast classBody() {
    if (in.accept("<<")) {
      return after(this::body);
    }
    String name = in.next().text();
    while (in.accept("::")) {
      name = in.next().text();
    }
    Ast base = in.accept("<") ? unary() : null;
    return declare(name, new Ast.ClassBody(base, List.of(body())));
  }

  @Override
  boolean continues() {
    return !in.peek().startsLine() || in.at(".") || in.at("&.");
  }

  @Override
  Ast expression() {
    if (in.peek().isName() && (in.second().is("=") || in.second().is("||="))) {
      locals.add(in.peek().text());
    }
    return assignment(ternary(binary(OR)), this::expression, false);
  }

  @Override
  Ast operand() {
    if (in.peek().kind() == CodeToken.Kind.STRING) {
      return string(in.next());
    }
    return switch (in.peek().text()) {
      case "nil" -> keyword(NULL);
      case "true" -> keyword(Ast.Constant.TRUE);
      case "false" -> keyword(Ast.Constant.FALSE);
      case "!", "not" -> after(() -> not(unary()));
      case "-", "&", "~" -> after(() -> unknownAfter(unary()));
      case "::" -> after(this::unary);
      case "*" -> after(() -> new Ast.Spread(unary(), false));
      case "**" -> after(() -> new Ast.Spread(unary(), true));
      case "def" -> after(this::method);
      case "class", "module" -> after(this::classBody);
      case "if" -> after(() -> conditional(false));
      case "unless" -> after(() -> conditional(true));
      case "while", "until" -> after(() -> repeat(loopHead(), body()));
      case "for" -> after(this::forLoop);
      case "begin" -> after(this::body);
      case "case" -> after(this::selection);
      case "return" -> after(() -> new Ast.Return(startsArgument() ? expression() : NULL));
      case "yield" -> after(() -> arguments(new Ast.Name(Ast.BLOCK)));
      case "super" ->
          after(() -> arguments(new Ast.Member(new Ast.Name(Ast.SUPER), Ast.CONSTRUCTOR)));
      case "->" -> after(() -> block(in.at("(") ? group(this::parameter) : List.of()));
      case "(" -> in.inside(this::clause);
      case "[" -> new Ast.ListLiteral(group(this::expression));
      case "{" -> new Ast.MapLiteral(group(this::argument), null);
      default -> in.peek().isName() ? name(in.next().text()) : atom();
    };
  }

  private Ast name(String name) {
    if (name.startsWith("@")) {
      return new Ast.Member(SELF, name.substring(1));
    }
    boolean variable =
        locals.contains(name) || name.equals("self") || !Character.isLowerCase(name.charAt(0));
    if (name.equals("new")) {
      return arguments(SELF);
    }
    return variable && !in.at("(") ? new Ast.Name(name) : arguments(new Ast.Name(name));
  }

  private boolean startsArgument() {
    CodeToken next = in.peek();
    return !next.startsLine()
        && next.kind() != CodeToken.Kind.SIGN
        && !INFIX_WORDS.contains(next.text())
        && !CLAUSES.contains(next.text());
  }

  /** Reads a call's arguments, with or without parentheses, and its block. */
  private Ast arguments(Ast callee) {
    int line = in.lastLine();
    List<Ast> arguments = new ArrayList<>();
    if (in.at("(") && continues()) {
      arguments = group(this::argument);
    } else if (startsArgument()) {
      boolean before = outerDo;
      outerDo = true;
      do {
        arguments.add(argument());
      } while (in.accept(","));
      outerDo = before;
    }
    if (continues() && (in.at("{") || (in.at("do") && !outerDo))) {
      arguments.add(new Ast.Entry(Ast.Literal.of(Ast.BLOCK), block(List.of())));
    }
    return new Ast.Call(callee, arguments, line);
  }

  private Ast argument() {
    if (in.peek().isName() && in.second().is(":")) {
      Ast name = Ast.Literal.of(in.next().text());
      return new Ast.Entry(name, after(this::expression));
    }
    Ast value = expression();
    return in.accept("=>") || in.accept(":") ? new Ast.Entry(value, expression()) : value;
  }

  private Ast block(List<Ast> parameters) {
    return in.at("{") ? in.inside(() -> blockBody(parameters)) : after(() -> blockBody(parameters));
  }

  private Ast blockBody(List<Ast> given) {
    List<Ast> parameters = given;
    if (in.accept("|")) {
      parameters = asList(tuple(this::parameter));
      in.accept("|");
    }
    return new Ast.Function(null, parameters, new Ast.Return(body()));
  }

  @Override
  @Nullable Ast suffix(Ast owner) {
    return switch (in.peek().text()) {
      case ".", "&.", "::" -> after(() -> member(owner, in.next().text()));
      case "[" -> new Ast.Index(owner, in.inside(this::expression));
      default -> null;
    };
  }

  private Ast member(Ast owner, String name) {
    if (name.equals("new") || name.equals("call")) {
      return arguments(owner);
    }
    boolean constant = !name.isEmpty() && Character.isUpperCase(name.charAt(0)) && !in.at("(");
    Ast member = new Ast.Member(owner, name);
    return constant || in.at("=") ? member : arguments(member);
  }

  private Ast string(CodeToken token) {
    String text = token.text();
    if (text.startsWith(":")) {
      return Ast.Literal.of(text.substring(1));
    }
    if (text.startsWith("%")) {
      String body = text.substring(3, Math.max(3, text.length() - 1));
      return "wWi".indexOf(text.charAt(1)) < 0
          ? template(body, "#{", token.line())
          : new Ast.ListLiteral(
              Splitter.on(CharMatcher.whitespace())
                  .omitEmptyStrings()
                  .splitToStream(body)
                  .<Ast>map(Ast.Literal::of)
                  .toList());
    }
    String body = StringLiterals.body(text, 1);
    if (text.startsWith("'")) {
      return Ast.Literal.of(body);
    }
    Ast value = template(body, "#{", token.line());
    return text.startsWith("`")
        ? new Ast.Call(new Ast.Name("system"), List.of(value), token.line())
        : value;
  }
}
