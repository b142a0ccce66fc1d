package dev.hostgate.settings;

import com.google.common.base.CharMatcher;
import dev.hostgate.policy.entry.EntrySyntax;
import java.nio.file.Path;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Writes and reads the entries of the {@code filesystem} settings that stand for exactly one path.
 * A backslash is an escape only in a name that has a wildcard character.
 */
public final class LiteralPaths {
  public static final CharMatcher WILDCARD = CharMatcher.anyOf("*?[{");

  private LiteralPaths() {}

  /** Returns the entry for an absolute path. */
  public static String entry(Path path) {
    StringJoiner names = new StringJoiner("/", "/", "");
    for (Path part : path) {
      String name = part.toString();
      names.add(WILDCARD.matchesAnyOf(name) ? name.replaceAll("[*?\\[\\]{}\\\\]", "\\\\$0") : name);
    }
    String entry = names.toString();
    // Blanks around an entry do not count, so those that end a name need a slash behind them.
    return EntrySyntax.trim(entry).equals(entry) ? entry : entry + "/";
  }

  /** Returns the name that one part of an entry stands for, or null if that part is a pattern. */
  public static @Nullable String name(String part) {
    if (WILDCARD.matchesNoneOf(part)) {
      return part;
    }
    StringBuilder name = new StringBuilder();
    boolean escaped = false;
    for (int i = 0; i < part.length(); i++) {
      char c = part.charAt(i);
      if (!escaped && WILDCARD.matches(c)) {
        return null;
      }
      escaped = !escaped && c == '\\';
      if (!escaped) {
        name.append(c);
      }
    }
    return escaped ? null : name.toString();
  }
}
