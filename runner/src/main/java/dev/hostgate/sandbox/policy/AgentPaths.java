package dev.hostgate.sandbox.policy;

import com.google.common.base.Ascii;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.sandbox.guard.content.RuleFiles;
import dev.hostgate.sandbox.policy.AgentPath.Rule;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The paths of all agents, as {@code agent-files.json} lists them. */
public final class AgentPaths {
  private static final String FREE = "FREE";
  private static final Map<String, String> XDG_DEFAULTS =
      Map.of(
          "$XDG_CONFIG_HOME", ".config",
          "$XDG_DATA_HOME", ".local/share",
          "$XDG_CACHE_HOME", ".cache");

  private static final Map<String, AgentPath> IN_PROJECT = new LinkedHashMap<>();
  private static final List<AgentPath> AT_HOME = new ArrayList<>();

  static {
    DocumentNode all = RuleFiles.read("/dev/hostgate/sandbox/policy/agent-files.json");
    List<Rule> anyFolder = rulesOf(all.get("anyFolder"));
    for (DocumentNode entry : all.get("places").items()) {
      AgentPath place = pathOf(entry, anyFolder);
      if (entry.get("project").isPresent()) {
        IN_PROJECT.put(place.name(), place);
      } else {
        AT_HOME.add(place);
      }
    }
  }

  private AgentPaths() {}

  private static AgentPath pathOf(DocumentNode entry, List<Rule> anyFolder) {
    String format = entry.get("format").text();
    boolean shared = entry.get("shared").isTrue();
    List<Rule> rules = rulesOf(entry.get("files"));
    for (String pattern : RuleFiles.words(entry.get("free"))) {
      rules.add(new Rule(NamePattern.of(pattern), null));
    }
    if (format == null && !shared) {
      rules.addAll(anyFolder);
    }
    return new AgentPath(
        entry.get(entry.get("project").isPresent() ? "project" : "home").texts(),
        format == null ? null : GuardedFormat.valueOf(format),
        shared,
        RuleFiles.words(entry.get("protected")),
        RuleFiles.words(entry.get("protectedWith")),
        rules);
  }

  private static List<Rule> rulesOf(DocumentNode rows) {
    List<Rule> rules = new ArrayList<>();
    for (DocumentNode row : rows.items()) {
      List<String> words = RuleFiles.words(row);
      GuardedFormat format = words.get(0).equals(FREE) ? null : GuardedFormat.valueOf(words.get(0));
      for (String pattern : words.subList(1, words.size())) {
        rules.add(new Rule(NamePattern.of(pattern), format));
      }
    }
    return rules;
  }

  public static Collection<AgentPath> inProject() {
    return IN_PROJECT.values();
  }

  /** {@code name} is in lower case. */
  public static @Nullable AgentPath inProject(String name) {
    return IN_PROJECT.get(name);
  }

  static List<AgentPath> atHome() {
    return AT_HOME;
  }

  /**
   * Returns the innermost agent path that holds a path.
   *
   * @param written a slash, the name of an agent path in the home folder, and any names below it
   */
  public static AgentPath atHome(Path written) {
    String path = SupervisedPaths.folded(written) + "/";
    AgentPath found = null;
    for (AgentPath place : AT_HOME) {
      if (path.startsWith("/" + Ascii.toLowerCase(place.name()) + "/")
          && (found == null || place.name().length() > found.name().length())) {
        found = place;
      }
    }
    if (found == null) {
      throw new IllegalArgumentException(written + " is in no agent's place");
    }
    return found;
  }

  /** Returns where an agent path is, and where it would be if no variable moved it. */
  static Set<Path> pathsOf(AgentPath place, Path home, Map<String, String> environment) {
    Set<Path> paths = new LinkedHashSet<>();
    for (String spelling : place.spellings()) {
      String start = StringUtils.substringBefore(spelling, '/');
      String rest = StringUtils.substringAfter(spelling, '/');
      String usual = start.equals("~") ? "" : XDG_DEFAULTS.get(start);
      if (usual != null) {
        paths.add(home.resolve(usual).resolve(rest));
      }
      Path moved = ProtectedPaths.pathIn(environment.getOrDefault(start.substring(1), ""));
      if (moved != null) {
        paths.add(moved.resolve(rest));
      }
    }
    return paths;
  }
}
