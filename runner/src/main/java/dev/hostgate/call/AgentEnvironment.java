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
 * The two environments of an agent's call. The agent may have added to the call's from a project's
 * files, so that one is only for the command.
 *
 * @param agent its name, or empty if the launcher has found none above itself
 * @param started what the agent was started with, which is what hostgate goes by
 */
record AgentEnvironment(String agent, Map<String, String> started, Map<String, String> called) {
  private static final String PROJECT = "HOSTGATE_PROJECT";

  /** These say something about the one command, and widen nothing. */
  private static final Set<String> FOR_COMMAND =
      Set.of("HOSTGATE_HOSTS", "HOSTGATE_REPORT_FOLDER", AgentPrograms.CODEX);

  /** Whoever sets one of these may expect hostgate to follow. */
  private static final Set<String> EXPECTED =
      Set.of(
          "HOME",
          "XDG_CONFIG_HOME",
          "XDG_STATE_HOME",
          "XDG_RUNTIME_DIR",
          "HTTP_PROXY",
          "HTTPS_PROXY",
          "ALL_PROXY");

  /** The agent's own shell obeys these before hostgate starts. */
  private static final Set<String> LOADING =
      Set.of("BASH_ENV", "LD_PRELOAD", "LD_AUDIT", "DYLD_INSERT_LIBRARIES");

  /** The launcher sets it if the agent is a server that outlasts the session which started it. */
  private static final String SHARED = "HOSTGATE_SHARED_AGENT";

  /** The values that only restrict, of the variables that a user sets for one session. */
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

  /** What the user has allowed a shared server's first session must not pass to the later ones. */
  void dropFirstSessionsSwitches() {
    if (started.containsKey(SHARED)) {
      started
          .entrySet()
          .removeIf(
              entry ->
                  !PER_SESSION
                      .getOrDefault(entry.getKey(), entry.getValue())
                      .equals(entry.getValue()));
    }
  }

  /** For {@code run}: where the hook pins the project, it has overridden any file's value. */
  void takePinnedProject() {
    String pinned = called.get(PROJECT);
    Agent known = Agent.named(agent);
    if (pinned != null && known != null && known.roams()) {
      started.put(PROJECT, pinned);
    }
  }

  /** Returns a sentence for each variable that the agent has added, and that matters. */
  List<String> warnings(Path project) {
    List<String> warnings = new ArrayList<>();
    Set<String> ignored = new TreeSet<>();
    called.forEach(
        (name, value) -> {
          if (value.isEmpty() || value.equals(started.get(name))) {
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
    if (!ignored.isEmpty() && started.containsKey(SHARED)) {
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
          && !folder.startsWith(started.getOrDefault(name, "/tmp"));
    }
    return name.startsWith("HOSTGATE_")
        ? !FOR_COMMAND.contains(name)
        : EXPECTED.contains(Ascii.toUpperCase(name));
  }
}
