package dev.hostgate.tool.code.syntax;

import static dev.hostgate.tool.code.syntax.Ast.Constant.NULL;
import static dev.hostgate.tool.code.syntax.Ast.Constant.UNKNOWN;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Parses JavaScript and TypeScript. */
final class JavaScriptParser extends ExpressionParser {
  private static final Ast THIS = new Ast.Name("this");
  private static final Set<String> MODIFIERS =
      Set.of(
          "public",
          "private",
          "protected",
          "readonly",
          "static",
          "abstract",
          "override",
          "declare",
          "async",
          "get",
          "set");

  JavaScriptParser(TokenCursor in, int depth) {
    super(CodeLanguage.JAVASCRIPT, in, depth);
  }

  @Override
  Ast.Block file() {
    return new Ast.Block(hoisted(statements(() -> true)), false);
  }

  @Override
  Ast statement() {
    if (in.second().is("function") || in.second().is("class") || in.second().is("enum")) {
      in.accept("async");
      in.accept("abstract");
      in.accept("const");
    }
    boolean named = in.second().isName() && !in.second().startsLine();
    return switch (in.peek().text()) {
      case "{" -> block();
      case "const", "let", "var" -> after(() -> tuple(this::variable));
      case "function", "class" -> declaration();
      case "if" -> after(this::conditional);
      case "for" -> after(this::loop);
      case "while" -> after(() -> repeat(operand(), body()));
      case "do" -> after(() -> repeat(body()));
      case "switch" -> after(this::selection);
      case "try" -> after(this::attempt);
      case "return" -> after(() -> new Ast.Return(in.atStatementEnd() ? NULL : expression()));
      case "import" -> in.second().is("(") || in.second().is(".") ? expression() : imports();
      case "throw" -> after(this::thrown);
      case "export" -> after(this::export);
      case "enum" -> after(this::enumeration);
      case "interface", "type" -> named ? after(this::typeDeclaration) : expression();
      default -> expression();
    };
  }

  private Ast body() {
    return nested(this::statement);
  }

  private Ast block() {
    return in.inside(() -> new Ast.Block(hoisted(statements(() -> true)), true));
  }

  private Ast variable() {
    Ast target = nested(this::operand);
    TypeAnnotations.skipAnnotation(in);
    return new Ast.Assign(target, in.accept("=") ? expression() : NULL, true);
  }

  private Ast declaration() {
    String name = in.second().text();
    return declare(name, operand());
  }

  private Ast conditional() {
    Ast condition = in.inside(this::expression);
    Ast then = body();
    in.accept(";");
    return new Ast.Branch(condition, then, in.accept("else") ? body() : NULL);
  }

  private Ast loop() {
    in.accept("await");
    Ast.Loop head = in.inside(this::loopHead);
    return new Ast.Loop(head.target(), head.items(), Ast.Block.of(head.body(), body()));
  }

  private Ast.Loop loopHead() {
    int start = in.position();
    if (in.at("const") || in.at("let") || in.at("var")) {
      in.next();
    }
    in.next();
    boolean overItems = in.at("of") || in.at("in");
    in.rewind(start);
    if (!overItems) {
      return new Ast.Loop(UNKNOWN, UNKNOWN, new Ast.Block(statements(() -> true), false));
    }
    if (!in.second().is("of") && !in.second().is("in")) {
      in.next();
    }
    Ast target = operand();
    boolean keys = in.next().is("in");
    Ast items = expression();
    return new Ast.Loop(
        target, keys ? new Ast.Call(new Ast.Member(items, "keys"), List.of(), 0) : items, NULL);
  }

  private Ast selection() {
    SwitchBranches cases = new SwitchBranches(operand(), in.position());
    return in.inside(() -> cases(cases));
  }

  private Ast cases(SwitchBranches cases) {
    while (!in.atEnd()) {
      List<Ast> labels = in.next().is("case") ? List.of(expression()) : List.of();
      in.accept(":");
      Ast body = new Ast.Block(statements(() -> !in.at("case") && !in.at("default")), false);
      cases.add(labels, body, !leavesSwitch(SwitchBranches.last(body)));
    }
    return new Ast.Block(List.of(cases.toAst()), true);
  }

  private static boolean leavesSwitch(Ast statement) {
    return statement instanceof Ast.Return
        || statement.equals(new Ast.Name("break"))
        || statement.equals(new Ast.Name("continue"));
  }

  private Ast attempt() {
    Ast body = block();
    Ast handler = NULL;
    if (in.accept("catch")) {
      in.accept("(");
      handler = block();
    }
    return Ast.Block.of(
        new Ast.Branch(UNKNOWN, body, handler), in.accept("finally") ? block() : NULL);
  }

  private Ast imports() {
    in.next();
    return in.second().is("=") ? variable() : ModuleClauses.parse(in);
  }

  private Ast export() {
    if (in.accept("default") || in.accept("=")) {
      in.accept("async");
      boolean declares = in.at("function") || in.at("class");
      String name = declares ? in.second().text() : "default";
      return Ast.Block.of(declare(name, expression()), declare("default", new Ast.Name(name)));
    }
    return in.at("{") || in.at("*") ? ModuleClauses.parse(in) : body();
  }

  private Ast enumeration() {
    String name = in.next().text();
    return declare(name, new Ast.MapLiteral(group(this::enumerator), null));
  }

  private Ast enumerator() {
    Ast name = Ast.Literal.of(in.next().text());
    return new Ast.Entry(name, in.accept("=") ? expression() : UNKNOWN);
  }

  private Ast typeDeclaration() {
    in.next();
    TypeAnnotations.skipArguments(in);
    while (in.accept("extends") || in.accept(",")) {
      TypeAnnotations.skipType(in);
    }
    in.accept("=");
    TypeAnnotations.skipType(in);
    return NULL;
  }

  @Override
  boolean continues() {
    return !in.peek().startsLine()
        || (in.peek().kind() == CodeToken.Kind.SIGN && !in.peek().opens() && !in.at("!"));
  }

  @Override
  int precedence() {
    return in.at("in") || in.at("instanceof") ? COMPARISON : super.precedence();
  }

  /** JavaScript's {@code in} asks for a key, and Python's for an item. */
  @Override
  String operator() {
    return in.accept("in") ? "has key" : super.operator();
  }

  @Override
  Ast expression() {
    return assignment(ternary(binary(OR)), this::expression, false);
  }

  @Override
  Ast operand() {
    CodeToken token = in.peek();
    if (token.kind() == CodeToken.Kind.STRING) {
      return string(in.next());
    }
    if (token.isName() && in.second().is("=>")) {
      return arrow(List.of(atom()));
    }
    return switch (token.text()) {
      case "null", "undefined" -> keyword(NULL);
      case "true" -> keyword(Ast.Constant.TRUE);
      case "false" -> keyword(Ast.Constant.FALSE);
      case "!" -> after(() -> not(unary()));
      case "await", "async", "+", "new" -> after(this::unary);
      case "-" -> after(() -> new Ast.Binary("-", new Ast.Literal("0", true), unary()));
      case "~", ">", "typeof", "void", "delete", "yield" -> after(() -> unknownAfter(unary()));
      case "++", "--" -> after(() -> new Ast.Assign(unary(), UNKNOWN, false));
      case "..." -> after(() -> new Ast.Spread(binary(OR), false));
      case "<" -> TypeAnnotations.skipArguments(in) ? unary() : atom();
      case "super" -> after(this::base);
      case "import" -> after(() -> new Ast.Name(in.at("(") ? "require" : "import"));
      case "function" -> after(this::functionExpression);
      case "class" -> after(this::classExpression);
      case "(" -> isArrow() ? arrow(group(this::parameter)) : parenthesised();
      case "[" -> new Ast.ListLiteral(group(this::expression));
      case "{" -> new Ast.MapLiteral(group(this::property), null);
      default -> atom();
    };
  }

  private Ast base() {
    Ast base = new Ast.Name(Ast.SUPER);
    return in.at("(") ? new Ast.Member(base, Ast.CONSTRUCTOR) : base;
  }

  private Ast parenthesised() {
    List<Ast> items = group(this::expression);
    return items.size() == 1 ? items.get(0) : new Ast.Block(items, false);
  }

  private boolean isArrow() {
    int start = in.position();
    in.next();
    if (in.accept(":")) {
      TypeAnnotations.skipType(in);
    }
    boolean arrow = in.at("=>");
    in.rewind(start);
    return arrow;
  }

  private Ast arrow(List<Ast> parameters) {
    TypeAnnotations.skipAnnotation(in);
    in.accept("=>");
    return new Ast.Function(null, parameters, in.at("{") ? block() : new Ast.Return(expression()));
  }

  private Ast functionExpression() {
    in.accept("*");
    if (in.peek().isName()) {
      in.next();
    }
    return method();
  }

  /** Reads parameters and a body. A parameter with a modifier is a field too, as in TypeScript. */
  private Ast method() {
    TypeAnnotations.skipArguments(in);
    List<Ast> body = new ArrayList<>();
    List<Ast> parameters =
        group(
            () -> {
              if (skipModifiers()) {
                String name = in.peek().text();
                body.add(new Ast.Assign(new Ast.Member(THIS, name), new Ast.Name(name), false));
              }
              return parameter();
            });
    TypeAnnotations.skipAnnotation(in);
    if (!in.at("{")) {
      return UNKNOWN;
    }
    body.add(block());
    return new Ast.Function("this", parameters, new Ast.Block(body, false));
  }

  private Ast parameter() {
    boolean rest = in.accept("...");
    Ast target = nested(this::operand);
    TypeAnnotations.skipAnnotation(in);
    return rest ? new Ast.Spread(target, false) : assignment(target, this::expression, true);
  }

  private boolean skipModifiers() {
    int start = in.position();
    while (in.at("@")
        || in.at("*")
        || (MODIFIERS.contains(in.peek().text())
            && (in.second().isName() || in.second().is("*")))) {
      if (in.next().is("@")) {
        unary();
      }
    }
    return in.position() > start;
  }

  private Ast propertyKey() {
    if (in.at("[")) {
      return in.inside(this::expression);
    }
    CodeToken key = in.next();
    return key.kind() == CodeToken.Kind.STRING ? string(key) : Ast.Literal.of(key.text());
  }

  private Ast property() {
    if (in.at("...")) {
      return nested(this::operand);
    }
    boolean getter = in.at("get") && in.second().isName();
    skipModifiers();
    Ast shorthand = new Ast.Name(in.peek().text());
    Ast key = propertyKey();
    if (in.at("(") || in.at("<")) {
      return new Ast.Entry(key, asProperty(method(), getter));
    }
    return new Ast.Entry(
        key, in.accept(":") ? expression() : assignment(shorthand, this::expression, true));
  }

  private static Ast asProperty(Ast method, boolean getter) {
    return getter && method instanceof Ast.Function function
        ? new Ast.Decorated("", List.of(new Ast.Name("property")), function)
        : method;
  }

  private Ast classExpression() {
    Ast base = null;
    while (!in.atEnd() && !in.at("{")) {
      if (!TypeAnnotations.skipArguments(in) && in.next().is("extends")) {
        base = unary();
      }
    }
    return new Ast.ClassBody(base, group(this::classMember));
  }

  private Ast classMember() {
    if (in.accept(";")) {
      return NULL;
    }
    boolean getter = in.at("get") && in.second().isName();
    skipModifiers();
    String name = propertyKey() instanceof Ast.Literal key ? key.text() : "";
    in.accept("?");
    if (in.at("(") || in.at("<")) {
      return declare(
          name.equals("constructor") ? Ast.CONSTRUCTOR : name, asProperty(method(), getter));
    }
    TypeAnnotations.skipAnnotation(in);
    Ast value = in.accept("=") ? expression() : UNKNOWN;
    return declare(
        name,
        value instanceof Ast.Function arrow
            ? new Ast.Function("this", arrow.parameters(), arrow.body())
            : value);
  }

  @Override
  @Nullable Ast suffix(Ast owner) {
    return switch (in.peek().text()) {
      case ".", "?." ->
          after(() -> in.peek().isName() ? new Ast.Member(owner, in.next().text()) : owner);
      case "(" -> call(owner, this::expression);
      case "[" -> new Ast.Index(owner, in.inside(this::expression));
      case "!" -> keyword(owner);
      case "++", "--" -> keyword(new Ast.Assign(owner, UNKNOWN, false));
      case "as", "satisfies" -> {
        in.next();
        TypeAnnotations.skipType(in);
        yield owner;
      }
      case "<" -> skipTypeArgumentsOfCall() ? owner : null;
      default -> in.peek().text().startsWith("`") ? taggedTemplate(owner) : null;
    };
  }

  private Ast taggedTemplate(Ast tag) {
    CodeToken template = in.next();
    return new Ast.Call(tag, List.of(string(template)), template.line());
  }

  private boolean skipTypeArgumentsOfCall() {
    int start = in.position();
    if (TypeAnnotations.skipArguments(in) && in.at("(")) {
      return true;
    }
    in.rewind(start);
    return false;
  }

  private Ast string(CodeToken token) {
    String body = StringLiterals.body(token.text(), 1);
    return token.text().startsWith("`")
        ? template(body, "${", token.line())
        : Ast.Literal.of(StringLiterals.unescape(body));
  }
}
