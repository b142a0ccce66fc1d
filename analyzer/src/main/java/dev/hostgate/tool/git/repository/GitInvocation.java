package dev.hostgate.tool.git.repository;

import com.google.common.collect.ImmutableList;
import dev.hostgate.tool.api.ChildLaunch;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.PartialString;
import dev.hostgate.value.ShellQuoting;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One run of git after its global options. Nothing is read until something asks for it. */
public final class GitInvocation {
  private final ToolCall call;
  private final FileRef cwd;
  private final List<GitSetting> parameters;
  private final @Nullable PartialString gitDir;
  private final @Nullable PartialString workTree;
  private final List<String> steps;
  private boolean online;
  private boolean searched;
  private @Nullable GitFolder folder;
  private @Nullable GitConfig config;

  private GitInvocation(
      ToolCall call,
      FileRef cwd,
      List<GitSetting> parameters,
      @Nullable PartialString gitDir,
      @Nullable PartialString workTree,
      List<String> steps) {
    this.call = call;
    this.cwd = cwd;
    this.parameters = parameters;
    this.gitDir = gitDir;
    this.workTree = workTree;
    this.steps = steps;
  }

  public static GitInvocation of(ToolCall call) {
    return new GitInvocation(
        call,
        call.cwd(),
        List.of(),
        call.firstEnv("GIT_DIR"),
        call.firstEnv("GIT_WORK_TREE"),
        List.of());
  }

  /** Applies the options that stand before the subcommand. */
  public GitInvocation withGlobalOptions(ParsedOptions global) {
    FileRef folderGiven = cwd;
    List<GitSetting> settings = new ArrayList<>(parameters);
    PartialString dir = gitDir;
    PartialString tree = workTree;
    for (ParsedOptions.Item item : global.items()) {
      PartialString value = Objects.requireNonNullElse(item.value(), PartialString.EMPTY);
      switch (item.name()) {
        case "-C" -> folderGiven = value.isEmpty() ? folderGiven : folderGiven.resolve(value);
        case "-c" -> settings.add(GitConfigLoader.parameter(value, "from -c"));
        case "--config-env" -> settings.add(fromVariable(value));
        case "--git-dir" -> dir = value;
        case "--work-tree" -> tree = value;
        case "--bare" -> dir = dir == null ? folderGiven.path() : dir;
        default -> {}
      }
    }
    return new GitInvocation(call, folderGiven, settings, dir, tree, steps);
  }

  private GitSetting fromVariable(PartialString pair) {
    int equals = pair.chars().lastIndexOf('=');
    PartialString name = pair.substring(equals + 1);
    PartialString value = name.isKnown() ? call.env(name.chars()) : name;
    return GitSetting.of(
        equals < 0 ? pair : pair.substring(0, equals),
        value == null ? PartialString.EMPTY : value,
        "from --config-env");
  }

  /** Returns this run with one more step in front of each derivation. */
  public GitInvocation via(String step) {
    GitInvocation next = new GitInvocation(call, cwd, parameters, gitDir, workTree, stepsAnd(step));
    next.online = online;
    return next;
  }

  /** Returns the run of git that this one starts in a submodule or another repository. */
  public GitInvocation inRepository(FileRef other, String step) {
    GitInvocation next = new GitInvocation(call, other, parameters, null, null, stepsAnd(step));
    next.online = online;
    return next;
  }

  /** Returns this run inside a repository that it is making, with these further settings. */
  public GitInvocation inNewRepository(@Nullable GitFolder made, List<GitSetting> local) {
    List<GitSetting> settings = new ArrayList<>(local);
    settings.addAll(parameters);
    GitInvocation next = new GitInvocation(call, cwd, settings, null, null, steps);
    next.online = true;
    next.searched = true;
    next.folder = made;
    return next;
  }

  /** Says that this run uses the network: from now on, what cannot be read is unresolved. */
  public void goOnline() {
    if (!online) {
      online = true;
      searched = false;
      config = null;
    }
  }

  /** Like {@link #goOnline}, for a subcommand that takes its destination from the repository. */
  public void needRepository() {
    goOnline();
    FileRef start = gitDir == null ? cwd : cwd.resolve(gitDir);
    if (!start.path().isKnown()) {
      call.unresolved(start.path().explain("the repository's folder"));
    } else if (!start.exists()) {
      call.unresolved("the folder " + start + " does not exist yet, so its remotes are not known");
    }
  }

  /** Reports something as unresolved, unless this run stays offline. */
  public void unresolvedIfOnline(String why) {
    if (online) {
      call.unresolved(why);
    }
  }

  /** Charges a pass over settings to the step budget, since passes can nest. */
  public void chargeSteps(List<GitSetting> settings) {
    settings.forEach(setting -> call.step());
  }

  /** Returns a file's text, or null if it is missing or not known. */
  @Nullable String read(FileRef file) {
    if (online) {
      return file.path().is("/dev/null") ? null : file.readConfig();
    }
    PartialString text = file.read();
    return text == null ? null : text.known();
  }

  public ToolCall call() {
    return call;
  }

  public FileRef cwd() {
    return cwd;
  }

  /** Returns the folder that was named by --git-dir or GIT_DIR. */
  public @Nullable FileRef namedGitDir() {
    return gitDir == null ? null : cwd.resolve(gitDir);
  }

  public List<GitSetting> parameters() {
    return parameters;
  }

  /** Returns the repository, or null if there is none or it cannot be known. */
  public @Nullable GitFolder folder() {
    if (!searched) {
      searched = true;
      FileRef start = gitDir == null ? cwd : cwd.resolve(gitDir);
      if (!start.path().isKnown() || !start.exists()) {
        folder = null;
      } else if (gitDir == null) {
        folder = GitFolder.discover(this, start);
      } else {
        folder = GitFolder.open(this, start, workTree == null ? cwd : cwd.resolve(workTree));
      }
    }
    return folder;
  }

  /** Returns the top of the working tree, or else the working folder. */
  public FileRef top() {
    GitFolder found = folder();
    return found == null ? cwd : found.top();
  }

  /** Returns the current branch as {@link GitFolder#branch} does; "" outside a repository. */
  public String branch() {
    GitFolder found = folder();
    return found == null ? "" : found.branch(this);
  }

  public GitConfig config() {
    if (config == null) {
      config = GitConfigLoader.load(this);
    }
    return config;
  }

  /** Changes the repository's own configuration, if there is a repository. */
  public void editConfig(Consumer<List<GitSetting>> change) {
    FileRef file = configFile();
    if (file != null) {
      GitConfigFile.edit(file, change);
    }
  }

  /** Returns the repository's own configuration. In an unknown folder, it may be that of any. */
  public @Nullable FileRef configFile() {
    GitFolder found = folder();
    if (found != null) {
      return found.configFile();
    }
    FileRef guess = gitDir == null ? cwd.resolve(".git") : cwd.resolve(gitDir);
    return guess.path().isKnown() ? null : guess.resolve("config");
  }

  /** Resolves a path from the configuration, in which {@code ~/} is the home folder. */
  public FileRef path(FileRef base, PartialString path) {
    return path.startsWith("~/") ? call.fileWithTilde(path) : base.resolve(path);
  }

  /** Returns the steps that led to this run, followed by {@code more}. */
  public List<String> stepsAnd(List<String> more) {
    return ImmutableList.<String>builder().addAll(steps).addAll(more).build();
  }

  private List<String> stepsAnd(String step) {
    return stepsAnd(List.of(step));
  }

  /** Prepares a program that git starts, which inherits the global options through variables. */
  public ChildLaunch launch(List<PartialString> argv, List<String> via) {
    return inherit(call.launch(argv), via);
  }

  /** Prepares a configured command: git gives it to the shell, with any arguments appended. */
  public ChildLaunch shell(PartialString command, List<PartialString> args, List<String> via) {
    PartialString script = args.isEmpty() ? command : command.plus(" \"$@\"");
    return inherit(call.shell(script, ArgumentLists.concat(PartialString.listOf("sh"), args)), via);
  }

  private ChildLaunch inherit(ChildLaunch launch, List<String> via) {
    stepsAnd(via).forEach(launch::via);
    if (gitDir != null) {
      launch.env("GIT_DIR", cwd.resolve(gitDir).path());
    }
    if (!parameters.isEmpty()) {
      PartialString all =
          Objects.requireNonNullElse(call.env("GIT_CONFIG_PARAMETERS"), PartialString.EMPTY);
      for (GitSetting each : parameters) {
        String subsection = each.subsection().isEmpty() ? "" : each.subsection().chars() + ".";
        String pair = each.section() + "." + subsection + each.name() + "=" + each.value().chars();
        all = all.plus(each.value().derive(" " + ShellQuoting.quote(pair)));
      }
      launch.env("GIT_CONFIG_PARAMETERS", all);
    }
    return launch.in(cwd);
  }
}
