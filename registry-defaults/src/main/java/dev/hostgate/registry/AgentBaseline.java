package dev.hostgate.registry;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a coding agent itself needs when it runs in the sandbox.
 *
 * @param name the agent's name on hostgate's command line
 * @param program the program that starts it
 * @param hosts its vendor's hosts, as allow entries
 * @param endpointVariables the variables whose value is the URL of a model's API
 * @param keyVariables the variables that hold its API keys and tokens
 * @param places the files and folders that it writes
 */
public record AgentBaseline(
    String name,
    String program,
    List<String> hosts,
    List<String> endpointVariables,
    List<String> keyVariables,
    List<Place> places) {

  /**
   * A file or folder that the agent writes.
   *
   * @param usual its default path, relative to the home folder
   * @param moved where a variable can move it, as {@code VARIABLE/rest}; empty if none can
   * @param scratch the folders in it that the agent fills by itself and runs code from. Each
   *     project gets its own copy of them. A dot stands for the whole folder.
   */
  public record Place(String usual, boolean folder, String moved, List<String> scratch) {}

  /** Returns the variables that, set to 1, keep it from fetching code into its own folder. */
  public List<String> updateSwitches() {
    return AgentBaselines.updateSwitches(name);
  }

  /** Returns the options that it is started with, before the user's. */
  public List<String> options() {
    return AgentBaselines.options(name);
  }

  /** Returns the baseline of the agent with that name, or null. */
  public static @Nullable AgentBaseline named(String name) {
    return all().stream().filter(agent -> agent.name().equals(name)).findFirst().orElse(null);
  }

  /**
   * Returns the hosts that take the key in a variable; none if it is not simply sent in a header.
   */
  public static List<String> hostsOfKey(String variable) {
    return AgentBaselines.hostsOfKey(variable);
  }

  /** Tells whether agents send only telemetry to a host, so that blocking it needs no message. */
  public static boolean isTelemetry(String host) {
    return AgentBaselines.TELEMETRY.contains(host);
  }

  public static List<AgentBaseline> all() {
    return AgentBaselines.ALL;
  }
}
