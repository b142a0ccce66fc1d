package dev.hostgate.call;

import com.google.common.base.Ascii;
import dev.hostgate.agent.Agent;
import dev.hostgate.agent.AgentPrograms;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * The two environments of a call that an agent makes. The agent may have added variables from a
 * project's files to the call's environment, so only the command gets that one.
 *
 * @param agent the agent's name, or empty if the launcher found no agent among its ancestors
 * @param atStart the environment that the agent was started with, which hostgate itself uses
 */
record AgentEnvironment(String agent, Map<String, String> atStart, Map<String, String> ofCall) {
  private static final String PROJECT = "HOSTGATE_PROJECT";

  /** These variables describe one command, and cannot widen access. */
  private static final Set<String> FOR_COMMAND =
      Set.of("HOSTGATE_HOSTS", "HOSTGATE_REPORT_FOLDER", AgentPrograms.CODEX);

  /** Someone who sets one of these variables may expect hostgate to use it. */
  private static final Set<String> EXPECTED =
      Set.of(
          "HOME",
          "XDG_CONFIG_HOME",
          "XDG_STATE_HOME",
          "XDG_RUNTIME_DIR",
          "HTTP_PROXY",
          "HTTPS_PROXY",
          "ALL_PROXY");

  /** These variables load code into the agent's own shell before hostgate starts. */
  private static final Set<String> LOADING =
      Set.of("BASH_ENV", "LD_PRELOAD", "LD_AUDIT", "DYLD_INSERT_LIBRARIES");

  /**
   * The launcher sets this variable if the agent is a server that outlives the session which
   * started it.
   */
  private static final String SHARED = "HOSTGATE_SHARED_AGENT";

  /** The variables that a user sets for one session, each with the value that only restricts. */
  private static final Map<String, String> PER_SESSION =
      Map.of(
          "HOSTGATE_SANDBOX",
          "1",
          "HOSTGATE_NET",
          "0",
          "HOSTGATE_ALLOW_UNSANDBOXED",
          "0",
          PROJECT,
          "");

  /**
   * Drops what the user allowed for a shared server's first session, so that later sessions do not
   * inherit it.
   */
  void dropFirstSessionsSwitches() {
    if (atStart.containsKey(SHARED)) {
      atStart
          .entrySet()
          .removeIf(
              entry ->
                  !PER_SESSION
                      .getOrDefault(entry.getKey(), entry.getValue())
                      .equals(entry.getValue()));
    }
  }

  /**
   * Accepts the call's HOSTGATE_PROJECT for the agents whose hook sets it in every command. A
   * project's file cannot have set it then.
   */
  void takePinnedProject() {
    String pinned = ofCall.get(PROJECT);
    Agent known = Agent.named(agent);
    if (pinned != null && known != null && known.startsInAnyFolder()) {
      atStart.put(PROJECT, pinned);
    }
  }

  /** Returns a sentence for each variable that the agent has added, and that matters. */
  List<String> warnings(Path project) {
    List<String> warnings = new ArrayList<>();
    Set<String> ignored = new TreeSet<>();
    ofCall.forEach(
        (name, value) -> {
          if (value.isEmpty() || value.equals(atStart.get(name))) {
            return;
          } else if (LOADING.contains(name)) {
            warnings.add(
                "%s was not started with this %s, and its shell loads that code outside the sandbox;"
                        .formatted(agent, name)
                    + " look for it in the project's .env and the agent's settings");
          } else if (isExpectedToCount(name, value, project)) {
            ignored.add(name);
          }
        });
    if (!ignored.isEmpty() && atStart.containsKey(SHARED)) {
      warnings.add(
          "hostgate ignores %s, since %s runs all its sessions in one background server; only the user can set that, in the shell that starts %2$s --no-daemon"
              .formatted(String.join(", ", ignored), agent));
    } else if (!ignored.isEmpty()) {
      warnings.add(
          "hostgate ignores %s, which %s was not started with; only the user can set that, in the shell that starts %2$s"
              .formatted(String.join(", ", ignored), agent));
    }
    return warnings;
  }

  private boolean isExpectedToCount(String name, String value, Path project) {
    if (name.equals("TMPDIR")) {
      Path folder = project.resolve(value).normalize();
      return !folder.startsWith("/tmp")
          && !folder.startsWith(project)
          && !folder.startsWith(atStart.getOrDefault(name, "/tmp"));
    }
    return name.startsWith("HOSTGATE_")
        ? !FOR_COMMAND.contains(name)
        : EXPECTED.contains(Ascii.toUpperCase(name));
  }
}
