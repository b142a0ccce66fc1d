package dev.hostgate.sandbox.command;

import dev.hostgate.settings.LiteralPaths;
import java.nio.file.FileSystems;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.PatternSyntaxException;

/** A pattern for each name of a path, and the paths that have been found to match. */
final class PathGlob {
  static final String ANY_DEPTH = "**";

  final List<String> parts;
  final boolean restricts;
  private final List<PathMatcher> matchers;
  private final SortedSet<Path> matches = new TreeSet<>();

  PathGlob(List<String> parts, boolean restricts) {
    this.parts = parts;
    this.restricts = restricts;
    matchers = parts.stream().map(PathGlob::matcher).toList();
  }

  static boolean hasWildcard(String text) {
    return LiteralPaths.WILDCARD.matchesAnyOf(text);
  }

  /** A name also matches itself, so that a folder such as {@code [id]} needs no escape. */
  boolean fits(int index, String name) {
    try {
      return parts.get(index).equals(name) || matchers.get(index).matches(Path.of(name));
    } catch (InvalidPathException undecodable) {
      return false;
    }
  }

  void add(Path match) {
    matches.add(match.normalize());
  }

  boolean isFull() {
    return matches.size() > PathGlobs.MAX_MATCHES;
  }

  List<Path> matches() {
    return List.copyOf(matches);
  }

  private static PathMatcher matcher(String pattern) {
    try {
      return FileSystems.getDefault().getPathMatcher("glob:" + pattern);
    } catch (PatternSyntaxException unbalanced) {
      // As in a shell, a bracket that is not closed stands for itself.
      return FileSystems.getDefault()
          .getPathMatcher("glob:" + pattern.replaceAll("[\\[\\]{}\\\\]", "\\\\$0"));
    }
  }
}
