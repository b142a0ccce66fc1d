package dev.hostgate.shell.execution;

/**
 * Everything in which one kind of analysis differs from another. The interpreter calls these and
 * never asks which kind it serves.
 */
public record Handlers(
    FindingHandler findings,
    VariableHandler variables,
    FileHandler files,
    CommandHandler commands,
    FlowHandler flow) {
  /** Returns the handlers for a command that is about to run on this machine. */
  public static Handlers forCommand(FindingHandler findings, CommandHandler commands) {
    return new Handlers(
        findings, VariableHandler.DEFAULT, FileHandler.DEFAULT, commands, FlowHandler.DEFAULT);
  }
}
