package dev.hostgate.tool.code;

import static dev.hostgate.tool.code.value.CodeValue.Constant.NULL;
import static dev.hostgate.tool.code.value.CodeValue.UNKNOWN;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.hostgate.tool.code.syntax.Ast;
import dev.hostgate.tool.code.syntax.CodeLanguage;
import dev.hostgate.tool.code.value.CallArguments;
import dev.hostgate.tool.code.value.Closure;
import dev.hostgate.tool.code.value.CodeValue;
import dev.hostgate.tool.code.value.CodeValues;
import dev.hostgate.tool.code.value.FieldMap;
import dev.hostgate.tool.code.value.InfixOperators;
import dev.hostgate.tool.code.value.LexicalScope;
import dev.hostgate.tool.code.value.SequenceValue;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Walks the syntax tree. A condition that is known picks its branch; otherwise both are taken. */
final class CodeEvaluator {
  private static final int MAX_DEPTH = 200;
  private static final int MAX_ROUNDS = 64;

  /** The function or module that is running. */
  private static final class Frame {
    @Nullable CodeValue result;
    boolean returned;

    /** One round stands for all in a loop that cannot be counted, so no condition is known. */
    boolean inUncountedLoop;
  }

  private final EvaluationContext execution;
  private Frame frame = new Frame();
  private int depth;

  CodeEvaluator(EvaluationContext execution) {
    this.execution = execution;
  }

  /** Runs the body of a function or module, and returns what it returns. */
  @CanIgnoreReturnValue
  CodeValue run(Ast body, LexicalScope scope) {
    Frame outer = frame;
    frame = new Frame();
    evaluate(body, scope);
    CodeValue result = frame.result;
    frame = outer;
    return result == null ? UNKNOWN : result;
  }

  @CanIgnoreReturnValue
  CodeValue evaluate(Ast node, LexicalScope scope) {
    execution.budget.spend(1);
    if (depth >= MAX_DEPTH) {
      return UNKNOWN;
    }
    depth++;
    CodeValue value = expression(node, scope);
    depth--;
    return value;
  }

  private CodeValue expression(Ast node, LexicalScope scope) {
    if (node instanceof Ast.Name name) {
      return variable(name.name(), scope);
    } else if (node instanceof Ast.Literal literal) {
      return new CodeValue.Scalar(PartialString.of(literal.text()), literal.number());
    } else if (node instanceof Ast.Call call) {
      return execution.calls.evaluate(call, scope);
    } else if (node instanceof Ast.Member member) {
      return execution.members.get(evaluate(member.owner(), scope), member.name());
    } else if (node instanceof Ast.Index index) {
      return execution.members.index(evaluate(index.owner(), scope), evaluate(index.key(), scope));
    } else if (node instanceof Ast.Constant constant) {
      return switch (constant) {
        case UNKNOWN -> UNKNOWN;
        case NULL -> NULL;
        case TRUE -> CodeValue.Constant.TRUE;
        case FALSE -> CodeValue.Constant.FALSE;
      };
    } else if (node instanceof Ast.Binary binary) {
      return binary(binary, scope);
    } else if (node instanceof Ast.Template template) {
      return template(template, scope);
    } else if (node instanceof Ast.ListLiteral list) {
      return new SequenceValue(arguments(list.items(), scope).positional());
    } else if (node instanceof Ast.MapLiteral map) {
      return map(map, scope);
    } else if (node instanceof Ast.Regex regex) {
      return new CodeValue.Regex(regex.source());
    }
    return statement(node, scope);
  }

  private CodeValue statement(Ast node, LexicalScope scope) {
    if (node instanceof Ast.Assign assign) {
      CodeValue value = evaluate(assign.value(), scope);
      execution.assignments.assign(assign.target(), value, scope, assign.declares());
      return value;
    } else if (node instanceof Ast.Block block) {
      return block(block.statements(), block.scoped() ? scope.inner() : scope);
    } else if (node instanceof Ast.Branch branch) {
      return branch(branch, scope);
    } else if (node instanceof Ast.Loop loop) {
      return loop(loop, scope);
    } else if (node instanceof Ast.Return exit) {
      CodeValue value = evaluate(exit.value(), scope);
      frame.result = CodeValues.either(frame.result, value);
      frame.returned = true;
      return value;
    } else if (node instanceof Ast.Function function) {
      return new Closure(function, scope, null, false);
    } else if (node instanceof Ast.Decorated decorated) {
      return execution.handlers.decorate(decorated, scope);
    } else if (node instanceof Ast.ClassBody body) {
      return classBody(body, scope);
    } else if (node instanceof Ast.Import module) {
      return execution.modules.load(module.module(), module.member(), scope);
    } else if (node instanceof Ast.Entry entry) {
      evaluate(entry.key(), scope);
      evaluate(entry.value(), scope);
    }
    return UNKNOWN;
  }

  private CodeValue variable(String name, LexicalScope scope) {
    CodeValue value = scope.find(name);
    return value != null ? value : execution.libraries.named(execution.table.global(name), null);
  }

  private CodeValue block(List<Ast> statements, LexicalScope scope) {
    CodeValue last = NULL;
    for (int i = 0; i < statements.size() && !frame.returned; i++) {
      last = execute(statements.get(i), scope);
    }
    return last;
  }

  /** Evaluates a whole statement. One that raises an error or exits ends the function. */
  private CodeValue execute(Ast statement, LexicalScope scope) {
    CodeValue value = evaluate(statement, scope);
    frame.returned |= statement instanceof Ast.Call call && isExit(call.callee());
    return value;
  }

  private boolean isExit(Ast callee) {
    if (callee instanceof Ast.Member member && member.owner() instanceof Ast.Name owner) {
      return execution.table.isExit(owner.name() + "." + member.name());
    }
    return callee instanceof Ast.Name name
        && (name.name().equals(Ast.THROW) || execution.table.isExit(name.name()));
  }

  private CodeValue template(Ast.Template template, LexicalScope scope) {
    CodeValue text = CodeValues.string("");
    for (Ast part : template.parts()) {
      text = CodeValues.concat(text, evaluate(part, scope));
      execution.budget.spendOn(text);
    }
    return text;
  }

  private CodeValue binary(Ast.Binary binary, LexicalScope scope) {
    CodeValue left = evaluate(binary.left(), scope);
    String operator = binary.operator();
    if (!InfixOperators.isLogical(operator)) {
      CodeValue result = InfixOperators.apply(operator, left, evaluate(binary.right(), scope));
      execution.budget.spendOn(result);
      return result;
    }
    CodeValue result = null;
    boolean goesOn = false;
    for (CodeValue option : CodeValues.options(left)) {
      if (InfixOperators.mayStopAt(operator, option)) {
        result = CodeValues.either(result, option);
      }
      goesOn |= InfixOperators.mayPass(operator, option);
    }
    if (result == null) {
      return evaluate(binary.right(), scope);
    }
    boolean returned = frame.returned;
    result = goesOn ? CodeValues.either(result, evaluate(binary.right(), scope)) : result;
    frame.returned = returned;
    return result;
  }

  /** Evaluates the arguments of a call, or the items of a literal. */
  CallArguments arguments(List<Ast> nodes, LexicalScope scope) {
    CallArguments arguments = new CallArguments(new ArrayList<>(), FieldMap.map());
    for (Ast node : nodes) {
      if (node instanceof Ast.Entry entry) {
        String key = CodeValues.known(evaluate(entry.key(), scope));
        arguments.put(key, evaluate(entry.value(), scope));
      } else if (node instanceof Ast.Spread spread) {
        CodeValue value = evaluate(spread.value(), scope);
        execution.budget.spend(arguments.spread(value, spread.named()));
      } else {
        arguments.positional().add(evaluate(node, scope));
      }
    }
    return arguments;
  }

  private CodeValue map(Ast.MapLiteral literal, LexicalScope scope) {
    List<Ast> entries = new ArrayList<>();
    for (Ast entry : literal.entries()) {
      entries.add(
          entry instanceof Ast.Spread spread ? new Ast.Spread(spread.value(), true) : entry);
    }
    FieldMap map = arguments(entries, scope).named();
    if (literal.type() == null) {
      return map;
    }
    FieldMap object = new FieldMap(FieldMap.Kind.OBJECT, evaluate(literal.type(), scope));
    object.values.putAll(map.values);
    return object;
  }

  private CodeValue classBody(Ast.ClassBody body, LexicalScope scope) {
    CodeValue base = body.base() == null ? null : evaluate(body.base(), scope);
    LexicalScope around = scope.inner();
    around.define(Ast.SUPER, base == null ? UNKNOWN : base);
    FieldMap members = new FieldMap(FieldMap.Kind.CLASS, base);
    // Only Ruby lets a method see the other members by their bare names.
    LexicalScope methods = execution.language == CodeLanguage.RUBY ? null : around;
    LexicalScope inside = new LexicalScope(members, around, scope.file());
    for (Ast member : body.body()) {
      boolean method = member instanceof Ast.Assign assign && isFunction(assign.value());
      if (methods != null && method && member instanceof Ast.Assign assign) {
        execution.assignments.assign(
            assign.target(), evaluate(assign.value(), methods), inside, true);
      } else {
        evaluate(member, inside);
      }
    }
    return members;
  }

  private static boolean isFunction(Ast node) {
    return node instanceof Ast.Function || node instanceof Ast.Decorated;
  }

  private CodeValue branch(Ast.Branch branch, LexicalScope scope) {
    CodeValue condition = evaluate(branch.condition(), scope);
    boolean mayHold = CodeValues.mayBe(condition, true);
    if (mayHold != CodeValues.mayBe(condition, false) && !frame.inUncountedLoop) {
      return execute(mayHold ? branch.then() : branch.otherwise(), scope);
    }
    CodeValue[] values = {NULL, NULL};
    boolean[] firstReturned = {false};
    execution.branches.either(
        () -> {
          values[0] = execute(branch.then(), scope);
          firstReturned[0] = frame.returned;
          frame.returned = false;
        },
        () -> values[1] = execute(branch.otherwise(), scope));
    frame.returned &= firstReturned[0];
    return CodeValues.either(values[0], values[1]);
  }

  private CodeValue loop(Ast.Loop loop, LexicalScope scope) {
    List<CodeValue> items = rounds(evaluate(loop.items(), scope));
    boolean outer = frame.inUncountedLoop;
    frame.inUncountedLoop |= items.contains(UNKNOWN);
    List<CodeValue> results = new ArrayList<>();
    for (int i = 0; i < items.size() && (i == 0 || !execution.budget.isLow()); i++) {
      execution.assignments.assign(loop.target(), items.get(i), scope, true);
      CodeValue result = evaluate(loop.body(), scope);
      boolean inner = loop.body() instanceof Ast.Block block && endsInLoop(block);
      results.addAll(
          inner && result instanceof SequenceValue list ? list.items() : List.of(result));
      frame.returned = false;
    }
    frame.inUncountedLoop = outer;
    return new SequenceValue(results);
  }

  private static boolean endsInLoop(Ast.Block block) {
    List<Ast> statements = block.statements();
    return !statements.isEmpty() && statements.get(statements.size() - 1) instanceof Ast.Loop;
  }

  /** Returns what a loop over this value gets; one unknown item if that cannot be told. */
  List<CodeValue> rounds(CodeValue collection) {
    List<CodeValue> items = new ArrayList<>();
    for (CodeValue option : CodeValues.options(collection)) {
      if (option instanceof SequenceValue list) {
        items.addAll(list.items().subList(0, Math.min(list.items().size(), MAX_ROUNDS)));
      } else if (option instanceof FieldMap map && map.kind != FieldMap.Kind.ENVIRONMENT) {
        map.values.keySet().stream().limit(MAX_ROUNDS).map(CodeValues::string).forEach(items::add);
      } else if (option instanceof CodeValue.FileText) {
        items.addAll(
            CodeValues.strings(CodeValues.text(execution.files.force(option)).lines()).items());
      }
    }
    return items.isEmpty()
        ? List.of(UNKNOWN)
        : items.subList(0, Math.min(items.size(), MAX_ROUNDS));
  }
}
