package dev.hostgate.agent.install;

import dev.hostgate.SettingsException;
import dev.hostgate.agent.AgentFiles;
import dev.hostgate.agent.HookOptions;
import dev.hostgate.agent.Installation;
import dev.hostgate.call.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A hook of hostgate's that an agent's files hold.
 *
 * @param command what the agent runs, or for a plugin a command that does the same
 * @param prefix Claude Code's shell prefix, or empty
 * @param off whether the same file keeps the agent from running any hook
 * @param everyTool false for the hook of an earlier release, which sees only the shell
 */
public record InstalledHook(
    AgentFiles files, Path file, String command, String prefix, boolean off, boolean everyTool) {
  /** Returns the hooks that the agent would run from these files. It runs none of them. */
  public static List<InstalledHook> in(AgentFiles files) throws SettingsException {
    AgentFiles.HookFile file = files.activeHookFile();
    if (!Files.isRegularFile(file.path())) {
      return List.of();
    } else if (files.agent().hasPlugin()) {
      return inPlugin(files, file.path());
    }
    HookSettings settings = new HookSettings(files.agent(), file);
    List<InstalledHook> hooks = new ArrayList<>();
    for (HookSettings.FoundHook hook : settings.ownHooks()) {
      hooks.add(
          new InstalledHook(
              files,
              file.path(),
              hook.command(),
              settings.ownPrefix(),
              settings.areHooksOff(),
              hook.everyTool()));
    }
    return hooks;
  }

  private static List<InstalledHook> inPlugin(AgentFiles files, Path file)
      throws SettingsException {
    try {
      String text = PluginFiles.isOwn(file) ? Files.readString(file) : "";
      Installation named = PluginFiles.installationOf(text);
      if (named == null) {
        return List.of();
      }
      String command = named.hookCommand(files.agent(), text.contains(HookOptions.CHECK_ONLY));
      return List.of(
          new InstalledHook(files, file, command, "", false, PluginFiles.coversEveryTool(text)));
    } catch (IOException | BadInputException | InvalidPathException e) {
      throw new SettingsException(file + " cannot be read: " + e.getMessage(), e);
    }
  }

  public boolean checkOnly() {
    return command.contains(HookOptions.CHECK_ONLY) || !files.agent().canRewrite();
  }

  /** Returns the command that installs this hook again. */
  public String reinstall() {
    return files.installCommand(checkOnly());
  }
}
