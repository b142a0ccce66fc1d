package dev.hostgate.agent.install;

import dev.hostgate.SettingsException;
import dev.hostgate.agent.Agent;
import dev.hostgate.agent.AgentFiles;
import dev.hostgate.agent.Installation;
import dev.hostgate.call.CallScope;
import dev.hostgate.call.CliCall;
import dev.hostgate.control.TerminalDialogue;
import dev.hostgate.settings.HostgatePaths;
import dev.hostgate.state.UnsandboxedSessions;
import dev.hostgate.state.WriteLock;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Carries out {@code install} or {@code uninstall}, and reports the result to the user. */
public final class AgentSetup {
  private final CliCall call;
  private final HostgatePaths hostgatePaths;
  private final Map<String, String> environment;
  private final boolean project;
  private final boolean adding;

  /**
   * Does not read hostgate's own settings, so that it can be uninstalled when they are broken.
   *
   * @param project whether to edit the project's files instead of the user's
   * @param adding true to install, false to uninstall
   */
  public AgentSetup(CliCall call, CallScope scope, boolean project, boolean adding)
      throws SettingsException {
    this.call = call;
    this.hostgatePaths = scope.hostgatePaths();
    this.environment = scope.environment();
    this.project = project;
    this.adding = adding;
  }

  private AgentFiles files(Agent agent) {
    return project
        ? AgentFiles.ofProject(agent, hostgatePaths)
        : AgentFiles.ofUser(agent, hostgatePaths, environment);
  }

  /** Offers a hook for each agent on this machine that lacks one. */
  public void offerAll(boolean checkOnly) throws SettingsException, IOException {
    TerminalDialogue dialogue = new TerminalDialogue(call);
    List<Agent> found = new AgentSearch(environment).found(hostgatePaths);
    if (found.isEmpty()) {
      dialogue.say("No agent was found on this machine. Name one of " + Agent.cliNames() + ".");
    }
    for (Agent agent : found) {
      AgentFiles files = files(agent);
      List<InstalledHook> hooks;
      try {
        hooks = InstalledHook.in(files);
      } catch (SettingsException e) {
        dialogue.say(agent.title() + " has settings that cannot be read: " + e.getMessage());
        continue;
      }
      if (hooks.stream().anyMatch(InstalledHook::everyTool)) {
        dialogue.say(agent.title() + " has the hook.");
        continue;
      }
      boolean onlyChecks = checkOnly || hooks.stream().anyMatch(InstalledHook::checkOnly);
      String state =
          agent.title()
              + (hooks.isEmpty()
                  ? " has no hook."
                  : " has an older hook, which covers only the shell.");
      if (!call.invocation().isTerminal(0)) {
        dialogue.say(state + " Run: " + files.installCommand(onlyChecks));
      } else if (dialogue.confirm(state + (hooks.isEmpty() ? " Install it?" : " Update it?"))) {
        apply(files, onlyChecks);
      }
    }
  }

  /** Installs or uninstalls the hook of one agent. */
  public void apply(Agent agent, boolean checkOnly) throws SettingsException, IOException {
    apply(files(agent), checkOnly);
  }

  private void apply(AgentFiles files, boolean checkOnly) throws SettingsException, IOException {
    Installation installation = new Installation(call.invocation().launcher());
    HookInstaller installer =
        WriteLock.withLock(
            hostgatePaths,
            () -> {
              HookInstaller work =
                  new HookInstaller(files, installation, new InstallRecord(hostgatePaths));
              if (adding) {
                work.install(checkOnly, environment.getOrDefault("CLAUDE_CODE_SHELL_PREFIX", ""));
              } else {
                work.uninstall();
              }
              return work;
            });
    if (new UnsandboxedSessions(hostgatePaths).forget(files.agent().cliName()) && adding) {
      installer
          .notes()
          .add("the sessions that ran a command outside the sandbox are trusted again.");
    }
    if (adding && !checkOnly) {
      new AgentSandboxSettings(hostgatePaths, environment)
          .note(files.agent())
          .ifPresent(installer.notes()::add);
    }
    if (adding && !new AgentSearch(environment).isOnPath("hostgate")) {
      installer
          .notes()
          .add(
              "hostgate is not on PATH, so the model cannot run `hostgate net request`. Link it: ln -s "
                  + installation.quotedLauncher()
                  + " ~/.local/bin/");
    }
    new TerminalDialogue(call).say(report(installer, files));
  }

  private List<String> report(HookInstaller installer, AgentFiles files) throws SettingsException {
    List<String> lines = new ArrayList<>(installer.changes());
    if (lines.isEmpty()) {
      lines.add(
          (adding ? "Already installed in " : "Not installed in ") + files.activeHookFile().path());
    } else {
      lines.add("This takes effect when " + files.agent().title() + " next starts.");
    }
    for (String note : installer.notes()) {
      lines.add("Note: " + note);
    }
    if (adding && files.ofProject()) {
      lines.add(
          "Note: an agent may skip a project's hooks until you have told it to trust the project.");
      lines.add(
          "Note: the hook names hostgate by its path on this machine. Where that path is missing,"
              + " every command is denied, so take care before you commit it.");
    }
    return lines;
  }
}
