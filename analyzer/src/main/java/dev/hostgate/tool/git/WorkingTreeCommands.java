package dev.hostgate.tool.git;

import com.google.common.base.CharMatcher;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.TreeChange;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.git.GitTreeChange.Operation;
import dev.hostgate.tool.git.repository.GitFolder;
import dev.hostgate.tool.git.repository.GitInvocation;
import dev.hostgate.tool.git.repository.GitRevisions;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.DiffHeaders;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The subcommands that change files in the working tree, which later commands may read. */
final class WorkingTreeCommands {
  /** Marks on the repository, for what the command has done to the names on the disk. */
  private static final String FETCHED = "fetched";

  private static final String MOVED = "moved";
  private static final String RENAMED = "renamed";
  private static final String STASHED = "stashed";
  private static final String STAGED = "staged";

  private static final int MAX_STASHES = 8;

  private static final Set<String> SUBCOMMANDS = ToolTables.names("git/git", "changingWorkingTree");
  private static final OptionTable OPTIONS = ToolTables.options("git/git", "workingTree");
  private static final OptionTable WITH_MESSAGE =
      ToolTables.options("git/git", "workingTreeWithMessage");
  private static final OptionTable RESTORE = ToolTables.options("git/git", "restore");
  private static final OptionTable APPLY = ToolTables.options("git/git", "apply");
  private static final OptionTable REBASE = ToolTables.options("git/git", "workingTreeRebase");
  private static final OptionTable MOVE_OR_REMOVE = ToolTables.options("git/git", "moveOrRemove");

  private final GitInvocation git;
  private final GitFolder folder;

  private WorkingTreeCommands(GitInvocation git, GitFolder folder) {
    this.git = git;
    this.folder = folder;
  }

  /** Records what a subcommand does to the files, and the downloads that LFS makes for it. */
  static void change(GitInvocation git, String subcommand, List<PartialString> args) {
    if (!SUBCOMMANDS.contains(subcommand)) {
      return;
    }
    GitFolder folder = git.folder();
    if (subcommand.equals("apply")) {
      // It also works outside a repository.
      apply(git, APPLY.parse(args));
    } else if (folder != null && folder.workTree() != null) {
      WorkingTreeCommands tree = new WorkingTreeCommands(git, folder);
      tree.update(subcommand, args);
      tree.noteNames(subcommand, args);
    } else if (!git.cwd().path().isKnown()
        && !subcommand.matches("fetch|remote|commit|branch|tag")) {
      git.cwd().rewrite(unknown());
    }
  }

  /** Returns the change to a tree whose new files cannot be read. Git's own folder is spared. */
  static TreeChange unknown() {
    return new GitTreeChange("", "", Operation.UNKNOWN, "", List.of());
  }

  private void update(String subcommand, List<PartialString> args) {
    switch (subcommand) {
      case "checkout", "switch" -> checkout(OPTIONS.parse(args), subcommand.equals("switch"));
      case "restore" -> restore(RESTORE.parse(args));
      case "reset" -> reset(OPTIONS.parse(args));
      case "merge", "cherry-pick", "revert" -> merge(WITH_MESSAGE.parse(args), subcommand);
      case "rebase" -> merge(REBASE.parse(args), subcommand);
      case "stash" -> stash(WITH_MESSAGE.parse(args));
      case "am" -> apply(git, APPLY.parse(args));
      case "clean" -> {
        if (!OPTIONS.parse(args).has("--dry-run")) {
          rewrite(Operation.CLEAN, "", List.of());
        }
      }
      case "mv", "rm" -> {
        ParsedOptions options = MOVE_OR_REMOVE.parse(args);
        if (!options.has("--dry-run", "--cached")) {
          git.launch(
                  ArgumentLists.concat(PartialString.listOf(subcommand, "--"), options.operands()),
                  List.of())
              .delegate();
        }
      }
      case "submodule" -> submodule(OPTIONS.parse(args).operands());
      case "fetch",
          "remote",
          "commit",
          "branch",
          "tag",
          "update-ref",
          "replace",
          "update-index" -> {}
      default -> {
        if (args.isEmpty() || !args.get(0).chars().matches("list|log|view|terms|push|split")) {
          applyRevision(Operation.UNKNOWN, PartialString.EMPTY, List.of());
        }
      }
    }
  }

  private void noteNames(String subcommand, List<PartialString> args) {
    long operands = args.stream().filter(arg -> !arg.startsWith("-")).count();
    switch (subcommand) {
      case "fetch" -> mark(args.stream().anyMatch(arg -> arg.contains(":")) ? RENAMED : FETCHED);
      case "remote" -> {
        if (args.contains(PartialString.of("update")) || args.contains(PartialString.of("-f"))) {
          mark(FETCHED);
        }
      }
      case "branch", "tag" -> {
        if (operands > 0
            && args.stream().anyMatch(arg -> arg.chars().matches("-\\w*[fMC]|--force"))) {
          mark(RENAMED);
        }
      }
      case "update-ref", "replace" -> mark(RENAMED);
      case "update-index" -> mark(STAGED);
      case "stash", "clean", "mv", "rm", "restore", "submodule" -> {}
      default -> mark(MOVED);
    }
  }

  private void checkout(ParsedOptions options, boolean onlyBranches) {
    List<PartialString> operands = options.operands();
    List<PartialString> dashed = onlyBranches ? null : options.afterDashes();
    PartialString first = ArgumentLists.at(0, operands);
    if (first == null) {
      if (options.has("--force", "--patch", "--pathspec-from-file")) {
        applyRevision(Operation.CHECKOUT, PartialString.of("HEAD"), List.of());
      }
      return;
    }
    boolean isPath =
        dashed != null
            ? dashed.size() == operands.size()
            : !onlyBranches
                && first.isKnown()
                && !isRef(first)
                && git.cwd().resolve(first).exists();
    Operation kind = options.has("--ours") ? Operation.UNKNOWN : Operation.CHECKOUT;
    if (isPath) {
      applyRevision(kind, PartialString.of(GitRevisions.INDEX), operands);
    } else {
      applyRevision(
          options.has("-m", "--merge") ? Operation.MERGE : kind,
          guessed(first),
          ArgumentLists.after(1, operands));
    }
    if (options.has("--recurse-submodules") || git.config().isOn("submodule", "", "recurse")) {
      rewrite(Operation.SUBMODULES, "", List.of());
    }
  }

  private boolean isRef(PartialString name) {
    return folder.hasRef("refs/heads/" + name) || folder.hasRef("refs/tags/" + name);
  }

  /** A branch that only one remote has is checked out from there. */
  private PartialString guessed(PartialString name) {
    if (!name.isKnown() || isRef(name)) {
      return name;
    }
    List<PartialString> found =
        git.config().subsections("remote").stream()
            .map(remote -> PartialString.of("refs/remotes/" + remote + "/" + name))
            .filter(ref -> !name.is("HEAD") && folder.hasRef(ref.chars()))
            .toList();
    return found.size() == 1 ? found.get(0) : name;
  }

  private void restore(ParsedOptions options) {
    PartialString source = options.value("--source");
    if (options.has("--staged") && !options.has("--worktree")) {
      if (source != null) {
        mark(STAGED);
      }
      return;
    }
    PartialString standard =
        PartialString.of(options.has("--staged") ? "HEAD" : GitRevisions.INDEX);
    applyRevision(
        options.has("--ours") ? Operation.UNKNOWN : Operation.CHECKOUT,
        Objects.requireNonNullElse(source, standard),
        options.operands());
  }

  private void reset(ParsedOptions options) {
    PartialString revision = ArgumentLists.at(0, options.operands());
    if (options.has("--hard")) {
      applyRevision(
          Operation.CHECKOUT, revision == null ? PartialString.of("HEAD") : revision, List.of());
    } else if (revision != null && !revision.is("HEAD") && !git.cwd().resolve(revision).exists()) {
      mark(RENAMED);
    }
  }

  private void merge(ParsedOptions options, String subcommand) {
    if (options.has("--quit")) {
      return;
    }
    List<PartialString> revisions =
        ArgumentLists.concat(options.operands(), options.values("--onto"));
    if (revisions.isEmpty() || options.has("--continue", "--abort", "-i")) {
      applyRevision(Operation.UNKNOWN, PartialString.EMPTY, List.of());
    }
    for (PartialString revision : revisions) {
      applyRevision(Operation.MERGE, revision, List.of());
      if (subcommand.equals("revert")) {
        applyRevision(Operation.MERGE, revision.plus("^"), List.of());
      }
    }
  }

  private void stash(ParsedOptions options) {
    List<PartialString> operands = options.operands();
    List<PartialString> dashed = options.afterDashes();
    boolean bare = operands.isEmpty() || (dashed != null && dashed.size() == operands.size());
    String action = bare ? "push" : operands.get(0).chars();
    switch (action) {
      case "list", "show", "create", "clear" -> {
        return;
      }
      case "drop" -> {}
      case "push", "save" -> {
        applyRevision(Operation.CHECKOUT, PartialString.of("HEAD"), List.of());
        if (options.has("-u", "-a")) {
          rewrite(Operation.CLEAN, "", List.of());
        }
      }
      case "pop", "apply" -> unstash(ArgumentLists.at(1, operands));
      default -> applyRevision(Operation.UNKNOWN, PartialString.EMPTY, List.of());
    }
    mark(STASHED);
  }

  /** What the command itself stashed was in the tree before, and still counts as possible. */
  private void unstash(@Nullable PartialString named) {
    if (!folder.common().isMarked(STASHED)) {
      PartialString name = named == null ? PartialString.of("refs/stash") : named;
      boolean number = StringUtils.isNumeric(name.chars());
      applyRevision(
          Operation.STASH, number ? PartialString.of("stash@{" + name + "}") : name, List.of());
      return;
    }
    PartialString log = folder.common().resolve("logs/refs/stash").read();
    int count = log == null ? 0 : log.lines().size();
    if (count > MAX_STASHES || (named != null && !named.chars().matches("stash@.*|\\d+"))) {
      applyRevision(Operation.UNKNOWN, PartialString.EMPTY, List.of());
    }
    for (int i = 0; i < Math.min(count, MAX_STASHES); i++) {
      applyRevision(Operation.STASH, PartialString.of("stash@{" + i + "}"), List.of());
    }
  }

  private void submodule(List<PartialString> operands) {
    PartialString action =
        Objects.requireNonNullElse(ArgumentLists.at(0, operands), PartialString.EMPTY);
    if (action.is("update") || action.is("deinit")) {
      rewrite(
          folder.common().isMarked(MOVED) ? Operation.UNKNOWN : Operation.SUBMODULES,
          "",
          List.of());
    } else if (action.is("add") && operands.size() > 1) {
      PartialString path =
          operands.size() > 2 ? operands.get(2) : RepositoryCreation.name(operands.get(1), false);
      git.cwd().resolve(path).rewrite(unknown());
    }
  }

  private static void apply(GitInvocation git, ParsedOptions options) {
    if (options.has("--check") && !options.has("--apply")) {
      return;
    }
    List<PartialString> patches =
        options.operands().isEmpty() ? PartialString.listOf("-") : options.operands();
    for (PartialString patch : patches) {
      FileRef file = patch.is("-") ? git.call().stdin() : git.cwd().resolve(patch);
      Set<String> names = options.has("--continue") ? null : DiffHeaders.fileNames(file.read());
      git.top().rewrite(names == null ? unknown() : new TreeChange.Named(names));
    }
  }

  /** Puts a revision's files into the tree. */
  private void applyRevision(
      Operation kind, PartialString revision, List<PartialString> pathspecs) {
    List<String> paths = fromTop(pathspecs);
    Lfs.smudge(git, paths);
    if (kind == Operation.UNKNOWN || !isAsOnDisk(revision)) {
      rewrite(Operation.UNKNOWN, "", paths);
    } else {
      rewrite(kind, revision.chars(), paths);
      if (revision.is(GitRevisions.INDEX) && folder.common().isMarked(MOVED)) {
        // An earlier git reset may have given the index what HEAD has.
        rewrite(kind, "HEAD", paths);
      }
    }
  }

  /**
   * Tells whether a revision means what the disk says. A branch that the command has moved by a
   * commit or a merge still does, since whatever it moved to was in the tree.
   */
  private boolean isAsOnDisk(PartialString revision) {
    FileRef common = folder.common();
    if (!revision.isKnown() || common.isMarked(RENAMED) || common.isMarked(STAGED)) {
      return false;
    }
    String name = revision.chars().replaceFirst("[~^].*", "");
    boolean plain = name.equals(revision.chars()) && !name.endsWith("_HEAD");
    if (!plain && common.isMarked(MOVED)) {
      return false;
    }
    return !common.isMarked(FETCHED)
        || name.matches("HEAD|:|refs/stash|stash@.*")
        || folder.hasRef("refs/heads/" + name);
  }

  /** Returns the paths from the top of the tree; none if they may be any. */
  private List<String> fromTop(List<PartialString> pathspecs) {
    String top = folder.top().path().chars() + "/";
    List<String> paths = new ArrayList<>();
    for (PartialString pathspec : pathspecs) {
      PartialString path = git.cwd().resolve(pathspec).path();
      if (!path.isKnown()
          || !path.startsWith(top)
          || CharMatcher.anyOf("*?[:").matchesAnyOf(pathspec.chars())) {
        return List.of();
      }
      paths.add(path.chars().substring(top.length()));
    }
    return paths;
  }

  private void rewrite(Operation kind, String revision, List<String> paths) {
    String own = folder.own().path().chars();
    folder
        .top()
        .rewrite(new GitTreeChange(own, folder.common().path().chars(), kind, revision, paths));
  }

  private void mark(String what) {
    folder.common().mark(what);
  }
}
