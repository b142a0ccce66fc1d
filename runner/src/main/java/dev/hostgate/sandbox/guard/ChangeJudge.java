package dev.hostgate.sandbox.guard;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import dev.hostgate.document.GitConfigText;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.sandbox.guard.content.DotenvChange;
import dev.hostgate.sandbox.guard.content.GitConfigChange;
import dev.hostgate.sandbox.guard.content.InstructionFiles;
import dev.hostgate.sandbox.guard.content.SettingsChange;
import dev.hostgate.sandbox.guard.content.StateChange;
import dev.hostgate.sandbox.policy.GuardedFormat;
import dev.hostgate.sandbox.policy.SupervisedPaths;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Decides which paths of one run are guarded, and whether a change to one is harmless. */
final class ChangeJudge {
  private static final int OWNER_READS = 0400;
  private static final int MAX_KEY_CHARS = 400;
  private static final Pattern HEAD = Pattern.compile("ref:.*|[0-9a-fA-F]{40}.*", Pattern.DOTALL);

  /** What a branch named "config" has, or its log. No line of it can start a section. */
  private static final Pattern REF_LINE = Pattern.compile("(ref: |[0-9a-f]{40}).*");

  private final SupervisedPaths paths;
  private final boolean allowsGitConfig;
  private final Path project;
  private final HookFolders hookFolders;
  private final GitPointers pointers;
  private final PushRedirection pushes;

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

  ChangeJudge(SupervisedPaths paths, PolicyContext policyContext) {
    this.paths = paths;
    project = policyContext.hostgatePaths().project();
    allowsGitConfig = policyContext.sandbox().allowGitConfig().value();
    hookFolders = HookFolders.of(paths.hookFolders());
    pointers = new GitPointers(paths);
    pushes = new PushRedirection(paths, policyContext.network().policy());
    // A command could move the whole git folder aside before it writes another.
    Path config = project.resolve(".git/config");
    pushes.remember(config, contentOrNothing(config));
  }

  private static byte[] contentOrNothing(Path file) {
    try {
      return FileContent.bytesOf(NoFollowFile.read(file));
    } catch (IOException gitFolderIsElsewhere) {
      return new byte[0];
    }
  }

  /** Returns the launcher's patterns for what is guarded wherever it is. */
  List<String> patterns() {
    List<String> patterns = new ArrayList<>(GuardedNames.PATTERNS);
    patterns.addAll(hookFolders.patterns());
    if (paths.ignoresCase()) {
      patterns.add("*[! -~]*");
    }
    return patterns;
  }

  /** Some disks take letters beyond ASCII for ASCII ones, as the long s for s. */
  boolean isOtherSpelling(Path path) {
    String plain =
        Normalizer.normalize(path.toString(), Normalizer.Form.NFKC)
            .replaceAll("\\p{Cf}", "")
            .replace("ß", "ss")
            .replace("ẞ", "SS");
    Path same = Path.of(plain);
    return paths.ignoresCase()
        && !Normalizer.normalize(path.toString(), Normalizer.Form.NFC).equals(plain)
        && (formatOf(same) != null || decidesOnGuarding(same) || paths.isRestricted(same));
  }

  /** Returns null if a file at this real path is not guarded. */
  @Nullable GuardedFormat formatOf(Path file) {
    SupervisedPaths.Guarding rule = paths.guarding(file);
    GuardedFormat format = rule == null ? null : rule.format();
    if (rule != null && format == GuardedFormat.AT_HOME) {
      format = GuardedNames.formatAtHome(rule.written());
    } else if (rule != null
        && (format == GuardedFormat.BY_NAME || format == GuardedFormat.GIT_FOLDER)) {
      format = GuardedNames.formatOf(rule.written());
    } else if (format == GuardedFormat.GIT_HOOK && GuardedNames.isSample(file.toString())) {
      format = null;
    }
    format = format == null && !isAtHome(rule) ? GuardedNames.formatOf(file) : format;
    if (format == null && hookFolders.fromTop(file) != null) {
      return GuardedFormat.GIT_HOOK;
    } else if (format == GuardedFormat.GIT_HEAD && !file.endsWith("HEAD") && !paths.ignoresCase()) {
      return null;
    }
    return format == GuardedFormat.GIT_CONFIG && allowsGitConfig ? null : format;
  }

  /** There the names that are guarded in a project mean something else. */
  private static boolean isAtHome(SupervisedPaths.@Nullable Guarding rule) {
    return rule != null && rule.format() == GuardedFormat.AT_HOME;
  }

  /** Returns null if what is guarded does not depend on a folder or a link at this path. */
  GuardedNames.@Nullable Position positionOf(Path path) {
    GuardedNames.Position position = GuardedNames.positionOf(path);
    SupervisedPaths.Guarding rule = paths.guarding(path);
    if (hookFolders.passThrough(path)
        || (rule != null && rule.format() == GuardedFormat.GIT_HOOK)) {
      return GuardedNames.Position.OTHER;
    } else if (rule != null && isAtHome(rule)) {
      return GuardedNames.positionAtHome(rule.written());
    } else if (position != null || rule == null) {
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
    // Outside the sandbox, an agent would write its state to wherever a link leads.
    boolean matters =
        link
            && (decidesOnGuarding(path)
                || (paths.isWrappedAgents(path) && !path.startsWith(project)));
    return format == null && matters ? GuardedFormat.LINK : format;
  }

  /** Tells whether removing the file cannot lift a restriction. */
  boolean mayBeRemovedUnread(Path file, GuardedFormat format) {
    return switch (format) {
      case HOSTGATE_SETTINGS, HIDDEN -> false;
      // An agent that works in this folder loads nothing from a clone inside it.
      case AGENT_JSON, AGENT_TOML, OPENCODE_JSON, AGENT_STATE, AGENT_CODE ->
          paths.guarding(file) == null;
      case LINK -> !paths.isPinned(file);
      // Without it, the next command would not learn where the hooks are.
      case GIT_POINTER -> !file.resolveSibling("").equals(project);
      default -> true;
    };
  }

  /** Null stands for a missing file. */
  Ruling judge(
      Path file, GuardedFormat format, @Nullable FileContent before, @Nullable FileContent after) {
    if (format == GuardedFormat.GIT_CONFIG) {
      pushes.remember(file, FileContent.bytesOf(before));
    }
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
    boolean copied =
        before == null
            && format != GuardedFormat.HIDDEN
            // At home, what one project was trusted with would hold for all.
            && !isAtHome(paths.guarding(file))
            && isAsInProject(GuardedNames.fromProjectTop(file), after);
    return copied ? Ruling.HARMLESS : judgeFile(file, format, before, after);
  }

  /** git makes such a link to learn whether it can. What it leads to is guarded in the same way. */
  private boolean isLinkToNeighbour(Path file, GuardedFormat format, FileContent link) {
    if (format == GuardedFormat.LINK && paths.isWrappedAgents(file) && !decidesOnGuarding(file)) {
      return link.link() && link.text().equals("testing");
    }
    return format == GuardedFormat.LINK
        && positionOf(file) == GuardedNames.Position.AMONG_GIT_FOLDERS
        && !paths.isPinned(file)
        && !SupervisedPaths.folded(file).endsWith("/hooks")
        && (!link.link() || link.text().matches("[a-z]+"));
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
      case GIT_HOOK ->
          Ruling.heldUnless(
              sameCode || isAsInProject(hookFolders.fromTop(file), after), "is among git's hooks");
      case HUSKY_SCRIPT ->
          Ruling.heldUnless(
              sameCode || isIdleOrCopiedHuskyScript(file, after), "is among git's hooks");
      case GIT_POINTER ->
          Ruling.heldUnless(
              sameCode || pointers.leadsToGuardedFolder(file, text),
              "points git to a folder that is not guarded");
      case GIT_COMMON_FOLDER ->
          Ruling.heldUnless(
              sameCode || pointers.isOfWorktree(file, text),
              "points git to other hooks and configuration");
      case GIT_HEAD ->
          Ruling.heldUnless(
              !isHead(now) || isHead(old), "makes a repository whose name does not end with .git");
      case AGENT_JSON ->
          Ruling.heldUnless(
              SettingsChange.isHarmless(SettingsChange.Kind.AGENT_JSON, old, now), settings);
      case AGENT_TOML ->
          Ruling.heldUnless(
              SettingsChange.isHarmless(SettingsChange.Kind.AGENT_TOML, old, now), settings);
      case OPENCODE_JSON ->
          Ruling.heldUnless(
              SettingsChange.isHarmless(SettingsChange.Kind.OPENCODE_JSON, old, now), settings);
      case AGENT_STATE -> judgeState(old, after, settings);
      case DOTENV -> {
        List<String> names = DotenvChange.heldNames(old, now);
        yield Ruling.heldUnless(
            names.isEmpty(), "sets " + String.join(", ", names) + " for an agent that loads it");
      }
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
              sameCode || !InstructionFiles.runsCode(String.valueOf(file.getFileName()), now),
              "has hooks, permissions or commands that an agent acts on");
      case HIDDEN -> new Ruling("is hidden from the command", null);
      case AGENT_CODE, LINK, BY_NAME, GIT_FOLDER, AT_HOME ->
          Ruling.heldUnless(sameCode, "may be run by an agent");
    };
  }

  /** An agent writes its counters and its sign-in along with a switch, and they must not wait. */
  private static Ruling judgeState(byte[] old, @Nullable FileContent after, String otherwise) {
    StateChange change = StateChange.of(old, FileContent.bytesOf(after));
    if (change != null && change.heldKeys().isEmpty()) {
      return Ruling.HARMLESS;
    }
    return change == null || after == null
        ? new Ruling(otherwise, null)
        : new Ruling(
            "changes "
                + StringUtils.abbreviate(String.join(", ", change.heldKeys()), MAX_KEY_CHARS),
            after.withBytes(change.harmlessPart()));
  }

  private Ruling judgeConfig(Path file, byte[] old, FileContent after) {
    if (Splitter.on('\n')
        .omitEmptyStrings()
        .splitToStream(after.text())
        .allMatch(REF_LINE.asMatchPredicate())) {
      return Ruling.HARMLESS;
    }
    GitConfigChange change =
        GitConfigChange.of(old, after.bytes(), tree -> isPlainFolder(file, tree));
    boolean redirects = pushes.isRedirected(file, old, after.bytes());
    if (redirects) {
      change.holdPushDestinations();
    }
    if (change.heldKeys().isEmpty()) {
      return Ruling.HARMLESS;
    }
    if (change.heldKeys().contains("core.hookspath")) {
      treesWithHeldHooks.add(file.resolveSibling("..").normalize());
    }
    String effect = redirects ? ", so that git would push to a place that is not allowed" : "";
    return new Ruling(
        "sets " + String.join(", ", change.heldKeys()) + effect,
        after.withBytes(change.harmlessPart()));
  }

  /** git, run outside, writes the files of a commit into the work tree. */
  private boolean isPlainFolder(Path config, String text) {
    Path tree = GitPointers.resolve(config, text);
    return tree != null && positionOf(tree) == null && paths.isSupervised(tree);
  }

  private static boolean isHead(byte[] text) {
    return HEAD.matcher(new String(text, ISO_8859_1)).matches();
  }

  /** A new worktree gets the hooks and settings that the project has. */
  private boolean isAsInProject(@Nullable Path fromTop, @Nullable FileContent content) {
    try {
      FileContent model = fromTop == null ? null : NoFollowFile.read(project.resolve(fromTop));
      return model != null
          && content != null
          && !model.link()
          && Arrays.equals(model.bytes(), content.bytes())
          && model.isExecutable() == content.isExecutable();
    } catch (IOException e) {
      return false;
    }
  }

  private boolean isIdleOrCopiedHuskyScript(Path file, @Nullable FileContent content) {
    Path tree = GuardedNames.huskyTree(file);
    return !(hookFolders.leadsToHusky() || usesHusky(tree))
        || isAsInProject(tree.relativize(file), content);
  }

  /**
   * Tells whether a guarded file may be put back unjudged, as it was before a command removed it.
   */
  static boolean mayBePutBack(GuardedFormat format, FileContent content) {
    // Other files are guarded on account of these, and could have been changed in between.
    return !content.link()
        && format != GuardedFormat.GIT_CONFIG
        && format != GuardedFormat.GIT_POINTER
        && format != GuardedFormat.GIT_COMMON_FOLDER;
  }

  /** Tells whether a git folder, if it is moved, brings nothing to life that was not guarded. */
  boolean dependsOnNoOtherFile(Path gitFolder) throws IOException {
    byte[] config = FileContent.bytesOf(NoFollowFile.read(gitFolder.resolve("config")));
    File[] hooks =
        Objects.requireNonNullElse(gitFolder.resolve("hooks").toFile().listFiles(), new File[0]);
    return GitConfigText.values(
                config, "core\\.hookspath|include(if\\..*)?\\.path|extensions\\.worktreeconfig")
            .isEmpty()
        && Arrays.stream(hooks).noneMatch(hook -> Files.isSymbolicLink(hook.toPath()))
        && Stream.of("config.lock", "modules")
            .noneMatch(name -> Files.exists(gitFolder.resolve(name), NOFOLLOW_LINKS))
        && !Files.isSymbolicLink(gitFolder.resolve("hooks"))
        && !Files.isSymbolicLink(gitFolder.resolve("config"));
  }

  private boolean usesHusky(Path tree) {
    byte[] config = contentOrNothing(tree.resolve(".git/config"));
    return treesWithHeldHooks.contains(tree)
        || !GitConfigText.values(config, "core\\.hookspath").isEmpty();
  }
}
