package dev.hostgate.tool.tasks.just;

import java.util.List;

/**
 * An expression in a justfile.
 *
 * @param text the string, the command, or the name of the variable, function or operator
 * @param place {@code file:line}
 */
record JustExpression(Kind kind, String text, List<JustExpression> operands, String place) {
  enum Kind {
    STRING,
    BACKTICK,
    VARIABLE,
    FUNCTION,
    OPERATOR,
    /** The operands are a comparison, and the two results. */
    CONDITIONAL
  }

  static JustExpression string(String text) {
    return new JustExpression(Kind.STRING, text, List.of(), "");
  }
}
