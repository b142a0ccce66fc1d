package dev.hostgate.project;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.hostgate.settings.HostgatePaths;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the projects on the way to the paths that a command's text names. It looks at words instead
 * of syntax, so that it also sees a path in inline code. A wrong guess only costs one look at the
 * disk.
 */
final class NamedProjects {
  private static final int MAX_WORDS = 200;
  private static final int MAX_WORD_LENGTH = 1024;
  private static final int MAX_STARTS = 5;
  private static final Splitter AT_QUOTES = Splitter.on(CharMatcher.anyOf("'\""));
  private static final Splitter AT_BREAKS =
      Splitter.on(CharMatcher.whitespace().or(CharMatcher.anyOf("'\"`;&|<>()=,:")));

  private NamedProjects() {}

  static List<Path> in(String command, Path cwd, Path project) {
    List<Path> starts = new ArrayList<>(List.of(cwd));
    Set<Path> seen = new HashSet<>();
    List<Path> projects = new ArrayList<>();
    for (String word : words(command)) {
      for (Path start : List.copyOf(starts)) {
        Path named = existing(start, word);
        if (named == null || !named.startsWith(project)) {
          continue;
        }
        // As after "cd" or "-C", later words may start there.
        if (starts.size() < MAX_STARTS && !starts.contains(named) && named.toFile().isDirectory()) {
          starts.add(named);
        }
        for (Path at = named;
            at != null && !at.equals(project) && seen.add(at);
            at = at.getParent()) {
          if (at.resolve(HostgatePaths.PROJECT_FOLDER).toFile().exists()) {
            projects.add(at);
          }
        }
      }
    }
    return projects;
  }

  private static Set<String> words(String command) {
    Set<String> words = new LinkedHashSet<>();
    for (Splitter splitter : List.of(AT_BREAKS, AT_QUOTES)) {
      for (String word : splitter.omitEmptyStrings().split(command)) {
        if (words.size() == MAX_WORDS) {
          return words;
        } else if (word.length() <= MAX_WORD_LENGTH) {
          words.add(word);
        }
      }
    }
    return words;
  }

  /** Returns the real path of as much of the word as exists, which leaves out a final glob. */
  private static @Nullable Path existing(Path start, String word) {
    try {
      for (Path part = Path.of(word); part != null; part = part.getParent()) {
        Path path = start.resolve(part);
        if (path.toFile().exists()) {
          return path.toRealPath();
        }
      }
      return null;
    } catch (IOException | InvalidPathException noSuchPath) {
      return null;
    }
  }
}
