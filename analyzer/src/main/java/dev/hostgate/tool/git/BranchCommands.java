package dev.hostgate.tool.git;

import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.git.repository.GitConfigFile;
import dev.hostgate.tool.git.repository.GitFolder;
import dev.hostgate.tool.git.repository.GitInvocation;
import dev.hostgate.tool.git.repository.GitSetting;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.PartialString;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** The subcommands that change the current branch, or the remote that a branch follows. */
final class BranchCommands {
  private static final OptionTable CHECKOUT = ToolTables.options("git/git", "checkout");
  private static final OptionTable SWITCH = ToolTables.options("git/git", "switch");
  private static final OptionTable BRANCH = ToolTables.options("git/git", "branch");
  private static final OptionTable SYMBOLIC_REF = ToolTables.options("git/git", "symbolicRef");

  private BranchCommands() {}

  static void checkout(GitInvocation git, List<PartialString> args) {
    ParsedOptions options = CHECKOUT.parse(args);
    List<PartialString> paths = options.afterDashes();
    boolean files = options.operands().size() > 1 || (paths != null && !paths.isEmpty());
    if (!files && !options.has("--patch", "--ours", "--theirs", "--pathspec-from-file")) {
      change(git, options);
    }
  }

  static void switchBranch(GitInvocation git, List<PartialString> args) {
    change(git, SWITCH.parse(args));
  }

  private static void change(GitInvocation git, ParsedOptions options) {
    GitFolder folder = git.folder();
    if (folder == null) {
      return;
    }
    PartialString start = ArgumentLists.at(0, options.operands());
    PartialString created =
        options.has("--orphan") ? options.value("--orphan") : options.value("--create");
    if (created == null && start != null && options.has("--track")) {
      created = start.substring(start.indexOf('/') + 1);
    }
    if (created != null) {
      folder.switchTo(created);
      trackStart(
          git, created, Objects.requireNonNullElse(start, PartialString.of("HEAD")), options);
    } else if (options.has("--detach")) {
      folder.switchTo(PartialString.EMPTY);
    } else if (start != null && (start.is("-") || start.startsWith("@{") || !start.isKnown())) {
      folder.switchTo(PartialString.of(GitFolder.ANY_BRANCH));
    } else if (start != null && !start.is("HEAD")) {
      if (folder.hasRef("refs/heads/" + start) || !git.cwd().resolve(start).exists()) {
        folder.switchTo(start);
        trackStart(git, start, start, options);
      }
    }
    if (options.has("--recurse-submodules")) {
      Submodules.fetchPopulated(git);
    }
  }

  /** Gives a branch that starts at a remote's branch that remote, as branch.autoSetupMerge does. */
  static void trackStart(
      GitInvocation git, PartialString branch, PartialString start, ParsedOptions options) {
    GitFolder folder = git.folder();
    ParsedOptions.Item track = options.last("--track");
    if (folder == null || (track != null && track.negated())) {
      return;
    }
    if (track != null && PartialString.of("inherit").equals(track.value())) {
      String source = start.is("HEAD") ? git.branch() : start.chars();
      track(git, branch, git.config().value("branch", source, "remote", ""));
    } else if (!start.is("HEAD") && !folder.hasRef("refs/heads/" + start)) {
      Set<PartialString> remotes = git.config().subsections("remote");
      for (PartialString remote : remotes) {
        boolean guessed =
            branch.equals(start) && folder.hasRef("refs/remotes/" + remote + "/" + start);
        if (guessed || !start.isKnown() || isOn(remote, start)) {
          track(git, branch, remote);
        }
      }
    }
  }

  private static boolean isOn(PartialString remote, PartialString ref) {
    return Stream.of("", "remotes/", "refs/remotes/")
        .anyMatch(prefix -> ref.startsWith(prefix + remote.chars() + "/"));
  }

  /** Makes {@code branch} follow {@code remote}. */
  static void track(GitInvocation git, PartialString branch, PartialString remote) {
    if (!branch.isEmpty() && !remote.isEmpty() && git.folder() != null) {
      GitSetting setting = GitSetting.of("branch", GitFolder.branchName(branch), "remote", remote);
      git.editConfig(settings -> GitConfigFile.replace(settings, setting));
    }
  }

  static void branch(GitInvocation git, List<PartialString> args) {
    ParsedOptions options = BRANCH.parse(args);
    List<PartialString> operands = options.operands();
    PartialString upstream = options.value("-u");
    if (options.has("--show-current")) {
      QueryCommands.printBranch(git, "");
    } else if (upstream != null) {
      PartialString branch = operands.isEmpty() ? PartialString.of(git.branch()) : operands.get(0);
      // The upstream may be a branch that the command has only just fetched.
      git.config().subsections("remote").stream()
          .filter(remote -> !upstream.isKnown() || isOn(remote, upstream))
          .forEach(remote -> track(git, branch, remote));
    } else if (options.has("--unset-upstream")) {
      String branch = operands.isEmpty() ? git.branch() : operands.get(0).chars();
      git.editConfig(
          all -> all.removeIf(each -> each.isIn("branch", branch) && each.is("branch", "remote")));
    } else if (options.has("--move", "--copy") && !operands.isEmpty()) {
      rename(git, operands, options.has("--move"));
    } else if (operands.size() == 2 && !options.has("--list", "--contains")) {
      trackStart(git, operands.get(0), operands.get(1), options);
    }
  }

  private static void rename(GitInvocation git, List<PartialString> operands, boolean move) {
    GitFolder folder = git.folder();
    PartialString current = PartialString.of(git.branch());
    PartialString from = operands.size() > 1 ? operands.get(0) : current;
    PartialString to = GitFolder.branchName(operands.get(operands.size() - 1));
    if (folder != null && !from.equals(to)) {
      git.editConfig(settings -> GitConfigFile.renameSection(settings, "branch", from, to));
      if (move && from.equals(current)) {
        folder.switchTo(to);
      }
    }
  }

  static void symbolicRef(GitInvocation git, List<PartialString> args) {
    ParsedOptions options = SYMBOLIC_REF.parse(args);
    List<PartialString> operands = options.operands();
    GitFolder folder = git.folder();
    if (operands.equals(PartialString.listOf("HEAD"))) {
      QueryCommands.printBranch(git, options.has("--short") ? "" : "refs/heads/");
    } else if (operands.size() == 1) {
      QueryCommands.printName(git, "symbolic-ref");
    } else if (folder != null && operands.size() == 2 && operands.get(0).is("HEAD")) {
      folder.switchTo(PartialString.of(operands.get(1).chars().replace("refs/heads/", "")));
    }
  }
}
