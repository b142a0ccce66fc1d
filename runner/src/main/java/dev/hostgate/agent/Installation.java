package dev.hostgate.agent;

import dev.hostgate.value.ShellQuoting;
import java.nio.file.Path;

/** The files of this copy of hostgate that agents are told to run. */
public record Installation(Path launcher) {

  /**
   * Returns one word that stands for the text in sh, bash and zsh. It has no backslash of its own,
   * since Codex applies no rules to a script with one.
   */
  public static String quote(String text) {
    return ShellQuoting.isPlain(text, "_-.:/@+,") ? text : ShellQuoting.quoteWithoutBackslash(text);
  }

  /** Returns the launcher as a shell word. */
  public String word() {
    return quote(launcher.toString());
  }

  /** Were the launcher moved away, the shell's own status would let the command run; 2 does not. */
  public String hookCommand(Agent agent, boolean checkOnly) {
    String option = checkOnly ? " " + HookOptions.CHECK_ONLY : "";
    return word() + " hook " + agent.word() + option + " || exit 2";
  }

  /** With status 2, an agent would tell the model that the command was blocked. */
  public String afterHookCommand(Agent agent) {
    return word() + " hook " + HookOptions.AFTER + "=" + agent.word() + " || exit 1";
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
