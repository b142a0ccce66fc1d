package dev.hostgate.program.tasks.just;

import dev.hostgate.program.tasks.UnreadableException;
import dev.hostgate.text.Text;
import java.util.List;
import java.util.Map;

/**
 * Evaluates expressions.
 *
 * @param parameters those of the recipe, if this is inside one
 * @param exported the parameters that commands get
 */
record JustEvaluator(JustScope scope, Map<String, Text> parameters, Map<String, Text> exported) {
  List<Text> evaluate(List<JustExpression> expressions) {
    return expressions.stream().map(this::evaluate).toList();
  }

  Text evaluate(JustExpression expression) {
    scope.allowance.enter();
    List<JustExpression> operands = expression.operands();
    String text = expression.text();
    Text value =
        switch (expression.kind()) {
          case STRING -> Text.of(text);
          case VARIABLE ->
              parameters.containsKey(text) ? parameters.get(text) : scope.variable(text);
          case BACKTICK ->
              scope.options.has("--dry-run")
                  ? Text.of("`" + text + "`")
                  : output(scope.shell(Text.of(text)), expression);
          case CONDITIONAL -> evaluate(operands.get(holds(operands.get(0)) ? 1 : 2));
          case OPERATOR -> operate(text, evaluate(operands.get(0)), operands.get(1));
          case FUNCTION -> function(expression);
        };
    scope.allowance.leave();
    scope.allowance.text(value.length());
    return value;
  }

  private Text function(JustExpression expression) {
    if (expression.text().equals("assert")) {
      holds(expression.operands().isEmpty() ? expression : expression.operands().get(0));
      return Text.EMPTY;
    }
    List<Text> arguments = evaluate(expression.operands());
    if (expression.text().equals("shell") && !arguments.isEmpty()) {
      List<Text> argv = scope.shell(arguments.get(0));
      argv.addAll(arguments);
      return output(argv, expression);
    }
    return new JustFunctions(scope).apply(expression.text(), arguments);
  }

  private Text output(List<Text> argv, JustExpression expression) {
    Text printed = scope.launch(argv, exported).via(expression.place()).output();
    return printed.endsWith("\n") ? printed.substring(0, printed.length() - 1) : printed;
  }

  private Text operate(String operator, Text left, JustExpression right) {
    return switch (operator) {
      case "+" -> left.plus(evaluate(right));
      case "/" -> left.plus("/").plus(evaluate(right));
      case "&&" -> areEqual(left, Text.EMPTY) ? Text.EMPTY : evaluate(right);
      case "||" -> areEqual(left, Text.EMPTY) ? evaluate(right) : left;
      default -> throw new UnreadableException();
    };
  }

  private boolean holds(JustExpression condition) {
    if (!List.of("==", "!=", "=~", "!~").contains(condition.text())
        || condition.operands().size() != 2) {
      throw new UnreadableException();
    }
    List<Text> sides = evaluate(condition.operands());
    if (condition.text().endsWith("~")) {
      return scope.allowance.either();
    }
    return areEqual(sides.get(0), sides.get(1)) == condition.text().equals("==");
  }

  private boolean areEqual(Text left, Text right) {
    return (left.isKnown() && right.isKnown()) ? left.equals(right) : scope.allowance.either();
  }
}
