package dev.hostgate.sandbox.exclusion;

import dev.hostgate.grammar.Bash;
import dev.hostgate.grammar.tree.Script;
import dev.hostgate.policy.DecisionEngine;
import dev.hostgate.workspace.Workspace;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Whether {@code excludedCommands} lets a command run outside the sandbox.
 *
 * @param leaves whether it runs outside the sandbox
 * @param obstacle why it stays inside although a part of it is excluded; otherwise null
 */
public record CommandExclusion(boolean leaves, @Nullable String obstacle) {
  public static final CommandExclusion NONE = new CommandExclusion(false, null);

  /**
   * Judges the command by its syntax tree. Whatever cannot be settled keeps it inside.
   *
   * @param writable the folders in which a sandboxed command could have put a program
   */
  public static CommandExclusion of(
      String command, List<String> patterns, Workspace workspace, List<String> writable) {
    if (patterns.isEmpty() || command.length() > DecisionEngine.MAX_COMMAND_BYTES) {
      return NONE;
    }
    try {
      Script script = Bash.parse(command);
      ExclusionWalker walker =
          new ExclusionWalker(
              patterns, new ProgramLookup(workspace, writable), workspace.environment());
      if (script.error() != null) {
        walker.keepInside("it has a syntax error");
      }
      script.lines().forEach(walker::visit);
      return walker.result();
    } catch (StackOverflowError tooDeep) {
      return NONE;
    }
  }
}
