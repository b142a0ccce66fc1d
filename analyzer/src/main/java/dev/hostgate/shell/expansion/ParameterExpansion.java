package dev.hostgate.shell.expansion;

import dev.hostgate.grammar.tree.ParameterOperator;
import dev.hostgate.grammar.tree.Word;
import dev.hostgate.grammar.tree.WordPart;
import dev.hostgate.shell.execution.ExecutionPath;
import dev.hostgate.shell.execution.ShellVariables;
import dev.hostgate.shell.state.ArrayElements;
import dev.hostgate.shell.state.VariableBinding;
import dev.hostgate.shell.words.BackslashEscapes;
import dev.hostgate.shell.words.VariableNames;
import dev.hostgate.shell.words.WordSegment;
import dev.hostgate.shell.words.WordSegment.Kind;
import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import dev.hostgate.value.ShellQuoting;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** One parameter expansion: finds the values that it names, and applies its operator. */
public record ParameterExpansion(
    ExecutionPath execution, WordPart.Parameter parameter, boolean quoted) {
  /** The test {@code -v name}. */
  static @Nullable Boolean isSet(ExecutionPath execution, PartialString name) {
    VariableReference reference = VariableReference.parse(execution, name);
    if (reference == null) {
      return null;
    }
    List<PartialString> values = reference.values(execution);
    return (values.isEmpty() || values.get(0).isKnown()) ? !values.isEmpty() : null;
  }

  void expand(List<WordSegment> out) {
    ParameterOperator operator = parameter.operator();
    VariableReference reference = reference();
    if (reference == null) {
      add(List.of(PartialString.unknown(Hole.WORDS, "an indirect expansion")), "@", out);
      text(parameter.operand());
      text(parameter.second());
      return;
    }
    List<PartialString> values =
        operator == ParameterOperator.NAMES ? names() : reference.values(execution);
    switch (operator) {
      case NONE, NAMES -> add(values, reference.whole(), out);
      case KEYS -> add(keys(reference.elements(execution)), reference.whole(), out);
      case LENGTH -> add(List.of(length(values, reference.whole() != null)), null, out);
      case SLICE -> add(slice(reference, values), reference.whole(), out);
      case DEFAULT_IF_UNSET, ASSIGN_IF_UNSET, FAIL_IF_UNSET, ALTERNATE_IF_SET ->
          conditional(reference, values, isPresent(values, false), out);
      case DEFAULT_IF_EMPTY, ASSIGN_IF_EMPTY, FAIL_IF_EMPTY, ALTERNATE_IF_NOT_EMPTY ->
          conditional(reference, values, isPresent(values, true), out);
      default -> {
        UnaryOperator<PartialString> edit = edit();
        List<PartialString> edited = new ArrayList<>();
        for (PartialString value : values) {
          PartialString result = edit.apply(value.asOneWord());
          edited.add(value.maySplit() ? PartialString.unknown(Hole.WORDS, value.source()) : result);
        }
        add(edited, reference.whole(), out);
      }
    }
  }

  private @Nullable VariableReference reference() {
    Word index = parameter.index();
    String plain = index == null ? null : index.plain();
    PartialString subscript = index == null ? null : new WordExpander(execution).text(index);
    VariableReference direct =
        VariableReference.of(parameter.name(), subscript, "@".equals(plain) || "*".equals(plain));
    if (!parameter.indirect()) {
      return direct;
    }
    List<PartialString> names = direct.values(execution);
    boolean nameOfTarget =
        VariableNames.isName(parameter.name())
            && execution
                .variables()
                .readOwn(parameter.name())
                .has(VariableBinding.Attribute.REFERENCE);
    return nameOfTarget
        ? null
        : VariableReference.parse(
            execution, names.isEmpty() ? PartialString.of("_unset") : names.get(0));
  }

  private List<PartialString> names() {
    List<PartialString> names = new ArrayList<>();
    for (String name : execution.variables().names()) {
      if (name.startsWith(parameter.name()) && execution.variables().value(name) != null) {
        names.add(PartialString.of(name));
      }
    }
    return names;
  }

  private static List<PartialString> keys(ArrayElements elements) {
    List<PartialString> keys = new ArrayList<>();
    for (Map.Entry<String, PartialString> entry : elements.byKey().entrySet()) {
      PartialString value = entry.getValue();
      keys.add(
          value.maySplit()
              ? PartialString.unknown(Hole.WORDS, value.source())
              : PartialString.of(entry.getKey()));
    }
    return keys;
  }

  private static PartialString length(List<PartialString> values, boolean count) {
    if (count) {
      return ArithmeticEvaluator.toText(
          values.stream().anyMatch(PartialString::maySplit) ? null : (long) values.size());
    }
    PartialString value = values.isEmpty() ? PartialString.EMPTY : values.get(0);
    return ArithmeticEvaluator.toText(
        PatternOperators.isAscii(value) ? (long) value.length() : null);
  }

  private boolean isPresent(List<PartialString> values, boolean mustHaveText) {
    if (values.isEmpty()) {
      return false;
    }
    Boolean assumed =
        execution.context.handlers.variables().countsAsSet(parameter.operator(), values);
    if (assumed != null) {
      return assumed;
    }
    PartialString all = PartialString.join(" ", values);
    Boolean hasText = ConditionEvaluator.hasText(all);
    if (hasText != null) {
      return hasText || !mustHaveText;
    }
    return execution.pick(parameter.name() + " is set", List.of(true, false));
  }

  private void conditional(
      VariableReference reference,
      List<PartialString> values,
      boolean present,
      List<WordSegment> out) {
    Word operand = parameter.operand();
    char symbol = parameter.operator().symbol().charAt(parameter.operator().symbol().length() - 1);
    if (symbol == '+' ? !present : present) {
      add(symbol == '+' ? List.of() : values, reference.whole(), out);
    } else if (symbol == '?') {
      text(operand);
      throw new ExecutionPath.AbandonedException();
    } else if (symbol == '=') {
      PartialString value = text(operand);
      reference.assign(execution, value);
      add(List.of(value), null, out);
    } else {
      List<WordSegment> segments = new ArrayList<>();
      if (operand != null) {
        new WordExpander(execution).add(operand, quoted, false, segments);
      }
      for (WordSegment segment : segments) {
        out.add(
            segment.kind() == Kind.LITERAL
                ? new WordSegment(segment.text(), Kind.EXPANDED)
                : segment);
      }
      if (segments.isEmpty()) {
        add(List.of(), null, out);
      }
    }
  }

  private List<PartialString> slice(VariableReference reference, List<PartialString> values) {
    Long offset = number(parameter.operand());
    Long length =
        parameter.second() == null ? Long.valueOf(Integer.MAX_VALUE) : number(parameter.second());
    if (reference.whole() == null) {
      return List.of(
          PatternOperators.substring(
              values.isEmpty() ? PartialString.EMPTY : values.get(0), offset, length));
    }
    List<PartialString> all = new ArrayList<>(values);
    ArrayElements elements = reference.elements(execution);
    if (reference.name().equals(ShellVariables.POSITIONALS)) {
      all.addAll(0, VariableReference.of("0", null, false).values(execution));
    }
    boolean dense = elements.nextIndex() == values.size();
    boolean indexed = elements.byKey().keySet().stream().allMatch(StringUtils::isNumeric);
    if (offset == null || length == null || !indexed || elements.firstUncertainKey() != null) {
      // Any of them may be among the result.
      List<PartialString> some = new ArrayList<>(values);
      some.add(0, PartialString.unknown(Hole.WORDS, "a slice of an array"));
      return some;
    }
    long start = offset < 0 ? all.size() + offset : offset;
    if (!dense) {
      start = positionOf(elements, offset < 0 ? elements.nextIndex() + offset : offset);
    }
    if (start < 0 || start > all.size() || length < 0) {
      return List.of();
    }
    return all.subList((int) start, (int) (start + Math.min(length, all.size() - start)));
  }

  /** In an array with gaps, a slice starts at the first element whose index is not lower. */
  private static long positionOf(ArrayElements elements, long index) {
    return index < 0
        ? -1
        : elements.byKey().keySet().stream()
            .filter(key -> NumberUtils.toLong(key, Long.MAX_VALUE) < index)
            .count();
  }

  private UnaryOperator<PartialString> edit() {
    ParameterOperator operator = parameter.operator();
    Word operand = parameter.operand();
    if (operator == ParameterOperator.TRANSFORM) {
      String letter = text(operand).chars();
      return value -> transform(letter, value);
    }
    PartialString pattern =
        operand == null ? PartialString.EMPTY : new WordExpander(execution).pattern(operand);
    Word second = parameter.second();
    List<WordSegment> replacement =
        second == null ? List.of() : new WordExpander(execution).segments(second);
    return value ->
        new PatternOperators(execution.context.budget, value, pattern).apply(operator, replacement);
  }

  private PartialString transform(String letter, PartialString value) {
    return switch (letter) {
      case "U" -> value.derive(value.chars().toUpperCase(Locale.ROOT));
      case "L" -> value.derive(value.chars().toLowerCase(Locale.ROOT));
      case "u" ->
          new PatternOperators(execution.context.budget, value, PartialString.EMPTY)
              .apply(ParameterOperator.UPPER_FIRST, List.of());
      case "Q" -> ShellQuoting.quote(value);
      case "E" -> BackslashEscapes.decode(value, BackslashEscapes.Dialect.FORMAT).text();
      case "P" -> prompt(execution, value);
      default -> PartialString.unknown("a variable's declaration");
    };
  }

  /** Expands a prompt string, which runs the substitutions in it. */
  public static PartialString prompt(ExecutionPath execution, PartialString prompt) {
    if (!prompt.isKnown()) {
      execution.reportOpaque("a prompt string");
    }
    // An octal escape can spell a dollar sign.
    PartialString expanded =
        SecondExpansion.expand(
            execution, BackslashEscapes.decode(prompt, BackslashEscapes.Dialect.FORMAT).text());
    return prompt.contains("\\") ? PartialString.unknown("a prompt string") : expanded;
  }

  private PartialString text(@Nullable Word word) {
    if (word == null) {
      return PartialString.EMPTY;
    }
    return quoted
        ? new WordExpander(execution).quotedText(word)
        : new WordExpander(execution).text(word);
  }

  private @Nullable Long number(@Nullable Word word) {
    return ArithmeticEvaluator.evaluate(
        execution,
        word == null ? PartialString.EMPTY : new WordExpander(execution).quotedText(word));
  }

  /** Adds values; {@code whole} is {@code @} or {@code *} for all of an array. */
  private void add(List<PartialString> values, @Nullable String whole, List<WordSegment> out) {
    Kind kind = quoted ? Kind.QUOTED : Kind.EXPANDED;
    if (whole == null) {
      out.add(
          new WordSegment(
              values.isEmpty() ? PartialString.EMPTY : values.get(0).asOneWord(), kind));
    } else if (quoted && whole.equals("*")) {
      PartialString separators = execution.variables().separators();
      String separator = separators.chars().substring(0, Math.min(1, separators.length()));
      out.add(new WordSegment(PartialString.join(separator, values).asOneWord(), kind));
    } else {
      for (int i = 0; i < values.size(); i++) {
        if (i > 0) {
          out.add(WordSegment.BREAK);
        }
        out.add(new WordSegment(values.get(i), kind));
      }
    }
  }
}
