package dev.hostgate.shell.state;

import dev.hostgate.value.PartialString;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * All that is known of a shell at one point of a command.
 *
 * @param cwd the real working folder
 * @param reachable false in a branch that its condition rules out. Such a branch is analysed like
 *     any other, but keeps no loop or recursion going.
 * @param inLoop true inside a loop, where what a ruled-out branch assigns does not outlive it.
 *     Otherwise a loop over a script's options would give every argument to every option. /
 */
public record ShellState(
    VariableScope scope,
    ShellDefinitions definitions,
    PossibleValues<PartialString> cwd,
    ValueTable<DescriptorTarget> descriptors,
    WriteEffects effects,
    boolean reachable,
    boolean inLoop) {

  public static ShellState initial(String cwd) {
    return new ShellState(
        new VariableScope(VariableScope.Kind.GLOBAL, ValueTable.empty(), null),
        ShellDefinitions.NONE,
        PossibleValues.of(PartialString.of(cwd)),
        ValueTable.empty(),
        WriteEffects.NONE,
        true,
        false);
  }

  public ShellState with(VariableScope changed) {
    return new ShellState(changed, definitions, cwd, descriptors, effects, reachable, inLoop);
  }

  public ShellState with(ShellDefinitions changed) {
    return new ShellState(scope, changed, cwd, descriptors, effects, reachable, inLoop);
  }

  public ShellState with(WriteEffects changed) {
    return new ShellState(scope, definitions, cwd, descriptors, changed, reachable, inLoop);
  }

  public ShellState withCwd(PartialString folder) {
    return new ShellState(
        scope, definitions, PossibleValues.of(folder), descriptors, effects, reachable, inLoop);
  }

  public ShellState withDescriptors(ValueTable<DescriptorTarget> changed) {
    return new ShellState(scope, definitions, cwd, changed, effects, reachable, inLoop);
  }

  public ShellState withFlow(boolean isReachable, boolean isInLoop) {
    return new ShellState(scope, definitions, cwd, descriptors, effects, isReachable, isInLoop);
  }

  public ShellState ruledOut() {
    return withFlow(false, inLoop);
  }

  public ShellState withOption(String name, boolean on) {
    ValueTable<PartialString> options = definitions.options();
    return with(
        definitions.withOptions(
            on ? options.with(name, PartialString.EMPTY) : options.without(name)));
  }

  /** Returns how many entries a merge may have to visit. */
  public int size() {
    return scope.size() + effects.files().size();
  }

  /** Returns the state where two paths meet; null stands for no path. */
  public static @Nullable ShellState joinPaths(
      @Nullable ShellState first, @Nullable ShellState second) {
    return first == null ? second : first.join(second);
  }

  ShellState join(@Nullable ShellState other) {
    if (other == null) {
      return this;
    }
    if (inLoop && reachable != other.reachable) {
      return reachable ? this : other;
    }
    return merge(other, false);
  }

  /**
   * Returns a state that covers both. If this one does already, the same object is returned.
   *
   * @param widen generalise every set that grows, so that a loop reaches a fixed point /
   */
  @SuppressWarnings("ReferenceEquality") // Identity is a cheap test for "unchanged".
  public ShellState merge(ShellState other, boolean widen) {
    if (this == other) {
      return this;
    }
    ShellState merged =
        new ShellState(
            scope.merge(other.scope, widen),
            definitions.merge(other.definitions, widen),
            cwd.merge(other.cwd, widen, StringGeneralisation::ofTexts),
            descriptors.merge(other.descriptors, widen, UnaryOperator.identity()),
            effects.merge(other.effects, widen),
            reachable || other.reachable,
            inLoop);
    boolean same =
        merged.scope == scope
            && merged.definitions == definitions
            && merged.cwd == cwd
            && merged.descriptors == descriptors
            && merged.effects == effects
            && merged.reachable == reachable;
    return same ? this : merged;
  }
}
