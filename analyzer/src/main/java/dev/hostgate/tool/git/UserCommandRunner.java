package dev.hostgate.tool.git;

import com.google.common.base.Ascii;
import dev.hostgate.tool.catalog.ToolTables;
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

/** The subcommands and settings that run a command of the user's. */
final class UserCommandRunner {
  private static final OptionTable REBASE = ToolTables.options("git/git", "rebase");
  private static final OptionTable FILTER_BRANCH = ToolTables.options("git/git", "filterBranch");
  private static final OptionTable TOOL = ToolTables.options("git/git", "difftool");
  private static final Set<String> COMMAND_KEYS = ToolTables.names("git/git", "commandKeys");
  private static final OptionTable FOR_EACH_REPO = ToolTables.options("git/git", "forEachRepo");

  private UserCommandRunner() {}

  static void rebase(GitInvocation git, List<PartialString> args) {
    ParsedOptions options = REBASE.parse(args);
    for (PartialString command : options.values("--exec")) {
      git.shell(command, List.of(), List.of("rebase --exec")).in(git.top()).run();
    }
    if (options.has("--interactive")) {
      runVariable(git, "GIT_SEQUENCE_EDITOR");
    }
    PartialString branch = ArgumentLists.at(1, options.operands());
    GitFolder folder = git.folder();
    if (branch != null && folder != null) {
      folder.switchTo(branch);
    }
  }

  static void bisect(GitInvocation git, List<PartialString> args) {
    if (args.size() > 1 && args.get(0).is("run")) {
      git.launch(ArgumentLists.after(1, args), List.of("bisect run")).run();
    }
  }

  static void filterBranch(GitInvocation git, List<PartialString> args) {
    ParsedOptions options = FILTER_BRANCH.parse(args);
    for (PartialString filter :
        ArgumentLists.concat(options.values("--setup"), options.values("--commit-filter"))) {
      git.shell(filter, List.of(), List.of("a filter of filter-branch"))
          .stdin(PartialString.unknown("what git gives a filter"))
          .run();
    }
  }

  static void tool(GitInvocation git, List<PartialString> args) {
    PartialString command = TOOL.parse(args).value("--extcmd");
    if (command == null) {
      git.call().opaque();
    } else {
      runOnFile(git, command, "--extcmd");
    }
  }

  static void grep(GitInvocation git, List<PartialString> args) {
    for (PartialString arg : args) {
      if (arg.startsWith("--open-files-in-pager=")) {
        runOnFile(git, arg.substring(arg.indexOf('=') + 1), "--open-files-in-pager");
      } else if (arg.startsWith("-O") && arg.length() > 2) {
        runOnFile(git, arg.substring(2), "-O");
      }
    }
  }

  static void forEachRepository(GitInvocation git, List<PartialString> args) {
    ParsedOptions options = FOR_EACH_REPO.parse(args);
    GitSetting key =
        GitSetting.of(
            Objects.requireNonNullElse(options.value("--config"), PartialString.EMPTY),
            PartialString.EMPTY,
            "");
    git.goOnline();
    for (GitSetting path : git.config().all(key.section(), key.subsection().chars(), key.name())) {
      git.launch(
              ArgumentLists.concat(PartialString.listOf("git"), options.operands()),
              List.of(path.step()))
          .in(git.path(git.cwd(), path.value()))
          .run();
    }
  }

  /** Follows the editors, pagers and drivers that are set for this one run. */
  static void runConfigured(GitInvocation git, String subcommand, List<PartialString> args) {
    for (GitSetting setting : git.parameters()) {
      String key = setting.section() + "." + Ascii.toLowerCase(setting.name());
      if (COMMAND_KEYS.contains(key) && !setting.isFalse()) {
        runOnFile(git, setting.value(), setting.step());
      }
    }
    if (subcommand.equals("diff")) {
      runVariable(git, "GIT_EXTERNAL_DIFF");
    } else if (subcommand.equals("commit")
        && args.stream().noneMatch(UserCommandRunner::givesMessage)) {
      runVariable(git, "GIT_EDITOR");
    }
  }

  private static boolean givesMessage(PartialString arg) {
    return Stream.of("-m", "-am", "-qm", "--message", "-F", "--file", "--no-edit")
        .anyMatch(arg::startsWith);
  }

  private static void runVariable(GitInvocation git, String name) {
    PartialString command = git.call().firstEnv(name);
    if (command != null) {
      runOnFile(git, command, "$" + name);
    }
  }

  /** The file is one of git's own, whose contents change no destination. */
  private static void runOnFile(GitInvocation git, PartialString command, String step) {
    git.shell(command, PartialString.listOf("/dev/null"), List.of(step))
        .stdin(PartialString.unknown("the output of git"))
        .run();
  }
}
