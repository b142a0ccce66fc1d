package dev.hostgate.shell.expansion;

import dev.hostgate.grammar.Bash;
import dev.hostgate.grammar.tree.Span;
import dev.hostgate.shell.execution.AnalysisBudget;
import dev.hostgate.shell.execution.AnalysisContext;
import dev.hostgate.shell.execution.CommandNesting;
import dev.hostgate.shell.execution.ExecutionPath;
import dev.hostgate.shell.state.CallFrame;
import dev.hostgate.shell.state.ExitStates;
import dev.hostgate.shell.state.ShellSource;
import dev.hostgate.value.PartialString;
import java.util.function.Supplier;

/**
 * Expands text that is itself the result of an expansion, as bash does with prompts and subscripts.
 */
public final class SecondExpansion {
  private SecondExpansion() {}

  /** Expands text as if it were a heredoc's body, which runs the substitutions in it. */
  public static PartialString expand(ExecutionPath execution, PartialString text) {
    if (text.indexOf('$') < 0 && text.indexOf('`') < 0) {
      return text;
    }
    AnalysisContext context = execution.context;
    context.budget.characters(AnalysisBudget.PARSE_COST * text.length());
    CallFrame frame =
        execution.frame.enter(
            execution.span, ShellSource.string(text, PartialString.EMPTY), null, null);
    Span all = new Span(0, text.length());
    Supplier<ExitStates> expansion =
        () ->
            ExecutionPath.explore(
                context,
                frame,
                all,
                execution.state,
                inner -> {
                  new WordExpander(inner).text(Bash.parseExpansions(text.chars()));
                  return ExitStates.ok(inner.state);
                });
    execution.runInShell(
        () ->
            context.nesting.nested(
                frame, all, execution.state, 2 * CommandNesting.TEXT_DEPTH, expansion));
    return PartialString.unknown("text that bash expands a second time");
  }

  /** Like {@link #expand}, but keeps the value of a subscript that is a plain variable. */
  static PartialString expandSubscript(ExecutionPath execution, PartialString subscript) {
    String name = subscript.chars().replaceFirst("^\"?\\$\\{?(\\w++)}?\"?$", "$1");
    if (name.equals(subscript.chars())) {
      return expand(execution, subscript);
    }
    return PartialString.join("", VariableReference.of(name, null, false).values(execution));
  }
}
