package dev.hostgate.agent.tool;

import dev.hostgate.document.DocumentNode;
import dev.hostgate.document.JsonReader;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The content of {@code tools.json}. */
final class AgentToolCatalog {
  private static final DocumentNode AGENTS =
      JsonReader.resource(AgentToolCatalog.class, "tools.json");

  private AgentToolCatalog() {}

  /**
   * Returns the tool of this name that takes such arguments, or null. Claude Code's tools count for
   * every agent, since some agents use those names for a hook that they find in Claude Code's
   * settings.
   */
  static @Nullable KnownTool find(String agent, String name, DocumentNode input) {
    for (String owner : List.of(agent, "claude")) {
      DocumentNode entry = AGENTS.get(owner, "tools", name);
      if (entry.isPresent() && new KnownTool(entry).fits(input)) {
        return new KnownTool(entry);
      }
    }
    return null;
  }

  /** Returns the globs for the notes that the agent keeps, with no braces in them. */
  static List<String> ownFiles(String agent) {
    List<String> globs = new ArrayList<>();
    AGENTS
        .get(agent, "ownFiles")
        .texts()
        .forEach(glob -> globs.addAll(AgentGlobs.alternatives(glob)));
    return globs;
  }
}
