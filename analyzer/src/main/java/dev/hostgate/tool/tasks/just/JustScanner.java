package dev.hostgate.tool.tasks.just;

import dev.hostgate.tool.support.task.TaskBudget;
import dev.hostgate.tool.support.task.UnreadableTaskFileException;
import dev.hostgate.tool.tasks.just.JustExpression.Kind;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** A cursor in a justfile, which reads names, strings and expressions. */
final class JustScanner {
  private static final List<List<String>> OPERATORS =
      List.of(List.of("||"), List.of("&&"), List.of("==", "!=", "=~", "!~"), List.of("+", "/"));

  private final String text;
  private final String file;
  private final TaskBudget budget;
  private int at;
  private int line = 1;

  /** Inside brackets, an expression may go on in the next line. */
  private int brackets;

  JustScanner(String text, String file, TaskBudget budget) {
    this.text = text.endsWith("\n") ? text : text + "\n";
    this.file = file;
    this.budget = budget;
  }

  String place() {
    return file + ":" + line;
  }

  boolean isAtEnd() {
    return at >= text.length();
  }

  /** Returns what is left of this line, and stays where it is. */
  String restOfLine() {
    return isAtEnd() ? "" : text.substring(at, text.indexOf('\n', at));
  }

  void advance(int count) {
    budget.text(count);
    for (int end = Math.min(text.length(), at + count); at < end; at++) {
      line += text.charAt(at) == '\n' ? 1 : 0;
    }
  }

  /** Tells what comes after any blanks and a comment. */
  boolean sees(String sign) {
    while (!isAtEnd()) {
      char c = text.charAt(at);
      if (c == '#') {
        advance(restOfLine().length());
      } else if (text.startsWith("\\\n", at)) {
        advance(2);
      } else if (c == ' ' || c == '\t') {
        at++;
      } else if (c == '\n' && brackets > 0) {
        advance(1);
      } else {
        break;
      }
    }
    return text.startsWith(sign, at);
  }

  boolean skip(String sign) {
    boolean seen = sees(sign);
    if (seen) {
      advance(sign.length());
    }
    return seen;
  }

  void expect(String sign) {
    if (!skip(sign)) {
      throw new UnreadableTaskFileException();
    }
  }

  boolean seesName() {
    return sees("")
        && !isAtEnd()
        && (Character.isLetter(text.charAt(at)) || text.charAt(at) == '_');
  }

  String name() {
    if (!seesName()) {
      throw new UnreadableTaskFileException();
    }
    int start = at;
    while (Character.isLetterOrDigit(text.charAt(at)) || "_-".indexOf(text.charAt(at)) >= 0) {
      at++;
    }
    return text.substring(start, at);
  }

  /** Reads a name that may have modules before it. */
  String path() {
    StringBuilder path = new StringBuilder(name());
    while (skip("::")) {
      path.append("::").append(name());
    }
    return path.toString();
  }

  /** Reads expressions up to a closing bracket, with or without commas between them. */
  List<JustExpression> list(String closer) {
    List<JustExpression> items = new ArrayList<>();
    brackets++;
    while (!sees(closer)) {
      items.add(expression());
      skip(",");
    }
    brackets--;
    advance(closer.length());
    return items;
  }

  JustExpression expression() {
    budget.enter();
    JustExpression expression = operation(0);
    budget.leave();
    return expression;
  }

  private JustExpression operation(int level) {
    if (level == OPERATORS.size()) {
      return sees("/") ? JustExpression.string("") : value();
    }
    JustExpression left = operation(level + 1);
    for (String operator : OPERATORS.get(level)) {
      if (skip(operator)) {
        budget.enter();
        JustExpression right = operation(level);
        budget.leave();
        return new JustExpression(Kind.OPERATOR, operator, List.of(left, right), place());
      }
    }
    return left;
  }

  JustExpression value() {
    if (skip("(")) {
      return only(list(")"));
    }
    String place = place();
    if (sees("`")) {
      return new JustExpression(Kind.BACKTICK, quoted(), List.of(), place);
    }
    if (sees("\"") || sees("'")) {
      return JustExpression.string(quoted());
    }
    String name = name();
    if ((name.equals("x") || name.equals("f")) && "\"'".indexOf(text.charAt(at)) >= 0) {
      return name.equals("f")
          ? formatted(quoted())
          : new JustExpression(Kind.FUNCTION, "x", List.of(JustExpression.string(quoted())), place);
    }
    if (name.equals("if")) {
      return conditional();
    }
    return skip("(")
        ? new JustExpression(Kind.FUNCTION, name, list(")"), place)
        : new JustExpression(Kind.VARIABLE, name, List.of(), place);
  }

  private JustExpression conditional() {
    JustExpression condition = expression();
    expect("{");
    JustExpression then = only(list("}"));
    expect("else");
    JustExpression otherwise = skip("{") ? only(list("}")) : expression();
    return new JustExpression(Kind.CONDITIONAL, "", List.of(condition, then, otherwise), place());
  }

  private JustExpression formatted(String template) {
    if (template.contains("\n")) {
      throw new UnreadableTaskFileException();
    }
    return new JustExpression(
        Kind.FUNCTION, "f", new JustScanner(template, file, budget).interpolatedLine(), place());
  }

  /** Reads to the end of the line. The first and the last part are strings. */
  List<JustExpression> interpolatedLine() {
    List<JustExpression> parts = new ArrayList<>();
    StringBuilder plain = new StringBuilder();
    while (!isAtEnd() && text.charAt(at) != '\n') {
      if (text.startsWith("{{{{", at)) {
        plain.append("{{");
        at += "{{{{".length();
      } else if (text.startsWith("{{", at)) {
        at += 2;
        parts.add(JustExpression.string(plain.toString()));
        parts.add(only(list("}}")));
        plain.setLength(0);
      } else {
        plain.append(text.charAt(at++));
      }
    }
    parts.add(JustExpression.string(plain.toString()));
    advance(1);
    return parts;
  }

  private static JustExpression only(List<JustExpression> items) {
    if (items.size() != 1) {
      throw new UnreadableTaskFileException();
    }
    return items.get(0);
  }

  private String quoted() {
    String mark = text.substring(at, at + 1);
    String quote = text.startsWith(mark.repeat(3), at) ? mark.repeat(3) : mark;
    int end = at + quote.length();
    while (!text.startsWith(quote, end)) {
      if (end >= text.length()) {
        throw new UnreadableTaskFileException();
      }
      end += mark.equals("\"") && text.charAt(end) == '\\' ? 2 : 1;
    }
    String body = text.substring(at + quote.length(), end);
    advance(end + quote.length() - at);
    if (quote.length() > 1) {
      String lines = StringUtils.removeStart(body, '\n').stripTrailing().stripIndent();
      body = StringUtils.stripEnd(body, " \t").endsWith("\n") ? lines + "\n" : lines;
    }
    return mark.equals("\"") ? unescape(body) : body;
  }

  private static String unescape(String body) {
    try {
      return body.translateEscapes();
    } catch (IllegalArgumentException unknownEscape) {
      throw new UnreadableTaskFileException();
    }
  }
}
