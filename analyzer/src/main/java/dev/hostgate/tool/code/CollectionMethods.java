package dev.hostgate.tool.code;

import static dev.hostgate.tool.code.value.CodeValue.Constant.NULL;
import static dev.hostgate.tool.code.value.CodeValue.UNKNOWN;

import dev.hostgate.tool.code.syntax.Ast;
import dev.hostgate.tool.code.value.CallArguments;
import dev.hostgate.tool.code.value.CallPlace;
import dev.hostgate.tool.code.value.Closure;
import dev.hostgate.tool.code.value.CodeValue;
import dev.hostgate.tool.code.value.CodeValues;
import dev.hostgate.tool.code.value.FieldMap;
import dev.hostgate.tool.code.value.InfixOperators;
import dev.hostgate.tool.code.value.SequenceValue;
import dev.hostgate.tool.code.value.StringMethods;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The methods of lists and maps, under each language's names. Null means that there is none. */
final class CollectionMethods {
  private final EvaluationContext execution;

  CollectionMethods(EvaluationContext execution) {
    this.execution = execution;
  }

  @Nullable CodeValue ofList(
      SequenceValue list, String name, CallArguments arguments, CallPlace site) {
    execution.budget.spendOn(list);
    return switch (name) {
      case "append", "push", "add", "unshift" -> extend(list, arguments.positional());
      case "extend" -> extend(list, execution.evaluator.rounds(arguments.get(0)));
      case "concat" -> InfixOperators.apply("+", list, arguments.get(0));
      case "join" ->
          StringMethods.join(
              list, arguments.get(0) == NULL ? CodeValues.string(",") : arguments.get(0));
      case "slice" -> slice(list, arguments);
      case "first", "shift" -> list.get(0);
      case "includes", "include?" -> list.contains(arguments.get(0));
      case "length", "size" -> list.size();
      case "last" -> list.get(-1);
      case "pop", "popleft", "sample", "find", "at" -> CodeValues.anyOf(list.items());
      case "copy", "sort", "reverse", "freeze", "uniq", "compact", "values" -> list;
      case "filter", "select", "reject" -> {
        each(list.items(), arguments, site);
        yield list;
      }
      case "map", "flatMap", "forEach", "each", "each_with_index", "collect", "some", "every" ->
          each(list.items(), arguments, site);
      case "entries" -> numbered(list.items());
      default -> null;
    };
  }

  @Nullable CodeValue ofMap(FieldMap map, String name, CallArguments arguments, CallPlace site) {
    return switch (name) {
      case "get", "fetch", "pop" -> lookUp(map, arguments, site);
      case "setdefault" -> store(map, arguments.get(0), lookUp(map, arguments, site));
      case "set" -> store(map, arguments.get(0), arguments.get(1));
      case "update", "merge" -> update(map, arguments);
      case "copy", "dup", "freeze" -> map;
      case "keys" -> new SequenceValue(execution.evaluator.rounds(map));
      case "values" -> new SequenceValue(pairs(map).stream().map(pair -> pair.get(1)).toList());
      case "items", "entries" -> new SequenceValue(pairs(map));
      case "each", "each_pair" -> each(pairs(map), arguments, site);
      default -> null;
    };
  }

  private static CodeValue extend(SequenceValue list, List<CodeValue> items) {
    list.addAll(items);
    return list;
  }

  private static CodeValue slice(SequenceValue list, CallArguments arguments) {
    int size = list.items().size();
    int start = StringMethods.bound(arguments.get(0), 0, size);
    int end = StringMethods.bound(arguments.get(1), size, size);
    return start < 0 || end < start ? list : list.slice(start, end);
  }

  static SequenceValue numbered(List<CodeValue> items) {
    List<CodeValue> pairs = new ArrayList<>();
    for (CodeValue item : items) {
      pairs.add(SequenceValue.of(CodeValues.number(pairs.size()), item));
    }
    return new SequenceValue(pairs);
  }

  private List<SequenceValue> pairs(FieldMap map) {
    return execution.evaluator.rounds(map).stream()
        .map(key -> SequenceValue.of(key, execution.members.index(map, key)))
        .toList();
  }

  private CodeValue each(List<? extends CodeValue> items, CallArguments arguments, CallPlace site) {
    CodeValue block = arguments.named().values.get(Ast.BLOCK);
    List<CodeValue> results = new ArrayList<>();
    for (CodeValue item : execution.evaluator.rounds(new SequenceValue(items))) {
      // A Ruby block takes a pair apart, and has its own parameters before the block's.
      boolean unpacks = block instanceof Closure closure && closure.code.parameters().size() > 1;
      CallArguments given =
          unpacks && item instanceof SequenceValue pair
              ? CallArguments.of(pair.items())
              : CallArguments.of(item, UNKNOWN);
      results.add(execution.calls.invoke(block == null ? arguments.get(0) : block, given, site));
    }
    return new SequenceValue(results);
  }

  /** Gives a key's value, or the default where the key is or may be absent. */
  CodeValue lookUp(FieldMap map, CallArguments arguments, CallPlace site) {
    CodeValue block = arguments.named().values.get(Ast.BLOCK);
    CodeValue fallback =
        block != null
            ? execution.calls.invoke(block, CallArguments.of(), site)
            : arguments.named().values.getOrDefault("default", arguments.get(1));
    return CodeValues.map(
        execution.members.index(map, arguments.get(0)),
        found -> {
          if (found == NULL) {
            return fallback;
          }
          return InfixOperators.mayPass("??", found) ? CodeValues.either(found, fallback) : found;
        });
  }

  private CodeValue store(FieldMap map, CodeValue key, CodeValue value) {
    String name = CodeValues.known(key);
    if (name == null) {
      map.open();
    } else {
      execution.branches.set(map, name, value);
    }
    return value;
  }

  CodeValue update(FieldMap map, CallArguments arguments) {
    CallArguments pairs = CallArguments.of();
    arguments.positional().forEach(other -> execution.budget.spend(pairs.spread(other, true)));
    pairs.spread(arguments.named(), true);
    pairs.named().values.forEach((name, value) -> execution.branches.set(map, name, value));
    if (pairs.named().kind != FieldMap.Kind.MAP) {
      map.open();
    }
    return map;
  }
}
