package dev.hostgate.tool.code.syntax;

import static dev.hostgate.tool.code.syntax.Ast.Constant.NULL;
import static dev.hostgate.tool.code.syntax.Ast.Constant.UNKNOWN;

import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Parses Python. */
final class PythonParser extends ExpressionParser {
  /** The names that the current function has declared {@code global} or {@code nonlocal}. */
  private Set<String> outerNames = new HashSet<>();

  private boolean inClass;

  PythonParser(TokenCursor in, int depth) {
    super(CodeLanguage.PYTHON, in, depth);
  }

  @Override
  Ast statement() {
    int indent = Math.max(0, in.peek().indent());
    in.accept("async");
    return switch (in.peek().text()) {
      case "@", "def", "class" -> definition(indent);
      case "if" -> conditional(indent);
      case "while" -> after(() -> repeat(expression(), block(indent)));
      case "for" -> after(() -> new Ast.Loop(loopTarget(), expressions(), block(indent)));
      case "try" -> after(() -> attempt(indent));
      case "with" -> after(() -> Ast.Block.of(tuple(this::namedItem), block(indent)));
      case "else" -> after(() -> maybe(block(indent)));
      case "match" -> selection();
      case "import" -> after(() -> tuple(this::importedModule));
      case "from" -> after(this::importedMembers);
      case "return" -> after(() -> new Ast.Return(in.atStatementEnd() ? NULL : expressions()));
      case "raise" -> after(this::thrown);
      case "global", "nonlocal" -> after(() -> tuple(this::outerName));
      default -> simple();
    };
  }

  /** Reads a {@code match} statement, or another that starts with a variable of that name. */
  private Ast selection() {
    int start = in.position();
    Ast subject = after(this::expressions);
    if (!in.accept(":") || !in.at("case") || !in.peek().startsLine()) {
      in.rewind(start);
      return simple();
    }
    SwitchBranches cases = new SwitchBranches(subject, start);
    int indent = in.peek().indent();
    while (atClause("case", indent)) {
      in.next();
      cases.add(pattern(), block(indent), false);
    }
    return cases.toAst();
  }

  /** Returns the strings that a pattern lists, or none for {@code _}. Any other is unknown. */
  private List<Ast> pattern() {
    if (in.second().is(":") && in.accept("_")) {
      return List.of();
    }
    List<Ast> labels = new ArrayList<>();
    do {
      labels.add(in.peek().kind() == CodeToken.Kind.STRING ? operand() : UNKNOWN);
    } while (in.accept("|"));
    boolean plain = in.at(":");
    while (!in.at(":") && continues()) {
      in.next();
    }
    return plain ? labels : List.of(UNKNOWN);
  }

  private Ast outerName() {
    outerNames.add(in.next().text());
    return NULL;
  }

  private Ast simple() {
    Ast target = expressions();
    if (in.acceptInLine(":") && !in.atStatementEnd()) {
      expression();
      if (inClass && !in.at("=")) {
        return new Ast.Assign(target, UNKNOWN, true);
      }
    }
    boolean outer = target instanceof Ast.Name name && outerNames.contains(name.name());
    return assignment(target, this::simple, !outer);
  }

  private Ast.Block block(int indent) {
    in.accept(":");
    return new Ast.Block(
        statements(() -> !in.peek().startsLine() || in.peek().indent() > indent), false);
  }

  private boolean atClause(String word, int indent) {
    return in.at(word) && in.peek().indent() == indent;
  }

  /** Reads an {@code except} clause, whose pattern is passed over. */
  private Ast clause(int indent) {
    do {
      in.next();
    } while (!in.at(":") && continues());
    return in.at(":") ? maybe(block(indent)) : NULL;
  }

  private Ast conditional(int indent) {
    in.next();
    Ast condition = expression();
    Ast then = block(indent);
    if (atClause("elif", indent)) {
      return new Ast.Branch(condition, then, nested(() -> conditional(indent)));
    }
    return new Ast.Branch(
        condition, then, atClause("else", indent) ? after(() -> block(indent)) : NULL);
  }

  private Ast attempt(int indent) {
    Ast body = block(indent);
    List<Ast> handlers = new ArrayList<>();
    while (atClause("except", indent)) {
      handlers.add(clause(indent));
    }
    Ast success = atClause("else", indent) ? after(() -> block(indent)) : NULL;
    Ast last = atClause("finally", indent) ? after(() -> block(indent)) : NULL;
    return Ast.Block.of(
        new Ast.Branch(UNKNOWN, Ast.Block.of(body, success), new Ast.Block(handlers, false)), last);
  }

  private Ast definition(int indent) {
    List<Ast> decorators = new ArrayList<>();
    while (in.accept("@")) {
      decorators.add(expression());
    }
    in.accept("async");
    boolean isClass = in.next().is("class");
    String name = memberName(in.next().text());
    in.accept("[");
    boolean method = inClass && !decorators.contains(new Ast.Name("staticmethod"));
    boolean wasInClass = inClass;
    Set<String> earlierNames = outerNames;
    inClass = isClass;
    outerNames = new HashSet<>();
    Ast value = isClass ? classBody(indent) : function(name, indent, method, decorators);
    inClass = wasInClass;
    outerNames = earlierNames;
    return declare(name, value);
  }

  private static String memberName(String name) {
    return name.equals("__init__") ? Ast.CONSTRUCTOR : name;
  }

  private Ast classBody(int indent) {
    List<Ast> bases = in.at("(") ? group(this::argument) : List.of();
    return new Ast.ClassBody(bases.isEmpty() ? null : bases.get(0), block(indent).statements());
  }

  private Ast function(String name, int indent, boolean method, List<Ast> decorators) {
    List<Ast> parameters = group(() -> parameter(true));
    parameters.removeIf(UNKNOWN::equals);
    String receiver = null;
    if (method && !parameters.isEmpty() && parameters.get(0) instanceof Ast.Name self) {
      receiver = self.name();
      parameters.remove(0);
    }
    if (in.accept("->")) {
      expression();
    }
    Ast.Function function = new Ast.Function(receiver, parameters, block(indent));
    return decorators.isEmpty() ? function : new Ast.Decorated(name, decorators, function);
  }

  private Ast parameter(boolean annotated) {
    boolean named = in.accept("**");
    boolean rest = named || in.accept("*");
    Ast name = atom();
    if (annotated && in.accept(":")) {
      expression();
    }
    return rest ? new Ast.Spread(name, named) : assignment(name, this::expression, true);
  }

  private String dottedName() {
    StringBuilder name = new StringBuilder();
    while (continues()
        && !in.at("import")
        && !in.at("as")
        && (in.peek().isName() || in.at(".") || in.at("..."))) {
      name.append(in.next().text());
    }
    return name.toString();
  }

  private Ast importedModule() {
    String name = dottedName();
    Ast module = new Ast.Import(name, null);
    String top = StringUtils.substringBefore(name, '.');
    return in.accept("as")
        ? declare(in.next().text(), module)
        : Ast.Block.of(module, declare(top, new Ast.Import(top, null)));
  }

  private Ast importedMembers() {
    String module = dottedName();
    if (!in.acceptInLine("import")) {
      return NULL;
    }
    return in.at("(")
        ? new Ast.Block(group(() -> importedMember(module)), false)
        : tuple(() -> importedMember(module));
  }

  private Ast importedMember(String module) {
    String name = in.next().text();
    return declare(in.accept("as") ? in.next().text() : name, new Ast.Import(module, name));
  }

  /** Reads an expression that {@code as} may give a name. */
  private Ast namedItem() {
    Ast value = expression();
    return in.accept("as") ? new Ast.Assign(unary(), value, true) : value;
  }

  private Ast loopTarget() {
    Ast target = tuple(this::unary);
    in.accept("in");
    return target;
  }

  private Ast expressions() {
    return tuple(this::expression);
  }

  @Override
  Ast expression() {
    Ast value = binary(OR);
    if (in.at(":=")) {
      return assignment(value, this::expression, true);
    }
    if (!in.acceptInLine("if")) {
      return value;
    }
    Ast condition = binary(OR);
    return new Ast.Branch(condition, value, in.accept("else") ? nested(this::expression) : NULL);
  }

  @Override
  int precedence() {
    return switch (in.peek().text()) {
      case "or" -> OR;
      case "and" -> AND;
      case "in", "is", "not" -> COMPARISON;
      case "@" -> PRODUCT;
      default -> super.precedence();
    };
  }

  @Override
  String operator() {
    String written = in.next().text();
    return switch (written) {
      case "or" -> "||";
      case "and" -> "&&";
      case "is" -> in.accept("not") ? "!=" : "==";
      case "not" -> in.accept("in") ? "not in" : written;
      default -> written;
    };
  }

  @Override
  Ast operand() {
    if (in.peek().kind() == CodeToken.Kind.STRING) {
      return strings();
    }
    return switch (in.peek().text()) {
      case "None" -> keyword(NULL);
      case "True" -> keyword(Ast.Constant.TRUE);
      case "False" -> keyword(Ast.Constant.FALSE);
      case "not" -> after(() -> not(binary(COMPARISON)));
      case "await", "+" -> after(this::unary);
      case "-" -> after(() -> new Ast.Binary("-", new Ast.Literal("0", true), unary()));
      case "~" -> after(() -> unknownAfter(unary()));
      case "*", "**" -> spread();
      case "lambda" -> after(this::lambda);
      case "super" -> after(() -> in.accept("(") ? new Ast.Name(Ast.SUPER) : UNKNOWN);
      case "(" -> in.inside(this::parenthesised);
      case "[" -> in.inside(this::list);
      case "{" -> in.inside(this::dictionary);
      default -> atom();
    };
  }

  private Ast spread() {
    boolean named = in.next().is("**");
    return new Ast.Spread(binary(BITS), named);
  }

  private Ast lambda() {
    List<Ast> parameters = new ArrayList<>();
    if (!in.at(":")) {
      do {
        parameters.add(parameter(false));
      } while (in.accept(","));
    }
    in.accept(":");
    return new Ast.Function(null, parameters, new Ast.Return(expression()));
  }

  private Ast parenthesised() {
    return in.atEnd() ? new Ast.ListLiteral(List.of()) : comprehension(tuple(this::namedItem));
  }

  private Ast list() {
    List<Ast> items = items(() -> comprehension(expression()));
    return items.size() == 1 && items.get(0) instanceof Ast.Loop loop
        ? loop
        : new Ast.ListLiteral(items);
  }

  private Ast dictionary() {
    List<Ast> entries = items(() -> comprehension(pair()));
    if (entries.size() == 1 && entries.get(0) instanceof Ast.Loop loop) {
      return unknownAfter(loop);
    }
    boolean isSet =
        !entries.isEmpty()
            && !(entries.get(0) instanceof Ast.Entry || entries.get(0) instanceof Ast.Spread);
    return isSet ? new Ast.ListLiteral(entries) : new Ast.MapLiteral(entries, null);
  }

  private Ast pair() {
    Ast key = expression();
    return in.accept(":") ? new Ast.Entry(key, expression()) : key;
  }

  /** Reads the {@code for} clauses after {@code element}, if it has any. */
  private Ast comprehension(Ast element) {
    in.accept("async");
    if (!in.accept("for")) {
      return element;
    }
    Ast target = loopTarget();
    Ast items = binary(OR);
    List<Ast> body = new ArrayList<>();
    while (in.accept("if")) {
      body.add(binary(OR));
    }
    body.add(nested(() -> comprehension(element)));
    return new Ast.Loop(target, items, new Ast.Block(body, false));
  }

  private Ast argument() {
    if (in.peek().isName() && in.second().is("=")) {
      Ast name = Ast.Literal.of(in.next().text());
      return new Ast.Entry(name, after(this::expression));
    }
    return comprehension(expression());
  }

  @Override
  @Nullable Ast suffix(Ast owner) {
    return switch (in.peek().text()) {
      case "." -> after(() -> new Ast.Member(owner, memberName(in.next().text())));
      case "(" -> call(owner, this::argument);
      case "[" -> in.inside(() -> subscript(owner));
      default -> null;
    };
  }

  /** Reads a string and those beside it, which Python joins. */
  private Ast strings() {
    List<Ast> parts = new ArrayList<>();
    do {
      parts.add(string(in.next()));
    } while (in.peek().kind() == CodeToken.Kind.STRING && continues());
    return parts.size() == 1 ? parts.get(0) : new Ast.Template(parts);
  }

  private Ast string(CodeToken token) {
    int quote = StringUtils.indexOfAny(token.text(), '"', '\'');
    String prefix = Ascii.toLowerCase(token.text().substring(0, quote));
    String quoted = token.text().substring(quote);
    boolean triple = quoted.startsWith("\"\"\"") || quoted.startsWith("'''");
    String body = StringLiterals.body(quoted, triple ? 3 : 1);
    if (prefix.contains("f")) {
      return template(body, "{", token.line());
    }
    return Ast.Literal.of(prefix.contains("r") ? body : StringLiterals.unescape(body));
  }
}
