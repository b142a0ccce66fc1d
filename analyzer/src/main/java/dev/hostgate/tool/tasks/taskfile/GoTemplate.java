package dev.hostgate.tool.tasks.taskfile;

import dev.hostgate.tool.support.task.UnreadableTaskFileException;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Fills in a template of Go's {@code text/template}, with its conditionals and loops. */
final class GoTemplate {
  private static final Pattern ACTION =
      Pattern.compile(
          "\\{\\{(-\\s)?((?:\"(?:[^\"\\\\]++|\\\\.)*+\"|`[^`]*+`|[^\"`}]++|}(?!}))*+)}}",
          Pattern.DOTALL);
  private static final Pattern DECLARATION =
      Pattern.compile("(?:(\\$\\w++)\\s*+,\\s*+)?(\\$\\w++)\\s*+:?=(.*)", Pattern.DOTALL);
  private static final List<String> BLOCKS = List.of("if", "with", "range");

  private final TemplateFunctions functions;
  private final Function<String, TemplateValue> variables;

  /** Text and actions in turn, with text at both ends. */
  private final List<String> parts = new ArrayList<>();

  private final Map<String, TemplateValue> locals = new HashMap<>();
  private final List<PartialString> output = new ArrayList<>();
  private @Nullable TemplateValue dot;

  private GoTemplate(
      String template, TemplateFunctions functions, Function<String, TemplateValue> variables) {
    this.functions = functions;
    this.variables = variables;
    Matcher action = ACTION.matcher(template);
    int done = 0;
    boolean trims = false;
    for (int start = template.indexOf("{{"); start >= 0; start = template.indexOf("{{", done)) {
      if (!action.region(start, template.length()).lookingAt()) {
        throw new UnreadableTaskFileException();
      }
      String text = template.substring(done, start);
      text = trims ? text.stripLeading() : text;
      parts.add(action.group(1) == null ? text : text.stripTrailing());
      trims = action.group(2).endsWith(" -");
      parts.add(action.group(2).substring(0, action.group(2).length() - (trims ? 1 : 0)).strip());
      done = action.end();
    }
    parts.add(trims ? template.substring(done).stripLeading() : template.substring(done));
  }

  static PartialString render(
      String template, TemplateFunctions functions, Function<String, TemplateValue> variables) {
    if (!template.contains("{{")) {
      return PartialString.of(template);
    }
    GoTemplate parsed = new GoTemplate(template, functions, variables);
    parsed.render(0, parsed.parts.size());
    return PartialString.join("", parsed.output);
  }

  /** Evaluates a pipeline that stands without braces, as after {@code ref:}. */
  static TemplateValue evaluate(
      String pipeline, TemplateFunctions functions, Function<String, TemplateValue> variables) {
    return new GoTemplate("", functions, variables).evaluate(pipeline);
  }

  private void render(int from, int to) {
    functions.budget().enter();
    int at = from;
    while (at < to) {
      String part = parts.get(at);
      functions.budget().text(part.length());
      if (at % 2 == 0) {
        output.add(PartialString.of(part));
      } else if (BLOCKS.contains(keyword(part))) {
        at = block(at, part);
      } else if (List.of("end", "else", "define", "template", "block", "break", "continue")
          .contains(keyword(part))) {
        throw new UnreadableTaskFileException();
      } else if (!part.startsWith("/*")) {
        PartialString value = evaluate(part).text();
        output.add(DECLARATION.matcher(part).matches() ? PartialString.EMPTY : value);
      }
      at++;
    }
    functions.budget().leave();
  }

  /** Renders the block that starts at {@code start}, and returns where its {@code end} is. */
  private int block(int start, String action) {
    int next = nextBranch(start);
    String keyword = keyword(action);
    String pipeline = action.substring(keyword.length()).strip();
    TemplateValue outer = dot;
    boolean taken = keyword.equals("range") ? loop(pipeline, start + 1, next) : keyword.isEmpty();
    if (keyword.equals("if") || keyword.equals("with")) {
      TemplateValue value = evaluate(pipeline);
      taken = functions.isTrue(value);
      dot = taken && keyword.equals("with") ? value : dot;
    }
    if (taken && !keyword.equals("range")) {
      render(start + 1, next);
    }
    dot = outer;
    if (!taken && !parts.get(next).equals("end")) {
      functions.budget().enter();
      next = block(next, parts.get(next).substring("else".length()).strip());
      functions.budget().leave();
    }
    while (!parts.get(next).equals("end")) {
      next = nextBranch(next);
    }
    return next;
  }

  private boolean loop(String pipeline, int from, int to) {
    Matcher declaration = DECLARATION.matcher(pipeline);
    boolean declares = declaration.matches();
    TemplateValue list = evaluate(declares ? declaration.group(3) : pipeline);
    List<PartialString> items = list.items();
    if (items == null) {
      items =
          list.text().isEmpty()
              ? List.of()
              : List.of(PartialString.unknown("an item of a template's range"));
    }
    for (int i = 0; i < items.size(); i++) {
      dot = TemplateValue.of(items.get(i));
      if (declares) {
        locals.put(declaration.group(2), dot);
        locals.put(
            String.valueOf(declaration.group(1)),
            list.items() == null
                ? dot
                : TemplateValue.ofScalar(PartialString.of(String.valueOf(i))));
      }
      render(from, to);
    }
    return !items.isEmpty();
  }

  /** Returns the {@code else} or {@code end} that belongs to the action at {@code start}. */
  private int nextBranch(int start) {
    int nesting = 0;
    for (int at = start + 2; at < parts.size(); at += 2) {
      functions.budget().work();
      String keyword = keyword(parts.get(at));
      if (nesting == 0 && (parts.get(at).equals("end") || keyword.equals("else"))) {
        return at;
      }
      nesting += BLOCKS.contains(keyword) ? 1 : keyword.equals("end") ? -1 : 0;
    }
    throw new UnreadableTaskFileException();
  }

  private static String keyword(String action) {
    int end = StringUtils.indexOfAny(action, ' ', '\n', '\t', '(');
    return end < 0 ? action : action.substring(0, end);
  }

  private TemplateValue evaluate(String pipeline) {
    Matcher declaration = DECLARATION.matcher(pipeline);
    boolean declares = declaration.matches();
    TemplateValue value =
        TemplatePipeline.evaluate(
            declares ? declaration.group(3) : pipeline, functions, this::reference);
    if (declares) {
      locals.put(declaration.group(2), value);
    }
    return value;
  }

  private TemplateValue reference(String word) {
    TemplateValue unknown = TemplateValue.unknown("the template's " + word);
    if (word.equals(".")) {
      return dot == null ? unknown : dot;
    }
    if (word.startsWith("$.") || (word.startsWith(".") && dot == null)) {
      return variables.apply(word.substring(word.indexOf('.') + 1));
    }
    return locals.getOrDefault(word, unknown);
  }
}
