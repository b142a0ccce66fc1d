package dev.hostgate.tool.rules;

import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.SettingTexts;
import dev.hostgate.value.PartialString;
import dev.hostgate.value.Wildcards;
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
record RulePlaceholders(
    ToolCall call,
    ParsedOptions options,
    List<PartialString> operands,
    List<PartialString> command,
    Map<String, List<ValueSource>> values) {

  List<PartialString> expand(List<RuleTemplate> templates) {
    return expand(templates, List.of());
  }

  /** Expands with {@code groups} as the values of {@code #1} and on. Empty texts are dropped. */
  List<PartialString> expand(List<RuleTemplate> templates, List<PartialString> groups) {
    List<PartialString> texts = new ArrayList<>();
    for (RuleTemplate template : templates) {
      texts.addAll(template.expand(call, name -> withoutEmpty(lookUp(name, groups))));
    }
    return withoutEmpty(texts);
  }

  private static List<PartialString> withoutEmpty(List<PartialString> texts) {
    return texts.stream().filter(text -> !text.isEmpty()).distinct().toList();
  }

  private List<PartialString> lookUp(String name, List<PartialString> groups) {
    if (name.equals("last")) {
      return operands.isEmpty() ? List.of() : List.of(ArgumentLists.last(operands));
    }
    char kind = name.charAt(0);
    return switch (kind) {
      case '-' -> option(name);
      case '$' -> variables(name.substring(1));
      case '*' -> operands;
      case '#' -> numbered(groups, name.charAt(1));
      case '?' -> List.of(PartialString.unknown(name.substring(1)));
      default -> Character.isDigit(kind) ? numbered(operands, kind) : value(name);
    };
  }

  private static List<PartialString> numbered(List<PartialString> texts, char digit) {
    int index = digit - '1';
    return index < texts.size() ? List.of(texts.get(index)) : List.of();
  }

  private List<PartialString> option(String written) {
    String name = StringUtils.stripEnd(written, "*");
    if (written.endsWith("*")) {
      return options.values(name).stream().map(value -> value.from(name)).toList();
    }
    return options.has(name)
        ? List.of(
            Objects.requireNonNullElse(options.value(name), PartialString.of("true")).from(name))
        : List.of();
  }

  private List<PartialString> variables(String pattern) {
    Stream<String> names =
        pattern.endsWith("*")
            ? call.envNames().stream().filter(name -> Wildcards.matches(pattern, name)).sorted()
            : Stream.of(pattern);
    return names.flatMap(name -> Stream.ofNullable(SettingTexts.variable(call, name))).toList();
  }

  private List<PartialString> value(String name) {
    for (ValueSource source : values.getOrDefault(name, List.of())) {
      List<PartialString> texts = source.read(this);
      if (!texts.isEmpty()) {
        return texts;
      }
    }
    return List.of();
  }
}
