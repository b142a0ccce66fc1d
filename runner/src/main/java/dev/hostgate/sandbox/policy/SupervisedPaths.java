package dev.hostgate.sandbox.policy;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import dev.hostgate.protocol.FileRule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The {@link PathPermissions} of a run whose writes the launcher makes, turned into rules for the
 * launcher.
 */
public final class SupervisedPaths {
  private final PathPermissions permissions;
  private final Map<Path, PathRule> guards = new HashMap<>();
  private final Set<Path> roots = new HashSet<>();
  private final Set<Path> rootsWithoutMount = new HashSet<>();

  /** The key is in lower case. The value tells whether a rule below forbids any change. */
  private final Map<String, Boolean> pinned = new HashMap<>();

  private final List<FileRule> rules = new ArrayList<>();
  private final List<Path> hidden = new ArrayList<>();

  private final Set<Path> laterCredentials = new HashSet<>();
  private final Map<Path, Path> masks;
  private final List<Path> hookFolders;
  private final List<WrappedPath> wrappedPaths;
  private final boolean ignoresCase;

  /**
   * {@code masks} has the file that is mounted on each hidden one, and {@code frozen} is as in
   * {@link LateCredentialFolders}.
   */
  public SupervisedPaths(
      PathPermissions permissions,
      SandboxPolicy sandboxPolicy,
      Map<Path, Path> masks,
      List<Path> frozen) {
    this.permissions = permissions;
    this.masks = masks;
    hookFolders = sandboxPolicy.hookFolders();
    wrappedPaths = sandboxPolicy.wrappedPaths();
    for (WrappedPath place : wrappedPaths) {
      place.prefixes().forEach(text -> rules.add(new FileRule(FileRule.Kind.GUARDED_PREFIX, text)));
    }
    ignoresCase = ignoresCase(sandboxPolicy.project());
    Map<Path, FileRule.Kind> areas = new LinkedHashMap<>();
    areas.put(Path.of("/dev"), FileRule.Kind.NATIVE);
    areas.put(Path.of("/proc"), FileRule.Kind.NATIVE);
    for (Path path : permissions.paths()) {
      add(path, areas);
    }
    roots.stream().filter(root -> !root.equals(sandboxPolicy.project())).forEach(this::guardPart);
    for (RealPaths.Link link : permissions.guardedLinks()) {
      if (isSupervised(link.path())) {
        pin(link.path(), false);
      }
    }
    // Outside the home folder, a command may be meant to write such a file and to read it again.
    boolean homeIsProject = sandboxPolicy.home().startsWith(sandboxPolicy.project());
    for (Path path : sandboxPolicy.laterCredentials()) {
      if (permissions.at(path).mode() == PathPermissions.Mode.READ
          || (homeIsProject && path.startsWith(sandboxPolicy.home()) && isSupervised(path))) {
        laterCredentials.add(path);
        areas.putIfAbsent(path, FileRule.Kind.HIDDEN);
      }
    }
    areas.forEach((path, kind) -> rules.add(new FileRule(kind, path.toString())));
    boolean homeIsCovered = frozen.contains(permissions.real(sandboxPolicy.home()).path());
    if (!hidden.isEmpty() || !rootsWithoutMount.isEmpty() || !homeIsCovered) {
      rules.add(new FileRule(FileRule.Kind.EVERY_READ, "*"));
    }
    pinned.keySet().forEach(path -> rules.add(new FileRule(FileRule.Kind.PINNED, path)));
  }

  private static boolean ignoresCase(Path project) {
    for (Path known : List.of(project.resolve(".git"), project)) {
      String name = String.valueOf(known.getFileName());
      Path other = known.resolveSibling(StringUtils.swapCase(name));
      try {
        if (!other.equals(known)
            && known.toFile().exists()
            && other.toFile().exists()
            && Files.isSameFile(known, other)) {
          return true;
        }
      } catch (IOException e) {
        return true;
      }
    }
    return false;
  }

  private void add(Path path, Map<Path, FileRule.Kind> areas) {
    PathPermissions.Permission permission = permissions.at(path);
    Path parent = path.getParent();
    boolean inSupervised = parent != null && isSupervised(parent);
    boolean exists = permissions.real(path).kind() != RealPaths.Kind.MISSING;
    PathRule guard = permission.supervised() ? permissions.guardOn(path) : null;
    if (permission.supervised() && !inSupervised) {
      addRoot(path);
      areas.put(path, FileRule.Kind.SUPERVISED);
    }
    if (guard != null) {
      guards.put(Path.of(folded(path)), guard);
      pin(path, false);
      if (guard.guard() != GuardedFormat.BY_NAME || !guard.path().equals(path)) {
        rules.add(new FileRule(FileRule.Kind.GUARDED, path.toString()));
      }
    } else if (!permission.supervised()) {
      if (inSupervised) {
        pin(requireNonNull(parent), exists);
      }
      FileRule.Kind kind = kindOf(permission);
      if (kind != FileRule.Kind.READ_ONLY
          || parent == null
          || kind != kindOf(permissions.at(parent))) {
        areas.put(path, kind);
      }
      if (kind == FileRule.Kind.HIDDEN) {
        // Reads are matched as they are spelled, and the home folder may lie behind a link.
        areas.putIfAbsent(requireNonNull(permission.rule()).path(), kind);
      }
      if (kind == FileRule.Kind.HIDDEN && inSupervised && exists) {
        hidden.add(path);
      }
    }
  }

  private void addRoot(Path path) {
    roots.add(path);
    if (permissions.real(path).kind() == RealPaths.Kind.FOLDER) {
      pinned.put(folded(path), true);
    } else {
      rootsWithoutMount.add(path);
      rules.add(FileRule.readsOf(path));
    }
  }

  /** An allowed part of an agent's folder at home is guarded as the whole would be. */
  private void guardPart(Path root) {
    for (Path at = root; at != null; at = at.getParent()) {
      PathRule rule = permissions.guardOn(at);
      if (rule != null && rule.guard() == GuardedFormat.AT_HOME) {
        guards.putIfAbsent(Path.of(folded(at)), rule);
        rules.add(new FileRule(FileRule.Kind.GUARDED, root.toString()));
        return;
      }
    }
  }

  private static FileRule.Kind kindOf(PathPermissions.Permission permission) {
    return switch (permission.mode()) {
      case WRITE, CACHE -> FileRule.Kind.NATIVE;
      case READ -> FileRule.Kind.READ_ONLY;
      case HIDDEN, REPLACED -> FileRule.Kind.HIDDEN;
    };
  }

  private void pin(Path path, boolean fixed) {
    for (Path at = path; at != null && isSupervised(at); at = at.getParent()) {
      pinned.merge(folded(at), fixed, Boolean::logicalOr);
    }
  }

  /** Folds the case, since some file systems ignore it and so a restriction must too. */
  public static String folded(Path path) {
    return Ascii.toLowerCase(path.toString());
  }

  public List<FileRule> rules() {
    return rules;
  }

  /** Tells whether the launcher makes the writes to a real path. */
  public boolean isSupervised(Path real) {
    return permissions.at(real).supervised()
        || wrappedPaths.stream().anyMatch(place -> place.isBeside(real));
  }

  /** Tells whether a rule would cease to hold if this path were moved or replaced. */
  public boolean isPinned(Path real) {
    return pinned.containsKey(folded(real));
  }

  /** Tells whether a folder cannot be moved even by copying, since something in it must stay. */
  public boolean isFixed(Path real) {
    return pinned.getOrDefault(folded(real), false);
  }

  /** Tells whether a command can write to a real path without the launcher seeing it. */
  public boolean isLeftToKernel(Path real) {
    PathPermissions.Permission permission = permissions.at(real);
    return permission.mode() == PathPermissions.Mode.WRITE && !permission.supervised();
  }

  /** Tells whether a rule hides or protects a path in a supervised folder, in any letter case. */
  public boolean isRestricted(Path real) {
    Path lower = Path.of(folded(real));
    return permissions.paths().stream()
        .anyMatch(
            path ->
                !isSupervised(path)
                    && isSupervised(path.resolveSibling(""))
                    && lower.startsWith(folded(path)));
  }

  public boolean ignoresCase() {
    return ignoresCase;
  }

  /** Returns the relative values of core.hooksPath. */
  public List<Path> hookFolders() {
    return hookFolders;
  }

  /** Returns, in lower case, the paths at or below a folder that a rule guards. */
  public List<Path> guardedBelow(Path folder) {
    return guards.keySet().stream().filter(path -> path.startsWith(folded(folder))).toList();
  }

  /** Tells whether a real path is among a wrapped agent's own files. */
  public boolean isWrappedAgents(Path real) {
    return wrappedPaths.stream().anyMatch(own -> real.startsWith(own.real()) || own.isBeside(real));
  }

  public boolean isRoot(Path real) {
    return roots.contains(real);
  }

  /** Tells whether a path is on the way to an allowed one that was missing at the start. */
  public boolean leadsToRoot(Path real) {
    return rootsWithoutMount.stream().anyMatch(root -> root.startsWith(real));
  }

  /**
   * Tells whether a path is, or lies in, a credential path that had nothing to hide at the start.
   */
  public boolean isLaterCredential(Path path) {
    return laterCredentials.stream().anyMatch(path::startsWith);
  }

  /** Returns the file that the command sees in place of a hidden one, if any. */
  public @Nullable Path maskOf(Path real) {
    return masks.get(real);
  }

  /** Tells whether a path is in an allowed one that was missing, or a file, at the start. */
  public boolean mayBeNew(Path real) {
    return rootsWithoutMount.stream().anyMatch(real::startsWith) && isSupervised(real);
  }

  /**
   * Returns the allowed folders that have been made since the start. Landlock has no rule for them.
   */
  public List<Path> newFolders() {
    return rootsWithoutMount.stream().filter(Files::isDirectory).toList();
  }

  /** Returns the hidden paths that lie directly in a supervised folder. */
  public List<Path> hidden() {
    return hidden;
  }

  /**
   * The rule that guards a path.
   *
   * @param written the path as it would be if no link led to the rule's
   */
  public record Guarding(GuardedFormat format, Path written) {}

  public @Nullable Guarding guarding(Path real) {
    for (Path at = real; at != null; at = at.getParent()) {
      PathRule rule = guards.get(Path.of(folded(at)));
      if (rule != null) {
        GuardedFormat format = requireNonNull(rule.guard());
        Path top =
            switch (format) {
              case GIT_FOLDER -> Path.of("/.git");
              case AT_HOME -> Path.of("/" + rule.content());
              default -> rule.path();
            };
        return new Guarding(format, top.resolve(at.relativize(real)));
      }
    }
    return null;
  }
}
