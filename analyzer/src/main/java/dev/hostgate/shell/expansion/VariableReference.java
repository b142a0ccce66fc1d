package dev.hostgate.shell.expansion;

import com.google.common.primitives.Longs;
import dev.hostgate.shell.execution.ExecutionPath;
import dev.hostgate.shell.execution.ShellVariables;
import dev.hostgate.shell.execution.SpecialVariables;
import dev.hostgate.shell.state.ArrayElements;
import dev.hostgate.shell.state.VariableBinding;
import dev.hostgate.shell.words.VariableNames;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A variable, one of its elements, or all of them.
 *
 * @param subscript expanded, but not yet evaluated
 * @param whole {@code @} or {@code *} for all elements
 */
public record VariableReference(
    String name, @Nullable PartialString subscript, @Nullable String whole) {
  private static final String ANY_ELEMENT = "an element whose index is not known";

  public static VariableReference of(
      String name, @Nullable PartialString subscript, boolean whole) {
    if (name.equals("@") || name.equals("*")) {
      return new VariableReference(ShellVariables.POSITIONALS, null, name);
    }
    return whole && subscript != null
        ? new VariableReference(name, null, subscript.chars())
        : new VariableReference(name, subscript, null);
  }

  /**
   * Reads {@code name} or {@code name[subscript]}, expanding the subscript; null for other text.
   */
  public static @Nullable VariableReference parse(ExecutionPath execution, PartialString text) {
    String chars = text.chars();
    int length = VariableNames.length(chars);
    if (length > 0 && chars.startsWith("[", length) && chars.endsWith("]")) {
      PartialString subscript = text.substring(length + 1, chars.length() - 1);
      boolean whole = subscript.is("@") || subscript.is("*");
      return of(
          chars.substring(0, length), SecondExpansion.expandSubscript(execution, subscript), whole);
    }
    boolean special =
        Longs.tryParse(chars) != null || (chars.length() == 1 && "@*#".contains(chars));
    return special || VariableNames.isName(chars) ? of(chars, null, false) : null;
  }

  /** Returns the values: none if it is not set, and at most one unless {@link #whole}. */
  public List<PartialString> values(ExecutionPath execution) {
    if (whole != null) {
      return elements(execution).values();
    }
    PartialString value = value(execution);
    return value == null ? List.of() : List.of(value);
  }

  ArrayElements elements(ExecutionPath execution) {
    return binding(execution).elements();
  }

  private VariableBinding binding(ExecutionPath execution) {
    VariableBinding dynamic = SpecialVariables.dynamic(name, execution);
    return dynamic != null ? dynamic : execution.variables().read(name);
  }

  private @Nullable PartialString value(ExecutionPath execution) {
    ShellVariables variables = execution.variables();
    if (name.equals("#")) {
      ArrayElements all = variables.positionals();
      return ArithmeticEvaluator.toText(all.firstUncertainKey() == null ? all.nextIndex() : null);
    }
    Long position = Character.isDigit(name.charAt(0)) ? Longs.tryParse(name) : null;
    if (position != null && position > 0) {
      return variables.element(variables.positionals(), Long.toString(position - 1));
    }
    VariableBinding binding = binding(execution);
    if (subscript == null && binding.array() == null) {
      return binding.scalar();
    }
    ArrayElements elements = binding.elements();
    String key = key(execution, binding);
    if (key != null) {
      return variables.element(elements, key);
    }
    List<PartialString> any = new ArrayList<>(elements.values());
    return any.isEmpty() ? null : execution.pickText(ANY_ELEMENT + subscript, any).asOneWord();
  }

  void assign(ExecutionPath execution, PartialString value) {
    if (subscript == null) {
      Assignments.assign(execution, name, value);
      return;
    }
    ShellVariables variables = execution.variables();
    VariableBinding binding = variables.read(name);
    String key = key(execution, binding);
    PartialString stored =
        Assignments.converted(execution, binding, variables.withOrigin(name, value));
    variables.update(name, old -> old.withElements(with(old.elements(), key, stored)));
  }

  public void unset(ExecutionPath execution) {
    ShellVariables variables = execution.variables();
    if (subscript == null) {
      variables.unset(name);
      return;
    }
    String key = key(execution, variables.read(name));
    variables.update(
        name,
        old ->
            old.withElements(
                key == null
                    ? old.elements().madeUncertain(ANY_ELEMENT)
                    : old.elements().without(key)));
  }

  /** Sets an element; under a key that is not known, it may be any of them. */
  static ArrayElements with(ArrayElements elements, @Nullable String key, PartialString value) {
    return key == null
        ? elements.with(Long.toString(elements.nextIndex()), value).madeUncertain(ANY_ELEMENT)
        : elements.with(key, value);
  }

  /** Returns the key of the element in that array, or null if it is not known. */
  @Nullable String key(ExecutionPath execution, VariableBinding binding) {
    if (subscript == null) {
      return "0";
    }
    if (binding.has(VariableBinding.Attribute.ASSOCIATIVE)) {
      return subscript.isEmpty() ? null : subscript.known();
    }
    Long index = ArithmeticEvaluator.evaluate(execution, subscript);
    if (index == null || index >= 0) {
      return index == null ? null : index.toString();
    }
    ArrayElements elements = binding.elements();
    long fromEnd = elements.nextIndex() + index;
    return elements.firstUncertainKey() == null && fromEnd >= 0 ? Long.toString(fromEnd) : null;
  }
}
