package dev.hostgate.tool.git;

import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.git.repository.GitInvocation;
import dev.hostgate.tool.git.repository.GitSetting;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.PartialString;
import dev.hostgate.value.WordSplitter;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The model of git, and of its programs with a dash such as {@code git-lfs}. */
public final class Git implements ToolModel {
  private static final int MAX_ALIASES = 20;

  private static final OptionTable GLOBAL = ToolTables.options("git/git", "global");
  private static final Set<String> OFFLINE = ToolTables.names("git/git", "offline");

  @Override
  public void analyse(ToolCall call) {
    List<PartialString> args = call.args();
    if (call.program().startsWith("git-")) {
      args =
          ArgumentLists.concat(
              PartialString.listOf(call.program().substring("git-".length())), args);
    }
    run(GitInvocation.of(call), args, 0);
  }

  /** Returns {@code http.proxy} as it is set outside any repository, or null. */
  public static @Nullable PartialString proxy(ToolCall call) {
    GitSetting proxy =
        GitInvocation.of(call).inNewRepository(null, List.of()).config().last("http", "proxy");
    return proxy == null ? null : proxy.value().from(proxy.step());
  }

  /** Takes git's arguments, and returns the path that {@code worktree add} is given, or null. */
  public static @Nullable String addedWorktree(List<String> arguments) {
    List<PartialString> operands =
        GLOBAL.parse(arguments.stream().map(PartialString::of).toList()).operands();
    PartialString path =
        !operands.isEmpty() && operands.get(0).is("worktree")
            ? RepositoryCreation.addedWorktree(ArgumentLists.after(1, operands))
            : null;
    return path == null ? null : path.chars();
  }

  private static void run(GitInvocation outer, List<PartialString> argv, int aliases) {
    ToolCall call = outer.call();
    ParsedOptions global = GLOBAL.parse(argv);
    List<PartialString> operands = global.operands();
    if (operands.isEmpty() || global.has("--help")) {
      return;
    }
    PartialString name = operands.get(0);
    List<PartialString> args = ArgumentLists.after(1, operands);
    if (!name.isKnown()) {
      call.unresolved(name.explain("git's subcommand"));
      return;
    }
    if (!OFFLINE.contains(name.chars()) && !QueryCommands.ANSWERED.contains(name.chars())) {
      global.reportDoubts(call);
    }
    boolean help = !args.isEmpty() && args.get(0).is("--help");
    if (help || (args.size() == 1 && args.get(0).is("-h"))) {
      return;
    }
    GitInvocation git = outer.withGlobalOptions(global);
    BiConsumer<GitInvocation, List<PartialString>> subcommand = subcommand(name.chars());
    if (subcommand != null) {
      subcommand.accept(git, args);
    } else if (QueryCommands.ANSWERED.contains(name.chars())) {
      QueryCommands.answer(git, name.chars(), args);
    } else if (!OFFLINE.contains(name.chars())) {
      runExternalOrAlias(git, name, args, aliases);
      return;
    }
    SigningCommands.report(git, name.chars(), args);

    if (!global.has("--no-lazy-fetch")) {
      PartialClone.fetchMissingObjects(git, name.chars(), args);
    }
    WorkingTreeCommands.change(git, name.chars(), args);
    GitHooks.fire(git, name.chars(), args);
    UserCommandRunner.runConfigured(git, name.chars(), args);
  }

  private static @Nullable BiConsumer<GitInvocation, List<PartialString>> subcommand(String name) {
    return switch (name) {
      case "clone" -> RepositoryCreation::cloneRepository;
      case "init", "init-db" -> RepositoryCreation::init;
      case "worktree" -> RepositoryCreation::worktree;
      case "fetch" -> TransferCommands::fetch;
      case "pull" -> TransferCommands::pull;
      case "push" -> TransferCommands::push;
      case "ls-remote" -> TransferCommands::listRemote;
      case "archive" -> TransferCommands::archive;
      case "request-pull" -> TransferCommands::requestPull;
      case "subtree" -> TransferCommands::subtree;
      case "maintenance" -> TransferCommands::maintenance;
      case "backfill" -> (git, args) -> git.needRepository();
      case "fetch-pack", "send-pack", "http-fetch", "http-push" -> TransferCommands::plumbing;
      case "remote-http", "remote-https", "remote-ftp", "remote-ftps" -> TransferCommands::plumbing;
      case "remote" -> GitRemoteCommand::run;
      case "config" -> GitConfigCommand::run;
      case "submodule" -> Submodules::run;
      case "checkout" -> BranchCommands::checkout;
      case "switch" -> BranchCommands::switchBranch;
      case "branch" -> BranchCommands::branch;
      case "symbolic-ref" -> BranchCommands::symbolicRef;
      case "rebase" -> UserCommandRunner::rebase;
      case "bisect" -> UserCommandRunner::bisect;
      case "filter-branch" -> UserCommandRunner::filterBranch;
      case "difftool", "mergetool" -> UserCommandRunner::tool;
      case "grep" -> UserCommandRunner::grep;
      case "for-each-repo" -> UserCommandRunner::forEachRepository;
      case "hook" -> GitHooks::command;
      case "lfs" -> Lfs::run;
      case "svn" -> OtherProtocolCommands::subversion;
      case "send-email" -> OtherProtocolCommands::sendEmail;
      case "imap-send" -> OtherProtocolCommands::imapSend;
      case "p4", "cvsimport", "cvsexportcommit", "archimport", "remote-ext" ->
          (git, args) ->
              git.call().unresolved("hostgate does not read where git " + name + " goes");
      default -> null;
    };
  }

  /** Runs a program called git-NAME or, failing that, an alias. */
  private static void runExternalOrAlias(
      GitInvocation git, PartialString name, List<PartialString> args, int aliases) {
    ToolCall call = git.call();
    String program = "git-" + name.chars();
    GitSetting alias = null;
    if (call.which(program) == null) {
      git.goOnline();
      alias = git.config().last("alias", name.chars());
    }
    if (alias == null) {
      if (git.folder() == null) {
        git.needRepository();
      }
      if (git.config().isOn("help", "", "autoCorrect") && call.which(program) == null) {
        call.unresolved("with help.autoCorrect, git may run another subcommand than this one");
      }
      git.launch(ArgumentLists.concat(PartialString.listOf(program), args), List.of()).run();
    } else if (alias.value().startsWith("!")) {
      git.shell(alias.value().substring(1), args, List.of(alias.step())).in(git.top()).exec();
    } else if (aliases < MAX_ALIASES) {
      List<PartialString> expanded =
          ArgumentLists.concat(WordSplitter.POSIX.split(alias.value()), args);
      run(git.via(alias.step()), expanded, aliases + 1);
    } else {
      call.unresolved("aliases call each other without end: " + alias.step());
    }
  }
}
