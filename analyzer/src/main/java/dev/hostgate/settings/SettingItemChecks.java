package dev.hostgate.settings;

import dev.hostgate.policy.entry.BadEntryException;
import dev.hostgate.policy.entry.EntrySyntax;
import org.jspecify.annotations.Nullable;

/** Finds the paths, patterns and names that are well typed but cannot mean what was intended. */
final class SettingItemChecks {
  private SettingItemChecks() {}

  /** Returns what is wrong with one string of a key, to follow the key's name; or null. */
  static @Nullable String fault(SettingKey key, String written) {
    String text = EntrySyntax.trim(written);
    return switch (key) {
      case ALLOW_WRITE, DENY_WRITE, ALLOW_READ, DENY_READ, ALLOW_UNIX_SOCKETS ->
          text.isEmpty() ? "has an empty item; write \".\" for the project" : ofPath(text);
      case LENT_HOSTS -> ofLentHost(text);
      case BWRAP_PATH -> ofPath(text);
      case EXCLUDED_COMMANDS -> text.isEmpty() ? "has an empty item" : null;
      // The text is not quoted back, since what follows an equals sign is a secret.
      case PASS ->
          text.isEmpty() || text.contains("=") || text.startsWith("$") || text.contains(",")
              ? "takes the bare name of one variable in each item, such as GITHUB_TOKEN"
              : null;
      default -> null;
    };
  }

  private static @Nullable String ofLentHost(String text) {
    try {
      CredentialSettings.LentHost.parse(text, SettingOrigin.DEFAULT);
      return null;
    } catch (BadEntryException e) {
      return "has a bad host: " + e.getMessage();
    }
  }

  /** Each of these would pass for a relative path, and a rule about it would protect nothing. */
  private static @Nullable String ofPath(String path) {
    String has = "has " + SpellingSuggestions.quote(path) + ", but ";
    if (path.indexOf('\0') >= 0) {
      return "has a path with a NUL character";
    }
    if (path.startsWith("$") || path.matches("%\\w+%.*")) {
      return has + "variables are not expanded; write the path out, or start it with ~/";
    }
    if (path.matches("~[\\w\\\\.-].*")) {
      return has + "only ~/ stands for the home folder; write the path out";
    }
    return null;
  }
}
