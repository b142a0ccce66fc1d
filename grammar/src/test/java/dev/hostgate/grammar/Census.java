package dev.hostgate.grammar;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.hostgate.grammar.tree.Command;
import dev.hostgate.grammar.tree.Redirect;
import dev.hostgate.grammar.tree.Script;
import dev.hostgate.grammar.tree.Span;
import dev.hostgate.grammar.tree.Word;
import dev.hostgate.grammar.tree.WordPart;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Lists the commands of a script in terms that this parser and shfmt share: each simple command
 * with its line, plain name and counts of words and assignments, and each compound command,
 * substitution and redirection.
 */
final class Census {
  private static final Set<String> DECLARES =
      Set.of("declare", "typeset", "local", "export", "readonly", "nameref", "let");
  private static final Map<Class<?>, String> KINDS =
      Map.ofEntries(
          Map.entry(Command.Subshell.class, "Subshell"),
          Map.entry(Command.Group.class, "Block"),
          Map.entry(Command.If.class, "IfClause"),
          Map.entry(Command.While.class, "WhileClause"),
          Map.entry(Command.ForEach.class, "ForClause"),
          Map.entry(Command.ForArithmetic.class, "ForClause"),
          Map.entry(Command.Case.class, "CaseClause"),
          Map.entry(Command.Arithmetic.class, "ArithmCmd"),
          Map.entry(Command.Test.class, "TestClause"),
          Map.entry(Command.FunctionDefinition.class, "FuncDecl"),
          Map.entry(Command.Coproc.class, "CoprocClause"),
          Map.entry(WordPart.CommandSubstitution.class, "CmdSubst"),
          Map.entry(WordPart.ProcessSubstitution.class, "ProcSubst"),
          Map.entry(WordPart.Arithmetic.class, "ArithmExp"));

  private Census() {}

  static List<String> of(String text, Script script) {
    LineIndex lines = new LineIndex(text);
    List<String> entries = new ArrayList<>();
    for (Object node : Nodes.all(script, Object.class)) {
      if (node instanceof Command.Simple simple) {
        List<Word> words = simple.words();
        String name = words.isEmpty() ? null : words.get(0).plain();
        if (name != null && DECLARES.contains(name) && simple.assignments().isEmpty()) {
          entries.add("declaration");
        } else if (!words.isEmpty() || !simple.assignments().isEmpty()) {
          entries.add(call(name, words.size(), simple.assignments().size()));
        }
      } else if (node instanceof Redirect redirect) {
        if (!text.startsWith("|&", redirect.span().start())) {
          entries.add("redirect");
        }
      } else if (KINDS.containsKey(node.getClass())) {
        Span span = (Span) Nodes.fields(node).get("span");
        entries.add(KINDS.get(node.getClass()) + " at " + lines.line(span.start()));
      }
    }
    Collections.sort(entries);
    return entries;
  }

  /** Reads the output of {@code shfmt --to-json}. */
  static List<String> ofShfmt(String json) {
    try (JsonParser parser = new JsonFactory().createParser(json)) {
      List<String> entries = new ArrayList<>();
      parser.nextToken();
      read(parser, entries);
      Collections.sort(entries);
      return entries;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Object read(JsonParser parser, List<String> entries) throws IOException {
    if (parser.currentToken() == JsonToken.START_ARRAY) {
      List<Object> items = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        items.add(read(parser, entries));
      }
      return items;
    } else if (parser.currentToken() != JsonToken.START_OBJECT) {
      return parser.getText();
    }
    Map<String, Object> node = new HashMap<>();
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      parser.nextToken();
      node.put(key, read(parser, entries));
    }
    count(node, entries);
    return node;
  }

  private static void count(Map<?, ?> node, List<String> entries) {
    Object type = node.get("Type");
    entries.addAll(Collections.nCopies(list(node, "Redirs").size(), "redirect"));
    if ("CallExpr".equals(type)) {
      List<?> words = list(node, "Args");
      String name = words.isEmpty() ? null : plain(list(words.get(0), "Parts"));
      entries.add(call(name, words.size(), list(node, "Assigns").size()));
    } else if ("DeclClause".equals(type) || "LetClause".equals(type)) {
      entries.add("declaration");
    } else if (type != null && KINDS.containsValue(type)) {
      entries.add(type + " at " + ((Map<?, ?>) node.get("Pos")).get("Line"));
    }
  }

  private static String plain(List<?> parts) {
    StringBuilder text = new StringBuilder();
    for (Object part : parts) {
      if (!(part instanceof Map<?, ?> node && "Lit".equals(node.get("Type")))) {
        return null;
      }
      text.append(node.get("Value"));
    }
    return text.indexOf("\\") < 0 ? text.toString() : null;
  }

  private static List<?> list(Object node, String key) {
    return ((Map<?, ?>) node).get(key) instanceof List<?> list ? list : List.of();
  }

  private static String call(String name, int words, int assignments) {
    return name + " with " + words + " words, " + assignments + " assignments";
  }
}
