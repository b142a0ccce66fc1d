package dev.hostgate.program.code;

import com.google.common.primitives.Ints;
import dev.hostgate.data.Data;
import dev.hostgate.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Makes, combines and inspects {@link CodeValue}s. */
final class CodeValues {
  static final Text HOLE = Text.unknown("a value that the code computes");

  private static final int MAX_OPTIONS = 16;
  private static final int MAX_JOINED = 8192;

  private CodeValues() {}

  static CodeValue string(Text text) {
    return new CodeValue.Scalar(text, false);
  }

  static CodeValue string(String text) {
    return string(Text.of(text));
  }

  static CodeValue number(int number) {
    return new CodeValue.Scalar(Text.of(Integer.toString(number)), true);
  }

  static Sequence strings(List<Text> texts) {
    return new Sequence(texts.stream().map(CodeValues::string).toList());
  }

  /** Converts a document, in which YAML's aliases can stand for very many values. */
  static CodeValue of(Data data, EvaluationBudget budget) {
    budget.spend(1);
    return switch (data.type()) {
      case MISSING, NULL -> CodeValue.Constant.NULL;
      case BOOLEAN -> data.isTrue() ? CodeValue.Constant.TRUE : CodeValue.Constant.FALSE;
      case NUMBER, STRING ->
          new CodeValue.Scalar(Text.of(data.textOr("")), data.type() == Data.Type.NUMBER);
      case LIST -> new Sequence(data.items().stream().map(item -> of(item, budget)).toList());
      case MAP -> {
        Fields map = Fields.map();
        data.entries().forEach((key, value) -> map.values.put(key, of(value, budget)));
        yield map;
      }
    };
  }

  /** Returns the values that this may be. */
  static List<CodeValue> options(CodeValue value) {
    return value instanceof CodeValue.OneOf choice ? choice.options() : List.of(value);
  }

  /** Returns a value that may be either. Options beyond a limit are dropped. */
  static CodeValue either(@Nullable CodeValue first, CodeValue second) {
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

  static CodeValue anyOf(List<CodeValue> values) {
    CodeValue any = null;
    for (CodeValue value : values) {
      any = either(any, value);
    }
    return any == null ? CodeValue.UNKNOWN : any;
  }

  /** Applies a function to each option. */
  static CodeValue map(CodeValue value, UnaryOperator<CodeValue> function) {
    if (!(value instanceof CodeValue.OneOf choice)) {
      return function.apply(value);
    }
    CodeValue result = null;
    for (CodeValue option : choice.options()) {
      result = either(result, function.apply(option));
    }
    return result == null ? CodeValue.UNKNOWN : result;
  }

  static CodeValue combine(CodeValue left, CodeValue right, BinaryOperator<CodeValue> function) {
    return map(left, first -> map(right, second -> function.apply(first, second)));
  }

  static CodeValue concat(CodeValue left, CodeValue right) {
    return combine(
        left,
        right,
        (first, second) -> {
          Text start = text(first);
          Text end = text(second);
          return start.length() + end.length() > MAX_JOINED
              ? CodeValue.UNKNOWN
              : string(start.plus(end));
        });
  }

  /** Returns what a value puts into a string. */
  static Text text(CodeValue value) {
    return value instanceof CodeValue.Scalar scalar ? scalar.text() : HOLE;
  }

  static @Nullable String known(CodeValue value) {
    return text(value).known();
  }

  static @Nullable Integer integer(CodeValue value) {
    return Ints.tryParse(text(value).chars());
  }

  /** Returns the strings that a value may be or, as a list, may hold. */
  static List<Text> texts(CodeValue value) {
    List<Text> texts = new ArrayList<>();
    for (CodeValue option : options(value)) {
      for (CodeValue item : option instanceof Sequence list ? list.items() : List.of(option)) {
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
  static boolean mayBe(CodeValue value, boolean truth) {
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
