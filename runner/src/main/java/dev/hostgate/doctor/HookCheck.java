package dev.hostgate.doctor;

import dev.hostgate.SettingsException;
import dev.hostgate.agent.Agent;
import dev.hostgate.agent.AgentFiles;
import dev.hostgate.agent.Installation;
import dev.hostgate.agent.format.RawJsonObject;
import dev.hostgate.agent.hook.CommandRewrite;
import dev.hostgate.agent.hook.HookReplies;
import dev.hostgate.agent.install.AgentSandboxSettings;
import dev.hostgate.agent.install.AgentSearch;
import dev.hostgate.agent.install.InstalledHook;
import dev.hostgate.call.CallScope;
import dev.hostgate.settings.HostgatePaths;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs each hook of hostgate's that an agent's files name, as the agent would. */
final class HookCheck {
  /**
   * This command is denied under any settings, and never runs. It names no host, so nothing is
   * logged.
   */
  private static final String FORBIDDEN = "hostgate sandbox off";

  private static final String HARMLESS = "echo trial";

  private final Installation installation;
  private final CallScope scope;
  private final HostgatePaths hostgatePaths;
  private final boolean commandsRun;

  /** {@code commandsRun} tells whether the sandbox is known to work. */
  HookCheck(Path launcher, CallScope scope, HostgatePaths hostgatePaths, boolean commandsRun) {
    installation = new Installation(launcher);
    this.scope = scope;
    this.hostgatePaths = hostgatePaths;
    this.commandsRun = commandsRun;
  }

  List<CheckResult> run() {
    List<CheckResult> all = new ArrayList<>();
    for (Agent agent : Agent.values()) {
      List<CheckResult> found = new ArrayList<>();
      for (AgentFiles files : AgentFiles.all(agent, hostgatePaths, scope.environment())) {
        found.addAll(check(files));
      }
      if (found.isEmpty() && new AgentSearch(scope.environment()).isOnPath(agent)) {
        found.add(
            CheckResult.warning(
                agent.title(),
                "it is on PATH, but has no hook of hostgate's",
                "Run: hostgate install " + agent.cliName()));
      }
      all.addAll(found);
    }
    return all.isEmpty() ? List.of(CheckResult.skipped("Agents", "none was found")) : all;
  }

  private List<CheckResult> check(AgentFiles files) {
    try {
      List<InstalledHook> hooks = InstalledHook.in(files);
      List<CheckResult> found = new ArrayList<>(hooks.stream().map(this::check).toList());
      AgentSandboxSettings.Conflict conflict =
          new AgentSandboxSettings(hostgatePaths, scope.environment()).of(files.agent());
      if (conflict != null && !hooks.stream().allMatch(InstalledHook::checkOnly)) {
        found.add(
            new CheckResult(
                conflict.certain() ? CheckResult.Level.FAILURE : CheckResult.Level.WARNING,
                files.agent().title(),
                conflict.finding(),
                conflict.remedy()));
      }
      return found;
    } catch (SettingsException e) {
      return List.of(
          CheckResult.failure(
              files.agent().title(),
              "its hooks cannot be read: " + e.getMessage(),
              "Correct that file"));
    }
  }

  private CheckResult check(InstalledHook hook) {
    Agent agent = hook.files().agent();
    String subject = "the hook in " + hook.file();
    String reinstall = "Run: " + hook.reinstall();
    if (hook.off()) {
      return CheckResult.failure(
          agent.title(),
          hook.file() + " switches all hooks off",
          "Remove disableAllHooks, hooksDisabled or hooksConfig.enabled from that file");
    }
    // A repository writes this file, and the hook would run outside the sandbox.
    if (hook.files().ofProject() && !isOfThisInstallation(agent, hook)) {
      return CheckResult.failure(
          agent.title(), subject + " was not run, since this hostgate did not write it", reinstall);
    }
    String fault = tryHook(agent, hook);
    fault = fault == null ? tryPrefix(hook.prefix()) : fault;
    if (fault != null) {
      return CheckResult.failure(agent.title(), subject + " " + fault, reinstall);
    }
    if (!hook.everyTool()) {
      return CheckResult.warning(
          agent.title(), subject + " is older: it covers the shell, but no other tool", reinstall);
    }
    List<String> parts = new ArrayList<>(List.of(subject + " answers"));
    parts.addAll(agent.data("notes", "doctor").texts());
    return CheckResult.ok(agent.title(), String.join("; ", parts));
  }

  private boolean isOfThisInstallation(Agent agent, InstalledHook hook) {
    return hook.command().equals(installation.hookCommand(agent, hook.checkOnly()))
        && (hook.prefix().isEmpty()
            || hook.prefix().equals(installation.claudePrefix().toString()));
  }

  /** Returns what is wrong, as the end of a sentence about the hook, or null. */
  private @Nullable String tryHook(Agent agent, InstalledHook hook) {
    HookReplies replies = new HookReplies(agent);
    String form = replies.deny("#").toString();
    String denial = form.substring(0, form.indexOf('#'));
    CheckProcess.Result denied = send(agent, hook, FORBIDDEN);
    if (denied.status() != 0) {
      return "fails: " + denied.errorText();
    } else if (!denied.out().startsWith(denial) || !denied.out().contains(FORBIDDEN)) {
      return "does not deny a forbidden command as it should: " + denied.errorText();
    }
    CheckProcess.Result passed = send(agent, hook, HARMLESS);
    boolean right =
        hook.checkOnly()
            ? passed.out().strip().equals(replies.pass().toString())
            : passed.out().contains(CommandRewrite.RUN + Installation.quote(HARMLESS));
    return right && passed.status() == 0
        ? null
        : "does not pass a harmless command on as it should: " + passed.errorText();
  }

  private @Nullable String tryPrefix(String prefix) {
    if (prefix.isEmpty()) {
      return null;
    } else if (!new File(prefix).canExecute()) {
      return "has a shell prefix that is no program: " + prefix;
    } else if (!commandsRun) {
      return null;
    }
    CheckProcess.Result ran = run(List.of(prefix, HARMLESS), "");
    return ran.status() == 0 && ran.out().equals("trial\n")
        ? null
        : "has a shell prefix that fails: " + ran.errorText();
  }

  private CheckProcess.Result send(Agent agent, InstalledHook hook, String command) {
    RawJsonObject event =
        new RawJsonObject()
            .with("cwd", scope.folder().toString())
            .with("tool_name", agent.shellTool())
            .with("tool_input", new RawJsonObject().with("command", command));
    return run(List.of("/bin/sh", "-c", hook.command()), event.toString());
  }

  /**
   * Runs a program without the variables of a Claude Code that started this call, since they would
   * change the answers.
   */
  private CheckProcess.Result run(List<String> command, String input) {
    Map<String, String> environment = new HashMap<>(scope.environment());
    environment.keySet().removeAll(List.of("CLAUDECODE", "CLAUDE_PROJECT_DIR"));
    return CheckProcess.run(command, scope.folder(), environment, input);
  }
}
