package dev.hostgate.agent.hook;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hostgate.agent.Agent;
import dev.hostgate.agent.format.RawJsonObject;
import dev.hostgate.call.BadInputException;
import dev.hostgate.document.DecodedText;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A model's use of its shell tool.
 *
 * @param input all of the tool's arguments, the command among them
 * @param folder where the command will start; if relative, then to the hook's own folder
 */
public record ShellToolCall(String command, RawJsonObject input, Path folder, RawJsonObject event) {
  /** Parses a hook's input. */
  public static RawJsonObject event(String text) throws BadInputException {
    return RawJsonObject.parse(DecodedText.withoutMark(text), "the agent's input");
  }

  /** Returns the call that an event is about, or null if it is of another tool. */
  public static @Nullable ShellToolCall parse(Agent agent, RawJsonObject event)
      throws BadInputException {
    // Copilot has a form of its own, but uses the common one for a hook in Claude Code's settings.
    boolean camelCase = event.has("toolName");
    String tool = event.string(camelCase ? "toolName" : "tool_name");
    if (tool == null) {
      throw new BadInputException("the agent's input names no tool");
    }
    boolean own = agent.shellTools().contains(tool);
    if (!own && !isAnyAgentsShell(tool)) {
      return null;
    }
    RawJsonObject input = event.object(camelCase ? "toolArgs" : "tool_input");
    String command = input.string("command");
    if (command == null && !own) {
      return null;
    } else if (command == null) {
      throw new BadInputException("the agent's input has no command");
    }
    if (command.indexOf('\0') >= 0 || !UTF_8.newEncoder().canEncode(command)) {
      throw new BadInputException(
          "the command holds a NUL or half a surrogate pair, which bash cannot be given");
    }
    // Cursor may name no folder but these, and starts a user's hook in ~/.cursor.
    List<String> roots = event.strings("workspace_roots");
    Path folder = resolve(Path.of(roots.isEmpty() ? "" : roots.get(0)), event.string("cwd"));
    folder = resolve(folder, event.string("working_directory"));
    for (String field : agent.data("shell", "folderFields").texts()) {
      String named = input.string(field);
      if (named != null && !named.isEmpty()) {
        return new ShellToolCall(command, input, folder.resolve(named), event);
      }
    }
    return new ShellToolCall(command, input, folder, event);
  }

  /** Returns the folder that the user opened the agent in, which the model cannot choose. */
  public Path origin(Agent agent) throws BadInputException {
    if (agent.data("hook", "startsInProject").isTrue()) {
      // This agent's event gives the command's folder as cwd, not the one that the user opened.
      return Path.of("");
    }
    List<String> roots = event.strings("workspace_roots");
    for (String root : roots) {
      if (folder.normalize().startsWith(root)) {
        return Path.of(root);
      }
    }
    return resolve(Path.of(""), roots.isEmpty() ? event.string("cwd") : roots.get(0));
  }

  /**
   * Checks against every agent's shell tools, since some agents run the hooks in another's
   * settings.
   */
  private static boolean isAnyAgentsShell(String tool) {
    for (Agent agent : Agent.values()) {
      if (tool.equalsIgnoreCase(agent.shellTool())) {
        return true;
      }
    }
    return false;
  }

  private static Path resolve(Path base, @Nullable String path) {
    return path == null ? base : base.resolve(path);
  }
}
