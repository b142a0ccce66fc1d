package dev.hostgate.sandbox.policy;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Follows paths as the kernel does, also those that do not exist. Each folder is examined once. */
public final class RealPaths {
  /** Linux's own limit. */
  private static final int MAX_LINKS = 40;

  /** What stands at the end of a path. */
  public enum Kind {
    FOLDER,
    /** Anything else that exists, such as a socket. */
    FILE,
    MISSING,
    /** A file, or a folder that cannot be searched, stands on the way. The path is that one's. */
    BARRED
  }

  /** A symbolic link at a real path, and its text. */
  public record Link(Path path, Path target) {}

  /** Where a path leads, and through which links. */
  public record Real(Path path, Kind kind, List<Link> links) {}

  private final Map<Path, Real> known = new HashMap<>();

  public Real of(Path path) {
    return follow(path, 0);
  }

  private Real follow(Path path, int depth) {
    Real real = known.get(path);
    if (real == null) {
      Path parent = path.getParent();
      real =
          parent == null
              ? new Real(path, Kind.FOLDER, List.of())
              : step(follow(parent, depth), String.valueOf(path.getFileName()), depth);
      known.put(path, real);
    }
    return real;
  }

  private Real step(Real folder, String name, int depth) {
    if (folder.kind() == Kind.FILE || folder.kind() == Kind.BARRED) {
      return new Real(folder.path(), Kind.BARRED, folder.links());
    }
    Path path = folder.path().resolve(name).normalize();
    if (folder.kind() == Kind.MISSING) {
      return new Real(path, Kind.MISSING, folder.links());
    }
    try {
      BasicFileAttributes file =
          Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
      if (!file.isSymbolicLink()) {
        return new Real(path, file.isDirectory() ? Kind.FOLDER : Kind.FILE, folder.links());
      }
      Link link = new Link(path, Files.readSymbolicLink(path));
      List<Link> links = new ArrayList<>(folder.links());
      links.add(link);
      if (depth == MAX_LINKS) {
        return new Real(Path.of("/dev/null"), Kind.BARRED, links);
      }
      Real target = follow(folder.path().resolve(link.target()), depth + 1);
      links.addAll(target.links());
      return new Real(target.path(), target.kind(), links.stream().distinct().toList());
    } catch (AccessDeniedException e) {
      return new Real(folder.path(), Kind.BARRED, folder.links());
    } catch (IOException e) {
      return new Real(path, Kind.MISSING, folder.links());
    }
  }
}
