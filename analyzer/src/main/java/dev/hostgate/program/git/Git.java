package dev.hostgate.program.git;

import dev.hostgate.program.Call;
import dev.hostgate.program.Model;
import dev.hostgate.program.OptionTable;
import dev.hostgate.program.OptionTable.Style;
import dev.hostgate.program.Options;
import dev.hostgate.text.Text;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The model of git, and of its programs with a dash such as {@code git-lfs}. */
public final class Git implements Model {
  private static final int MAX_ALIASES = 20;

  private static final OptionTable GLOBAL =
      OptionTable.of(
          """
          -C= -c= --config-env= --git-dir= --work-tree= --namespace= --super-prefix= --attr-source=
          --shallow-file= --bare -p|--paginate -P|--no-pager --exec-path=? --no-replace-objects
          --no-lazy-fetch --no-optional-locks --no-advice --literal-pathspecs --glob-pathspecs
          --no-literal-pathspecs --noglob-pathspecs --icase-pathspecs
          --help|-h|--version|-v|--html-path|--man-path|--info-path|--list-cmds
          """,
          Style.STOP_AT_OPERAND);

  /** The subcommands that neither use the network nor change where git would go. */
  private static final Set<String> OFFLINE =
      Words.setOf(
          """
          add am annotate apply blame bugreport bundle cat-file check-attr check-ignore
          check-mailmap check-ref-format checkout-index cherry cherry-pick citool clean column commit
          commit-graph commit-tree count-objects credential credential-cache credential-store daemon
          diagnose diff diff-files diff-index diff-pairs diff-tree fast-export fast-import
          fmt-merge-msg for-each-ref format-patch fsck fsck-objects fsmonitor--daemon gc
          get-tar-commit-id hash-object help http-backend index-pack interpret-trailers
          last-modified ls-files ls-tree mailinfo mailsplit merge merge-file merge-octopus
          merge-one-file merge-ours merge-recursive merge-resolve merge-subtree merge-tree mktag
          mktree multi-pack-index mv name-rev notes pack-objects pack-redundant pack-refs patch-id
          prune prune-packed quiltimport range-diff read-tree receive-pack reflog refs repack replace
          replay repo rerere reset restore revert rm shortlog show-branch show-index show-ref
          sparse-checkout stage stash status stripspace tag unpack-file unpack-objects update-index
          update-ref update-server-info upload-archive upload-pack var verify-commit verify-pack
          verify-tag version whatchanged
          """);

  @Override
  public void analyse(Call call) {
    List<Text> args = call.args();
    if (call.program().startsWith("git-")) {
      args = Words.concat(Text.listOf(call.program().substring("git-".length())), args);
    }
    run(Invocation.of(call), args, 0);
  }

  /** Returns {@code http.proxy} as it is set outside any repository, or null. */
  public static @Nullable Text proxy(Call call) {
    Setting proxy = Invocation.of(call).making(null, List.of()).config().last("http", "proxy");
    return proxy == null ? null : proxy.value().from(proxy.step());
  }

  /** Takes git's arguments, and returns the path that {@code worktree add} is given, or null. */
  public static @Nullable String addedWorktree(List<String> arguments) {
    List<Text> operands = GLOBAL.parse(arguments.stream().map(Text::of).toList()).operands();
    Text path =
        !operands.isEmpty() && operands.get(0).is("worktree")
            ? Creation.addedWorktree(Words.after(1, operands))
            : null;
    return path == null ? null : path.chars();
  }

  private static void run(Invocation outer, List<Text> argv, int aliases) {
    Call call = outer.call();
    Options global = GLOBAL.parse(argv);
    List<Text> operands = global.operands();
    if (operands.isEmpty() || global.has("--help")) {
      return;
    }
    Text name = operands.get(0);
    List<Text> args = Words.after(1, operands);
    if (!name.isKnown()) {
      call.unresolved(name.explain("git's subcommand"));
      return;
    }
    if (!OFFLINE.contains(name.chars()) && !Queries.ANSWERED.contains(name.chars())) {
      global.reportDoubts(call);
    }
    boolean help = !args.isEmpty() && args.get(0).is("--help");
    if (help || (args.size() == 1 && args.get(0).is("-h"))) {
      return;
    }
    Invocation git = outer.with(global);
    BiConsumer<Invocation, List<Text>> subcommand = subcommand(name.chars());
    if (subcommand != null) {
      subcommand.accept(git, args);
    } else if (Queries.ANSWERED.contains(name.chars())) {
      Queries.answer(git, name.chars(), args);
    } else if (!OFFLINE.contains(name.chars())) {
      extension(git, name, args, aliases);
      return;
    }
    Signatures.report(git, name.chars(), args);

    if (!global.has("--no-lazy-fetch")) {
      PartialClone.fetchMissingObjects(git, name.chars(), args);
    }
    WorkingTree.change(git, name.chars(), args);
    Hooks.fire(git, name.chars(), args);
    Commands.runConfigured(git, name.chars(), args);
  }

  private static @Nullable BiConsumer<Invocation, List<Text>> subcommand(String name) {
    return switch (name) {
      case "clone" -> Creation::cloneRepository;
      case "init", "init-db" -> Creation::init;
      case "worktree" -> Creation::worktree;
      case "fetch" -> Transfers::fetch;
      case "pull" -> Transfers::pull;
      case "push" -> Transfers::push;
      case "ls-remote" -> Transfers::listRemote;
      case "archive" -> Transfers::archive;
      case "request-pull" -> Transfers::requestPull;
      case "subtree" -> Transfers::subtree;
      case "maintenance" -> Transfers::maintenance;
      case "backfill" -> (git, args) -> git.needRepository();
      case "fetch-pack", "send-pack", "http-fetch", "http-push" -> Transfers::plumbing;
      case "remote-http", "remote-https", "remote-ftp", "remote-ftps" -> Transfers::plumbing;
      case "remote" -> RemoteCommand::run;
      case "config" -> ConfigCommand::run;
      case "submodule" -> Submodules::run;
      case "checkout" -> Branches::checkout;
      case "switch" -> Branches::switchBranch;
      case "branch" -> Branches::branch;
      case "symbolic-ref" -> Branches::symbolicRef;
      case "rebase" -> Commands::rebase;
      case "bisect" -> Commands::bisect;
      case "filter-branch" -> Commands::filterBranch;
      case "difftool", "mergetool" -> Commands::tool;
      case "grep" -> Commands::grep;
      case "for-each-repo" -> Commands::forEachRepository;
      case "hook" -> Hooks::command;
      case "lfs" -> Lfs::run;
      case "svn" -> Bridges::subversion;
      case "send-email" -> Bridges::sendEmail;
      case "imap-send" -> Bridges::imapSend;
      case "p4", "cvsimport", "cvsexportcommit", "archimport", "remote-ext" ->
          (git, args) ->
              git.call().unresolved("hostgate does not read where git " + name + " goes");
      default -> null;
    };
  }

  /** Runs a program called git-NAME or, failing that, an alias. */
  private static void extension(Invocation git, Text name, List<Text> args, int aliases) {
    Call call = git.call();
    String program = "git-" + name.chars();
    Setting alias = null;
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
      git.launch(Words.concat(Text.listOf(program), args), List.of()).run();
    } else if (alias.value().startsWith("!")) {
      git.shell(alias.value().substring(1), args, List.of(alias.step())).in(git.top()).exec();
    } else if (aliases < MAX_ALIASES) {
      List<Text> expanded = Words.concat(Words.split(alias.value()), args);
      run(git.via(alias.step()), expanded, aliases + 1);
    } else {
      call.unresolved("aliases call each other without end: " + alias.step());
    }
  }
}
