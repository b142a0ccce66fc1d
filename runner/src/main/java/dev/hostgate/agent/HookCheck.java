package dev.hostgate.agent;

import com.google.common.base.Splitter;
import dev.hostgate.SettingsException;
import dev.hostgate.cli.BadInputException;
import dev.hostgate.cli.Scope;
import dev.hostgate.doctor.Diagnosis;
import dev.hostgate.doctor.Subprocess;
import dev.hostgate.settings.JsonDraft;
import dev.hostgate.settings.Places;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs each hook of hostgate's that an agent's files name, as the agent would. */
public final class HookCheck {
  /** Denied under any settings, and never run. It names no host, so the log stays as it is. */
  private static final String FORBIDDEN = "hostgate sandbox off";

  private static final String HARMLESS = "echo trial";

  private final Installation installation;
  private final Scope scope;
  private final Places places;
  private final boolean commandsRun;

  /**
   * What one file installs.
   *
   * @param prefix Claude Code's shell prefix, or empty
   */
  private record Installed(String command, boolean checkOnly, String prefix, boolean off) {}

  /** {@code commandsRun} tells whether the sandbox is known to work. */
  public HookCheck(Path launcher, Scope scope, Places places, boolean commandsRun) {
    installation = new Installation(launcher);
    this.scope = scope;
    this.places = places;
    this.commandsRun = commandsRun;
  }

  public List<Diagnosis> run() {
    List<Diagnosis> all = new ArrayList<>();
    for (Agent agent : Agent.values()) {
      AgentFiles user = AgentFiles.ofUser(agent, places, scope.environment());
      AgentFiles project = AgentFiles.ofProject(agent, places);
      List<Diagnosis> found = new ArrayList<>(check(user, false));
      if (!project.equals(user)) {
        found.addAll(check(project, true));
      }
      if (found.isEmpty() && isOnPath(agent)) {
        found.add(
            Diagnosis.warning(
                agent.title(),
                "it is on PATH, but has no hook of hostgate's",
                "Run: hostgate install " + agent.word()));
      }
      all.addAll(found);
    }
    return all.isEmpty() ? List.of(Diagnosis.skipped("Agents", "none was found")) : all;
  }

  private boolean isOnPath(Agent agent) {
    String program = agent == Agent.CURSOR ? "cursor-agent" : agent.word();
    return Splitter.on(':')
        .splitToStream(scope.environment().getOrDefault("PATH", ""))
        .anyMatch(folder -> folder.startsWith("/") && new File(folder, program).isFile());
  }

  private List<Diagnosis> check(AgentFiles files, boolean ofProject) {
    try {
      return read(files).stream().map(hook -> check(files, hook, ofProject)).toList();
    } catch (SettingsException | BadInputException | IOException | InvalidPathException e) {
      return List.of(
          Diagnosis.failure(
              files.agent().title(),
              "its hooks cannot be read: " + e.getMessage(),
              "Correct " + files.hook()));
    }
  }

  private static List<Installed> read(AgentFiles files)
      throws IOException, SettingsException, BadInputException {
    Agent agent = files.agent();
    if (!Files.isRegularFile(files.hook())) {
      return List.of();
    } else if (agent == Agent.PI) {
      String text = OwnFiles.isOwn(files.hook()) ? Files.readString(files.hook()) : "";
      Installation named = OwnFiles.piInstallation(text);
      boolean checkOnly = text.contains(HookCommand.CHECK_ONLY);
      return named == null
          ? List.of()
          : List.of(new Installed(named.hookCommand(agent, checkOnly), checkOnly, "", false));
    }
    HookSettings settings = new HookSettings(agent, new JsonDraft(files.hook()));
    List<Installed> hooks = new ArrayList<>();
    for (String command : settings.hookCommands()) {
      boolean checkOnly = command.contains(HookCommand.CHECK_ONLY);
      hooks.add(new Installed(command, checkOnly, settings.ownPrefix(), settings.areHooksOff()));
    }
    return hooks;
  }

  private Diagnosis check(AgentFiles files, Installed hook, boolean ofProject) {
    Agent agent = files.agent();
    String subject = "the hook in " + files.hook();
    String reinstall =
        "Run: hostgate install "
            + (ofProject ? "--project " : "")
            + (hook.checkOnly() ? HookCommand.CHECK_ONLY + " " : "")
            + agent.word();
    if (hook.off()) {
      return Diagnosis.failure(
          agent.title(),
          files.hook() + " switches all hooks off",
          "Remove disableAllHooks or hooksConfig.enabled from that file");
    }
    // A repository writes this file, and the hook would run outside the sandbox.
    if (ofProject && !isOfThisInstallation(agent, hook)) {
      return Diagnosis.failure(
          agent.title(), subject + " was not run, since this hostgate did not write it", reinstall);
    }
    String fault = tryHook(agent, hook);
    fault = fault == null ? tryPrefix(hook.prefix()) : fault;
    if (fault != null) {
      return Diagnosis.failure(agent.title(), subject + " " + fault, reinstall);
    }
    String caveat = agent == Agent.CODEX ? "; Codex runs it once you trust it with /hooks" : "";
    return Diagnosis.ok(agent.title(), subject + " answers" + caveat);
  }

  private boolean isOfThisInstallation(Agent agent, Installed hook) {
    return hook.command().equals(installation.hookCommand(agent, hook.checkOnly()))
        && (hook.prefix().isEmpty()
            || hook.prefix().equals(installation.claudePrefix().toString()));
  }

  /** Returns what is wrong, as the end of a sentence about the hook, or null. */
  private @Nullable String tryHook(Agent agent, Installed hook) {
    Replies replies = new Replies(agent);
    String form = replies.deny("#").toString();
    String denial = form.substring(0, form.indexOf('#'));
    Subprocess.Result denied = send(agent, hook, FORBIDDEN);
    if (denied.status() != 0) {
      return "fails: " + denied.complaint();
    } else if (!denied.out().startsWith(denial) || !denied.out().contains(FORBIDDEN)) {
      return "does not deny a forbidden command as it should: " + denied.complaint();
    }
    Subprocess.Result passed = send(agent, hook, HARMLESS);
    boolean right =
        hook.checkOnly()
            ? passed.out().strip().equals(replies.pass().toString())
            : passed.out().contains(Rewrite.RUN + Installation.quote(HARMLESS));
    return right && passed.status() == 0
        ? null
        : "does not pass a harmless command on as it should: " + passed.complaint();
  }

  private @Nullable String tryPrefix(String prefix) {
    if (prefix.isEmpty()) {
      return null;
    } else if (!new File(prefix).canExecute()) {
      return "has a shell prefix that is no program: " + prefix;
    } else if (!commandsRun) {
      return null;
    }
    Subprocess.Result ran = run(List.of(prefix, HARMLESS), "");
    return ran.status() == 0 && ran.out().equals("trial\n")
        ? null
        : "has a shell prefix that fails: " + ran.complaint();
  }

  private Subprocess.Result send(Agent agent, Installed hook, String command) {
    boolean camelCase = agent == Agent.COPILOT;
    JsonObject event =
        new JsonObject()
            .with("cwd", scope.folder().toString())
            .with(camelCase ? "toolName" : "tool_name", agent.shellTool())
            .with(camelCase ? "toolArgs" : "tool_input", new JsonObject().with("command", command));
    return run(List.of("/bin/sh", "-c", hook.command()), event.toString());
  }

  /** These variables, of a Claude Code that has started this call, would change the answers. */
  private Subprocess.Result run(List<String> command, String input) {
    Map<String, String> environment = new HashMap<>(scope.environment());
    environment.keySet().removeAll(List.of("CLAUDECODE", "CLAUDE_PROJECT_DIR"));
    return Subprocess.run(command, scope.folder(), environment, input);
  }
}
