package dev.hostgate.cli;

import dev.hostgate.SettingsException;
import dev.hostgate.agent.Agent;
import dev.hostgate.agent.AgentFiles;
import dev.hostgate.agent.Installation;
import dev.hostgate.agent.install.AgentSandboxSettings;
import dev.hostgate.agent.install.AgentSearch;
import dev.hostgate.agent.install.HookInstaller;
import dev.hostgate.agent.install.InstallRecord;
import dev.hostgate.agent.install.InstalledHook;
import dev.hostgate.call.BadInputException;
import dev.hostgate.call.CallScope;
import dev.hostgate.call.CliCall;
import dev.hostgate.call.CommonOptions;
import dev.hostgate.control.TerminalDialogue;
import dev.hostgate.settings.HostgatePaths;
import dev.hostgate.state.InsideSandbox;
import dev.hostgate.state.UnsandboxedSessions;
import dev.hostgate.state.WriteLock;
import dev.hostgate.workspace.DiskWorkspace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** {@code hostgate install} and {@code hostgate uninstall}. */
public record InstallCommand(boolean adding) implements Subcommand {
  @Override
  public CommandSpec spec() {
    String name = adding ? "install" : "uninstall";
    CommandSpec spec = HookCommand.withAgent(ArgumentSyntax.command(name));
    spec.addOption(ArgumentSyntax.flag("--user", "Edit your own settings. This is the default."));
    spec.addOption(ArgumentSyntax.flag("--project", "Edit this project's settings."));
    spec.addOption(ArgumentSyntax.cwd());
    if (adding) {
      spec.addOption(
          ArgumentSyntax.flag(
              HookCommand.CHECK_ONLY, "Only check commands, for a machine with no sandbox."));
    }
    spec.usageMessage()
        .customSynopsis("hostgate " + name + " [OPTION]... " + (adding ? "[AGENT]" : "AGENT"))
        .description(
            adding
                ? "Put hostgate in front of a coding agent's tools."
                : "Take hostgate out of a coding agent's settings.",
            "All else in the agent's settings is kept, and the call can be repeated."
                + (adding ? " With no agent, it finds those on this machine and offers them." : ""))
        .footerHeading(ArgumentSyntax.EXAMPLES)
        .footer("  hostgate " + name + " claude", "  hostgate " + name + " --project pi");
    return spec;
  }

  @Override
  public int execute(ParseResult parsed, CliCall call)
      throws BadInputException, SettingsException, IOException {
    Agent agent =
        adding && ArgumentSyntax.operands(parsed).isEmpty()
            ? null
            : HookCommand.agentOperand(parsed);
    boolean project = parsed.hasMatchedOption("--project");
    if (project && parsed.hasMatchedOption("--user")) {
      throw ArgumentSyntax.misuse(parsed.commandSpec(), "choose one of --user and --project");
    }
    if (InsideSandbox.isInside()) {
      throw new BadInputException("an agent's settings cannot be changed from inside the sandbox");
    }
    CallScope scope = new CallScope(call.invocation(), CommonOptions.of(parsed));
    // hostgate's own settings are not read, so that it can be uninstalled when they are broken.
    HostgatePaths hostgatePaths =
        HostgatePaths.of(new DiskWorkspace(scope.folder(), scope.environment()));
    boolean checkOnly = parsed.hasMatchedOption(HookCommand.CHECK_ONLY);
    Job job = new Job(call, hostgatePaths, scope.environment(), project);
    if (agent == null) {
      offerAll(job, checkOnly);
    } else {
      apply(job, job.files(agent), checkOnly);
    }
    return call.finish("", 0);
  }

  /** What is the same for each agent of one call. */
  private record Job(
      CliCall call, HostgatePaths hostgatePaths, Map<String, String> environment, boolean project) {
    AgentFiles files(Agent agent) {
      return project
          ? AgentFiles.ofProject(agent, hostgatePaths)
          : AgentFiles.ofUser(agent, hostgatePaths, environment);
    }
  }

  private void offerAll(Job job, boolean checkOnly) throws SettingsException, IOException {
    TerminalDialogue dialogue = new TerminalDialogue(job.call());
    List<Agent> found = new AgentSearch(job.environment()).found(job.hostgatePaths());
    if (found.isEmpty()) {
      dialogue.say("No agent was found on this machine. Name one of " + Agent.words() + ".");
    }
    for (Agent agent : found) {
      AgentFiles files = job.files(agent);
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
      if (!job.call().invocation().isTerminal(0)) {
        dialogue.say(state + " Run: " + files.installCommand(onlyChecks));
      } else if (dialogue.confirm(state + (hooks.isEmpty() ? " Install it?" : " Update it?"))) {
        apply(job, files, onlyChecks);
      }
    }
  }

  private void apply(Job job, AgentFiles files, boolean checkOnly)
      throws SettingsException, IOException {
    Installation installation = new Installation(job.call().invocation().launcher());
    HookInstaller installer =
        WriteLock.holding(
            job.hostgatePaths(),
            () -> {
              HookInstaller work =
                  new HookInstaller(files, installation, new InstallRecord(job.hostgatePaths()));
              if (adding) {
                work.install(
                    checkOnly, job.environment().getOrDefault("CLAUDE_CODE_SHELL_PREFIX", ""));
              } else {
                work.uninstall();
              }
              return work;
            });
    if (new UnsandboxedSessions(job.hostgatePaths()).forget(files.agent().word()) && adding) {
      installer
          .notes()
          .add("the sessions that ran a command outside the sandbox are trusted again.");
    }
    if (adding && !checkOnly) {
      new AgentSandboxSettings(job.hostgatePaths(), job.environment())
          .note(files.agent())
          .ifPresent(installer.notes()::add);
    }
    if (adding && !new AgentSearch(job.environment()).isOnPath("hostgate")) {
      installer
          .notes()
          .add(
              "hostgate is not on PATH, so the model cannot run `hostgate net request`. Link it: ln -s "
                  + installation.word()
                  + " ~/.local/bin/");
    }
    new TerminalDialogue(job.call()).say(report(installer, files));
  }

  private List<String> report(HookInstaller installer, AgentFiles files) throws SettingsException {
    List<String> lines = new ArrayList<>(installer.done());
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
