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
  public String quotedLauncher() {
    return quote(launcher.toString());
  }

  /**
   * Returns the hook's command. It exits with 2 if the launcher is missing, because an agent would
   * run the tool after the shell's own status for that.
   */
  public String hookCommand(Agent agent, boolean checkOnly) {
    String option = checkOnly ? " " + HookOptions.CHECK_ONLY : "";
    return quotedLauncher() + " hook " + agent.cliName() + option + " || exit 2";
  }

  /**
   * Returns the after-tool hook's command. It never exits with 2, which would tell the model that
   * the command was blocked.
   */
  public String afterHookCommand(Agent agent) {
    return quotedLauncher() + " hook " + HookOptions.AFTER + "=" + agent.cliName() + " || exit 1";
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
   * Returns the only command that runs outside the sandbox. Inside, it could not see the session.
   */
  public String statusCommand() {
    return quotedLauncher() + " status";
  }
}
