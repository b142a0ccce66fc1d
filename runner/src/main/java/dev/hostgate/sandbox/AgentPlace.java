package dev.hostgate.sandbox;

import dev.hostgate.registry.AgentBaseline;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.nio.file.Path;
import org.apache.commons.lang3.StringUtils;
import java.nio.file.FileSystems;
import java.nio.file.PathMatcher;

/**
 * A file or folder that a wrapped agent may write. Its changes there are judged by content, but for
 * those to its state.
 *
 * @param usual where it would be if no variable or link had moved it, which tells a file's format
 * @param scratch the folders in it of which the agent gets a copy
 */
public record AgentPlace(
    Path path, Path usual, boolean folder, List<PathMatcher> state, List<Path> scratch) {
  public static final String WHY = "the wrapped agent's own files";

  public static List<AgentPlace> of(
      AgentBaseline agent, Path home, Map<String, String> environment) {
    List<AgentPlace> places = new ArrayList<>();
    for (AgentBaseline.Place place : agent.places()) {
      Path usual = home.resolve(place.usual());
      String moved = environment.getOrDefault(StringUtils.substringBefore(place.moved(), '/'), "");
      Path named =
          moved.startsWith("/")
              ? Path.of(moved, StringUtils.substringAfter(place.moved(), '/'))
              : usual;
      Path path = new RealPaths().of(named).path();
      places.add(
          new AgentPlace(
              path,
              usual,
              place.folder(),
              place.state().stream()
                  .map(glob -> FileSystems.getDefault().getPathMatcher("glob:" + glob))
                  .toList(),
              place.scratch().stream().map(path::resolve).toList()));
    }
    return places;
  }

  /** Returns how the paths start of a file's lock, and of a new version that is being written. */
  List<String> prefixes() {
    return folder ? List.of() : List.of(path + ".lock", path + ".tmp");
  }

  /** Tells whether a real path is one of those. */
  boolean isBeside(Path file) {
    return prefixes().stream().anyMatch(file.toString()::startsWith);
  }

  /** Takes a real path in this place, or beside it. */
  public boolean isState(Path file) {
    Path inner = path.relativize(file);
    return isBeside(file) || state.stream().anyMatch(glob -> glob.matches(inner));
  }

  /** Takes the same, and returns it as it would be in the usual place. */
  public Path asUsual(Path file) {
    return usual.resolve(path.relativize(file));
  }
}
