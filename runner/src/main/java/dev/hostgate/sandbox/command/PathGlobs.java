package dev.hostgate.sandbox.command;

import com.google.common.base.Splitter;
import dev.hostgate.settings.LiteralPaths;
import dev.hostgate.settings.SandboxSettings;
import dev.hostgate.settings.SandboxSettings.PathRule;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Expands the entries of the {@code filesystem} settings into paths. It serves one command, and
 * searches each tree once for all the entries that start there.
 */
public final class PathGlobs {
  /** Each match is a mount, and bubblewrap's time grows with the square of their number. */
  public static final int MAX_MATCHES = 500;

  private record Entry(PathRule rule, boolean restricts) {}

  private final SandboxSettings settings;
  private final Path home;
  private final Map<Entry, List<Path>> found = new HashMap<>();

  public PathGlobs(SandboxSettings settings, Path home) {
    this.settings = settings;
    this.home = home;
  }

  /**
   * Returns a plain path whether or not it exists, and for a glob what matches now. Nothing below a
   * match is listed. The search stops after one more than {@link #MAX_MATCHES}.
   *
   * @param restricts whether the entry is a deny, which covers whole any folder that it cannot
   *     search
   */
  public List<Path> expand(PathRule rule, boolean restricts) {
    if (!PathGlob.hasWildcard(rule.text())) {
      return List.of(Path.of(rule.absolute()));
    }
    List<String> parts = partsOf(rule);
    Path literal = literal(startOf(rule), parts);
    if (literal != null) {
      return List.of(literal);
    }
    Entry wanted = new Entry(rule, restricts);
    if (!found.containsKey(wanted)) {
      Map<Entry, PathGlob> globs = new HashMap<>();
      globs.put(wanted, new PathGlob(parts, restricts));
      if (parts.contains(PathGlob.ANY_DEPTH)) {
        addCompanions(startOf(rule), globs);
      }
      GlobSearch.run(startOf(rule), globs.values());
      globs.forEach((entry, glob) -> found.put(entry, glob.matches()));
    }
    return found.getOrDefault(wanted, List.of());
  }

  /** Returns the one path that the parts name, or null if any of them is a pattern. */
  private static @Nullable Path literal(Path start, List<String> parts) {
    Path path = start;
    for (String part : parts) {
      String name = LiteralPaths.name(part);
      if (name == null) {
        return null;
      }
      path = path.resolve(name);
    }
    return path.normalize();
  }

  private void addCompanions(Path start, Map<Entry, PathGlob> globs) {
    List<Entry> all = new ArrayList<>();
    settings.denyRead().forEach(rule -> all.add(new Entry(rule, true)));
    settings.denyWrite().forEach(rule -> all.add(new Entry(rule, true)));
    settings.allowRead().forEach(rule -> all.add(new Entry(rule, false)));
    settings.allowWrite().forEach(rule -> all.add(new Entry(rule, false)));
    for (Entry entry : all) {
      List<String> parts = partsOf(entry.rule());
      if (parts.contains(PathGlob.ANY_DEPTH)
          && startOf(entry.rule()).equals(start)
          && !found.containsKey(entry)) {
        globs.putIfAbsent(entry, new PathGlob(parts, entry.restricts()));
      }
    }
  }

  private Path startOf(PathRule rule) {
    String text = rule.text();
    return text.startsWith("~/") ? home : rule.base().resolve(text.startsWith("/") ? "/" : "");
  }

  private static List<String> partsOf(PathRule rule) {
    String text = rule.text();
    String rest = text.startsWith("~/") ? text.substring(2) : text;
    List<String> parts = new ArrayList<>(Splitter.on('/').omitEmptyStrings().splitToList(rest));
    // All that is in a folder, at any depth, is one mount on the folder.
    if (text.endsWith("**/*")) {
      parts.remove(parts.size() - 1);
    }
    while (!parts.isEmpty() && parts.get(parts.size() - 1).equals(PathGlob.ANY_DEPTH)) {
      parts.remove(parts.size() - 1);
    }
    return parts;
  }
}
