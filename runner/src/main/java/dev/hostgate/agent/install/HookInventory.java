package dev.hostgate.agent.install;

import dev.hostgate.SettingsException;
import dev.hostgate.agent.Agent;
import dev.hostgate.agent.AgentFiles;
import dev.hostgate.settings.HostgatePaths;
import dev.hostgate.state.JsonBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The hooks that are installed for the user and the project, as {@code status} shows them. */
public final class HookInventory {
  private final List<InstalledHook> hooks = new ArrayList<>();
  private final List<String> faults = new ArrayList<>();

  public HookInventory(HostgatePaths hostgatePaths, Map<String, String> environment) {
    for (Agent agent : Agent.values()) {
      for (AgentFiles files : AgentFiles.all(agent, hostgatePaths, environment)) {
        try {
          hooks.addAll(InstalledHook.in(files));
        } catch (SettingsException e) {
          faults.add("the hooks of " + agent.title() + " cannot be read: " + e.getMessage());
        }
      }
    }
  }

  /** Returns each hook's agent, together with anything unusual about the hook. */
  public List<String> labels() {
    List<String> labels = new ArrayList<>();
    for (InstalledHook hook : hooks) {
      List<String> marks = new ArrayList<>();
      if (hook.files().ofProject()) {
        marks.add("project");
      }
      if (hook.checkOnly()) {
        marks.add("check-only");
      }
      if (hook.off()) {
        marks.add("switched off");
      }
      if (!hook.everyTool()) {
        marks.add("older");
      }
      String word = hook.files().agent().cliName();
      labels.add(marks.isEmpty() ? word : word + " (" + String.join(", ", marks) + ")");
    }
    return labels;
  }

  /** Returns a sentence for each outdated hook, and for each file that could not be read. */
  public List<String> notes() {
    List<String> notes = new ArrayList<>();
    for (InstalledHook hook : hooks) {
      if (!hook.everyTool()) {
        notes.add(
            "the hook of "
                + hook.files().agent().title()
                + " is older and covers only the shell; run: "
                + hook.reinstall());
      }
    }
    notes.addAll(faults);
    return notes;
  }

  public List<JsonBuilder> json() {
    List<JsonBuilder> all = new ArrayList<>();
    for (InstalledHook hook : hooks) {
      all.add(
          new JsonBuilder()
              .with("agent", hook.files().agent().cliName())
              .with("scope", hook.files().ofProject() ? "project" : "user")
              .with("file", hook.file())
              .with("checkOnly", hook.checkOnly())
              .with("switchedOff", hook.off())
              .with("covers", hook.everyTool() ? "all" : "shell")
              .with("remedy", hook.everyTool() ? null : hook.reinstall()));
    }
    return all;
  }
}
