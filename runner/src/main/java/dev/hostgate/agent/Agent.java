package dev.hostgate.agent;

import dev.hostgate.document.DocumentNode;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * The coding agents that hostgate can guard. {@link AgentCatalog} describes each, and the launcher
 * has a copy of their names and denials.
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
      if (agent.word().equals(word)) {
        return agent;
      }
    }
    return null;
  }

  public static String words() {
    StringJoiner words = new StringJoiner(", ");
    for (Agent agent : values()) {
      words.add(agent.word());
    }
    return words.toString();
  }

  /** Returns its name on the command line. */
  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Returns a part of its description. */
  public DocumentNode data(String... path) {
    return AgentCatalog.of(this).get(path);
  }

  public String title() {
    return data("title").textOr(word());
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

  /** Tells whether the model can start a command in a folder that the user has not given it. */
  public boolean roams() {
    return data("shell", "roams").isTrue();
  }

  /** Tells whether it has rules for commands, which it applies to the rewritten text. */
  public boolean hasRules() {
    return data("shell", "hasRules").isTrue();
  }

  /** Tells whether those rules overlook a command in braces, as Codex's and Droid's do. */
  public boolean rulesMissBraces() {
    return data("shell", "rulesMissBraces").isTrue();
  }

  /** Tells whether it runs the command that a hook gives back. If not, its hook only checks. */
  public boolean canRewrite() {
    return data("replies", "rewrite").isPresent();
  }

  /** Tells whether its hook is a plugin of hostgate's, not an entry in its JSON settings. */
  public boolean hasPlugin() {
    return data("hook", "plugin").isPresent();
  }
}
