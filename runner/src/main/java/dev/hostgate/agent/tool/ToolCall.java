package dev.hostgate.agent.tool;

import dev.hostgate.cli.BadInputException;
import dev.hostgate.data.Data;
import dev.hostgate.data.Format;
import dev.hostgate.data.MalformedDataException;
import java.nio.file.Path;
import java.util.List;

/** A model's use of a tool other than its shell tool. */
public final class ToolCall {
  private final String agent;
  private final String name;
  private final Data event;
  private final List<ToolUse> uses;
  private final boolean runsBash;

  /** Reads a hook's input. {@code agent} is the agent's name on the command line. */
  public ToolCall(String agent, String text) throws BadInputException {
    this.agent = agent;
    event = parse(text);
    boolean camelCase = event.get("toolName").isPresent();
    name = event.get(camelCase ? "toolName" : "tool_name").textOr("");
    Data given = event.get(camelCase ? "toolArgs" : "tool_input");
    // Copilot CLI puts the arguments in a string, where a patch stands as it is.
    Data input = given.textOr("").stripLeading().startsWith("{") ? parse(given.textOr("")) : given;
    KnownTool known = ToolCatalog.find(agent, name, input);
    uses = known == null ? UnknownTool.uses(name, input) : known.uses(input);
    runsBash = known != null && known.runsBash(input);
    if (runsBash && !uses.isEmpty()) {
      throw new BadInputException("the call has both a command and something else to do");
    }
  }

  private static Data parse(String text) throws BadInputException {
    try {
      return Format.JSON.parse(text, "");
    } catch (MalformedDataException e) {
      throw new BadInputException("the tool's arguments are not JSON, or are nested too deeply");
    }
  }

  /** Tells whether its {@code command} is for bash, and so is to be treated as the shell tool's. */
  public boolean runsBash() {
    return runsBash;
  }

  /** Tells whether it names no file, host or command, so that no setting can matter. */
  public boolean touchesNothing() {
    return uses.isEmpty();
  }

  /** Returns where relative paths start; if relative itself, then to the hook's own folder. */
  public Path folder() {
    List<String> roots = event.get("workspace_roots").texts();
    return Path.of(roots.isEmpty() ? "" : roots.get(0)).resolve(event.get("cwd").textOr(""));
  }

  /** Returns the folder whose project counts, which is one that the user has opened. */
  public Path origin() {
    List<String> roots = event.get("workspace_roots").texts();
    boolean within = roots.isEmpty() || roots.stream().anyMatch(folder().normalize()::startsWith);
    return within ? folder() : Path.of(roots.get(0));
  }

  String agent() {
    return agent;
  }

  String name() {
    return name;
  }

  List<ToolUse> uses() {
    return uses;
  }
}
