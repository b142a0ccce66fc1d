package dev.hostgate.sandbox.policy;

import dev.hostgate.registry.AgentBaseline;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/**
 * A file or folder of its own that a wrapped agent may write. {@link AgentPaths} tells how each
 * change there is judged.
 *
 * @param scratch the folders in it of which the agent gets a copy
 */
public record WrappedPath(Path path, Path real, boolean folder, List<Path> scratch) {
  static final String WHY = "the wrapped agent's own files";

  public static List<WrappedPath> of(
      AgentBaseline agent, Path home, Map<String, String> environment) {
    List<WrappedPath> paths = new ArrayList<>();
    for (AgentBaseline.Place place : agent.places()) {
      Path moved =
          ProtectedPaths.pathIn(
              environment.getOrDefault(StringUtils.substringBefore(place.moved(), '/'), ""));
      Path path =
          moved == null
              ? home.resolve(place.usual())
              : moved.resolve(StringUtils.substringAfter(place.moved(), '/'));
      List<Path> scratch =
          place.scratch().stream().map(name -> path.resolve(name).normalize()).toList();
      paths.add(new WrappedPath(path, new RealPaths().of(path).path(), place.folder(), scratch));
    }
    return paths;
  }

  /** Returns how the paths start of a file's lock, and of a new version that is being written. */
  List<String> prefixes() {
    return folder ? List.of() : List.of(path + ".lock", real + ".lock", real + ".tmp");
  }

  /** Tells whether a real path is one of those. */
  boolean isBeside(Path file) {
    return prefixes().stream().anyMatch(file.toString()::startsWith);
  }
}
