package dev.hostgate.tool.code;

import static dev.hostgate.tool.code.value.CodeValue.Constant.NULL;
import static dev.hostgate.tool.code.value.CodeValue.UNKNOWN;

import dev.hostgate.tool.code.syntax.CodeLanguage;
import dev.hostgate.tool.code.value.CallArguments;
import dev.hostgate.tool.code.value.CallPlace;
import dev.hostgate.tool.code.value.Closure;
import dev.hostgate.tool.code.value.CodeValue;
import dev.hostgate.tool.code.value.CodeValues;
import dev.hostgate.tool.code.value.FieldMap;
import dev.hostgate.tool.code.value.PathValues;
import dev.hostgate.tool.code.value.SequenceValue;
import dev.hostgate.tool.code.value.StringMethods;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the members of a value and calls its methods. */
final class MemberAccess {
  /** What leaves a file unread, since it only passes the text on. */
  private static final Set<String> WHOLE_FILE = Set.of("read", "toString", "decode");

  private static final Set<String> PARTS_OF_FILE =
      Set.of("strip", "trim", "chomp", "split", "splitlines", "readlines", "lines");

  private static final Set<String> OPENING = Set.of("read_text", "read_bytes", "open");

  final CollectionMethods collections;
  private final EvaluationContext execution;

  MemberAccess(EvaluationContext execution) {
    this.execution = execution;
    this.collections = new CollectionMethods(execution);
  }

  CodeValue get(CodeValue owner, String name) {
    return owner instanceof CodeValue.OneOf
        ? CodeValues.map(owner, option -> member(option, name))
        : member(owner, name);
  }

  private CodeValue member(CodeValue owner, String name) {
    if (owner instanceof FieldMap fields) {
      return field(fields, name, fields);
    }
    if (owner instanceof CodeValue.Library library && !name.equals("default")) {
      return execution.libraries.named(
          execution.table.member(library.name(), name), library.baseUrl());
    }
    if (owner instanceof CodeValue.Scalar scalar) {
      return PathValues.property(scalar, name);
    }
    if (owner instanceof SequenceValue list && name.equals("length")) {
      return list.size();
    }
    return owner == NULL || name.equals("default") ? owner : UNKNOWN;
  }

  /** Looks a field up in {@code owner} and its parents, as a member of {@code self}. */
  CodeValue field(FieldMap owner, String name, CodeValue self) {
    CodeValue value = owner.find(name);
    if (value instanceof Closure method) {
      Closure bound = method.boundTo(self);
      return method.getter
          ? execution.calls.invoke(bound, CallArguments.of(), new CallPlace(method.scope, 0))
          : bound;
    }
    if (value != null) {
      return value;
    }
    CodeValue base = owner;
    while (base instanceof FieldMap fields && fields.parent != null) {
      base = fields.parent;
    }
    if (base instanceof CodeValue.Library library) {
      return member(execution.libraries.instanceOf(library), name);
    }
    return switch (owner.kind) {
      case MAP -> NULL;
      case ENVIRONMENT -> execution.environment.get(name);
      case OBJECT, CLASS -> UNKNOWN;
    };
  }

  CodeValue index(CodeValue owner, CodeValue key) {
    return CodeValues.combine(owner, key, this::item);
  }

  private CodeValue item(CodeValue owner, CodeValue key) {
    String name = CodeValues.known(key);
    Integer position = CodeValues.integer(key);
    if (owner instanceof SequenceValue list) {
      execution.budget.spend(position == null ? list.items().size() : 0);
      return position == null ? CodeValues.anyOf(list.items()) : list.get(position);
    }
    if (name != null) {
      return member(owner, name);
    }
    if (owner instanceof FieldMap map && map.kind == FieldMap.Kind.MAP) {
      execution.budget.spend(map.values.size());
      return map.values.values().stream().reduce(UNKNOWN, CodeValues::either);
    }
    return UNKNOWN;
  }

  CodeValue call(CodeValue owner, String name, CallArguments arguments, CallPlace site) {
    return CodeValues.map(owner, option -> callOn(option, name, arguments, site));
  }

  private CodeValue callOn(CodeValue owner, String name, CallArguments arguments, CallPlace site) {
    boolean own = owner instanceof FieldMap fields && fields.find(name) != null;
    CodeValue result = own ? null : promiseMethod(owner, name, arguments, site);
    if (result == null && !own) {
      result = builtInMethod(owner, name, arguments, site);
    }
    if (result != null) {
      return result;
    }
    CodeValue callee = member(owner, name);
    // Ruby reads an attribute by calling it.
    boolean attribute =
        own
            && execution.language == CodeLanguage.RUBY
            && !(callee instanceof Closure)
            && !(callee instanceof FieldMap type && type.kind == FieldMap.Kind.CLASS);
    return attribute && arguments.positional().isEmpty()
        ? callee
        : execution.calls.invoke(callee, arguments, site);
  }

  /** A promise is its value, and a function's {@code bind} and {@code call} keep it as it is. */
  private @Nullable CodeValue promiseMethod(
      CodeValue owner, String name, CallArguments arguments, CallPlace site) {
    return switch (name) {
      case "then" -> execution.calls.invoke(arguments.get(0), CallArguments.of(owner), site);
      case "catch", "finally" -> {
        execution.calls.runCallbacks(arguments, UNKNOWN, site);
        yield owner;
      }
      case "bind" -> owner instanceof Closure || isFunction(owner) ? owner : null;
      case "call" ->
          owner instanceof Closure closure
              ? execution.calls.invoke(
                  closure.boundTo(arguments.get(0)), CallArguments.of(arguments.from(1)), site)
              : null;
      default -> null;
    };
  }

  private boolean isFunction(CodeValue value) {
    return value instanceof CodeValue.Library library
        && execution.table.rule(library.name()) != null;
  }

  private @Nullable CodeValue builtInMethod(
      CodeValue owner, String name, CallArguments arguments, CallPlace site) {
    if (owner instanceof CodeValue.FileText) {
      if (PARTS_OF_FILE.contains(name)) {
        return callOn(execution.files.force(owner), name, arguments, site);
      }
      return WHOLE_FILE.contains(name) ? owner : null;
    }
    if (owner instanceof CodeValue.Scalar && name.equals("exists")) {
      return execution.files.exists(owner);
    }
    if (owner instanceof CodeValue.Scalar scalar) {
      execution.calls.runCallbacks(arguments, UNKNOWN, site);
      execution.budget.spendOn(scalar);
      CodeValue result =
          OPENING.contains(name)
              ? new CodeValue.FileText(execution.call.file(scalar.text()))
              : StringMethods.call(scalar, name, arguments, execution.language);
      execution.budget.spendOn(result);
      return result;
    }
    if (owner instanceof SequenceValue list) {
      return collections.ofList(list, name, arguments, site);
    }
    return owner instanceof FieldMap map && map.parent == null
        ? collections.ofMap(map, name, arguments, site)
        : null;
  }
}
