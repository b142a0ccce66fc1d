package dev.hostgate.tool.code.syntax;

import static dev.hostgate.tool.code.syntax.Ast.Constant.NULL;
import static dev.hostgate.tool.code.syntax.Ast.Constant.UNKNOWN;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Parses Go. Of a function's several results, only the first is kept. */
final class GoParser extends ExpressionParser {
  private static final Pattern MAJOR_VERSION = Pattern.compile("[/.]v\\d+$");
  private static final Pattern AROUND_PACKAGE_NAME = Pattern.compile("^.*/(go-)?|[.-]go$");

  /** Whether a brace starts the body of an {@code if} or {@code for}, and not a literal. */
  private boolean inHeader;

  GoParser(TokenCursor in, int depth) {
    super(CodeLanguage.GO, in, depth);
  }

  @Override
  Ast statement() {
    return switch (in.peek().text()) {
      case "{" -> block();
      case "package" -> after(() -> keyword(NULL));
      case "import" -> after(() -> declarations(this::imported));
      case "const", "var" -> after(() -> declarations(this::variable));
      case "type" -> after(() -> declarations(this::typeDeclaration));
      case "func" ->
          in.peek().indent() == 0 || in.second().isName() ? after(this::named) : simple();
      case "if" -> after(this::conditional);
      case "for" -> after(this::loop);
      case "switch", "select" -> after(this::selection);
      case "go", "defer" -> after(this::expression);
      case "return" ->
          after(() -> new Ast.Return(in.atStatementEnd() ? NULL : first(tuple(this::expression))));
      default -> simple();
    };
  }

  private static Ast first(Ast results) {
    if (!(results instanceof Ast.ListLiteral list) || list.items().size() < 2) {
      return results;
    }
    List<Ast> rest = list.items().subList(1, list.items().size());
    return Ast.Block.of(new Ast.ListLiteral(rest), list.items().get(0));
  }

  private Ast declarations(Supplier<Ast> one) {
    return in.at("(")
        ? new Ast.Block(group(() -> in.accept(";") ? NULL : one.get()), false)
        : one.get();
  }

  private Ast imported() {
    String alias = in.peek().kind() == CodeToken.Kind.STRING ? null : in.next().text();
    if (in.peek().kind() != CodeToken.Kind.STRING) {
      return NULL;
    }
    String path = MAJOR_VERSION.matcher(StringLiterals.body(in.next().text(), 1)).replaceAll("");
    return declare(
        alias != null ? alias : AROUND_PACKAGE_NAME.matcher(path).replaceAll(""),
        new Ast.Import(path, null));
  }

  private Ast variable() {
    Ast names = tuple(this::atom);
    while (!in.atStatementEnd() && !in.at("=")) {
      in.next();
    }
    return assign(names, in.accept("=") ? tuple(this::expression) : UNKNOWN, true);
  }

  private Ast typeDeclaration() {
    String name = in.next().text();
    while (!in.atStatementEnd()) {
      in.next();
    }
    return declare(name, new Ast.ClassBody(null, List.of()));
  }

  private Ast simple() {
    Ast targets = tuple(this::expression);
    if (in.at("=") || in.at(":=")) {
      boolean declares = in.next().is(":=");
      return assign(targets, tuple(this::expression), declares);
    }
    return assignment(targets, this::expression, false);
  }

  private static Ast assign(Ast targets, Ast values, boolean declares) {
    boolean oneCall = targets instanceof Ast.ListLiteral && !(values instanceof Ast.ListLiteral);
    return new Ast.Assign(
        targets, oneCall ? new Ast.ListLiteral(List.of(values)) : values, declares);
  }

  private Ast block() {
    return outsideHeader(() -> in.inside(() -> new Ast.Block(statements(() -> true), true)));
  }

  private Ast outsideHeader(Supplier<Ast> reader) {
    boolean before = inHeader;
    inHeader = false;
    Ast node = reader.get();
    inHeader = before;
    return node;
  }

  /** Reads the statements between a keyword and its body. */
  private Ast.Block header() {
    inHeader = true;
    List<Ast> parts = statements(() -> !in.at("{"));
    inHeader = false;
    return new Ast.Block(parts, false);
  }

  private Ast conditional() {
    Ast condition = header();
    Ast then = block();
    Ast otherwise = in.accept("else") ? nested(this::statement) : NULL;
    return new Ast.Block(List.of(new Ast.Branch(condition, then, otherwise)), true);
  }

  private Ast loop() {
    int start = in.position();
    Ast names = in.peek().isName() ? tuple(this::atom) : UNKNOWN;
    if (!(in.accept(":=") && in.accept("range"))) {
      in.rewind(start);
      return repeat(header(), block());
    }
    Ast pairs = new Ast.Call(new Ast.Member(header(), "entries"), List.of(), 0);
    Ast target = names instanceof Ast.ListLiteral ? names : new Ast.ListLiteral(List.of(names));
    return new Ast.Loop(target, pairs, block());
  }

  private Ast selection() {
    Ast.Block header = header();
    // A header that ends in a declaration is that of a type switch, or has no subject.
    Ast subject = SwitchBranches.last(header) instanceof Ast.Assign ? unknownAfter(header) : header;
    SwitchBranches cases =
        new SwitchBranches(header.statements().isEmpty() ? null : subject, in.position());
    return in.inside(() -> cases(cases));
  }

  private Ast cases(SwitchBranches cases) {
    while (!in.atEnd()) {
      List<Ast> labels = in.next().is("default") ? List.of() : labels();
      in.accept(":");
      Ast body = new Ast.Block(statements(() -> !in.at("case") && !in.at("default")), true);
      cases.add(labels, body, SwitchBranches.last(body).equals(new Ast.Name("fallthrough")));
    }
    return cases.toAst();
  }

  /** What a {@code select} waits for is unknown. */
  private List<Ast> labels() {
    int start = in.position();
    while (!in.atEnd() && !in.at(":")) {
      in.next();
    }
    int end = in.position();
    in.rewind(start);
    Ast labels = in.at("<-") ? UNKNOWN : tuple(this::expression);
    boolean whole = in.position() == end;
    in.rewind(end);
    return labels instanceof Ast.ListLiteral list && whole
        ? list.items()
        : List.of(whole ? labels : UNKNOWN);
  }

  /** Reads a function or a method. A method becomes a member of its type. */
  private Ast named() {
    List<String> receiver = in.at("(") ? in.inside(this::names) : List.of();
    String name = in.next().text();
    in.accept("[");
    if (receiver.isEmpty()) {
      return declare(name, function(null));
    }
    Ast type = new Ast.Name(receiver.get(receiver.size() - 1));
    return new Ast.Assign(new Ast.Member(type, name), function(receiver.get(0)), false);
  }

  private List<String> names() {
    List<String> names = new ArrayList<>();
    while (!in.atEnd()) {
      CodeToken token = in.next();
      if (token.isName()) {
        names.add(token.text());
      }
    }
    return names;
  }

  private Ast function(@Nullable String receiver) {
    List<Ast> parameters = group(this::parameter);
    while (!in.atStatementEnd() && !in.at("{") && !in.at(",")) {
      skipPartOfType();
    }
    return in.at("{") ? new Ast.Function(receiver, parameters, block()) : UNKNOWN;
  }

  private void skipPartOfType() {
    CodeToken part = in.next();
    if (part.is("interface") || part.is("struct")) {
      in.accept("{");
    }
  }

  private Ast parameter() {
    Ast name = atom();
    boolean rest = in.at("...");
    while (!in.atEnd() && !in.at(",")) {
      in.next();
    }
    return rest ? new Ast.Spread(name, false) : name;
  }

  @Override
  Ast expression() {
    return binary(OR);
  }

  @Override
  Ast operand() {
    CodeToken token = in.peek();
    if (token.kind() == CodeToken.Kind.STRING) {
      String body = StringLiterals.body(in.next().text(), 1);
      return Ast.Literal.of(token.text().startsWith("`") ? body : StringLiterals.unescape(body));
    }
    return switch (token.text()) {
      case "nil" -> keyword(NULL);
      case "true" -> keyword(Ast.Constant.TRUE);
      case "false" -> keyword(Ast.Constant.FALSE);
      case "!" -> after(() -> not(unary()));
      case "&", "*" -> after(this::unary);
      case "-", "^", "<-" -> after(() -> unknownAfter(unary()));
      case "func" -> after(() -> function(null));
      case "(" -> outsideHeader(() -> in.inside(this::expression));
      case "[", "map", "struct" -> typedLiteral();
      case "{" -> literal(null);
      default -> atom();
    };
  }

  /** Reads a slice or map, or a conversion such as {@code []byte(text)}. */
  private Ast typedLiteral() {
    do {
      skipPartOfType();
    } while (continues() && (in.at("[") || in.at(".") || in.at("*") || in.peek().isName()));
    return in.at("{") || in.at("(") ? nested(this::operand) : UNKNOWN;
  }

  private Ast literal(@Nullable Ast type) {
    return outsideHeader(
        () -> {
          List<Ast> elements = group(this::element);
          boolean keyed = elements.isEmpty() ? type != null : elements.get(0) instanceof Ast.Entry;
          return keyed ? new Ast.MapLiteral(elements, type) : new Ast.ListLiteral(elements);
        });
  }

  private Ast element() {
    Ast key = expression();
    if (!in.accept(":")) {
      return key;
    }
    return new Ast.Entry(
        key instanceof Ast.Name field ? Ast.Literal.of(field.name()) : key, expression());
  }

  private Ast argument() {
    Ast value = expression();
    return in.accept("...") ? new Ast.Spread(value, false) : value;
  }

  @Override
  @Nullable Ast suffix(Ast owner) {
    boolean isType = owner instanceof Ast.Name || owner instanceof Ast.Member;
    return switch (in.peek().text()) {
      case "." -> after(() -> in.accept("(") ? owner : new Ast.Member(owner, in.next().text()));
      case "(" -> outsideHeader(() -> call(owner, this::argument));
      case "[" -> in.inside(() -> subscript(owner));
      case "{" -> isType && !inHeader ? literal(owner) : null;
      case "++", "--" -> keyword(new Ast.Assign(owner, UNKNOWN, false));
      default -> null;
    };
  }
}
