package dev.hostgate.program.git;

import com.google.common.base.CharMatcher;
import dev.hostgate.program.FileRef;
import dev.hostgate.program.OptionTable;
import dev.hostgate.program.Options;
import dev.hostgate.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** clone, init and worktree add, which make a repository that later commands may use. */
final class Creation {
  /** Marks the configuration of a repository whose files are not on the disk yet. */
  private static final Setting PENDING =
      Setting.of("hostgate", Text.EMPTY, "pending", Text.of("true"));

  private static final OptionTable CLONE =
      Transfers.DOWNLOAD.with(
          """
          --reject-shallow -n|--no-checkout --bare|--naked --mirror -l|--local --no-hardlinks
          -s|--shared --recurse-submodules|--recursive=? --template= --reference= --dissociate
          --reference-if-able= -o|--origin= -b|--branch= --revision= --upload-pack|-u= --sparse
          --single-branch --shallow-submodules --separate-git-dir= --ref-format= -c|--config=
          --also-filter-submodules --remote-submodules --bundle-uri=
          """);
  private static final OptionTable INIT =
      Transfers.COMMON.with(
          """
          --template= --bare --shared=? --separate-git-dir= -b|--initial-branch= --object-format=
          --ref-format=
          """);
  private static final OptionTable WORKTREE =
      Transfers.COMMON.with(
          """
          -f|--force -b|-B= --orphan -d|--detach --checkout --lock --reason= --track --guess-remote
          --relative-paths
          """);

  private Creation() {}

  /** Tells whether the command itself clones the repository, so that its files cannot be read. */
  static boolean isPending(Invocation git) {
    return git.config().last(PENDING.section(), PENDING.name()) != null;
  }

  static void cloneRepository(Invocation outer, List<Text> args) {
    Options options = CLONE.parse(outer.call(), args);
    List<Text> operands = options.operands();
    if (operands.isEmpty() || options.has("--help")) {
      return;
    }
    Text url = operands.get(0);
    boolean bare = options.has("--bare", "--mirror");
    FileRef target = outer.cwd().resolve(operands.size() > 1 ? operands.get(1) : name(url, bare));
    FileRef own = bare ? target : target.resolve(".git");
    boolean fresh = target.path().isKnown() && !own.resolve("HEAD").exists();
    List<Setting> local = new ArrayList<>();
    options.values("--config").forEach(pair -> local.add(ConfigLoader.parameter(pair, "from -c")));
    GitFolder planned = fresh ? new GitFolder(own, own, bare ? null : target) : null;
    Invocation git = outer.making(planned, local);
    Transport transport = new Transport(git);
    Text origin =
        Objects.requireNonNullElse(
            options.value("--origin"),
            git.config().value("clone", "", "defaultRemoteName", "origin"));
    Address source = new Address(url, origin.chars(), List.of());
    transport.fetch(source, options.value("--upload-pack"));
    for (Text bundle : options.values("--bundle-uri")) {
      transport.connect(Address.given(bundle, "--bundle-uri"));
    }
    if (options.has("--recurse-submodules") && !bare) {
      Submodules.afterClone(git, source);
    }
    if (options.has("--template")) {
      // The template brings hooks, which the checkout runs.
      git.call().opaque();
    }
    if (target.path().isKnown()) {
      local.removeIf(setting -> !ConfigCommand.matters(setting));
      boolean relative = source.isPath() && !url.contains(":");
      local.add(
          Setting.of("remote", origin, "url", relative ? git.cwd().resolve(url).path() : url));
      if (options.has("--filter")) {
        local.add(Setting.of("remote", origin, "promisor", Text.of("true")));
      }
      Text branch = Objects.requireNonNullElse(options.value("--branch"), Text.unknown("a branch"));
      local.add(Setting.of("branch", GitFolder.branchName(branch), "remote", origin));
      local.add(PENDING);
      GitFolder made = GitFolder.create(own, bare ? null : target, branch);
      made.configFile().write(Text.of(ConfigFile.format(local)));
      if (!bare) {
        target.rewrite(WorkingTree.unknown());
      }
    }
  }

  /** Returns the folder that git names after a URL. */
  static Text name(Text url, boolean bare) {
    String path = StringUtils.stripEnd(url.chars(), "/ ");
    for (String ending : List.of("/.git", ".git", ".bundle")) {
      path = path.endsWith(ending) ? path.substring(0, path.length() - ending.length()) : path;
    }
    String name = path.substring(CharMatcher.anyOf("/:").lastIndexIn(path) + 1);
    return url.derive(bare ? name + ".git" : name);
  }

  static void init(Invocation git, List<Text> args) {
    Options options = INIT.parse(args);
    Text given = Words.at(0, options.operands());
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
        own.resolve("config").write(Text.EMPTY);
      }
    } else {
      Text branch = Objects.requireNonNullElse(options.value("-b"), Text.unknown("a branch"));
      GitFolder.create(own, bare ? null : target, branch);
    }
  }

  /** Takes the arguments of {@code git worktree}, and returns null unless they add one. */
  static @Nullable Text addedWorktree(List<Text> args) {
    List<Text> operands = WORKTREE.parse(args).operands();
    return operands.size() > 1 && operands.get(0).is("add") ? operands.get(1) : null;
  }

  static void worktree(Invocation git, List<Text> args) {
    Text path = addedWorktree(args);
    if (path == null) {
      return;
    }
    Options options = WORKTREE.parse(args);
    List<Text> operands = options.operands();
    GitFolder folder = git.folder();
    FileRef target = git.cwd().resolve(path);
    if (folder == null || !target.path().isKnown()) {
      return;
    }
    Text start = Words.at(2, operands);
    Text created = options.value("-b");
    Text branch = created != null ? created : start != null ? start : Text.of(target.name());
    if (start != null) {
      Branches.trackStart(git, branch, start, options);
    }
    FileRef own = folder.common().resolve("worktrees").resolve(target.name());
    GitFolder.create(own, target, options.has("--detach") ? Text.EMPTY : branch);
    own.resolve("commondir").write(folder.common().path());
    target.resolve(".git").write(Text.of("gitdir: ").plus(own.path()));
    Lfs.smudge(git, List.of());
    target.rewrite(WorkingTree.unknown());
    Hooks.run(git, "post-checkout", List.of());
  }
}
