package dev.hostgate.agent;

import com.google.common.base.CharMatcher;
import dev.hostgate.cli.HookCommand;
import java.nio.file.Path;

/** The files of this copy of hostgate that agents are told to run. */
public record Installation(Path launcher) {
  private static final CharMatcher PLAIN =
      CharMatcher.inRange('a', 'z')
          .or(CharMatcher.inRange('A', 'Z'))
          .or(CharMatcher.inRange('0', '9'))
          .or(CharMatcher.anyOf("_-.:/@+,"));

  /**
   * Returns one word that stands for the text in sh, bash and zsh. It has no backslash of its own,
   * since Codex applies no rules to a script with one.
   */
  public static String quote(String text) {
    return !text.isEmpty() && PLAIN.matchesAllOf(text)
        ? text
        : "'" + text.replace("'", "'\"'\"'") + "'";
  }

  /** Returns the launcher as a shell word. */
  public String word() {
    return quote(launcher.toString());
  }

  /** Were the launcher moved away, the shell's own status would let the command run; 2 does not. */
  public String hookCommand(Agent agent, boolean checkOnly) {
    String option = checkOnly ? " " + HookCommand.CHECK_ONLY : "";
    return word() + " hook " + agent.word() + option + " || exit 2";
  }

  /** With status 2, an agent would tell the model that the command was blocked. */
  public String afterHookCommand(Agent agent) {
    return word() + " hook " + HookCommand.AFTER + "=" + agent.word() + " || exit 1";
  }

  /** Returns the program that Claude Code is to put before its commands. */
  public Path claudePrefix() {
    return script("claude-prefix");
  }

  public Path script(String name) {
    boolean distribution = launcher.resolveSibling("hostgate.jar").toFile().isFile();
    return launcher.resolveSibling((distribution ? "shell/" : "runner/src/main/shell/") + name);
  }

  /**
   * Returns the one command that runs outside the sandbox, which would hide the session from it.
   */
  public String statusCommand() {
    return word() + " status";
  }
}
