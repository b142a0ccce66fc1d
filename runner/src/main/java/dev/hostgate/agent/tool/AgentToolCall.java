package dev.hostgate.agent.tool;

import dev.hostgate.call.BadInputException;
import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.document.MalformedDocumentException;
import java.nio.file.Path;
import java.util.List;

/** A model's use of a tool other than its shell tool. */
public final class AgentToolCall {
  private final String agent;
  private final String name;
  private final DocumentNode event;
  private final List<ToolUse> uses;
  private final boolean runsBash;
  private final boolean guessed;

  /** Reads a hook's input. {@code agent} is the agent's name on the command line. */
  public AgentToolCall(String agent, String text) throws BadInputException {
    this.agent = agent;
    event = parse(text);
    boolean camelCase = event.get("toolName").isPresent();
    name = event.get(camelCase ? "toolName" : "tool_name").textOr("");
    DocumentNode given = event.get(camelCase ? "toolArgs" : "tool_input");
    // Copilot CLI puts the arguments in a string, where a patch stands as it is.
    DocumentNode input =
        given.textOr("").stripLeading().startsWith("{") ? parse(given.textOr("")) : given;
    KnownTool known = AgentToolCatalog.find(agent, name, input);
    uses = known == null ? UnknownTool.uses(name, input) : known.uses(input);
    guessed = known == null;
    runsBash = known != null && known.runsBash(input);
    if (runsBash && !uses.isEmpty()) {
      throw new BadInputException("the call has both a command and something else to do");
    }
  }

  private static DocumentNode parse(String text) throws BadInputException {
    try {
      return DocumentFormat.JSON.parse(text, "");
    } catch (MalformedDocumentException e) {
      throw new BadInputException("the tool's arguments are not JSON, or are nested too deeply");
    }
  }

  /** Tells whether its {@code command} is for bash, and so is to be treated as the shell tool's. */
  public boolean runsBash() {
    return runsBash;
  }

  /** Tells whether the call names no file, host or command, so that no setting can affect it. */
  public boolean touchesNothing() {
    return uses.isEmpty();
  }

  /**
   * Returns the folder where relative paths start. If it is relative itself, it starts at the
   * hook's folder.
   */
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

  /** Tells whether the tool is unknown, so that its paths and URLs are only guessed. */
  boolean isGuessed() {
    return guessed;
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
