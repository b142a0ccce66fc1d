package dev.hostgate.sandbox.policy;

import static java.util.Objects.requireNonNull;

import dev.hostgate.redaction.UntrustedLinks;
import dev.hostgate.sandbox.policy.PathRule.Access;
import dev.hostgate.sandbox.policy.RealPaths.Kind;
import dev.hostgate.sandbox.policy.RealPaths.Link;
import dev.hostgate.sandbox.policy.RealPaths.Real;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Applies the rules of a {@link SandboxPolicy} to the disk, and gives the permission of each real
 * path.
 */
public final class PathPermissions {
  public static final Set<Access> PROTECTING =
      EnumSet.of(Access.READ_ONLY, Access.READ_ONLY_FILE, Access.READ_ONLY_OR_ABSENT);

  private static final Path DEVICES = Path.of("/dev");
  private static final int MAX_CACHED = 10_000;
  private static final Set<Access> ALLOWING =
      EnumSet.of(
          Access.WRITABLE,
          Access.CACHE,
          Access.READABLE,
          Access.ALWAYS_READABLE,
          Access.ALWAYS_WRITABLE);
  private static final List<Access> FOR_READING =
      List.of(Access.REPLACED, Access.READABLE, Access.UNREADABLE, Access.HIDDEN);
  private static final List<Access> FOR_WRITING =
      List.of(
          Access.WRITABLE,
          Access.CACHE,
          Access.NOT_WRITABLE,
          Access.UNREADABLE,
          Access.REPLACED,
          Access.HIDDEN);

  /** What a command finds at a path. */
  public enum Mode {
    READ,
    WRITE,
    CACHE,
    HIDDEN,
    REPLACED
  }

  /**
   * The mode of a path, and the rule that decides it, if any does.
   *
   * @param supervised whether it is mounted read-only, and the launcher makes the writes
   */
  public record Permission(Mode mode, @Nullable PathRule rule, boolean supervised) {
    Permission(Mode mode, @Nullable PathRule rule) {
      this(mode, rule, false);
    }

    /** Returns how the path is to be mounted. */
    public Permission asMounted() {
      return supervised ? new Permission(Mode.READ, rule, true) : this;
    }
  }

  private final boolean supervises;
  private final Map<Path, Permission> cached = new HashMap<>();
  private final Map<Path, PathRule> guards = new HashMap<>();
  private final RealPaths disk = new RealPaths();
  private final Map<Path, Map<Access, PathRule>> rules = new HashMap<>();
  private final SortedSet<Path> sorted;
  private final List<Link> guardedLinks = new ArrayList<>();
  private final List<Link> neededLinks = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();

  public PathPermissions(List<PathRule> all, Path home) {
    this(all, home, false);
  }

  /** {@code supervises} tells whether the launcher can make a command's writes. */
  public PathPermissions(List<PathRule> all, Path home, boolean supervises) {
    this.supervises = supervises;
    List<PathRule> linked = new ArrayList<>();
    for (PathRule rule : all) {
      Real real = disk.of(rule.path());
      if (!ALLOWING.contains(rule.access())) {
        restrict(rule, real);
      } else if (!real.links().isEmpty()) {
        linked.add(rule);
      } else if (real.kind() != Kind.UNREACHABLE) {
        put(rule, real);
      }
    }
    allowThroughLinks(linked, disk.of(home).path());
    sorted = new TreeSet<>(rules.keySet());
  }

  private void restrict(PathRule rule, Real real) {
    if (rule.access() != Access.REPLACED) {
      put(rule, real);
    } else if (real.kind() == Kind.FILE) {
      put(rule, real);
      neededLinks.addAll(real.links());
    } else {
      put(new PathRule(Access.HIDDEN, rule.path(), rule.why(), null), real);
    }
    guardedLinks.addAll(real.links());
  }

  /**
   * Adds a rule that allows, unless it leads through a link that an earlier command may have
   * planted.
   */
  private void allowThroughLinks(List<PathRule> linked, Path home) {
    List<Path> writable = new ArrayList<>();
    for (PathRule rule : linked) {
      if (rule.access() == Access.WRITABLE) {
        writable.add(disk.of(rule.path()).path());
      }
    }
    List<PathRule> accepted = new ArrayList<>();
    for (PathRule rule : linked) {
      Real real = disk.of(rule.path());
      Path planted = firstWritable(real.links(), writable);
      if (planted == null && rule.access() != Access.CACHE) {
        planted = firstInProject(real.links(), home);
      }
      Mode mode = at(real.path()).mode();
      if (planted == null
          || rule.access() == Access.ALWAYS_WRITABLE
          || rule.access() == Access.ALWAYS_READABLE) {
        accepted.add(rule);
      } else if (mode != Mode.WRITE && (mode != Mode.READ || rule.access() != Access.READABLE)) {
        warnings.add(UntrustedLinks.warning(rule.why(), rule.path(), planted));
      }
    }
    for (PathRule rule : accepted) {
      Real real = disk.of(rule.path());
      if (real.kind() != Kind.UNREACHABLE) {
        put(rule, real);
        neededLinks.addAll(real.links());
      }
    }
  }

  private @Nullable Path firstWritable(List<Link> links, List<Path> alsoWritable) {
    for (Link link : links) {
      if (at(link.path()).mode() == Mode.WRITE
          || alsoWritable.stream().anyMatch(link.path()::startsWith)) {
        return link.path();
      }
    }
    return null;
  }

  private static @Nullable Path firstInProject(List<Link> links, Path home) {
    for (Link link : links) {
      if (UntrustedLinks.mayBeInProject(link.path(), home)) {
        return link.path();
      }
    }
    return null;
  }

  private void put(PathRule rule, Real real) {
    cached.clear();
    Map<Access, PathRule> here = rules.get(real.path());
    if (here == null) {
      here = new EnumMap<>(Access.class);
      rules.put(real.path(), here);
    }
    // A rule that always holds comes before one that may give way.
    here.merge(
        rule.access(),
        rule,
        (old, added) -> old.guard() != null && added.guard() == null ? added : old);
    if (rule.guard() != null) {
      guards.putIfAbsent(real.path(), rule);
    }
  }

  /** Returns a sentence for each rule that was dropped. */
  public List<String> warnings() {
    return warnings;
  }

  public boolean canRead(Path path) {
    return at(disk.of(path).path()).mode() != Mode.HIDDEN;
  }

  public boolean canWrite(Path path) {
    Mode mode = at(disk.of(path).path()).mode();
    return mode == Mode.WRITE || mode == Mode.CACHE;
  }

  /** Tells whether a link on the way to a path is one that a command could have made. */
  public boolean leadsThroughWritableLink(Path path) {
    return firstWritable(disk.of(path).links(), List.of()) != null;
  }

  /**
   * Returns the rule that decides on a path, or null if there is none and the path is read-only.
   */
  public @Nullable PathRule ruleFor(Path path) {
    return at(disk.of(path).path()).rule();
  }

  /** Tells whether the command sees nothing, or a replacement, at a real path. */
  public boolean isHidden(Path real) {
    Mode mode = at(real).mode();
    return mode == Mode.HIDDEN || mode == Mode.REPLACED;
  }

  /** Tells whether a real path is hidden, and opening it is to fail. */
  public boolean isUnreadable(Path real) {
    Permission permission = at(real);
    return permission.mode() == Mode.HIDDEN
        && (requireNonNull(permission.rule()).access() == Access.UNREADABLE
            || isAmongWritable(real));
  }

  /** Tells whether no setting that allows can make a real path writable. */
  public boolean isProtected(Path real) {
    for (Path at = real; at != null; at = at.getParent()) {
      Map<Access, PathRule> here = rules.getOrDefault(at, Map.of());
      if (here.containsKey(Access.SEALED) || first(here, PROTECTING, supervises) != null) {
        return true;
      }
    }
    return false;
  }

  @Nullable PathRule guardOn(Path real) {
    return guards.get(real);
  }

  /** Tells whether a path is in a folder that is writable. */
  public boolean isAmongWritable(Path real) {
    return at(real.resolveSibling("")).mode() == Mode.WRITE;
  }

  public Permission at(Path real) {
    Permission permission = cached.get(real);
    if (permission == null) {
      Path parent = real.getParent();
      permission =
          parent == null || rules.containsKey(real) || real.equals(DEVICES)
              ? decide(real)
              : at(parent);
      // A run asks about any number of paths.
      if (cached.size() < MAX_CACHED) {
        cached.put(real, permission);
      }
    }
    return permission;
  }

  private Permission decide(Path real) {
    if (supervises && liesInSupervised(real)) {
      Permission permission = at(real, true);
      return permission.mode() == Mode.WRITE
              && requireNonNull(permission.rule()).access() == Access.WRITABLE
          ? new Permission(Mode.WRITE, permission.rule(), true)
          : permission;
    }
    return at(real, false);
  }

  /**
   * Tells whether a path is in a supervised folder. Devices, and temporary folders outside such a
   * folder, are left to the kernel.
   */
  private boolean liesInSupervised(Path real) {
    for (Path at = real; at != null; at = at.getParent()) {
      PathRule rule = rules.getOrDefault(at, Map.of()).get(Access.WRITABLE);
      if (rule != null && !rule.why().equals(SandboxPolicyBuilder.TEMPORARY)) {
        return !real.startsWith(DEVICES);
      }
    }
    return false;
  }

  /** With {@code judged}, the rules that give way to a judgement by content are left out. */
  private Permission at(Path real, boolean judged) {
    PathRule reading = null;
    PathRule writing = null;
    PathRule protecting = null;
    for (Path at = real; at != null; at = at.getParent()) {
      Map<Access, PathRule> here = rules.get(at);
      if (here == null) {
        continue;
      } else if (here.containsKey(Access.ALWAYS_WRITABLE)) {
        return new Permission(Mode.WRITE, here.get(Access.ALWAYS_WRITABLE));
      } else if (here.containsKey(Access.ALWAYS_READABLE)) {
        return new Permission(Mode.READ, here.get(Access.ALWAYS_READABLE));
      } else if (here.containsKey(Access.SEALED)) {
        return new Permission(Mode.HIDDEN, here.get(Access.SEALED));
      }
      reading = reading == null ? first(here, FOR_READING, judged) : reading;
      writing = writing == null ? first(here, FOR_WRITING, judged) : writing;
      protecting = protecting == null ? first(here, PROTECTING, judged) : protecting;
    }
    if (reading != null && reading.access() != Access.READABLE) {
      boolean replacement = reading.access() == Access.REPLACED && !liesInUnreadable(real);
      return new Permission(replacement ? Mode.REPLACED : Mode.HIDDEN, reading);
    }
    return protecting == null ? forWriting(writing) : new Permission(Mode.READ, protecting);
  }

  private static Permission forWriting(@Nullable PathRule rule) {
    if (rule != null && rule.access() == Access.WRITABLE) {
      return new Permission(Mode.WRITE, rule);
    }
    return new Permission(
        rule != null && rule.access() == Access.CACHE ? Mode.CACHE : Mode.READ, rule);
  }

  private boolean liesInUnreadable(Path real) {
    for (Path at = real; at != null; at = at.getParent()) {
      if (has(at, Access.READABLE) || has(at, Access.UNREADABLE)) {
        return !has(at, Access.READABLE);
      }
    }
    return false;
  }

  private static @Nullable PathRule first(
      Map<Access, PathRule> here, Iterable<Access> order, boolean judged) {
    for (Access access : order) {
      PathRule rule = here.get(access);
      if (rule != null && !(judged && rule.guard() != null)) {
        return rule;
      }
    }
    return null;
  }

  public boolean has(Path real, Access access) {
    return rules.getOrDefault(real, Map.of()).containsKey(access);
  }

  /** Returns the real paths that have a rule, each folder before what it holds. */
  public SortedSet<Path> paths() {
    return sorted;
  }

  /** Paths sort by their bytes, and the one after the slash is the digit zero. */
  public Set<Path> below(Path folder) {
    return sorted.subSet(folder.resolve("\1"), Path.of(folder + "0"));
  }

  public Real real(Path path) {
    return disk.of(path);
  }

  /**
   * Returns the links on the way to restricted paths. Replacing one would remove the restriction.
   */
  public List<Link> guardedLinks() {
    return guardedLinks;
  }

  /** Returns the links on the way to allowed paths, which must be there even in a hidden folder. */
  public List<Link> neededLinks() {
    return neededLinks;
  }
}
