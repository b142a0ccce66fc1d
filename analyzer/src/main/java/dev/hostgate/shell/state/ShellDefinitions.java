package dev.hostgate.shell.state;

import dev.hostgate.value.PartialString;
import java.util.function.UnaryOperator;

/**
 * The parts of a shell's state that seldom change. An option is on if it has an entry, whatever its
 * value.
 */
public record ShellDefinitions(
    ValueTable<ShellFunction> functions,
    ValueTable<PartialString> aliases,
    ValueTable<PartialString> traps,
    ValueTable<PartialString> options) {
  public static final ShellDefinitions NONE =
      new ShellDefinitions(
          ValueTable.empty(), ValueTable.empty(), ValueTable.empty(), ValueTable.empty());

  /** Returns the aliases that apply to text which bash reads now. */
  public ValueTable<PartialString> aliasesInForce() {
    return options.get("expand_aliases") == null ? ValueTable.empty() : aliases;
  }

  public ShellDefinitions withFunctions(ValueTable<ShellFunction> changed) {
    return new ShellDefinitions(changed, aliases, traps, options);
  }

  public ShellDefinitions withAliases(ValueTable<PartialString> changed) {
    return new ShellDefinitions(functions, changed, traps, options);
  }

  public ShellDefinitions withTraps(ValueTable<PartialString> changed) {
    return new ShellDefinitions(functions, aliases, changed, options);
  }

  public ShellDefinitions withOptions(ValueTable<PartialString> changed) {
    return new ShellDefinitions(functions, aliases, traps, changed);
  }

  @SuppressWarnings("ReferenceEquality") // Identity is a cheap test for "unchanged".
  ShellDefinitions merge(ShellDefinitions other, boolean widen) {
    if (this == other) {
      return this;
    }
    ShellDefinitions merged =
        new ShellDefinitions(
            functions.merge(other.functions, widen, UnaryOperator.identity()),
            aliases.merge(other.aliases, widen, StringGeneralisation::ofTexts),
            traps.merge(other.traps, widen, StringGeneralisation::ofTexts),
            options.merge(other.options, widen, StringGeneralisation::ofTexts));
    boolean same =
        merged.functions == functions
            && merged.aliases == aliases
            && merged.traps == traps
            && merged.options == options;
    return same ? this : merged;
  }
}
