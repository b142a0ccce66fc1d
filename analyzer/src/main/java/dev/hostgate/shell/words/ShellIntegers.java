package dev.hostgate.shell.words;

import com.google.common.base.Ascii;
import com.google.common.math.LongMath;
import com.google.common.primitives.Ints;
import org.jspecify.annotations.Nullable;

/** Bash's 64-bit integers. Null is a number that is not known, or an error. */
public final class ShellIntegers {
  private static final String DIGITS =
      "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ@_";

  private ShellIntegers() {}

  /** Reads a constant: decimal, octal, {@code 0x…} or {@code base#digits}. */
  public static @Nullable Long parse(String constant) {
    int hash = constant.indexOf('#');
    boolean hex = constant.startsWith("0x") || constant.startsWith("0X");
    Integer base = hex ? 16 : constant.startsWith("0") ? 8 : 10;
    if (hash >= 0) {
      base = Ints.tryParse(constant.substring(0, hash));
    }
    if (base == null || base < 2 || base > DIGITS.length()) {
      return null;
    }
    String digits = constant.substring(hash >= 0 ? hash + 1 : hex ? 2 : 0);
    long value = 0;
    for (int i = 0; i < digits.length(); i++) {
      int digit =
          DIGITS.indexOf(base <= 36 ? Ascii.toLowerCase(digits.charAt(i)) : digits.charAt(i));
      if (digit < 0 || digit >= base) {
        return null;
      }
      value = value * base + digit;
    }
    return value;
  }

  /** Applies a binary operator. */
  public static @Nullable Long apply(String operator, @Nullable Long left, @Nullable Long right) {
    if (operator.equals("&&") || operator.equals("||")) {
      boolean decisive = operator.equals("||");
      if ((left != null && (left != 0) == decisive)
          || (right != null && (right != 0) == decisive)) {
        return truth(decisive);
      }
      return left == null || right == null ? null : truth(!decisive);
    }
    return left == null || right == null ? null : known(operator, left, right);
  }

  private static @Nullable Long known(String operator, long left, long right) {
    return switch (operator) {
      case "+" -> left + right;
      case "-" -> left - right;
      case "*" -> left * right;
      case "/" -> right == 0 ? null : left / right;
      case "%" -> right == 0 ? null : left % right;
      case "**" -> right < 0 || right > Integer.MAX_VALUE ? null : LongMath.pow(left, (int) right);
      case "<<" -> left << right;
      case ">>" -> left >> right;
      case "&" -> left & right;
      case "|" -> left | right;
      case "^" -> left ^ right;
      case "==" -> truth(left == right);
      case "!=" -> truth(left != right);
      case "<" -> truth(left < right);
      case "<=" -> truth(left <= right);
      case ">" -> truth(left > right);
      case ">=" -> truth(left >= right);
      default -> null;
    };
  }

  private static long truth(boolean value) {
    return value ? 1 : 0;
  }
}
