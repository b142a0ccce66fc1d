package dev.hostgate.tool.git;

import com.google.common.collect.Lists;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.git.repository.GitFolder;
import dev.hostgate.tool.git.repository.GitInvocation;
import dev.hostgate.tool.git.repository.GitRemotes;
import dev.hostgate.tool.git.repository.RepositoryAddress;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Prints what command substitutions commonly ask git for, so that their uses stay exact. */
final class QueryCommands {
  static final Set<String> ANSWERED = ToolTables.names("git/git", "answered");
  private static final Set<String> ONE_WORD_FORMATS = ToolTables.names("git/git", "oneWordFormats");
  private static final Set<String> ONE_COMMIT = ToolTables.names("git/git", "oneCommit");
  private static final OptionTable REV_PARSE = ToolTables.options("git/git", "revParse");

  private QueryCommands() {}

  static void answer(GitInvocation git, String subcommand, List<PartialString> args) {
    boolean oneWord =
        switch (subcommand) {
          case "rev-parse" -> {
            revParse(git, REV_PARSE.parse(args));
            yield false;
          }
          case "log", "show" ->
              isOneCommit(args) && args.stream().anyMatch(QueryCommands::isOneWordFormat);
          case "rev-list" -> isOneCommit(args) || args.contains(PartialString.of("--count"));
          default -> true;
        };
    if (oneWord) {
      printName(git, subcommand);
    }
  }

  private static boolean isOneCommit(List<PartialString> args) {
    return args.stream().anyMatch(arg -> ONE_COMMIT.contains(arg.chars()))
        || Collections.indexOfSubList(args, PartialString.listOf("-n", "1")) >= 0;
  }

  private static boolean isOneWordFormat(PartialString arg) {
    String format = StringUtils.substringAfter(arg.chars(), '=').replace("format:", "");
    return (arg.startsWith("--format=") || arg.startsWith("--pretty="))
        && ONE_WORD_FORMATS.contains(format);
  }

  /** Folders are printed as absolute paths, which lead to the same place as git's. */
  private static void revParse(GitInvocation git, ParsedOptions options) {
    List<PartialString> operands = options.operands();
    if (options.isDoubtful() || operands.size() > 1) {
      return;
    }
    if (options.has("--abbrev-ref") && operands.equals(PartialString.listOf("HEAD"))) {
      printBranch(git, "");
    } else if (!operands.isEmpty()) {
      printName(git, "rev-parse");
    } else if (options.items().size() == 1) {
      GitFolder folder = git.folder();
      if (folder != null) {
        FileRef own = options.has("--git-dir") ? folder.own() : folder.common();
        git.call()
            .print(
                (options.has("--show-toplevel", "--show-cdup") ? folder.top() : own)
                    .path()
                    .plus("\n"));
      }
    }
  }

  /** Prints the name of an object or a reference, which has no blank in it. */
  static void printName(GitInvocation git, String subcommand) {
    git.call()
        .print(PartialString.unknown(Hole.WORD, "the output of git " + subcommand).plus("\n"));
  }

  static void printBranch(GitInvocation git, String prefix) {
    String branch = git.branch();
    boolean known = !branch.isEmpty() && !branch.equals(GitFolder.ANY_BRANCH);
    PartialString name =
        known ? PartialString.of(branch) : PartialString.unknown(Hole.WORD, "the current branch");
    git.call().print(PartialString.of(prefix).plus(name).plus("\n"));
  }

  static void printRemotes(GitInvocation git) {
    List<PartialString> names = new ArrayList<>(git.config().subsections("remote"));
    names.sort(Comparator.comparing(PartialString::chars));
    names.forEach(name -> git.call().print(name.plus("\n")));
  }

  static void printUrl(GitInvocation git, @Nullable PartialString remote) {
    List<PartialString> names =
        remote == null
            ? Lists.transform(new GitRemotes(git).byDefault(false), RepositoryAddress::url)
            : List.of(remote);
    printRemoteUrl(git, names, false, false);
  }

  static void printRemoteUrl(
      GitInvocation git, List<PartialString> names, boolean push, boolean all) {
    GitRemotes remotes = new GitRemotes(git);
    if (names.size() != 1 || !remotes.names().contains(names.get(0))) {
      return;
    }
    RepositoryAddress remote = RepositoryAddress.given(names.get(0));
    List<RepositoryAddress> urls =
        push
            ? remotes.pushAddresses(remote)
            : Lists.transform(remotes.urls(remote), remotes::rewrite);
    for (RepositoryAddress url : all ? urls : urls.subList(0, 1)) {
      git.call().print(url.url().from(String.join(", ", url.via())).plus("\n"));
    }
  }
}
