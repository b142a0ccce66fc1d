package dev.hostgate.tool.code;

import dev.hostgate.tool.code.syntax.Ast;
import dev.hostgate.tool.code.value.CallArguments;
import dev.hostgate.tool.code.value.CallPlace;
import dev.hostgate.tool.code.value.Closure;
import dev.hostgate.tool.code.value.CodeValue;
import dev.hostgate.tool.code.value.LexicalScope;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The functions that a decorator hands to a framework, which calls them for a route or command. */
final class FrameworkHandlers {
  /** A handler, with the word that picks it if it is a subcommand. */
  private record Handler(Closure function, @Nullable String command) {}

  private final EvaluationContext execution;
  private final List<Handler> handlers = new ArrayList<>();

  FrameworkHandlers(EvaluationContext execution) {
    this.execution = execution;
  }

  /** Gives the function itself, whatever wraps it. */
  CodeValue decorate(Ast.Decorated decorated, LexicalScope scope) {
    boolean getter = false;
    boolean handler = false;
    String command = null;
    for (Ast decorator : decorated.decorators()) {
      execution.evaluator.evaluate(decorator, scope);
      Ast callee = decorator instanceof Ast.Call call ? call.callee() : decorator;
      String name = callee instanceof Ast.Name bare ? bare.name() : "";
      name = callee instanceof Ast.Member member ? member.name() : name;
      getter |= name.endsWith("property");
      handler |= execution.table.isHandlerDecorator(name);
      command = name.equals("command") ? commandName(decorator, decorated.name()) : command;
    }
    Closure closure = new Closure(decorated.function(), scope, null, getter);
    if (handler) {
      handlers.add(new Handler(closure, command));
    }
    return closure;
  }

  private static String commandName(Ast decorator, String function) {
    if (decorator instanceof Ast.Call call && !call.arguments().isEmpty()) {
      Ast first = call.arguments().get(0);
      boolean named =
          first instanceof Ast.Entry e && e.key().equals(new Ast.Literal("name", false));
      if ((named ? ((Ast.Entry) first).value() : first) instanceof Ast.Literal name) {
        return name.text();
      }
    }
    return function.replace('_', '-');
  }

  /**
   * Runs the handlers with the options as named arguments; of subcommands, those that are named.
   */
  void run() {
    ScriptOptions options = execution.options;
    List<Handler> declared = List.copyOf(handlers);
    boolean picked =
        declared.stream().anyMatch(each -> each.command() != null && options.has(each.command()));
    for (Handler handler : options.asksForHelp() ? List.<Handler>of() : declared) {
      String command = handler.command();
      if (!picked || command == null || options.has(command)) {
        Closure function = handler.function();
        execution.calls.invoke(
            function,
            new CallArguments(List.of(), options.values()),
            new CallPlace(function.scope, 0));
      }
    }
  }
}
