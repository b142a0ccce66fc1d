package dev.hostgate.shell.state;

import dev.hostgate.grammar.tree.Command;
import dev.hostgate.value.PartialString;
import org.jspecify.annotations.Nullable;

/** A function, with the aliases that were in force when bash read it. */
public record ShellFunction(
    Command.FunctionDefinition definition,
    ShellSource source,
    ValueTable<PartialString> aliases,
    boolean exported) {
  public ShellFunction export() {
    return new ShellFunction(definition, source, aliases, true);
  }

  /** Compares definitions by identity: each text is parsed once, and trees can be large. */
  @Override
  @SuppressWarnings("ReferenceEquality")
  public boolean equals(@Nullable Object other) {
    return other instanceof ShellFunction function
        && definition == function.definition
        && exported == function.exported;
  }

  @Override
  public int hashCode() {
    return definition.name().hashCode();
  }
}
