package dev.hostgate.tool.code.syntax;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Set;

/** Passes over TypeScript's types. */
final class TypeAnnotations {
  private static final int MAX_ARGUMENT_TOKENS = 64;
  private static final Set<String> PREFIXES =
      Set.of("|", "&", "-", "keyof", "typeof", "readonly", "new", "asserts", "infer", "unique");
  private static final Set<String> SIGNS_IN_TYPES =
      Set.of("<", ">", ",", ".", "|", "&", "=", "=>", "(", "[", "{");

  private TypeAnnotations() {}

  /** Passes over {@code : type}, with the sign of an optional or definite name before it. */
  static void skipAnnotation(TokenCursor in) {
    in.accept("?");
    in.acceptInLine("!");
    if (in.accept(":")) {
      skipType(in);
    }
  }

  static void skipType(TokenCursor in) {
    boolean more = true;
    while (more) {
      while (PREFIXES.contains(in.peek().text())) {
        in.next();
      }
      skipArguments(in);
      boolean function = in.next().is("(") && in.accept("=>");
      while (!function && (skipArguments(in) || in.acceptInLine("["))) {
        in.accept("?");
      }
      more = function || in.accept(".") || in.at("|") || in.at("&") || in.acceptInLine("is");
    }
  }

  /** Passes over {@code <A, B>} if that is next, and tells whether it was. */
  @CanIgnoreReturnValue
  static boolean skipArguments(TokenCursor in) {
    if (!in.at("<")) {
      return false;
    }
    int start = in.position();
    int depth = 0;
    for (int i = 0; i < MAX_ARGUMENT_TOKENS; i++) {
      CodeToken token = in.next();
      if (token.kind() == CodeToken.Kind.SIGN && !SIGNS_IN_TYPES.contains(token.text())) {
        break;
      }
      depth += token.is("<") ? 1 : 0;
      depth -= token.is(">") ? 1 : 0;
      if (depth == 0) {
        return true;
      }
    }
    in.rewind(start);
    return false;
  }
}
