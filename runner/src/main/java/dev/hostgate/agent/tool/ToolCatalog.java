package dev.hostgate.agent.tool;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hostgate.data.Data;
import dev.hostgate.data.Format;
import dev.hostgate.data.MalformedDataException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The content of {@code tools.json}. */
final class ToolCatalog {
  private static final Data AGENTS = load();

  private ToolCatalog() {}

  /**
   * Returns the tool of this name that takes such arguments, or null. Claude Code's count for any
   * agent, since some use its names for a hook that they find in its settings.
   */
  static @Nullable KnownTool find(String agent, String name, Data input) {
    for (String owner : List.of(agent, "claude")) {
      Data entry = AGENTS.get(owner, "tools", name);
      if (entry.isPresent() && new KnownTool(entry).fits(input)) {
        return new KnownTool(entry);
      }
    }
    return null;
  }

  /** Returns the globs for the notes that the agent keeps, with no braces in them. */
  static List<String> ownFiles(String agent) {
    List<String> globs = new ArrayList<>();
    AGENTS.get(agent, "ownFiles").texts().forEach(glob -> globs.addAll(Globs.alternatives(glob)));
    return globs;
  }

  private static Data load() {
    try (InputStream in =
        Objects.requireNonNull(ToolCatalog.class.getResourceAsStream("tools.json"))) {
      return Format.JSON.parse(new String(in.readAllBytes(), UTF_8), "tools.json");
    } catch (IOException | MalformedDataException e) {
      throw new IllegalStateException(e);
    }
  }
}
