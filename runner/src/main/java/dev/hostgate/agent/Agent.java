package dev.hostgate.agent;

import dev.hostgate.document.DocumentNode;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * The coding agents that hostgate can guard. {@link AgentCatalog} describes each one. The native
 * launcher has its own copy of their names and of their denial formats.
 */
public enum Agent {
  CLAUDE,
  CODEX,
  GEMINI,
  CURSOR,
  COPILOT,
  PI,
  OPENCODE,
  DROID,
  CLINE,
  QWEN;

  public static @Nullable Agent named(String word) {
    for (Agent agent : values()) {
      if (agent.cliName().equals(word)) {
        return agent;
      }
    }
    return null;
  }

  public static String cliNames() {
    StringJoiner words = new StringJoiner(", ");
    for (Agent agent : values()) {
      words.add(agent.cliName());
    }
    return words.toString();
  }

  /** Returns the agent's name on the command line. */
  public String cliName() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Returns a part of the agent's entry in {@code agents.json}. */
  public DocumentNode data(String... path) {
    return AgentCatalog.of(this).get(path);
  }

  public String title() {
    return data("title").textOr(cliName());
  }

  /** Returns the names of the tools with which the model runs commands. */
  public List<String> shellTools() {
    return data("shell", "tools").texts();
  }

  /** Returns the usual one of {@link #shellTools}. */
  public String shellTool() {
    return shellTools().get(0);
  }

  /** Tells whether a command may start in the folder in which the one before it ended. */
  public boolean keepsFolder() {
    return data("shell", "keepsFolder").isTrue();
  }

  /**
   * Tells whether the model can start a command in a folder that the user did not open the agent
   * in.
   */
  public boolean startsInAnyFolder() {
    return data("shell", "roams").isTrue();
  }

  /**
   * Tells whether the agent has permission rules for commands, which it applies to the rewritten
   * text.
   */
  public boolean hasRules() {
    return data("shell", "hasRules").isTrue();
  }

  /** Tells whether those rules overlook a command in braces, as Codex's and Droid's do. */
  public boolean rulesMissBraces() {
    return data("shell", "rulesMissBraces").isTrue();
  }

  /**
   * Tells whether the agent runs the command that a hook returns. If not, its hook can only check.
   */
  public boolean canRewrite() {
    return data("replies", "rewrite").isPresent();
  }

  /**
   * Tells whether the hook is a plugin file that hostgate writes, instead of an entry in JSON
   * settings.
   */
  public boolean hasPlugin() {
    return data("hook", "plugin").isPresent();
  }
}
