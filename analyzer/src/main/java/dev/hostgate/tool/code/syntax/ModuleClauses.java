package dev.hostgate.tool.code.syntax;

import static dev.hostgate.tool.code.syntax.Ast.Constant.NULL;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Parses what follows JavaScript's {@code import} and {@code export}, up to the module's name. */
final class ModuleClauses {
  private static final String WHOLE = "";

  private ModuleClauses() {}

  /** Returns declarations of the names that the clause brings in or passes on. */
  static Ast parse(TokenCursor in) {
    boolean typesOnly = !in.second().is("from") && in.accept("type");
    Map<String, String> members = new LinkedHashMap<>();
    do {
      if (in.at("{")) {
        members.putAll(in.inside(() -> namesInBraces(in)));
      } else if (in.accept("*")) {
        boolean named = in.accept("as");
        members.put(named ? in.next().text() : "*", named ? WHOLE : "*");
      } else if (in.peek().isName()) {
        members.put(in.next().text(), "default");
      }
    } while (in.accept(","));
    boolean fromModule = in.accept("from") || members.isEmpty();
    List<Ast> declarations = new ArrayList<>();
    if (fromModule && in.peek().kind() == CodeToken.Kind.STRING) {
      String module = StringLiterals.body(in.next().text(), 1);
      declarations.add(new Ast.Import(module, null));
      members.forEach(
          (name, member) ->
              declarations.add(
                  ExpressionParser.declare(
                      name, new Ast.Import(module, member.isEmpty() ? null : member))));
    } else {
      members.forEach(
          (name, member) -> declarations.add(ExpressionParser.declare(name, new Ast.Name(member))));
    }
    return typesOnly ? NULL : new Ast.Block(declarations, false);
  }

  private static Map<String, String> namesInBraces(TokenCursor in) {
    Map<String, String> members = new LinkedHashMap<>();
    while (!in.atEnd()) {
      String member = in.next().text();
      members.put(in.accept("as") ? in.next().text() : member, member);
      in.accept(",");
    }
    return members;
  }
}
