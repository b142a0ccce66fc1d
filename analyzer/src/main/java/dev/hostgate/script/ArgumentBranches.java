package dev.hostgate.script;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.hostgate.grammar.tree.Span;
import dev.hostgate.shell.execution.ShellVariables;
import dev.hostgate.shell.state.CallFrame;
import dev.hostgate.shell.state.PossibleValues;
import dev.hostgate.shell.state.ShellFunction;
import dev.hostgate.shell.state.ShellState;
import dev.hostgate.shell.state.VariableBinding;
import dev.hostgate.shell.state.VariableScope;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * Recognises a condition that depends only on a function's literal arguments, as in the call {@code
 * url_of docs}. What the other branches assign or print can then be dropped for that call. Any
 * other condition may depend on a default that the script's user overrides, so all of its branches
 * are kept.
 */
final class ArgumentBranches {
  private static final Pattern VARIABLE = Pattern.compile("\\$\\{?(\\w*+)");
  private static final Splitter WORDS = Splitter.on(CharMatcher.anyOf(" \t\n'\""));

  private ArgumentBranches() {}

  /** Tells whether the text at {@code condition} reads nothing but such arguments. */
  static boolean readsOnlyLiteralArguments(CallFrame frame, ShellState state, Span condition) {
    CallFrame.CallSite entry = frame.callSite();
    if (entry == null || !(entry.routine() instanceof ShellFunction)) {
      return false;
    }
    String call = entry.caller().source().textAt(entry.span());
    String text = frame.source().textAt(condition);
    if (StringUtils.containsAny(call, '$', '`') || text.contains("`") || text.contains("((")) {
      return false;
    }
    List<MatchResult> uses = VARIABLE.matcher(text).results().toList();
    return !uses.isEmpty()
        && uses.stream().allMatch(use -> isArgument(use.group(1), state.scope(), call));
  }

  private static boolean isArgument(String name, VariableScope scope, String call) {
    if (StringUtils.isNumeric(name)) {
      // The function may have replaced its arguments with "set --".
      PossibleValues<VariableBinding> arguments = scope.variables().get(ShellVariables.POSITIONALS);
      return !name.equals("0")
          && arguments != null
          && arguments.values().stream()
              .flatMap(binding -> binding.texts().stream())
              .allMatch(value -> call.contains(value.chars()));
    }
    PossibleValues<VariableBinding> local = scope.variables().get(name);
    return local != null
        && local.values().stream()
            .flatMap(binding -> binding.texts().stream())
            .allMatch(value -> !value.isEmpty() && WORDS.splitToList(call).contains(value.chars()));
  }
}
