package dev.hostgate.tool.code.value;

import static dev.hostgate.tool.code.value.CodeValue.Constant.FALSE;
import static dev.hostgate.tool.code.value.CodeValue.Constant.NULL;
import static dev.hostgate.tool.code.value.CodeValue.Constant.TRUE;
import static dev.hostgate.tool.code.value.CodeValue.UNKNOWN;

import dev.hostgate.value.Hole;
import java.util.List;

/** The infix operators that build or choose an address. Any other gives an unknown value. */
public final class InfixOperators {
  private static final CodeValue ANY_NUMBER =
      new CodeValue.Scalar(CodeValues.HOLE.derive(String.valueOf(Hole.NUMBER.mark())), true);

  private InfixOperators() {}

  public static boolean isLogical(String operator) {
    return operator.equals("||") || operator.equals("&&") || operator.equals("??");
  }

  /** Tells whether a logical operator may give its left operand. */
  public static boolean mayStopAt(String operator, CodeValue left) {
    return operator.equals("??") ? left != NULL : CodeValues.mayBe(left, operator.equals("||"));
  }

  /** Tells whether a logical operator may go on to its right operand. */
  public static boolean mayPass(String operator, CodeValue left) {
    if (!operator.equals("??")) {
      return CodeValues.mayBe(left, operator.equals("&&"));
    }
    return left == NULL
        || left.equals(UNKNOWN)
        || (left instanceof CodeValue.Scalar scalar && !scalar.text().isKnown());
  }

  public static CodeValue apply(String operator, CodeValue left, CodeValue right) {
    if (left instanceof CodeValue.ArgumentCount arguments) {
      Integer other = CodeValues.integer(right);
      return other == null ? UNKNOWN : order(operator, Integer.compare(arguments.count(), other));
    }
    return switch (operator) {
      case "in" -> right instanceof SequenceValue list ? list.contains(left) : UNKNOWN;
      case "not in" -> compare(apply("in", left, right), FALSE, TRUE, FALSE);
      case "+" -> CodeValues.combine(left, right, InfixOperators::add);
      case "-" -> CodeValues.combine(left, right, (first, second) -> sum(first, second, -1));
      case "%" -> CodeValues.map(left, format -> remainder(format, right));
      case "/" -> CodeValues.combine(left, right, InfixOperators::divide);
      case "<<" -> CodeValues.map(left, owner -> append(owner, right));
      case "==", "===" -> CodeValues.combine(left, right, (a, b) -> compare(a, b, TRUE, FALSE));
      case "!=", "!==" -> CodeValues.combine(left, right, (a, b) -> compare(a, b, FALSE, TRUE));
      default -> UNKNOWN;
    };
  }

  private static CodeValue order(String operator, int sign) {
    return switch (operator) {
      case "<" -> sign < 0 ? TRUE : FALSE;
      case "<=" -> sign <= 0 ? TRUE : FALSE;
      case ">" -> sign > 0 ? TRUE : FALSE;
      case ">=" -> sign >= 0 ? TRUE : FALSE;
      case "==", "===" -> sign == 0 ? TRUE : FALSE;
      case "!=", "!==" -> sign != 0 ? TRUE : FALSE;
      default -> UNKNOWN;
    };
  }

  private static boolean isString(CodeValue value) {
    return value instanceof CodeValue.Scalar scalar && !scalar.number();
  }

  private static CodeValue add(CodeValue left, CodeValue right) {
    if (left instanceof SequenceValue first) {
      SequenceValue both = new SequenceValue(first.items());
      both.addAll(right instanceof SequenceValue second ? second.items() : List.of(UNKNOWN));
      return both;
    }
    return isString(left) || isString(right) ? CodeValues.concat(left, right) : sum(left, right, 1);
  }

  private static CodeValue sum(CodeValue left, CodeValue right, int sign) {
    Integer first = CodeValues.integer(left);
    Integer second = CodeValues.integer(right);
    if (first != null && second != null) {
      return CodeValues.number(first + sign * second);
    }
    return left instanceof CodeValue.Scalar || right instanceof CodeValue.Scalar
        ? ANY_NUMBER
        : UNKNOWN;
  }

  private static CodeValue remainder(CodeValue format, CodeValue values) {
    if (!isString(format)) {
      return UNKNOWN;
    }
    CallArguments arguments = CallArguments.of();
    if (values instanceof SequenceValue || values instanceof FieldMap) {
      arguments.spread(values, values instanceof FieldMap);
    } else {
      arguments.positional().add(values);
    }
    return FormatStrings.percent(CodeValues.text(format), arguments);
  }

  private static CodeValue divide(CodeValue left, CodeValue right) {
    return isString(left) ? PathValues.join(List.of(left, right)) : UNKNOWN;
  }

  private static CodeValue append(CodeValue owner, CodeValue item) {
    if (owner instanceof SequenceValue list) {
      list.addAll(List.of(item));
      return list;
    }
    return isString(owner) ? CodeValues.concat(owner, item) : UNKNOWN;
  }

  private static CodeValue compare(
      CodeValue left, CodeValue right, CodeValue ifSame, CodeValue ifNot) {
    if (!isComparable(left) || !isComparable(right)) {
      return UNKNOWN;
    }
    boolean same =
        (left instanceof CodeValue.Scalar && right instanceof CodeValue.Scalar)
            ? CodeValues.text(left).equals(CodeValues.text(right))
            : left.equals(right);
    return same ? ifSame : ifNot;
  }

  private static boolean isComparable(CodeValue value) {
    return value instanceof CodeValue.Constant
        || CodeValues.known(value) != null
        || (value instanceof FieldMap fields && fields.kind == FieldMap.Kind.OBJECT);
  }
}
