package dev.hostgate.agent.tool;

/** What an agent is to be told about a call of a tool. None of these approves the call. */
public sealed interface ToolAnswer {
  /** The call is left to the agent. */
  record Pass() implements ToolAnswer {}

  /** The call is left to the agent, with another value for one argument. */
  record Narrow(String field, String value) implements ToolAnswer {}

  /** The user decides. Where the agent cannot ask, the model reads {@code denial}. */
  record Ask(String question, String denial) implements ToolAnswer {}

  /** The call is not made. */
  record Deny(String reason) implements ToolAnswer {}
}
