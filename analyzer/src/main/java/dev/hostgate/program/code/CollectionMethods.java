package dev.hostgate.program.code;

import static dev.hostgate.program.code.CodeValue.Constant.NULL;
import static dev.hostgate.program.code.CodeValue.UNKNOWN;

import dev.hostgate.program.code.syntax.Ast;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The methods of lists and maps, under each language's names. Null means that there is none. */
final class CollectionMethods {
  private final Execution execution;

  CollectionMethods(Execution execution) {
    this.execution = execution;
  }

  @Nullable CodeValue ofList(Sequence list, String name, CallArguments arguments, CallPlace site) {
    execution.budget.spendOn(list);
    return switch (name) {
      case "append", "push", "add", "unshift" -> extend(list, arguments.positional());
      case "extend" -> extend(list, execution.evaluator.rounds(arguments.get(0)));
      case "concat" -> Operators.apply("+", list, arguments.get(0));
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

  @Nullable CodeValue ofMap(Fields map, String name, CallArguments arguments, CallPlace site) {
    return switch (name) {
      case "get", "fetch", "pop" -> lookUp(map, arguments, site);
      case "setdefault" -> store(map, arguments.get(0), lookUp(map, arguments, site));
      case "set" -> store(map, arguments.get(0), arguments.get(1));
      case "update", "merge" -> update(map, arguments);
      case "copy", "dup", "freeze" -> map;
      case "keys" -> new Sequence(execution.evaluator.rounds(map));
      case "values" -> new Sequence(pairs(map).stream().map(pair -> pair.get(1)).toList());
      case "items", "entries" -> new Sequence(pairs(map));
      case "each", "each_pair" -> each(pairs(map), arguments, site);
      default -> null;
    };
  }

  private static CodeValue extend(Sequence list, List<CodeValue> items) {
    list.addAll(items);
    return list;
  }

  private static CodeValue slice(Sequence list, CallArguments arguments) {
    int size = list.items().size();
    int start = StringMethods.bound(arguments.get(0), 0, size);
    int end = StringMethods.bound(arguments.get(1), size, size);
    return start < 0 || end < start ? list : list.slice(start, end);
  }

  static Sequence numbered(List<CodeValue> items) {
    List<CodeValue> pairs = new ArrayList<>();
    for (CodeValue item : items) {
      pairs.add(Sequence.of(CodeValues.number(pairs.size()), item));
    }
    return new Sequence(pairs);
  }

  private List<Sequence> pairs(Fields map) {
    return execution.evaluator.rounds(map).stream()
        .map(key -> Sequence.of(key, execution.members.index(map, key)))
        .toList();
  }

  private CodeValue each(List<? extends CodeValue> items, CallArguments arguments, CallPlace site) {
    CodeValue block = arguments.named().values.get(Ast.BLOCK);
    List<CodeValue> results = new ArrayList<>();
    for (CodeValue item : execution.evaluator.rounds(new Sequence(items))) {
      // A Ruby block takes a pair apart, and has its own parameters before the block's.
      boolean unpacks = block instanceof Closure closure && closure.code.parameters().size() > 1;
      CallArguments given =
          unpacks && item instanceof Sequence pair
              ? CallArguments.of(pair.items())
              : CallArguments.of(item, UNKNOWN);
      results.add(execution.calls.invoke(block == null ? arguments.get(0) : block, given, site));
    }
    return new Sequence(results);
  }

  /** Gives a key's value, or the default where the key is or may be absent. */
  CodeValue lookUp(Fields map, CallArguments arguments, CallPlace site) {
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
          return Operators.mayPass("??", found) ? CodeValues.either(found, fallback) : found;
        });
  }

  private CodeValue store(Fields map, CodeValue key, CodeValue value) {
    String name = CodeValues.known(key);
    if (name == null) {
      map.open();
    } else {
      execution.branches.set(map, name, value);
    }
    return value;
  }

  CodeValue update(Fields map, CallArguments arguments) {
    CallArguments pairs = CallArguments.of();
    arguments.positional().forEach(other -> execution.budget.spend(pairs.spread(other, true)));
    pairs.spread(arguments.named(), true);
    pairs.named().values.forEach((name, value) -> execution.branches.set(map, name, value));
    if (pairs.named().kind != Fields.Kind.MAP) {
      map.open();
    }
    return map;
  }
}
