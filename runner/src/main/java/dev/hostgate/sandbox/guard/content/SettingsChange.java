package dev.hostgate.sandbox.guard.content;

import dev.hostgate.SettingsException;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.document.JsonReader;
import dev.hostgate.policy.entry.BadEntryException;
import dev.hostgate.policy.entry.EntrySyntax;
import dev.hostgate.settings.SettingKey;
import dev.hostgate.settings.SettingValue;
import dev.hostgate.settings.SettingsFile;
import dev.hostgate.settings.SettingsLayer;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Judges a change to the settings of an agent or of hostgate. */
public final class SettingsChange {
  /** The kinds of settings file. */
  public enum Kind {
    /** An agent's settings.json, hooks.json or cli.json. */
    AGENT_JSON,
    /** Codex's config.toml. */
    AGENT_TOML,
    /** opencode's opencode.json or tui.json. */
    OPENCODE_JSON,
    /** A file that only lists MCP servers. */
    MCP_SERVERS,
    /** A project's file in .hostgate. */
    HOSTGATE
  }

  private static final DocumentNode RULES = RuleFiles.read("settings-keys.json");

  private SettingsChange() {}

  /**
   * Tells whether only the layout or harmless keys differ, restrictions were added, or MCP servers
   * were removed. Empty content stands for a missing file.
   */
  public static boolean isHarmless(Kind kind, byte[] before, byte[] after) {
    if (Arrays.equals(before, after)) {
      return true;
    }
    String oldText = StrictDocuments.decode(before);
    String newText = StrictDocuments.decode(after);
    if (oldText == null || newText == null) {
      return false;
    }
    DocumentNode old = read(kind, oldText, true);
    // Some agents ignore a file with comments, so comments may only stay where they were in use.
    DocumentNode changed =
        read(kind, newText, StrictDocuments.json(oldText, JsonReader.STRICT) == null);
    if (old == null || changed == null) {
      return false;
    }
    return SettingsComparison.isHarmless(RULES.get(kind.name()), old, changed)
        && (kind != Kind.HOSTGATE || staysInForce(newText));
  }

  private static @Nullable DocumentNode read(Kind kind, String text, boolean allowComments) {
    return switch (kind) {
      case AGENT_TOML -> StrictDocuments.tomlWithoutDates(text);
      case AGENT_JSON, MCP_SERVERS ->
          StrictDocuments.json(text, allowComments ? JsonReader.COMMENTS : JsonReader.STRICT);
      case HOSTGATE, OPENCODE_JSON ->
          StrictDocuments.json(text, JsonReader.COMMENTS_AND_TRAILING_COMMAS);
    };
  }

  private static boolean staysInForce(String text) {
    try {
      SettingsFile file = SettingsFile.parse(Path.of("settings.json"), text, SettingsLayer.PROJECT);
      for (SettingValue entry : file.items(SettingKey.DENIED_DOMAINS)) {
        EntrySyntax.parse(entry.text(), entry.origin().toString());
      }
      // Trust is given to the exact text. What needs it would lapse, and wider defaults return.
      return file.needingTrust().isEmpty();
    } catch (SettingsException | BadEntryException rejected) {
      return false;
    }
  }
}
