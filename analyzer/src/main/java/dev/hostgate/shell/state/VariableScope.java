package dev.hostgate.shell.state;

import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One level of variables, with a link to the level around it. A name that no level has is looked up
 * in the workspace's environment.
 */
public record VariableScope(
    Kind kind, ValueTable<VariableBinding> variables, @Nullable VariableScope outer) {
  /** What has created a level. */
  public enum Kind {
    GLOBAL,
    /** The global level of a process that was started with an empty environment. */
    GLOBAL_WITHOUT_ENVIRONMENT,
    FUNCTION,
    /** The assignments before a command. */
    TEMPORARY,
    /** What a program changes in the environment of one that it starts. */
    PROCESS
  }

  public VariableScope push(Kind innerKind, ValueTable<VariableBinding> innerVariables) {
    return new VariableScope(innerKind, innerVariables, this);
  }

  public VariableScope pop() {
    return Objects.requireNonNull(outer);
  }

  /** Pops a temporary level, and passes on its variables that may outlive it. */
  public VariableScope popTemporary() {
    VariableScope rest = pop();
    for (String name : variables.names()) {
      List<VariableBinding> lasting =
          Objects.requireNonNull(variables.get(name)).values().stream()
              .filter(binding -> binding.has(VariableBinding.Attribute.OUTLIVES_COMMAND))
              .toList();
      rest = lasting.isEmpty() ? rest : rest.including(name, lasting);
    }
    return rest;
  }

  private VariableScope including(String name, List<VariableBinding> more) {
    PossibleValues<VariableBinding> possible = variables.get(name);
    VariableScope beyond =
        outer == null || (possible != null && !possible.mayBeAbsent())
            ? outer
            : outer.including(name, more);
    if (possible == null && outer != null) {
      return new VariableScope(kind, variables, beyond);
    }
    PossibleValues<VariableBinding> wider =
        possible == null
            ? new PossibleValues<>(more, true)
            : new PossibleValues<>(
                PossibleValues.union(possible.values(), more), possible.mayBeAbsent());
    return new VariableScope(kind, variables.withValues(name, wider), beyond);
  }

  public VariableScope global() {
    return outer == null ? this : outer.global();
  }

  /** Returns this chain with other variables in {@code level}, which is one of its links. */
  @SuppressWarnings("ReferenceEquality") // Two levels may be equal.
  public VariableScope replace(VariableScope level, ValueTable<VariableBinding> changed) {
    return this == level
        ? new VariableScope(kind, changed, outer)
        : new VariableScope(kind, variables, pop().replace(level, changed));
  }

  public VariableScope map(UnaryOperator<VariableBinding> change) {
    return new VariableScope(kind, variables.map(change), outer == null ? null : outer.map(change));
  }

  /** Merges two chains of the same depth. */
  @SuppressWarnings("ReferenceEquality") // Identity is a cheap test for "unchanged".
  VariableScope merge(VariableScope other, boolean widen) {
    if (this == other) {
      return this;
    }
    ValueTable<VariableBinding> merged =
        variables.merge(other.variables, widen, VariableBinding::generalise);
    VariableScope mergedOuter = outer == null ? null : outer.merge(other.pop(), widen);
    return merged == variables && mergedOuter == outer
        ? this
        : new VariableScope(kind, merged, mergedOuter);
  }

  int size() {
    return variables.size() + (outer == null ? 0 : outer.size());
  }
}
