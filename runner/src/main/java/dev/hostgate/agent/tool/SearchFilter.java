package dev.hostgate.agent.tool;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.hostgate.document.DocumentNode;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The argument by which a search picks its files.
 *
 * @param field its name
 * @param glob what the model gave, or empty
 * @param exclusion as in {@code tools.json}; empty if the tool cannot leave files out
 * @param rewrites whether a hook can change the argument
 * @param fallsBack see {@link GrepFallback}
 */
record SearchFilter(
    String field, String glob, String exclusion, boolean rewrites, boolean fallsBack) {
  static final SearchFilter NONE = new SearchFilter("", "", "", false, false);

  /** Anything else may mean something to ripgrep, or split the argument. */
  private static final CharMatcher SPECIAL =
      CharMatcher.inRange('!', '~').negate().or(CharMatcher.anyOf("*?[]{},\\!#"));

  static SearchFilter of(DocumentNode entry, DocumentNode input) {
    String field = entry.get("filter").textOr("");
    String glob = field.isEmpty() ? "" : input.get(field).textOr("");
    return new SearchFilter(
        field,
        glob,
        entry.get("exclusion").textOr(""),
        entry.get("rewrites").isTrue(),
        entry.get("fallsBack").isTrue());
  }

  SearchFilter withNoExclusion() {
    return new SearchFilter(field, glob, "", false, fallsBack);
  }

  SearchFilter withNoGlob() {
    return new SearchFilter(field, "", exclusion, rewrites, fallsBack);
  }

  /** Returns a test for the paths that the search may read. */
  Predicate<String> mayPick() {
    Predicate<String> picks = AgentGlobs.mayMatch(glob);
    // Some clients take the argument as several globs.
    for (String word : Splitter.on(CharMatcher.whitespace()).omitEmptyStrings().split(glob)) {
      for (String part : word.contains("{") ? List.of(word) : Splitter.on(',').split(word)) {
        picks = picks.or(AgentGlobs.mayMatch(part));
      }
    }
    return picks;
  }

  /**
   * Returns the argument that also leaves out each path with one of these endings, or null if there
   * can be none. That is the argument itself if it does so already.
   */
  @Nullable String without(Collection<String> endings) {
    List<String> globs = endings.stream().map(path -> SPECIAL.collapseFrom(path, '*')).toList();
    String negative =
        "!**/" + (globs.size() == 1 ? globs.get(0) : "{" + String.join(",", globs) + "}");
    if (exclusion.isEmpty()) {
      return null;
    } else if (glob.isEmpty() || glob.equals(negative)) {
      return negative;
    } else if (!exclusion.equals("appended")) {
      return null;
    }
    // Of two globs that match a path, ripgrep takes the last.
    return glob.endsWith(" " + negative) ? glob : glob + " " + negative;
  }
}
