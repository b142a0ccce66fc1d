package dev.hostgate.program.rules;

import dev.hostgate.program.Call;
import dev.hostgate.program.Options;
import dev.hostgate.program.packaging.Arguments;
import dev.hostgate.program.packaging.Settings;
import dev.hostgate.text.Text;
import dev.hostgate.text.Wildcards;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * What the placeholders of a rule stand for in one call.
 *
 * @param operands those after the rule's words
 * @param command the arguments after one of the entry's {@code commandAfter}
 */
record Placeholders(
    Call call,
    Options options,
    List<Text> operands,
    List<Text> command,
    Map<String, List<ValueSource>> values) {

  List<Text> expand(List<RuleTemplate> templates) {
    return expand(templates, List.of());
  }

  /** Expands with {@code groups} as the values of {@code #1} and on. Empty texts are dropped. */
  List<Text> expand(List<RuleTemplate> templates, List<Text> groups) {
    List<Text> texts = new ArrayList<>();
    for (RuleTemplate template : templates) {
      texts.addAll(template.expand(call, name -> withoutEmpty(lookUp(name, groups))));
    }
    return withoutEmpty(texts);
  }

  private static List<Text> withoutEmpty(List<Text> texts) {
    return texts.stream().filter(text -> !text.isEmpty()).distinct().toList();
  }

  private List<Text> lookUp(String name, List<Text> groups) {
    if (name.equals("last")) {
      return operands.isEmpty() ? List.of() : List.of(Arguments.last(operands));
    }
    char kind = name.charAt(0);
    return switch (kind) {
      case '-' -> option(name);
      case '$' -> variables(name.substring(1));
      case '*' -> operands;
      case '#' -> numbered(groups, name.charAt(1));
      case '?' -> List.of(Text.unknown(name.substring(1)));
      default -> Character.isDigit(kind) ? numbered(operands, kind) : value(name);
    };
  }

  private static List<Text> numbered(List<Text> texts, char digit) {
    int index = digit - '1';
    return index < texts.size() ? List.of(texts.get(index)) : List.of();
  }

  private List<Text> option(String written) {
    String name = StringUtils.stripEnd(written, "*");
    if (written.endsWith("*")) {
      return options.values(name).stream().map(value -> value.from(name)).toList();
    }
    return options.has(name)
        ? List.of(Objects.requireNonNullElse(options.value(name), Text.of("true")).from(name))
        : List.of();
  }

  private List<Text> variables(String pattern) {
    Stream<String> names =
        pattern.endsWith("*")
            ? call.envNames().stream().filter(name -> Wildcards.matches(pattern, name)).sorted()
            : Stream.of(pattern);
    return names.flatMap(name -> Stream.ofNullable(Settings.variable(call, name))).toList();
  }

  private List<Text> value(String name) {
    for (ValueSource source : values.getOrDefault(name, List.of())) {
      List<Text> texts = source.read(this);
      if (!texts.isEmpty()) {
        return texts;
      }
    }
    return List.of();
  }
}
