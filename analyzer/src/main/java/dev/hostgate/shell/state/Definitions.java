package dev.hostgate.shell.state;

import dev.hostgate.text.Text;
import java.util.function.UnaryOperator;

/** The parts of a shell's state that seldom change. An option that is on has any value. */
public record Definitions(
    Table<ShellFunction> functions, Table<Text> aliases, Table<Text> traps, Table<Text> options) {
  public static final Definitions NONE =
      new Definitions(Table.empty(), Table.empty(), Table.empty(), Table.empty());

  public Definitions withFunctions(Table<ShellFunction> changed) {
    return new Definitions(changed, aliases, traps, options);
  }

  public Definitions withAliases(Table<Text> changed) {
    return new Definitions(functions, changed, traps, options);
  }

  public Definitions withTraps(Table<Text> changed) {
    return new Definitions(functions, aliases, changed, options);
  }

  public Definitions withOptions(Table<Text> changed) {
    return new Definitions(functions, aliases, traps, changed);
  }

  @SuppressWarnings("ReferenceEquality") // Identity says "unchanged" at no cost.
  Definitions merge(Definitions other, boolean widen) {
    if (this == other) {
      return this;
    }
    Definitions merged =
        new Definitions(
            functions.merge(other.functions, widen, UnaryOperator.identity()),
            aliases.merge(other.aliases, widen, Generalisation::ofTexts),
            traps.merge(other.traps, widen, Generalisation::ofTexts),
            options.merge(other.options, widen, Generalisation::ofTexts));
    boolean same =
        merged.functions == functions
            && merged.aliases == aliases
            && merged.traps == traps
            && merged.options == options;
    return same ? this : merged;
  }
}
