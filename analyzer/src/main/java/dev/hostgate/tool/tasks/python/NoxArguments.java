package dev.hostgate.tool.tasks.python;

import dev.hostgate.tool.support.ScriptToken;
import dev.hostgate.tool.support.task.TaskBudget;
import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Works out the strings in a noxfile's calls, from literals and the names that hold them.
 *
 * @param posargs what the command line gives the session
 */
record NoxArguments(
    Map<String, List<ScriptToken>> names, List<PartialString> posargs, TaskBudget budget) {
  private static final PartialString UNKNOWN =
      PartialString.unknown("a value that the noxfile computes");
  private static final Pattern FIELD = Pattern.compile("\\{([^{}]*+)}");

  /** Returns the items between the bracket at {@code open} and the one that closes it. */
  List<List<ScriptToken>> items(List<ScriptToken> tokens, int open) {
    List<List<ScriptToken>> items = new ArrayList<>();
    int depth = 0;
    int start = open + 1;
    for (int i = open; i < tokens.size(); i++) {
      budget.work();
      depth += Noxfile.nesting(tokens.get(i));
      if (depth == 0 || (depth == 1 && tokens.get(i).is(","))) {
        if (i > start) {
          items.add(tokens.subList(start, i));
        }
        start = i + 1;
      }
      if (depth == 0) {
        break;
      }
    }
    return items;
  }

  /** Returns the arguments that have no keyword. */
  List<PartialString> positional(List<List<ScriptToken>> items) {
    List<PartialString> values = new ArrayList<>();
    for (List<ScriptToken> item : items) {
      if (item.get(0).is("*")) {
        values.addAll(list(item.subList(1, item.size())));
      } else if (item.size() < 2 || !item.get(1).is("=")) {
        values.add(string(item));
      }
    }
    return values;
  }

  List<PartialString> list(List<ScriptToken> expression) {
    List<PartialString> values = List.of(UNKNOWN);
    budget.enter();
    if (expression.size() == 1 && names.containsKey(expression.get(0).text())) {
      values = list(names.getOrDefault(expression.get(0).text(), List.of()));
    } else if (expression.size() == 3 && expression.get(2).is("posargs")) {
      values = posargs;
    } else if (!expression.isEmpty() && Noxfile.nesting(expression.get(0)) > 0) {
      values = positional(items(expression, 0));
    }
    budget.leave();
    return values;
  }

  /** Evaluates strings and names that stand side by side or are joined by {@code +}. */
  PartialString string(List<ScriptToken> expression) {
    budget.enter();
    PartialString value = PartialString.EMPTY;
    for (int i = 0; i < expression.size(); i++) {
      ScriptToken token = expression.get(i);
      boolean isPrefix =
          token.isWord() && i + 1 < expression.size() && expression.get(i + 1).isString();
      if (token.isString()) {
        value =
            value.plus(
                i > 0 && expression.get(i - 1).is("f")
                    ? formatted(token.text())
                    : PartialString.of(token.text()));
      } else if (token.isWord() && !isPrefix && names.containsKey(token.text())) {
        value = value.plus(string(names.getOrDefault(token.text(), List.of())));
      } else if (!token.is("+") && !(isPrefix && token.text().length() == 1)) {
        value = UNKNOWN;
        break;
      }
      budget.text(value.length());
    }
    budget.leave();
    return value;
  }

  private PartialString formatted(String template) {
    return UNKNOWN.derive(
        FIELD
            .matcher(template)
            .replaceAll(
                field -> {
                  List<ScriptToken> known = names.get(field.group(1));
                  return Matcher.quoteReplacement(
                      known == null ? String.valueOf(Hole.ANY.mark()) : string(known).chars());
                }));
  }
}
