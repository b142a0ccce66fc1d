package dev.hostgate.sandbox.guard;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.hostgate.sandbox.GuardedFormat;
import dev.hostgate.sandbox.SupervisedPaths;
import dev.hostgate.sandbox.guard.content.GitConfigChange;
import dev.hostgate.sandbox.guard.content.GitConfigText;
import dev.hostgate.sandbox.guard.content.Instructions;
import dev.hostgate.sandbox.guard.content.SettingsChange;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Decides which paths of one run are guarded, and whether a change to one is harmless. */
final class ChangeJudge {
  private static final int OWNER_READS = 0400;
  private static final Pattern HEAD = Pattern.compile("ref:.*|[0-9a-fA-F]{40}.*", Pattern.DOTALL);

  /** No folder on such a way can be exchanged for a link. */
  private static final Pattern DIRECT_WAY =
      Pattern.compile("(\\.\\./)*(\\.git|modules|worktrees)/.*");

  private final SupervisedPaths paths;
  private final boolean allowsGitConfig;

  /** The work trees in which this run has tried to set core.hooksPath. */
  private final Set<Path> treesWithHeldHooks = new HashSet<>();

  /**
   * What becomes of a change.
   *
   * @param reason why it is held, as the end of a sentence; null if it is harmless
   * @param harmlessPart what is to be written although the rest is held, or null
   */
  record Ruling(@Nullable String reason, @Nullable FileContent harmlessPart) {
    static final Ruling HARMLESS = new Ruling(null, null);

    static Ruling heldUnless(boolean harmless, String reason) {
      return harmless ? HARMLESS : new Ruling(reason, null);
    }
  }

  ChangeJudge(SupervisedPaths paths, boolean allowsGitConfig) {
    this.paths = paths;
    this.allowsGitConfig = allowsGitConfig;
  }

  /** Returns null if a file at this real path is not guarded. */
  @Nullable GuardedFormat formatOf(Path file) {
    SupervisedPaths.Guarding rule = paths.guarding(file);
    GuardedFormat format = rule == null ? null : rule.format();
    if (rule != null && (format == GuardedFormat.BY_NAME || format == GuardedFormat.GIT_FOLDER)) {
      format = GuardedNames.formatOf(rule.written());
    } else if (format == GuardedFormat.GIT_HOOK && GuardedNames.isSample(file.toString())) {
      format = null;
    }
    format = format == null ? GuardedNames.formatOf(file) : format;
    return format == GuardedFormat.GIT_CONFIG && allowsGitConfig ? null : format;
  }

  /** Returns null if what is guarded does not depend on a folder or a link at this path. */
  GuardedNames.@Nullable Position positionOf(Path path) {
    GuardedNames.Position position = GuardedNames.positionOf(path);
    SupervisedPaths.Guarding rule = paths.guarding(path);
    if (position != null || rule == null) {
      return position;
    }
    boolean named =
        rule.format() == GuardedFormat.BY_NAME || rule.format() == GuardedFormat.GIT_FOLDER;
    return named ? GuardedNames.positionOf(rule.written()) : GuardedNames.Position.OTHER;
  }

  boolean decidesOnGuarding(Path path) {
    return paths.isPinned(path) || positionOf(path) != null;
  }

  /** Returns null if neither the file nor its being a link is guarded. */
  @Nullable GuardedFormat formatOfEntry(Path path, boolean link) {
    GuardedFormat format = formatOf(path);
    return format == null && link && decidesOnGuarding(path) ? GuardedFormat.LINK : format;
  }

  /** Tells whether removing the file cannot lift a restriction. */
  boolean mayBeRemovedUnread(Path file, GuardedFormat format) {
    return switch (format) {
      case HOSTGATE_SETTINGS, HIDDEN -> false;
      // An agent that works in this folder loads nothing from a clone inside it.
      case AGENT_JSON, AGENT_TOML, AGENT_CODE -> paths.guarding(file) == null;
      case LINK -> !paths.isPinned(file);
      default -> true;
    };
  }

  /** Null stands for a missing file. */
  Ruling judge(
      Path file, GuardedFormat format, @Nullable FileContent before, @Nullable FileContent after) {
    if (Objects.equals(before, after) && format != GuardedFormat.HIDDEN) {
      return Ruling.HARMLESS;
    } else if (after == null && mayBeRemovedUnread(file, format)) {
      return Ruling.HARMLESS;
    } else if ((after != null && after.link()) || (before != null && before.link())) {
      return Ruling.heldUnless(
          after != null && isLinkToNeighbour(file, format, after),
          "is a symbolic link among guarded files");
    } else if (after != null
        && before != null
        && (before.mode() & ~after.mode() & OWNER_READS) != 0) {
      return new Ruling("would become unreadable", null);
    }
    return judgeFile(file, format, before, after);
  }

  /** git makes such a link to learn whether it can. What it leads to is guarded in the same way. */
  private boolean isLinkToNeighbour(Path file, GuardedFormat format, FileContent link) {
    return format == GuardedFormat.LINK
        && positionOf(file) == GuardedNames.Position.AMONG_GIT_FOLDERS
        && !paths.isPinned(file)
        && !SupervisedPaths.folded(file).endsWith("/hooks")
        && (!link.link() || link.text().matches("(?!refs)[a-z]+"));
  }

  private Ruling judgeFile(
      Path file, GuardedFormat format, @Nullable FileContent before, @Nullable FileContent after) {
    byte[] old = FileContent.bytesOf(before);
    byte[] now = FileContent.bytesOf(after);
    String text = new String(now, UTF_8);
    boolean sameCode =
        before != null
            && after != null
            && Arrays.equals(old, now)
            && (before.isExecutable() || !after.isExecutable());
    String settings = "changes an agent's hooks, permissions or environment";
    return switch (format) {
      case GIT_CONFIG -> judgeConfig(file, old, requireNonNull(after));
      case GIT_HOOK -> Ruling.heldUnless(sameCode, "is among git's hooks");
      case HUSKY_SCRIPT ->
          Ruling.heldUnless(
              sameCode || !usesHusky(GuardedNames.huskyTree(file)), "is among git's hooks");
      case GIT_POINTER ->
          Ruling.heldUnless(
              sameCode || leadsToGuardedFolder(file, text),
              "points git to a folder that is not guarded");
      case GIT_COMMON_FOLDER ->
          Ruling.heldUnless(
              sameCode || isOfWorktree(file, text), "points git to other hooks and configuration");
      case GIT_HEAD ->
          Ruling.heldUnless(
              !isHead(now) || isHead(old), "makes a repository whose name does not end with .git");
      case AGENT_JSON ->
          Ruling.heldUnless(
              SettingsChange.isHarmless(SettingsChange.Kind.AGENT_JSON, old, now), settings);
      case AGENT_TOML ->
          Ruling.heldUnless(
              SettingsChange.isHarmless(SettingsChange.Kind.AGENT_TOML, old, now), settings);
      case MCP_SERVERS ->
          Ruling.heldUnless(
              SettingsChange.isHarmless(SettingsChange.Kind.MCP_SERVERS, old, now),
              "changes an agent's MCP servers");
      case HOSTGATE_SETTINGS ->
          Ruling.heldUnless(
              (after == null || now.length > 0)
                  && SettingsChange.isHarmless(SettingsChange.Kind.HOSTGATE, old, now),
              "changes hostgate's settings");
      case INSTRUCTIONS ->
          Ruling.heldUnless(
              sameCode || !Instructions.runsCode(String.valueOf(file.getFileName()), now),
              "has hooks, permissions or commands that an agent acts on");
      case HIDDEN -> new Ruling("is hidden from the command", null);
      case AGENT_CODE, LINK, BY_NAME, GIT_FOLDER ->
          Ruling.heldUnless(sameCode, "may be run by an agent");
    };
  }

  private Ruling judgeConfig(Path file, byte[] old, FileContent after) {
    GitConfigChange change =
        GitConfigChange.of(old, after.bytes(), tree -> isPlainFolder(file, tree));
    if (change.heldKeys().isEmpty()) {
      return Ruling.HARMLESS;
    }
    if (change.heldKeys().contains("core.hookspath")) {
      treesWithHeldHooks.add(file.resolveSibling("..").normalize());
    }
    return new Ruling(
        "sets " + String.join(", ", change.heldKeys()), after.withBytes(change.harmlessPart()));
  }

  /** git, run outside, writes the files of a commit into the work tree. */
  private boolean isPlainFolder(Path config, String text) {
    Path tree = resolve(config, text);
    return tree != null && positionOf(tree) == null && paths.isSupervised(tree);
  }

  private boolean leadsToGuardedFolder(Path pointer, String text) {
    String way = StringUtils.stripEnd(StringUtils.substringAfter(text, "gitdir: "), "\r\n");
    Path folder = text.startsWith("gitdir: ") ? resolve(pointer, way) : null;
    if (folder == null || !paths.isSupervised(folder) || !isGitFolder(folder)) {
      return false;
    }
    Path top = folder;
    while (positionOf(requireNonNull(top.getParent())) != null) {
      top = requireNonNull(top.getParent());
    }
    return paths.isPinned(top) || DIRECT_WAY.matcher(way).matches();
  }

  private boolean isGitFolder(Path folder) {
    SupervisedPaths.Guarding rule = paths.guarding(folder);
    return GuardedNames.isGitFolder(
        rule != null && rule.format() == GuardedFormat.GIT_FOLDER ? rule.written() : folder);
  }

  /** Returns null unless the text is a path that leads, through no link, where it seems to. */
  private static @Nullable Path resolve(Path file, String text) {
    try {
      Path given = Path.of(text);
      Path path = file.resolveSibling(given).normalize();
      Path existing = path;
      while (!Files.exists(existing, NOFOLLOW_LINKS)) {
        existing = requireNonNull(existing.getParent());
      }
      boolean plain =
          !text.isEmpty()
              && !text.startsWith("~")
              && !text.contains("\n")
              && given.normalize().equals(given);
      return plain && existing.toRealPath().equals(existing) ? path : null;
    } catch (InvalidPathException | IOException e) {
      return null;
    }
  }

  private static boolean isOfWorktree(Path file, String text) {
    return text.matches("\\.\\./\\.\\.\n?")
        && file.resolveSibling("..").normalize().endsWith("worktrees");
  }

  private static boolean isHead(byte[] text) {
    return HEAD.matcher(new String(text, ISO_8859_1)).matches();
  }

  private boolean usesHusky(Path tree) {
    try {
      byte[] config = FileContent.bytesOf(MachineFile.read(tree.resolve(".git/config")));
      return treesWithHeldHooks.contains(tree)
          || !GitConfigText.values(config, "core\\.hookspath").isEmpty();
    } catch (IOException gitFolderIsElsewhere) {
      return false;
    }
  }
}
