package dev.hostgate.tool.api;

import dev.hostgate.workspace.Workspace;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A change to any number of files below one folder, such as a checkout or an unpacked archive. It
 * is worked out only for the paths that something reads afterwards. Equal changes have the same
 * effect, so that a loop reaches its fixed point.
 */
public interface TreeChange {
  /**
   * What a path may hold afterwards, besides what it held before.
   *
   * @param uncertain it may also hold something that cannot be known
   */
  record PathChange(List<String> texts, boolean mayBeRemoved, boolean uncertain) {
    public static final PathChange NONE = new PathChange(List.of(), false, false);
    public static final PathChange UNKNOWN = new PathChange(List.of(), false, true);

    public PathChange or(PathChange other) {
      return new PathChange(
          Stream.concat(texts.stream(), other.texts.stream()).distinct().toList(),
          mayBeRemoved || other.mayBeRemoved,
          uncertain || other.uncertain);
    }
  }

  /** Any file may hold anything. */
  record Anything() implements TreeChange {
    @Override
    public Function<String, PathChange> open(Workspace disk) {
      return path -> PathChange.UNKNOWN;
    }
  }

  /** The files that have one of these names, in whichever folder, may hold anything. */
  record Named(Set<String> names) implements TreeChange {
    @Override
    public Function<String, PathChange> open(Workspace disk) {
      return path ->
          names.contains(path.substring(path.lastIndexOf('/') + 1))
              ? PathChange.UNKNOWN
              : PathChange.NONE;
    }
  }

  /** The files whose paths start and end so may hold anything, apart from git's own. */
  record Matching(String prefix, String suffix) implements TreeChange {
    @Override
    public Function<String, PathChange> open(Workspace disk) {
      return path ->
          path.startsWith(prefix) && path.endsWith(suffix) && !("/" + path + "/").contains("/.git/")
              ? PathChange.UNKNOWN
              : PathChange.NONE;
    }
  }

  /** Returns the change for each path, which is relative to the folder and empty for itself. */
  Function<String, PathChange> open(Workspace disk);
}
