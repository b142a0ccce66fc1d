package dev.hostgate.sandbox.policy;

import dev.hostgate.workspace.LinkWalk;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Follows paths as the kernel does, also those that do not exist. Each folder is examined once. */
public final class RealPaths {

  /** What stands at the end of a path. */
  public enum Kind {
    FOLDER,
    /** Anything else that exists, such as a socket. */
    FILE,
    MISSING,
    /** A file, or a folder that cannot be searched, stands on the way. The path is that one's. */
    UNREACHABLE
  }

  /** A symbolic link at a real path, and its text. */
  public record Link(Path path, Path target) {}

  /** Where a path leads, and through which links. */
  public record Real(Path path, Kind kind, List<Link> links) {}

  /** What is at a real path. {@code target} is null unless it is a link. */
  private record Entry(Kind kind, @Nullable String target) {}

  private final Map<String, Entry> examined = new HashMap<>();

  public Real of(Path path) {
    Steps steps = new Steps();
    LinkWalk walk = LinkWalk.of(path.toString(), steps);
    List<Link> links = List.copyOf(steps.links);
    return walk.tooManyLinks()
        ? new Real(Path.of("/dev/null"), Kind.UNREACHABLE, links)
        : new Real(Path.of(steps.barrier == null ? walk.path() : steps.barrier), steps.kind, links);
  }

  /** Follows no more links once a step is missing or barred. */
  private final class Steps implements LinkWalk.LinkReader<RuntimeException> {
    private final Set<Link> links = new LinkedHashSet<>();
    private Kind kind = Kind.FOLDER;
    private @Nullable String barrier;

    @Override
    public @Nullable String targetOf(String from, String next) {
      if (kind == Kind.MISSING || kind == Kind.UNREACHABLE) {
        return null;
      }
      Entry entry =
          kind == Kind.FILE
              ? new Entry(Kind.UNREACHABLE, null)
              : examined.computeIfAbsent(next, RealPaths::examine);
      kind = entry.kind();
      barrier = kind == Kind.UNREACHABLE ? from : null;
      if (entry.target() != null) {
        links.add(new Link(Path.of(next), Path.of(entry.target())));
      }
      return entry.target();
    }
  }

  private static Entry examine(String name) {
    Path path = Path.of(name);
    try {
      BasicFileAttributes file =
          Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
      if (!file.isSymbolicLink()) {
        return new Entry(file.isDirectory() ? Kind.FOLDER : Kind.FILE, null);
      }
      String target = Files.readSymbolicLink(path).toString();
      // No string can name a step that is not UTF-8, so the kernel has to pass that one.
      return new Entry(
          Kind.FOLDER, target.indexOf('\uFFFD') < 0 ? target : path.toRealPath().toString());
    } catch (AccessDeniedException e) {
      return new Entry(Kind.UNREACHABLE, null);
    } catch (IOException e) {
      return new Entry(Kind.MISSING, null);
    }
  }
}
