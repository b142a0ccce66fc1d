package dev.hostgate.tool.git;

import com.google.common.base.CharMatcher;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.git.repository.GitConfigFile;
import dev.hostgate.tool.git.repository.GitConfigLoader;
import dev.hostgate.tool.git.repository.GitFolder;
import dev.hostgate.tool.git.repository.GitInvocation;
import dev.hostgate.tool.git.repository.GitSetting;
import dev.hostgate.tool.git.repository.RepositoryAddress;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** clone, init and worktree add, which make a repository that later commands may use. */
final class RepositoryCreation {
  /** Marks the configuration of a repository whose files are not on the disk yet. */
  private static final GitSetting PENDING =
      GitSetting.of("hostgate", PartialString.EMPTY, "pending", PartialString.of("true"));

  private static final OptionTable CLONE = ToolTables.options("git/git", "clone");
  private static final OptionTable INIT = ToolTables.options("git/git", "init");
  private static final OptionTable WORKTREE = ToolTables.options("git/git", "worktree");

  private RepositoryCreation() {}

  /** Tells whether the command itself clones the repository, so that its files cannot be read. */
  static boolean isPending(GitInvocation git) {
    return git.config().last(PENDING.section(), PENDING.name()) != null;
  }

  static void cloneRepository(GitInvocation outer, List<PartialString> args) {
    ParsedOptions options = CLONE.parse(outer.call(), args);
    List<PartialString> operands = options.operands();
    if (operands.isEmpty() || options.has("--help")) {
      return;
    }
    PartialString url = operands.get(0);
    boolean bare = options.has("--bare", "--mirror");
    FileRef target = outer.cwd().resolve(operands.size() > 1 ? operands.get(1) : name(url, bare));
    FileRef own = bare ? target : target.resolve(".git");
    boolean fresh = target.path().isKnown() && !own.resolve("HEAD").exists();
    List<GitSetting> local = new ArrayList<>();
    options
        .values("--config")
        .forEach(pair -> local.add(GitConfigLoader.parameter(pair, "from -c")));
    GitFolder planned = fresh ? new GitFolder(own, own, bare ? null : target) : null;
    GitInvocation git = outer.inNewRepository(planned, local);
    GitTransport transport = new GitTransport(git);
    PartialString origin =
        Objects.requireNonNullElse(
            options.value("--origin"),
            git.config().value("clone", "", "defaultRemoteName", "origin"));
    RepositoryAddress source = new RepositoryAddress(url, origin.chars(), List.of());
    transport.fetch(source, options.value("--upload-pack"));
    for (PartialString bundle : options.values("--bundle-uri")) {
      transport.connect(RepositoryAddress.given(bundle, "--bundle-uri"));
    }
    if (options.has("--recurse-submodules") && !bare) {
      Submodules.afterClone(git, source);
    }
    if (options.has("--template")) {
      // The template brings hooks, which the checkout runs.
      git.call().opaque();
    }
    if (target.path().isKnown()) {
      local.removeIf(setting -> !GitConfigCommand.isTracked(setting));
      boolean relative = source.isPath() && !url.contains(":");
      local.add(
          GitSetting.of("remote", origin, "url", relative ? git.cwd().resolve(url).path() : url));
      if (options.has("--filter")) {
        local.add(GitSetting.of("remote", origin, "promisor", PartialString.of("true")));
      }
      PartialString branch =
          Objects.requireNonNullElse(options.value("--branch"), PartialString.unknown("a branch"));
      local.add(GitSetting.of("branch", GitFolder.branchName(branch), "remote", origin));
      local.add(PENDING);
      GitFolder made = GitFolder.create(own, bare ? null : target, branch);
      made.configFile().write(PartialString.of(GitConfigFile.format(local)));
      if (!bare) {
        target.rewrite(WorkingTreeCommands.unknown());
      }
    }
  }

  /** Returns the folder that git names after a URL. */
  static PartialString name(PartialString url, boolean bare) {
    String path = StringUtils.stripEnd(url.chars(), "/ ");
    for (String ending : List.of("/.git", ".git", ".bundle")) {
      path = path.endsWith(ending) ? path.substring(0, path.length() - ending.length()) : path;
    }
    String name = path.substring(CharMatcher.anyOf("/:").lastIndexIn(path) + 1);
    return url.derive(bare ? name + ".git" : name);
  }

  static void init(GitInvocation git, List<PartialString> args) {
    ParsedOptions options = INIT.parse(args);
    PartialString given = ArgumentLists.at(0, options.operands());
    FileRef target = given == null ? git.cwd() : git.cwd().resolve(given);
    boolean bare = options.has("--bare");
    FileRef own =
        Objects.requireNonNullElse(git.namedGitDir(), bare ? target : target.resolve(".git"));
    if (!own.path().isKnown() || own.isFile()) {
      return;
    }
    if (own.resolve("HEAD").exists()) {
      // The command may have removed the old repository: rm -rf .git && git init.
      if (git.call().either()) {
        own.resolve("config").write(PartialString.EMPTY);
      }
    } else {
      PartialString branch =
          Objects.requireNonNullElse(options.value("-b"), PartialString.unknown("a branch"));
      GitFolder.create(own, bare ? null : target, branch);
    }
  }

  /** Takes the arguments of {@code git worktree}, and returns null unless they add one. */
  static @Nullable PartialString addedWorktree(List<PartialString> args) {
    List<PartialString> operands = WORKTREE.parse(args).operands();
    return operands.size() > 1 && operands.get(0).is("add") ? operands.get(1) : null;
  }

  static void worktree(GitInvocation git, List<PartialString> args) {
    PartialString path = addedWorktree(args);
    if (path == null) {
      return;
    }
    ParsedOptions options = WORKTREE.parse(args);
    List<PartialString> operands = options.operands();
    GitFolder folder = git.folder();
    FileRef target = git.cwd().resolve(path);
    if (folder == null || !target.path().isKnown()) {
      return;
    }
    PartialString start = ArgumentLists.at(2, operands);
    PartialString created = options.value("-b");
    PartialString branch =
        created != null ? created : start != null ? start : PartialString.of(target.name());
    if (start != null) {
      BranchCommands.trackStart(git, branch, start, options);
    }
    FileRef own = folder.common().resolve("worktrees").resolve(target.name());
    GitFolder.create(own, target, options.has("--detach") ? PartialString.EMPTY : branch);
    own.resolve("commondir").write(folder.common().path());
    target.resolve(".git").write(PartialString.of("gitdir: ").plus(own.path()));
    Lfs.smudge(git, List.of());
    target.rewrite(WorkingTreeCommands.unknown());
    GitHooks.run(git, "post-checkout", List.of());
  }
}
