package dev.hostgate.tool.code;

import static dev.hostgate.tool.code.value.CodeValue.Constant.NULL;
import static dev.hostgate.tool.code.value.CodeValue.UNKNOWN;

import dev.hostgate.tool.code.syntax.Ast;
import dev.hostgate.tool.code.syntax.CodeLanguage;
import dev.hostgate.tool.code.value.CallArguments;
import dev.hostgate.tool.code.value.CodeValue;
import dev.hostgate.tool.code.value.CodeValues;
import dev.hostgate.tool.code.value.FieldMap;
import dev.hostgate.tool.code.value.LexicalScope;
import dev.hostgate.tool.code.value.SequenceValue;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives values to variables, fields, destructuring patterns and parameters. */
final class Assigner {
  private final EvaluationContext execution;

  Assigner(EvaluationContext execution) {
    this.execution = execution;
  }

  void assign(Ast target, CodeValue value, LexicalScope scope, boolean declares) {
    execution.budget.spend(1);
    if (target instanceof Ast.Name name) {
      FieldMap holder = declares ? scope.variables() : scope.holder(name.name());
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
          if (!(option instanceof SequenceValue list)) {
            return UNKNOWN;
          }
          if (rest) {
            return new SequenceValue(CallArguments.of(list.items()).from(index));
          }
          // Go's further results are not kept.
          boolean dropped = execution.language == CodeLanguage.GO && index >= list.items().size();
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
      if (option instanceof FieldMap fields && name != null) {
        execution.branches.set(fields, name, value);
      } else if (option instanceof FieldMap fields) {
        fields.open();
      } else if (option instanceof SequenceValue list) {
        list.addAll(List.of(value));
      } else if (option instanceof CodeValue.Library library) {
        execution.network.noteSetting(library.name() + "." + name, value);
      }
    }
  }

  /** Binds a function's parameters in its own new scope. */
  void bind(List<Ast> parameters, CallArguments arguments, LexicalScope scope) {
    FieldMap unused = new FieldMap(arguments.named().kind, null);
    unused.values.putAll(arguments.named().values);
    int next = 0;
    for (Ast parameter : parameters) {
      Ast target = parameter instanceof Ast.Assign optional ? optional.target() : parameter;
      CodeValue byName = target instanceof Ast.Name name ? unused.values.remove(name.name()) : null;
      CodeValue value;
      if (parameter instanceof Ast.Spread rest && rest.named()) {
        value = unused;
      } else if (parameter instanceof Ast.Spread) {
        value = new SequenceValue(arguments.from(next));
        next = arguments.positional().size();
      } else if (byName != null) {
        value = byName;
      } else if (next < arguments.positional().size()) {
        value = arguments.get(next++);
      } else {
        value = unused.kind == FieldMap.Kind.MAP ? NULL : UNKNOWN;
      }
      assign(parameter, value, scope, true);
    }
  }
}
