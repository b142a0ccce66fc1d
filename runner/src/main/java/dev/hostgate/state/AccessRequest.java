package dev.hostgate.state;

import dev.hostgate.SettingsException;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.policy.entry.BadEntryException;
import dev.hostgate.policy.entry.EntrySyntax;
import dev.hostgate.settings.StateFile;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * A request for more network access, short enough for a person to read in full. It grants nothing.
 *
 * @param session the session that it claims to come from
 * @param entries allow entries in normal form; none if a command is requested
 * @param command the text to run once with the whole network, or empty
 * @param folder where the command is to run
 */
public record AccessRequest(
    String session, List<String> entries, String command, String folder, String reason) {
  private static final int MAX_ENTRIES = 20;
  private static final int MAX_COMMAND = 2000;
  private static final int MAX_REASON = 500;
  private static final int MAX_PATH = 1000;

  /** Checks the parts, which may come from a hostile command. */
  public static AccessRequest of(
      String session, List<String> hosts, String command, String folder, String reason)
      throws SettingsException {
    require(hosts.isEmpty() != command.isEmpty(), "a request names either hosts or a --command");
    require(hosts.size() <= MAX_ENTRIES, "a request names at most " + MAX_ENTRIES + " hosts");
    require(hosts.isEmpty() || !reason.isBlank(), "a request for hosts needs a --reason");
    requireShort(command, MAX_COMMAND, "the command");
    requireShort(reason, MAX_REASON, "the reason");
    requireShort(folder, MAX_PATH, "the folder's name");
    requireShort(session, MAX_PATH, "the session's name");
    require(folder.startsWith("/") && !session.isEmpty(), "a request names its folder and session");
    Set<String> entries = new LinkedHashSet<>();
    for (String host : hosts) {
      try {
        entries.add(EntrySyntax.parseAllowed(host, "").toString());
      } catch (BadEntryException e) {
        throw new SettingsException(String.valueOf(e.getMessage()), e);
      }
    }
    require(!entries.contains("*"), "a request names its hosts; --command asks for them all, once");
    return new AccessRequest(session, List.copyOf(entries), command, folder, reason.strip());
  }

  static AccessRequest parse(String text) throws SettingsException {
    DocumentNode root = StateFile.parse(text, "a request");
    return of(
        root.textOf("session"),
        root.textsOf("entries"),
        root.textOf("command"),
        root.textOf("folder"),
        root.textOf("reason"));
  }

  JsonBuilder json() {
    return JsonBuilder.versioned()
        .with("session", session)
        .with("entries", entries)
        .with("command", command)
        .with("folder", folder)
        .with("reason", reason);
  }

  /**
   * Returns what is requested, without the reason. Two requests with the same subject count as one.
   */
  String subject() {
    String what = command.isEmpty() ? String.join(" ", entries) : folder + "\0" + command;
    return session + "\0" + what;
  }

  private static void requireShort(String text, int limit, String what) throws SettingsException {
    require(text.length() <= limit, what + " is longer than " + limit + " characters");
    require(text.indexOf('\0') < 0, what + " holds a NUL character");
  }

  private static void require(boolean holds, String otherwise) throws SettingsException {
    if (!holds) {
      throw new SettingsException(otherwise);
    }
  }
}
