package dev.hostgate.tool.tasks.just;

import dev.hostgate.tool.support.task.UnreadableTaskFileException;
import dev.hostgate.value.PartialString;
import java.util.List;
import java.util.Map;

/**
 * Evaluates expressions.
 *
 * @param parameters those of the recipe, if this is inside one
 * @param exported the parameters that commands get
 */
record JustEvaluator(
    JustScope scope, Map<String, PartialString> parameters, Map<String, PartialString> exported) {
  List<PartialString> evaluate(List<JustExpression> expressions) {
    return expressions.stream().map(this::evaluate).toList();
  }

  PartialString evaluate(JustExpression expression) {
    scope.budget.enter();
    List<JustExpression> operands = expression.operands();
    String text = expression.text();
    PartialString value =
        switch (expression.kind()) {
          case STRING -> PartialString.of(text);
          case VARIABLE ->
              parameters.containsKey(text) ? parameters.get(text) : scope.variable(text);
          case BACKTICK ->
              scope.options.has("--dry-run")
                  ? PartialString.of("`" + text + "`")
                  : output(scope.shell(PartialString.of(text)), expression);
          case CONDITIONAL -> evaluate(operands.get(holds(operands.get(0)) ? 1 : 2));
          case OPERATOR -> operate(text, evaluate(operands.get(0)), operands.get(1));
          case FUNCTION -> function(expression);
        };
    scope.budget.leave();
    scope.budget.text(value.length());
    return value;
  }

  private PartialString function(JustExpression expression) {
    if (expression.text().equals("assert")) {
      holds(expression.operands().isEmpty() ? expression : expression.operands().get(0));
      return PartialString.EMPTY;
    }
    List<PartialString> arguments = evaluate(expression.operands());
    if (expression.text().equals("shell") && !arguments.isEmpty()) {
      List<PartialString> argv = scope.shell(arguments.get(0));
      argv.addAll(arguments);
      return output(argv, expression);
    }
    return new JustFunctions(scope).apply(expression.text(), arguments);
  }

  private PartialString output(List<PartialString> argv, JustExpression expression) {
    PartialString printed = scope.launch(argv, exported).via(expression.place()).output();
    return printed.endsWith("\n") ? printed.substring(0, printed.length() - 1) : printed;
  }

  private PartialString operate(String operator, PartialString left, JustExpression right) {
    return switch (operator) {
      case "+" -> left.plus(evaluate(right));
      case "/" -> left.plus("/").plus(evaluate(right));
      case "&&" -> areEqual(left, PartialString.EMPTY) ? PartialString.EMPTY : evaluate(right);
      case "||" -> areEqual(left, PartialString.EMPTY) ? evaluate(right) : left;
      default -> throw new UnreadableTaskFileException();
    };
  }

  private boolean holds(JustExpression condition) {
    if (!List.of("==", "!=", "=~", "!~").contains(condition.text())
        || condition.operands().size() != 2) {
      throw new UnreadableTaskFileException();
    }
    List<PartialString> sides = evaluate(condition.operands());
    if (condition.text().endsWith("~")) {
      return scope.budget.either();
    }
    return areEqual(sides.get(0), sides.get(1)) == condition.text().equals("==");
  }

  private boolean areEqual(PartialString left, PartialString right) {
    return (left.isKnown() && right.isKnown()) ? left.equals(right) : scope.budget.either();
  }
}
