package dev.hostgate.tool.tasks.taskfile;

import dev.hostgate.tool.support.task.UnreadableTaskFileException;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Evaluates what stands in one pair of a template's braces, such as {@code .A | default "b"}. */
final class TemplatePipeline {
  private static final Pattern TOKEN =
      Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"|`[^`]*+`|[()|]|[^\\s()|]++", Pattern.DOTALL);

  private final TemplateFunctions functions;
  private final Function<String, TemplateValue> references;
  private final List<String> tokens = new ArrayList<>();
  private int at;

  /**
   * @param references gives the value of a word that starts with a dot or a dollar sign
   */
  private TemplatePipeline(
      String text, TemplateFunctions functions, Function<String, TemplateValue> references) {
    this.functions = functions;
    this.references = references;
    for (Matcher token = TOKEN.matcher(text); token.find(); ) {
      tokens.add(token.group());
    }
  }

  static TemplateValue evaluate(
      String text, TemplateFunctions functions, Function<String, TemplateValue> references) {
    TemplatePipeline reader = new TemplatePipeline(text, functions, references);
    TemplateValue value = reader.pipeline();
    if (reader.at < reader.tokens.size()) {
      throw new UnreadableTaskFileException();
    }
    return value;
  }

  private TemplateValue pipeline() {
    functions.budget().enter();
    TemplateValue value = command(null);
    while (skip("|")) {
      value = command(value);
    }
    functions.budget().leave();
    return value;
  }

  private TemplateValue command(@Nullable TemplateValue piped) {
    String name = peek();
    boolean isCall = isFunction(name);
    at += isCall ? 1 : 0;
    List<TemplateValue> args = new ArrayList<>();
    while (!peek().isEmpty() && !peek().equals("|") && !peek().equals(")")) {
      args.add(operand());
    }
    if (piped != null) {
      args.add(piped);
    }
    TemplateValue value =
        isCall
            ? functions.apply(name, args)
            : args.size() == 1 ? args.get(0) : TemplateValue.unknown("the value of a template");
    functions.budget().text(value.text().length());
    return value;
  }

  private static boolean isFunction(String token) {
    return !token.isEmpty()
        && Character.isLetter(token.charAt(0))
        && !List.of("true", "false", "nil").contains(token);
  }

  private TemplateValue operand() {
    String token = tokens.get(at++);
    if (token.equals("(")) {
      TemplateValue value = pipeline();
      skip(")");
      return value;
    }
    if (isFunction(token)) {
      return functions.apply(token, List.of());
    }
    return switch (token.charAt(0)) {
      case '.', '$' -> references.apply(token);
      case '"', '`' -> TemplateValue.of(PartialString.of(unquote(token)));
      case 't', 'f' -> TemplateValue.of(token.equals("true"));
      case 'n' -> TemplateValue.EMPTY;
      default -> TemplateValue.ofScalar(PartialString.of(token));
    };
  }

  private static String unquote(String token) {
    try {
      String body = token.substring(1, token.length() - 1);
      return token.startsWith("`") ? body : body.translateEscapes();
    } catch (IllegalArgumentException | IndexOutOfBoundsException malformed) {
      throw new UnreadableTaskFileException();
    }
  }

  private String peek() {
    return at < tokens.size() ? tokens.get(at) : "";
  }

  private boolean skip(String token) {
    boolean seen = peek().equals(token);
    at += seen ? 1 : 0;
    return seen;
  }
}
