package dev.hostgate.tool.api;

import dev.hostgate.net.Endpoint;
import java.util.List;

/**
 * An entry of {@code network.commands}: what a user says that a program contacts.
 *
 * @param match the command's words joined by spaces, where {@code *} stands for any text and a
 *     final {@code " *"} also for none
 * @param hosts none for a command that is offline
 * @param origin the settings file and line
 */
public record TaughtCommand(String match, List<Endpoint> hosts, String origin) {
  public TaughtCommand {
    hosts = List.copyOf(hosts);
  }
}
