package dev.hostgate.tool.code.value;

import com.google.common.primitives.Ints;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Makes, combines and inspects {@link CodeValue}s. */
public final class CodeValues {
  static final PartialString HOLE = PartialString.unknown("a value that the code computes");

  private static final int MAX_OPTIONS = 16;
  private static final int MAX_JOINED = 8192;

  private CodeValues() {}

  public static CodeValue string(PartialString text) {
    return new CodeValue.Scalar(text, false);
  }

  public static CodeValue string(String text) {
    return string(PartialString.of(text));
  }

  public static CodeValue number(int number) {
    return new CodeValue.Scalar(PartialString.of(Integer.toString(number)), true);
  }

  public static SequenceValue strings(List<PartialString> texts) {
    return new SequenceValue(texts.stream().map(CodeValues::string).toList());
  }

  /** Converts a document, in which YAML's aliases can stand for very many values. */
  public static CodeValue of(DocumentNode data, EvaluationBudget budget) {
    budget.spend(1);
    return switch (data.type()) {
      case MISSING, NULL -> CodeValue.Constant.NULL;
      case BOOLEAN -> data.isTrue() ? CodeValue.Constant.TRUE : CodeValue.Constant.FALSE;
      case NUMBER, STRING ->
          new CodeValue.Scalar(
              PartialString.of(data.textOr("")), data.type() == DocumentNode.Type.NUMBER);
      case LIST -> new SequenceValue(data.items().stream().map(item -> of(item, budget)).toList());
      case MAP -> {
        FieldMap map = FieldMap.map();
        data.entries().forEach((key, value) -> map.values.put(key, of(value, budget)));
        yield map;
      }
    };
  }

  /** Returns the values that this may be. */
  public static List<CodeValue> options(CodeValue value) {
    return value instanceof CodeValue.OneOf choice ? choice.options() : List.of(value);
  }

  /** Returns a value that may be either. Options beyond a limit are dropped. */
  public static CodeValue either(@Nullable CodeValue first, CodeValue second) {
    if (first == null || first.equals(second)) {
      return second;
    }
    List<CodeValue> options = new ArrayList<>(options(first));
    for (CodeValue option : options(second)) {
      if (options.size() < MAX_OPTIONS && !options.contains(option)) {
        options.add(option);
      }
    }
    return options.size() == 1 ? options.get(0) : new CodeValue.OneOf(options);
  }

  public static CodeValue anyOf(List<CodeValue> values) {
    CodeValue any = null;
    for (CodeValue value : values) {
      any = either(any, value);
    }
    return any == null ? CodeValue.UNKNOWN : any;
  }

  /** Applies a function to each option. */
  public static CodeValue map(CodeValue value, UnaryOperator<CodeValue> function) {
    if (!(value instanceof CodeValue.OneOf choice)) {
      return function.apply(value);
    }
    CodeValue result = null;
    for (CodeValue option : choice.options()) {
      result = either(result, function.apply(option));
    }
    return result == null ? CodeValue.UNKNOWN : result;
  }

  public static CodeValue combine(
      CodeValue left, CodeValue right, BinaryOperator<CodeValue> function) {
    return map(left, first -> map(right, second -> function.apply(first, second)));
  }

  public static CodeValue concat(CodeValue left, CodeValue right) {
    return combine(
        left,
        right,
        (first, second) -> {
          PartialString start = text(first);
          PartialString end = text(second);
          return start.length() + end.length() > MAX_JOINED
              ? CodeValue.UNKNOWN
              : string(start.plus(end));
        });
  }

  /** Returns what a value puts into a string. */
  public static PartialString text(CodeValue value) {
    return value instanceof CodeValue.Scalar scalar ? scalar.text() : HOLE;
  }

  public static @Nullable String known(CodeValue value) {
    return text(value).known();
  }

  public static @Nullable Integer integer(CodeValue value) {
    return Ints.tryParse(text(value).chars());
  }

  /** Returns the strings that a value may be or, as a list, may hold. */
  public static List<PartialString> texts(CodeValue value) {
    List<PartialString> texts = new ArrayList<>();
    for (CodeValue option : options(value)) {
      for (CodeValue item : option instanceof SequenceValue list ? list.items() : List.of(option)) {
        for (CodeValue each : options(item)) {
          if (each instanceof CodeValue.Scalar scalar) {
            texts.add(scalar.text());
          }
        }
      }
    }
    return texts;
  }

  /** Tells whether a condition can come out this way. */
  public static boolean mayBe(CodeValue value, boolean truth) {
    if (value instanceof CodeValue.OneOf choice) {
      return choice.options().stream().anyMatch(option -> mayBe(option, truth));
    }
    if (value instanceof CodeValue.Scalar scalar) {
      boolean empty = scalar.text().isEmpty() || (scalar.number() && scalar.text().is("0"));
      return truth ? !empty : empty || scalar.text().knownPrefix().isEmpty();
    }
    if (value instanceof CodeValue.ArgumentCount arguments) {
      return truth == (arguments.count() > 0);
    }
    return !(value instanceof CodeValue.Constant) || truth == (value == CodeValue.Constant.TRUE);
  }
}
