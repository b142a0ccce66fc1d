package dev.hostgate.program.code;

import static dev.hostgate.program.code.CodeValue.Constant.NULL;
import static dev.hostgate.program.code.CodeValue.UNKNOWN;

import dev.hostgate.program.code.syntax.Ast;
import dev.hostgate.program.code.syntax.Language;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives values to variables, fields, destructuring patterns and parameters. */
final class Assigner {
  private final Execution execution;

  Assigner(Execution execution) {
    this.execution = execution;
  }

  void assign(Ast target, CodeValue value, LexicalScope scope, boolean declares) {
    execution.budget.spend(1);
    if (target instanceof Ast.Name name) {
      Fields holder = declares ? scope.variables() : scope.holder(name.name());
      execution.branches.set(holder, name.name(), value);
    } else if (target instanceof Ast.Member member) {
      setField(execution.evaluator.evaluate(member.owner(), scope), member.name(), value);
    } else if (target instanceof Ast.Index index) {
      CodeValue owner = execution.evaluator.evaluate(index.owner(), scope);
      setField(owner, CodeValues.known(execution.evaluator.evaluate(index.key(), scope)), value);
    } else if (target instanceof Ast.ListLiteral list) {
      for (int i = 0; i < list.items().size(); i++) {
        Ast item = list.items().get(i);
        assign(item, item(value, i, item instanceof Ast.Spread), scope, declares);
      }
    } else if (target instanceof Ast.MapLiteral map) {
      for (Ast part : map.entries()) {
        if (part instanceof Ast.Entry entry) {
          CodeValue key = execution.evaluator.evaluate(entry.key(), scope);
          assign(entry.value(), execution.members.index(value, key), scope, declares);
        } else {
          assign(part, value, scope, declares);
        }
      }
    } else if (target instanceof Ast.Spread rest) {
      assign(rest.value(), value, scope, declares);
    } else if (target instanceof Ast.Assign optional
        && !(optional.target() instanceof Ast.Assign)) {
      // Only invalid code such as `a-- --` nests them, and it can do so without limit.
      assign(optional.target(), orDefault(value, optional.value(), scope), scope, declares);
    }
  }

  private CodeValue item(CodeValue collection, int index, boolean rest) {
    return CodeValues.map(
        collection,
        option -> {
          if (!(option instanceof Sequence list)) {
            return UNKNOWN;
          }
          if (rest) {
            return new Sequence(CallArguments.of(list.items()).from(index));
          }
          // Go's further results are not kept.
          boolean dropped = execution.language == Language.GO && index >= list.items().size();
          return dropped ? UNKNOWN : list.get(index);
        });
  }

  private CodeValue orDefault(CodeValue value, Ast fallback, LexicalScope scope) {
    return CodeValues.map(
        value,
        option -> {
          if (option != NULL && !option.equals(UNKNOWN)) {
            return option;
          }
          CodeValue other = execution.evaluator.evaluate(fallback, scope);
          return option == NULL ? other : CodeValues.either(UNKNOWN, other);
        });
  }

  private void setField(CodeValue owner, @Nullable String name, CodeValue value) {
    for (CodeValue option : CodeValues.options(owner)) {
      if (option instanceof Fields fields && name != null) {
        execution.branches.set(fields, name, value);
      } else if (option instanceof Fields fields) {
        fields.open();
      } else if (option instanceof Sequence list) {
        list.addAll(List.of(value));
      } else if (option instanceof CodeValue.Library library) {
        execution.network.noteSetting(library.name() + "." + name, value);
      }
    }
  }

  /** Binds a function's parameters in its own new scope. */
  void bind(List<Ast> parameters, CallArguments arguments, LexicalScope scope) {
    Fields unused = new Fields(arguments.named().kind, null);
    unused.values.putAll(arguments.named().values);
    int next = 0;
    for (Ast parameter : parameters) {
      Ast target = parameter instanceof Ast.Assign optional ? optional.target() : parameter;
      CodeValue byName = target instanceof Ast.Name name ? unused.values.remove(name.name()) : null;
      CodeValue value;
      if (parameter instanceof Ast.Spread rest && rest.named()) {
        value = unused;
      } else if (parameter instanceof Ast.Spread) {
        value = new Sequence(arguments.from(next));
        next = arguments.positional().size();
      } else if (byName != null) {
        value = byName;
      } else if (next < arguments.positional().size()) {
        value = arguments.get(next++);
      } else {
        value = unused.kind == Fields.Kind.MAP ? NULL : UNKNOWN;
      }
      assign(parameter, value, scope, true);
    }
  }
}
