package dev.hostgate.sandbox.guard;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import dev.hostgate.sandbox.policy.AgentPath;
import dev.hostgate.sandbox.policy.AgentPaths;
import dev.hostgate.sandbox.policy.GuardedFormat;
import dev.hostgate.sandbox.policy.SupervisedPaths;
import dev.hostgate.settings.HostgatePaths;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Tells from its path alone whether a file is guarded. Since nothing on disk has a say, no order of
 * calls, by any number of commands, can make a file guarded after it has been opened for writing.
 */
final class GuardedNames {
  /** How the name starts of a file that is about to take a guarded one's place. */
  static final String REPLACEMENT = ".hostgate-";

  private static final String GIT = ".git";
  private static final String HUSKY = ".husky";
  private static final Set<String> INNER_GIT_FOLDERS = Set.of("modules", "worktrees");

  /** Packages come with their authors' agent files, which no agent loads from there. */
  private static final Set<String> PACKAGE_FOLDERS = Set.of("node_modules", "site-packages");

  private static final Pattern SET_ASIDE = Pattern.compile("\\.git[._-]");

  /** A submodule may itself be named "hooks", so there only the names that git runs count. */
  private static final Pattern HOOK =
      Pattern.compile(
          "(pre|post|p4|prepare|push|proc|fsmonitor|sendemail|reference)-[a-z-]+|[a-z]+-msg|update");

  /** These match every guarded path and every place of {@link #positionOf}, and some others. */
  static final List<String> PATTERNS = patterns();

  /** What a folder or a link would be, at a path where it decides which files are guarded. */
  enum Position {
    GIT_FOLDER,
    /** Among the git folders of submodules and worktrees. */
    AMONG_GIT_FOLDERS,
    /** Inside a folder of skills or the like, where all that is moved was guarded before. */
    AMONG_INSTRUCTIONS,
    OTHER
  }

  private GuardedNames() {}

  private static List<String> patterns() {
    List<String> patterns =
        new ArrayList<>(
            List.of(
                "*.git",
                "*/.git[._-]*",
                "*.git/config*",
                "*.git/commondir",
                "*.git/hooks*",
                "*.git/modules*",
                "*.git/worktrees*",
                "*/head",
                "*/.hostgate*",
                "*/.husky*"));
    for (AgentPath place : AgentPaths.inProject()) {
      patterns.add("*/" + place.name());
      for (String start : place.isOwnFolder() ? List.of("") : place.guardedNames()) {
        patterns.add("*/" + place.name() + "/" + start + "*");
      }
    }
    return List.copyOf(patterns);
  }

  /** A git folder that is set aside as .git.bak can be put back, since it stays guarded. */
  private static boolean isGitName(String name) {
    return name.endsWith(GIT) || SET_ASIDE.matcher(name).lookingAt();
  }

  private static List<String> names(Path path) {
    return Splitter.on('/').omitEmptyStrings().splitToList(SupervisedPaths.folded(path));
  }

  /** Of two names that tell a format, the inner one decides. */
  static @Nullable GuardedFormat formatOf(Path file) {
    List<String> names = names(file);
    boolean inPackage = false;
    boolean amongRefs = false;
    GuardedFormat innermost = null;
    for (int at = 0; at < names.size(); at++) {
      String name = names.get(at);
      List<String> rest = names.subList(at + 1, names.size());
      GuardedFormat format = null;
      if (isGitName(name)) {
        format = rest.isEmpty() && name.equals(GIT) ? GuardedFormat.GIT_POINTER : inGitFolder(rest);
        amongRefs |= mayBeOwnHead(rest);
      } else if (!inPackage) {
        format = inProjectFolder(name, rest);
      }
      innermost = format == null ? innermost : format;
      inPackage |= PACKAGE_FOLDERS.contains(name);
    }
    boolean head = !amongRefs && "head".equals(Iterables.getLast(names, ""));
    return head && (innermost == null || innermost == GuardedFormat.HUSKY_SCRIPT)
        ? GuardedFormat.GIT_HEAD
        : innermost;
  }

  private static boolean mayBeOwnHead(List<String> rest) {
    return rest.size() == 1
        || (rest.size() > 1
            && (INNER_GIT_FOLDERS.contains(rest.get(0)) || rest.get(0).matches("logs|refs")));
  }

  private static @Nullable GuardedFormat inGitFolder(List<String> rest) {
    if (rest.isEmpty()) {
      return null;
    }
    String last = rest.get(rest.size() - 1);
    if (rest.get(0).equals("hooks")) {
      return isSample(last) ? null : GuardedFormat.GIT_HOOK;
    }
    boolean inner = isInnerGitFolder(rest.subList(0, rest.size() - 1));
    if (inner && rest.get(rest.size() - 2).equals("hooks") && isHookName(last)) {
      return GuardedFormat.GIT_HOOK;
    }
    return switch (inner || rest.size() == 1 ? last : "") {
      case "config", "config.worktree" -> GuardedFormat.GIT_CONFIG;
      case "commondir" -> GuardedFormat.GIT_COMMON_FOLDER;
      default -> null;
    };
  }

  static boolean isHookName(String name) {
    return HOOK.matcher(name).matches();
  }

  static boolean isSample(String name) {
    return name.endsWith(".sample");
  }

  /** A submodule's name may have slashes, and git gives the names above it no meaning. */
  private static boolean isInnerGitFolder(List<String> rest) {
    return !rest.isEmpty() && INNER_GIT_FOLDERS.contains(rest.get(0));
  }

  private static @Nullable GuardedFormat inProjectFolder(String name, List<String> rest) {
    AgentPath place = AgentPaths.inProject(name);
    if (place != null || rest.isEmpty()) {
      return place == null ? null : place.formatOf(rest);
    }
    return switch (name) {
      case HUSKY -> GuardedFormat.HUSKY_SCRIPT;
      case HostgatePaths.PROJECT_FOLDER ->
          rest.size() == 1 && rest.get(0).matches("settings(\\.local)?\\.json")
              ? GuardedFormat.HOSTGATE_SETTINGS
              : null;
      default -> null;
    };
  }

  /** As {@link #formatOf}, for a path as {@link AgentPaths#atHome} takes it. */
  static @Nullable GuardedFormat formatAtHome(Path written) {
    AgentPath place = AgentPaths.atHome(written);
    Path below = below(place, written);
    // An agent keeps worktrees there, and git folders of its own that have any name.
    GuardedFormat inner = formatOf(below);
    return inner == null || inner == GuardedFormat.GIT_HEAD ? place.formatOf(names(below)) : inner;
  }

  static @Nullable Position positionAtHome(Path written) {
    AgentPath place = AgentPaths.atHome(written);
    Path below = below(place, written);
    Position outer = positionIn(place, names(below));
    Position inner = positionOf(below);
    return inner == null ? outer : outer == null ? inner : Position.OTHER;
  }

  private static Path below(AgentPath place, Path written) {
    return Path.of("/", written.toString().substring(1 + place.name().length()));
  }

  /** Returns null for a path that makes no difference to what is guarded below it. */
  static @Nullable Position positionOf(Path path) {
    Position found = null;
    List<String> names = names(path);
    boolean inPackage = false;
    for (int at = 0; at < names.size(); at++) {
      String name = names.get(at);
      List<String> rest = names.subList(at + 1, names.size());
      Position position = null;
      if (isGitName(name)) {
        position = positionInGitFolder(rest);
      } else if (!inPackage) {
        position = positionInProjectFolder(name, rest);
      }
      // One place inside another is of neither kind.
      found = position == null ? found : found == null ? position : Position.OTHER;
      inPackage |= PACKAGE_FOLDERS.contains(name);
    }
    return found;
  }

  private static @Nullable Position positionInGitFolder(List<String> rest) {
    if (rest.isEmpty()) {
      return Position.GIT_FOLDER;
    } else if (rest.size() > 1 && INNER_GIT_FOLDERS.contains(rest.get(0))) {
      return Position.AMONG_GIT_FOLDERS;
    }
    return rest.get(0).equals("hooks") || INNER_GIT_FOLDERS.contains(rest.get(0))
        ? Position.OTHER
        : null;
  }

  private static @Nullable Position positionInProjectFolder(String name, List<String> rest) {
    AgentPath place = AgentPaths.inProject(name);
    if (place != null) {
      return positionIn(place, rest);
    }
    boolean decides =
        name.equals(HUSKY) || (name.equals(HostgatePaths.PROJECT_FOLDER) && rest.isEmpty());
    return decides ? Position.OTHER : null;
  }

  private static @Nullable Position positionIn(AgentPath place, List<String> rest) {
    if (!place.guardsBelow(rest)) {
      return null;
    }
    return rest.size() > 1
            && place.formatOf(List.of(rest.get(0), "a.md")) == GuardedFormat.INSTRUCTIONS
        ? Position.AMONG_INSTRUCTIONS
        : Position.OTHER;
  }

  /** Tells whether the configuration and hooks of a git folder at this path are guarded. */
  static boolean isGitFolder(Path folder) {
    return formatOf(folder.resolve("config")) == GuardedFormat.GIT_CONFIG;
  }

  /** Returns the outermost folder at or above a path that has the name of a git folder. */
  static @Nullable Path gitFolderAround(Path path) {
    int at = Iterables.indexOf(names(path), name -> isGitName(requireNonNull(name)));
    return at < 0 ? null : Path.of("/").resolve(path.subpath(0, at + 1));
  }

  /** Returns the path of an agent's or hostgate's file from the top of its project, or null. */
  static @Nullable Path fromProjectTop(Path file) {
    List<String> names = names(file);
    for (int at = names.size() - 1; at >= 0 && !isGitName(names.get(at)); at--) {
      if (inProjectFolder(names.get(at), names.subList(at + 1, names.size())) != null) {
        return file.subpath(at, names.size());
      }
    }
    return null;
  }

  static boolean isConfigLock(Path file) {
    String path = SupervisedPaths.folded(file);
    return path.endsWith(".lock")
        && formatOf(Path.of(StringUtils.substringBeforeLast(path, ".")))
            == GuardedFormat.GIT_CONFIG;
  }

  static boolean isInPackage(Path path) {
    return !Collections.disjoint(names(path), PACKAGE_FOLDERS);
  }

  /** Returns the work tree that a script of husky's belongs to. */
  static Path huskyTree(Path script) {
    return script
        .getRoot()
        .resolve(script.subpath(0, Math.max(1, names(script).lastIndexOf(HUSKY))));
  }
}
