package dev.hostgate.tool.tasks.python;

import dev.hostgate.tool.support.ScriptToken;
import dev.hostgate.tool.support.ScriptTokens;
import dev.hostgate.tool.support.task.TaskBudget;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The top level of a {@code noxfile.py}: its functions, and what it assigns to names. */
final class Noxfile {
  /**
   * @param decorators the tokens of all of them
   * @param body its statements, at whatever depth
   */
  record Function(String name, List<ScriptToken> decorators, List<List<ScriptToken>> body) {
    boolean isSession() {
      return decorators.stream().anyMatch(token -> token.is("session"));
    }

    /** Returns what follows {@code keyword=} in a decorator. */
    @Nullable ScriptToken option(String keyword) {
      for (int i = 0; i + 2 < decorators.size(); i++) {
        if (decorators.get(i).is(keyword) && decorators.get(i + 1).is("=")) {
          return decorators.get(i + 2);
        }
      }
      return null;
    }

    String sessionName() {
      ScriptToken given = option("name");
      return given != null && given.isString() ? given.text() : name;
    }
  }

  final Map<String, Function> functions = new LinkedHashMap<>();

  /** By the last name before the sign, so {@code nox.options.sessions} is {@code sessions}. */
  final Map<String, List<ScriptToken>> constants = new HashMap<>();

  Noxfile(String source, TaskBudget budget) {
    List<PartialString> lines = PartialString.of(source).split('\n');
    ScriptTokens tokens = new ScriptTokens(source, ScriptTokens.ScriptDialect.RUBY);
    List<ScriptToken> decorators = new ArrayList<>();
    List<List<ScriptToken>> body = new ArrayList<>();
    for (tokens.skipLineFeeds(); !tokens.peek().isEnd(); tokens.skipLineFeeds()) {
      List<ScriptToken> statement = statement(tokens, budget);
      ScriptToken first = statement.get(0);
      String line = lines.get(Math.min(lines.size(), Math.max(1, first.line())) - 1).chars();
      if (line.startsWith(" ") || line.startsWith("\t")) {
        body.add(statement);
        continue;
      }
      body = new ArrayList<>();
      int equals = indexOfAssignment(statement);
      if (first.is("@")) {
        decorators.addAll(statement);
      } else if (first.is("def") && statement.size() > 1) {
        String name = statement.get(1).text();
        body.add(statement.subList(2, statement.size()));
        functions.put(name, new Function(name, decorators, body));
        decorators = new ArrayList<>();
      } else if (equals > 0) {
        constants.put(
            statement.get(equals - 1).text(), statement.subList(equals + 1, statement.size()));
      }
    }
  }

  /** Returns where the sign is in {@code a.b = …} or {@code a["b"] = …}; else -1. */
  static int indexOfAssignment(List<ScriptToken> statement) {
    for (int i = 1; i + 1 < statement.size() && !statement.get(i).is("("); i++) {
      if (statement.get(i).is("=")) {
        ScriptToken before = statement.get(i - 1);
        return (before.isWord() || before.is("]")) && !statement.get(i + 1).is("=") ? i : -1;
      }
    }
    return -1;
  }

  static int nesting(ScriptToken token) {
    return token.is("(") || token.is("[") || token.is("{")
        ? 1
        : token.is(")") || token.is("]") || token.is("}") ? -1 : 0;
  }

  private static List<ScriptToken> statement(ScriptTokens tokens, TaskBudget budget) {
    List<ScriptToken> statement = new ArrayList<>();
    int depth = 0;
    while (!tokens.peek().isEnd() && (depth > 0 || !tokens.peek().is("\n"))) {
      budget.work();
      ScriptToken token = tokens.next();
      depth += nesting(token);
      if (!token.is("\n")) {
        statement.add(token);
      }
    }
    return statement;
  }
}
