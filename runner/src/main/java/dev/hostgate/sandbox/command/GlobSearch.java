package dev.hostgate.sandbox.command;

import dev.hostgate.settings.PrivateFolder;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the matches of several globs in one walk, which lists each folder at most once. */
final class GlobSearch {
  private static final Set<String> MADE_UP = Set.of("/proc", "/sys", "/dev");

  /** A glob whose parts before {@code index} have matched. */
  private record Position(PathGlob glob, int index) {
    boolean isAtEnd() {
      return index == glob.parts.size();
    }

    String part() {
      return glob.parts.get(index);
    }

    boolean isAtAnyDepth() {
      return !isAtEnd() && part().equals(PathGlob.ANY_DEPTH);
    }

    Position next() {
      return new Position(glob, index + 1);
    }
  }

  private GlobSearch() {}

  static void run(Path start, Collection<PathGlob> globs) {
    visit(start.toFile(), globs.stream().map(glob -> new Position(glob, 0)).toList());
  }

  private static void visit(File at, List<Position> arrived) {
    Map<String, List<Position>> byChild = new HashMap<>();
    List<Position> deep = new ArrayList<>();
    List<Position> wild = new ArrayList<>();
    for (Position position : unmatched(at, arrived)) {
      if (position.isAtAnyDepth()) {
        deep.add(position);
      } else if (PathGlob.hasWildcard(position.part())) {
        wild.add(position);
      } else {
        byChild.computeIfAbsent(position.part(), name -> new ArrayList<>()).add(position.next());
      }
    }
    String[] names = deep.isEmpty() && wild.isEmpty() ? null : at.list();
    for (String name : names == null ? new String[0] : names) {
      for (Position position : wild) {
        if (position.glob().fits(position.index(), name)) {
          byChild.computeIfAbsent(name, key -> new ArrayList<>()).add(position.next());
        }
      }
      if (!deep.isEmpty() && isSearched(new File(at, name))) {
        byChild.computeIfAbsent(name, key -> new ArrayList<>()).addAll(deep);
      }
    }
    byChild.forEach((name, positions) -> visit(new File(at, name), positions));
  }

  /**
   * Adds this path to each glob that it matches, and returns the positions that the other globs
   * have reached.
   */
  private static Set<Position> unmatched(File at, List<Position> arrived) {
    Set<Position> positions = new HashSet<>();
    for (Position position : arrived) {
      for (Position on = position; positions.add(on) && on.isAtAnyDepth(); ) {
        on = on.next();
      }
    }
    positions.removeIf(position -> position.glob().isFull());
    boolean shut = positions.stream().anyMatch(position -> !position.isAtEnd()) && isUnlistable(at);
    Set<PathGlob> matched = new HashSet<>();
    for (Position position : positions) {
      if (position.isAtEnd() ? at.exists() : shut && position.glob().restricts) {
        position.glob().add(at.toPath());
        matched.add(position.glob());
      }
    }
    positions.removeIf(position -> position.isAtEnd() || matched.contains(position.glob()));
    return positions;
  }

  /** Tells whether a folder cannot be listed now. A command could make it readable again. */
  private static boolean isUnlistable(File folder) {
    try {
      return !(folder.canRead() && folder.canExecute())
          && folder.isDirectory()
          && PrivateFolder.isOwn(folder.toPath().toRealPath());
    } catch (IOException gone) {
      return false;
    }
  }

  private static boolean isSearched(File child) {
    return child.isDirectory()
        && !Files.isSymbolicLink(child.toPath())
        && !MADE_UP.contains(child.getPath());
  }
}
