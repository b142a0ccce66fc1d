package dev.hostgate.agent;

import dev.hostgate.SettingsException;
import dev.hostgate.cli.BadInputException;
import dev.hostgate.cli.Call;
import dev.hostgate.cli.CommonOptions;
import dev.hostgate.cli.Scope;
import dev.hostgate.cli.Subcommand;
import dev.hostgate.cli.Syntax;
import dev.hostgate.control.Dialogue;
import dev.hostgate.settings.Places;
import dev.hostgate.state.Fenced;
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
    CommandSpec spec = HookCommand.withAgent(Syntax.command(name));
    spec.addOption(Syntax.flag("--user", "Edit your own settings. This is the default."));
    spec.addOption(Syntax.flag("--project", "Edit this project's settings."));
    spec.addOption(Syntax.cwd());
    if (adding) {
      spec.addOption(
          Syntax.flag(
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
        .footerHeading(Syntax.EXAMPLES)
        .footer("  hostgate " + name + " claude", "  hostgate " + name + " --project pi");
    return spec;
  }

  @Override
  public int execute(ParseResult parsed, Call call)
      throws BadInputException, SettingsException, IOException {
    Agent agent =
        adding && Syntax.operands(parsed).isEmpty() ? null : HookCommand.agentOperand(parsed);
    boolean project = parsed.hasMatchedOption("--project");
    if (project && parsed.hasMatchedOption("--user")) {
      throw Syntax.misuse(parsed.commandSpec(), "choose one of --user and --project");
    }
    if (Fenced.isInside()) {
      throw new BadInputException("an agent's settings cannot be changed from inside the sandbox");
    }
    Scope scope = new Scope(call.invocation(), CommonOptions.of(parsed));
    // hostgate's own settings are not read, so that it can be uninstalled when they are broken.
    Places places = Places.of(new DiskWorkspace(scope.folder(), scope.environment()));
    boolean checkOnly = parsed.hasMatchedOption(HookCommand.CHECK_ONLY);
    Job job = new Job(call, places, scope.environment(), project);
    if (agent == null) {
      offerAll(job, checkOnly);
    } else {
      apply(job, job.files(agent), checkOnly);
    }
    return call.finish("", 0);
  }

  /** What is the same for each agent of one call. */
  private record Job(Call call, Places places, Map<String, String> environment, boolean project) {
    AgentFiles files(Agent agent) {
      return project
          ? AgentFiles.ofProject(agent, places)
          : AgentFiles.ofUser(agent, places, environment);
    }
  }

  private void offerAll(Job job, boolean checkOnly) throws SettingsException, IOException {
    Dialogue dialogue = new Dialogue(job.call());
    List<Agent> found = new AgentSearch(job.environment()).found(job.places());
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
    Installer installer =
        WriteLock.holding(
            job.places(),
            () -> {
              Installer work = new Installer(files, installation, new InstallRecord(job.places()));
              if (adding) {
                work.install(
                    checkOnly, job.environment().getOrDefault("CLAUDE_CODE_SHELL_PREFIX", ""));
              } else {
                work.uninstall();
              }
              return work;
            });
    if (new UnsandboxedSessions(job.places()).forget(files.agent().word()) && adding) {
      installer
          .notes()
          .add("the sessions that ran a command outside the sandbox are trusted again.");
    }
    if (adding && !checkOnly) {
      new OwnSandboxCheck(job.places(), job.environment())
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
    new Dialogue(job.call()).say(report(installer, files));
  }

  private List<String> report(Installer installer, AgentFiles files) throws SettingsException {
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
