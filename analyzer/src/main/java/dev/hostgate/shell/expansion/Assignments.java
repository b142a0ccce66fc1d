package dev.hostgate.shell.expansion;

import dev.hostgate.grammar.tree.Assignment;
import dev.hostgate.shell.execution.ExecutionPath;
import dev.hostgate.shell.execution.ShellVariables;
import dev.hostgate.shell.state.ArrayElements;
import dev.hostgate.shell.state.VariableBinding;
import dev.hostgate.shell.state.VariableBinding.Attribute;
import dev.hostgate.value.PartialString;
import dev.hostgate.value.ShellQuoting;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Carries out assignments. */
public final class Assignments {
  /**
   * Marks an argument that was written as {@code name=(…)}, right after its equals sign. No
   * variable can hold this character.
   */
  public static final String ARRAY = "\0";

  private Assignments() {}

  public static void perform(ExecutionPath execution, Assignment assignment) {
    if (assignment instanceof Assignment.Array array) {
      performArray(execution, array);
      return;
    }
    Assignment.Scalar scalar = (Assignment.Scalar) assignment;
    PartialString value = new WordExpander(execution).value(scalar.value());
    PartialString subscript =
        scalar.index() == null ? null : new WordExpander(execution).text(scalar.index());
    assign(
        execution, VariableReference.of(scalar.name(), subscript, false), scalar.append(), value);
  }

  public static void assign(
      ExecutionPath execution, VariableReference target, boolean append, PartialString value) {
    target.assign(execution, append ? appended(execution, target, value) : value);
  }

  /** Does {@code name=value}. */
  public static void assign(ExecutionPath execution, String name, PartialString value) {
    boolean export = execution.option("allexport");
    PartialString traced = execution.variables().withOrigin(name, value);
    execution
        .variables()
        .update(
            name,
            old -> {
              VariableBinding assigned = old.withValue(converted(execution, old, traced));
              return export ? assigned.with(Attribute.EXPORTED, true) : assigned;
            });
  }

  /**
   * Sets the variable of a {@code for} loop. If that is a name reference, it is pointed elsewhere.
   */
  public static void assignLoopVariable(ExecutionPath execution, String name, PartialString value) {
    ShellVariables variables = execution.variables();
    if (variables.candidates(name).stream().anyMatch(binding -> binding.has(Attribute.REFERENCE))) {
      variables.updateOwn(name, old -> old.withValue(value));
    } else {
      assign(execution, name, value);
    }
  }

  /** Returns a value as a variable with these attributes stores it. */
  static PartialString converted(
      ExecutionPath execution, VariableBinding binding, PartialString value) {
    if (binding.has(Attribute.INTEGER)) {
      return ArithmeticEvaluator.toText(ArithmeticEvaluator.evaluate(execution, value));
    }
    if (binding.has(Attribute.LOWER_CASE)) {
      return value.derive(value.chars().toLowerCase(Locale.ROOT));
    }
    return binding.has(Attribute.UPPER_CASE)
        ? value.derive(value.chars().toUpperCase(Locale.ROOT))
        : value;
  }

  /** Assigns to the variable or element that a builtin's argument names. */
  public static void assignNamed(ExecutionPath execution, PartialString name, PartialString value) {
    VariableReference target = VariableReference.parse(execution, name);
    if (target != null) {
      target.assign(execution, value);
    } else if (!name.isKnown()) {
      execution.variables().noteUnknownAssignments("an assignment to " + name.source());
    }
  }

  /** Returns what {@code target+=value} assigns. */
  public static PartialString appended(
      ExecutionPath execution, VariableReference target, PartialString value) {
    List<PartialString> old = target.values(execution);
    if (old.isEmpty()) {
      return value;
    }
    execution.context.budget.characters(old.get(0).length());
    boolean adds = execution.variables().read(target.name()).has(Attribute.INTEGER);
    return adds ? old.get(0).plus("+(").plus(value).plus(")") : old.get(0).plus(value);
  }

  /** Expands an assignment that is an argument of {@code declare} or a similar builtin. */
  public static PartialString render(ExecutionPath execution, Assignment assignment) {
    WordExpander expansion = new WordExpander(execution);
    String sign = assignment.append() ? "+=" : "=";
    PartialString name = PartialString.of(assignment.name());
    if (assignment instanceof Assignment.Scalar scalar) {
      PartialString target =
          scalar.index() == null
              ? name
              : name.plus("[").plus(expansion.text(scalar.index())).plus("]");
      return target.plus(sign).plus(expansion.value(scalar.value()));
    }
    List<PartialString> elements = new ArrayList<>();
    for (Assignment.Element element : ((Assignment.Array) assignment).elements()) {
      if (element.index() == null) {
        expansion
            .fields(element.value(), true)
            .forEach(field -> elements.add(ShellQuoting.quote(field)));
      } else {
        elements.add(
            PartialString.of("[")
                .plus(ShellQuoting.quote(expansion.text(element.index())))
                .plus(element.append() ? "]+=" : "]=")
                .plus(ShellQuoting.quote(expansion.value(element.value()))));
      }
    }
    return name.plus(sign + ARRAY + "(").plus(PartialString.join(" ", elements)).plus(")");
  }

  private static void performArray(ExecutionPath execution, Assignment.Array array) {
    ShellVariables variables = execution.variables();
    boolean associative =
        variables.candidates(array.name()).stream().anyMatch(each -> each.attributes() != 0)
            && variables.read(array.name()).has(Attribute.ASSOCIATIVE);
    VariableBinding old =
        array.append() || associative ? variables.read(array.name()) : VariableBinding.UNSET;
    ArrayElements elements = array.append() ? old.elements() : ArrayElements.NONE;
    long next = elements.nextIndex();
    PartialString pendingKey = null;
    for (Assignment.Element element : array.elements()) {
      if (element.index() != null) {
        // Bash expands the index of an indexed array a second time.
        PartialString expanded = new WordExpander(execution).text(element.index());
        PartialString subscript =
            associative ? expanded : SecondExpansion.expandSubscript(execution, expanded);
        String key =
            VariableReference.of(array.name(), subscript, false)
                .key(execution, old.withElements(elements));
        PartialString value = new WordExpander(execution).value(element.value());
        PartialString before = element.append() && key != null ? elements.byKey().get(key) : null;
        elements =
            VariableReference.with(elements, key, before == null ? value : before.plus(value));
        next = key == null || associative ? elements.nextIndex() : Long.parseLong(key) + 1;
        continue;
      }
      for (PartialString field : new WordExpander(execution).fields(element.value(), true)) {
        execution.context.budget.characters(256);
        PartialString value = variables.withOrigin(array.name(), field);
        if (!associative) {
          elements = elements.with(Long.toString(next++), value);
        } else if (pendingKey == null && !field.maySplit()) {
          pendingKey = field;
        } else {
          elements =
              VariableReference.with(
                  elements, pendingKey == null ? null : pendingKey.known(), value);
          pendingKey = null;
        }
      }
    }
    variables.assign(array.name(), elements);
  }
}
