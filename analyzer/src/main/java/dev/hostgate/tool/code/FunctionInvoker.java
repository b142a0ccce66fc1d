package dev.hostgate.tool.code;

import static dev.hostgate.tool.code.value.CodeValue.UNKNOWN;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.hostgate.tool.code.syntax.Ast;
import dev.hostgate.tool.code.syntax.CodeLanguage;
import dev.hostgate.tool.code.value.CallArguments;
import dev.hostgate.tool.code.value.CallPlace;
import dev.hostgate.tool.code.value.Closure;
import dev.hostgate.tool.code.value.CodeValue;
import dev.hostgate.tool.code.value.CodeValues;
import dev.hostgate.tool.code.value.FieldMap;
import dev.hostgate.tool.code.value.LexicalScope;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/** Calls functions, methods and classes, by running their bodies with the arguments given. */
final class FunctionInvoker {
  private static final int MAX_STACK = 16;

  /** Once the budget is low, a function that has run this often is not run again. */
  private static final int FEW_RUNS = 2;

  /** A function that has run this often is run again only if it is given a string or a callback. */
  private static final int MANY_RUNS = 8;

  /** What is known of one function's earlier runs. */
  private static final class History {
    int runs;
    boolean running;
    CodeValue lastResult = UNKNOWN;
  }

  private final EvaluationContext execution;
  private final IdentityHashMap<Ast.Function, History> histories = new IdentityHashMap<>();
  private int stack;

  FunctionInvoker(EvaluationContext execution) {
    this.execution = execution;
  }

  CodeValue evaluate(Ast.Call call, LexicalScope scope) {
    CodeEvaluator evaluator = execution.evaluator;
    CallPlace site = new CallPlace(scope, call.line());
    CodeValue self = scope.find(Ast.SELF);
    if (call.callee() instanceof Ast.Member member) {
      CodeValue owner = evaluator.evaluate(member.owner(), scope);
      CallArguments arguments = evaluator.arguments(call.arguments(), scope);
      boolean toBase = member.owner() instanceof Ast.Name name && name.name().equals(Ast.SUPER);
      return toBase && owner instanceof FieldMap base && self != null
          ? invoke(execution.members.field(base, member.name(), self), arguments, site)
          : execution.members.call(owner, member.name(), arguments, site);
    }
    CallArguments arguments = evaluator.arguments(call.arguments(), scope);
    if (execution.language == CodeLanguage.RUBY && call.callee() instanceof Ast.Name name) {
      // Inside a string, the parser cannot tell a local variable from a call.
      CodeValue local = call.arguments().isEmpty() ? scope.find(name.name()) : null;
      if (local != null && !(local instanceof Closure) && !name.name().startsWith("<")) {
        return local;
      }
      if (self instanceof FieldMap object && object.find(name.name()) != null) {
        return execution.members.call(object, name.name(), arguments, site);
      }
    }
    return invoke(evaluator.evaluate(call.callee(), scope), arguments, site);
  }

  @CanIgnoreReturnValue
  CodeValue invoke(CodeValue callee, CallArguments arguments, CallPlace site) {
    execution.budget.spend(1);
    if (stack >= MAX_STACK) {
      return UNKNOWN;
    }
    stack++;
    CodeValue result = CodeValues.map(callee, option -> invokeOne(option, arguments, site));
    stack--;
    return result;
  }

  private CodeValue invokeOne(CodeValue callee, CallArguments arguments, CallPlace site) {
    if (callee instanceof Closure closure) {
      return run(closure, arguments);
    }
    if (callee instanceof FieldMap type && type.kind == FieldMap.Kind.CLASS) {
      return construct(type, arguments);
    }
    return execution.libraries.call(
        callee instanceof CodeValue.Library library ? library : UNKNOWN, arguments, site);
  }

  private CodeValue construct(FieldMap type, CallArguments arguments) {
    FieldMap object = new FieldMap(FieldMap.Kind.OBJECT, type);
    if (type.find(Ast.CONSTRUCTOR) instanceof Closure constructor) {
      run(constructor.boundTo(object), arguments);
      return object;
    }
    // As a data class does, it takes its fields by name or in the order of their declarations.
    List<String> names = new ArrayList<>(type.values.keySet());
    execution.budget.spend(names.size());
    names.removeIf(name -> type.values.get(name) instanceof Closure);
    for (int i = 0; i < Math.min(names.size(), arguments.positional().size()); i++) {
      object.values.put(names.get(i), arguments.get(i));
    }
    if (type.parent instanceof CodeValue.Library base && base.name().endsWith("Settings")) {
      execution.environment.fill(object, names);
    }
    object.values.putAll(arguments.named().values);
    return object;
  }

  @CanIgnoreReturnValue
  private CodeValue run(Closure closure, CallArguments arguments) {
    History history = histories.computeIfAbsent(closure.code, code -> new History());
    if (history.running
        || (history.runs >= FEW_RUNS && execution.budget.isLow())
        || (history.runs >= MANY_RUNS && closure.self == null && isUninformative(arguments))) {
      return arguments.positional().isEmpty() ? history.lastResult : UNKNOWN;
    }
    LexicalScope scope = closure.scope.inner();
    String receiver = closure.code.receiver();
    if (receiver != null) {
      CodeValue self = closure.self == null ? UNKNOWN : closure.self;
      scope.define(receiver, self);
      scope.define(Ast.SELF, self);
    }
    history.runs++;
    history.running = true;
    execution.assignments.bind(closure.code.parameters(), arguments, scope);
    history.lastResult = execution.evaluator.run(closure.code.body(), scope);
    history.running = false;
    return history.lastResult;
  }

  private static boolean isUninformative(CallArguments arguments) {
    return arguments.named().values.isEmpty()
        && arguments.positional().stream()
            .allMatch(
                value ->
                    value.equals(UNKNOWN)
                        || (value instanceof CodeValue.Scalar scalar && scalar.number()));
  }

  /** Runs the functions that unread code is given, since it may call them. */
  void runCallbacks(CallArguments arguments, CodeValue blockArgument, CallPlace site) {
    for (CodeValue argument : arguments.positional()) {
      runCallback(argument, UNKNOWN, site);
    }
    if (!arguments.named().values.isEmpty()) {
      List.copyOf(arguments.named().values.values())
          .forEach(argument -> runCallback(argument, blockArgument, site));
    }
  }

  private void runCallback(CodeValue argument, CodeValue first, CallPlace site) {
    if (argument instanceof Closure) {
      CallArguments unknown = CallArguments.of(first);
      unknown.named().open();
      execution.branches.either(() -> invoke(argument, unknown, site), () -> {});
    }
  }
}
