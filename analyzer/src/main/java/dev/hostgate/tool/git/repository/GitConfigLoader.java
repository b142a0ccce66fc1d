package dev.hostgate.tool.git.repository;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.value.PartialString;
import dev.hostgate.value.Wildcards;
import dev.hostgate.value.WordSplitter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.jgit.errors.ConfigInvalidException;
import org.jspecify.annotations.Nullable;

/** Gathers the configuration from its files, their includes, the environment and {@code -c}. */
public final class GitConfigLoader {
  /** git's own limit. */
  private static final int MAX_DEPTH = 10;

  private static final int MAX_INCLUDES = 200;

  private final GitInvocation git;
  private final ToolCall call;
  private final @Nullable GitFolder folder;
  private final List<GitSetting> settings = new ArrayList<>();
  private final List<PartialString> remoteUrls;
  private int includes;
  private boolean asksForUrls;

  private GitConfigLoader(GitInvocation git, List<PartialString> remoteUrls) {
    this.git = git;
    this.call = git.call();
    this.folder = git.folder();
    this.remoteUrls = remoteUrls;
  }

  static GitConfig load(GitInvocation git) {
    GitConfigLoader loader = new GitConfigLoader(git, List.of());
    GitConfig config = loader.loadAll();
    if (!loader.asksForUrls) {
      return config;
    }
    // A hasconfig: condition sees the remotes of all files, later ones too.
    List<PartialString> urls = Lists.transform(config.every("remote", "url"), GitSetting::value);
    return new GitConfigLoader(git, urls).loadAll();
  }

  /** Reads one file by itself, such as .gitmodules. */
  public static GitConfig loadOne(GitInvocation git, FileRef file) {
    String text = git.read(file);
    try {
      List<GitSetting> settings =
          text == null ? List.of() : GitConfigFile.parse(text, file.toString());
      git.chargeSteps(settings);
      return new GitConfig(settings);
    } catch (ConfigInvalidException e) {
      git.unresolvedIfOnline(String.valueOf(e.getMessage()));
      return new GitConfig(List.of());
    }
  }

  public static FileRef systemFile(ToolCall call) {
    return call.fileFromEnv("GIT_CONFIG_SYSTEM", call.file("/etc/gitconfig"));
  }

  /** Returns the user's files, weakest first. */
  public static List<FileRef> globalFiles(ToolCall call) {
    PartialString chosen = call.env("GIT_CONFIG_GLOBAL");
    if (chosen != null) {
      return chosen.isEmpty() ? List.of() : List.of(call.file(chosen));
    }
    return List.of(call.configHome().resolve("git/config"), call.home().resolve(".gitconfig"));
  }

  private GitConfig loadAll() {
    PartialString noSystem = call.env("GIT_CONFIG_NOSYSTEM");
    if (noSystem == null || !noSystem.isKnown() || GitSetting.isFalse(noSystem)) {
      addFile(systemFile(call), 0);
    }
    globalFiles(call).forEach(file -> addFile(file, 0));
    if (folder != null) {
      addFile(folder.configFile(), 0);
      if (new GitConfig(settings).isOn("extensions", "", "worktreeConfig")) {
        addFile(folder.own().resolve("config.worktree"), 0);
      }
    }
    addNumberedVariables();
    PartialString inherited = call.firstEnv("GIT_CONFIG_PARAMETERS");
    if (inherited != null) {
      for (PartialString pair : WordSplitter.POSIX.split(inherited)) {
        add(parameter(pair, "from $GIT_CONFIG_PARAMETERS"), git.cwd(), 0);
      }
    }
    git.parameters().forEach(setting -> add(setting, git.cwd(), 0));
    return new GitConfig(settings);
  }

  /** Reads {@code key=value}, or a bare key, which is true. */
  public static GitSetting parameter(PartialString pair, String place) {
    int equals = pair.indexOf('=');
    return equals < 0
        ? GitSetting.of(pair, PartialString.of("true"), place)
        : GitSetting.of(pair.substring(0, equals), pair.substring(equals + 1), place);
  }

  private void addNumberedVariables() {
    PartialString count = call.firstEnv("GIT_CONFIG_COUNT");
    if (count == null) {
      return;
    }
    Integer limit = Ints.tryParse(count.chars());
    if (!count.isKnown()) {
      git.unresolvedIfOnline(count.explain("$GIT_CONFIG_COUNT"));
      return;
    }
    for (int i = 0; limit == null || i < limit; i++) {
      call.step();
      PartialString key = call.env("GIT_CONFIG_KEY_" + i);
      PartialString value = call.env("GIT_CONFIG_VALUE_" + i);
      if (key == null || value == null) {
        return;
      }
      add(GitSetting.of(key, value, "from $GIT_CONFIG_KEY_" + i), git.cwd(), 0);
    }
  }

  private void addFile(FileRef file, int depth) {
    FileRef beside = Objects.requireNonNullElse(file.parent(), file);
    for (GitSetting setting : loadOne(git, file).settings()) {
      add(setting, beside, depth);
    }
  }

  private void add(GitSetting setting, FileRef beside, int depth) {
    if (!setting.hasKnownName()) {
      git.unresolvedIfOnline(
          "the name of a setting " + setting.place() + " is not known beforehand");
    }
    settings.add(setting);
    if (setting.is("include", "path")
        || (setting.is("includeif", "path") && holds(setting.subsection(), beside))) {
      call.step();
      if (depth >= MAX_DEPTH || ++includes > MAX_INCLUDES) {
        git.unresolvedIfOnline(
            "there are too many includes, or a cycle of them, " + setting.place());
      } else {
        addFile(git.path(beside, setting.value()), depth + 1);
      }
    }
  }

  private boolean holds(PartialString condition, FileRef beside) {
    if (!condition.isKnown()) {
      return call.either();
    }
    String pattern = StringUtils.substringAfter(condition.chars(), ':');
    if (condition.startsWith("hasconfig:remote.*.url:")) {
      asksForUrls = true;
      String wanted = StringUtils.substringAfter(pattern, ':');
      return remoteUrls.stream().anyMatch(url -> matches(wanted, url.chars()));
    }
    if (folder == null) {
      return false;
    }
    String below = pattern.endsWith("/") ? "**" : "";
    if (condition.startsWith("onbranch:")) {
      String branch = folder.branch(git);
      return branch.equals(GitFolder.ANY_BRANCH)
          ? call.either()
          : !branch.isEmpty() && matches(pattern + below, branch);
    }
    if (pattern.startsWith("~/") || pattern.startsWith("./")) {
      FileRef base = pattern.startsWith("~") ? call.home() : beside;
      pattern = StringUtils.stripEnd(base.path().chars(), "/") + pattern.substring(1);
    }
    pattern = (pattern.startsWith("/") ? "" : "**/") + pattern + below;
    String path = folder.own().path().chars();
    return condition.startsWith("gitdir/i:")
        ? matches(Ascii.toLowerCase(pattern), Ascii.toLowerCase(path))
        : condition.startsWith("gitdir:") && matches(pattern, path);
  }

  /** Matches as git's wildmatch does paths. A bracket expression may or may not match. */
  private boolean matches(String pattern, String path) {
    List<String> names = Splitter.on('/').splitToList(path);
    boolean[] reached = new boolean[names.size() + 1];
    reached[0] = true;
    for (String part : Splitter.on('/').split(pattern)) {
      call.step();
      int bracket = part.indexOf('[');
      String plain = bracket < 0 ? part : part.substring(0, bracket) + "*";
      boolean[] next = new boolean[reached.length];
      for (int i = 0; i < next.length; i++) {
        next[i] =
            part.equals("**")
                ? reached[i] || (i > 0 && next[i - 1])
                : i > 0 && reached[i - 1] && Wildcards.matches(plain, names.get(i - 1));
      }
      reached = next;
    }
    return reached[names.size()] && (!pattern.contains("[") || call.either());
  }
}
