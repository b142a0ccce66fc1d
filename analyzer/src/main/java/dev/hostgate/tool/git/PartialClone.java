package dev.hostgate.tool.git;

import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.git.repository.GitInvocation;
import dev.hostgate.tool.git.repository.GitSetting;
import dev.hostgate.tool.git.repository.RepositoryAddress;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.value.PartialString;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** In a partial clone, git fetches from the promisor remote whatever a subcommand finds missing. */
final class PartialClone {
  private static final Set<String> NEED_CONTENTS = ToolTables.names("git/git", "needContents");

  /** The options with which log compares files. */
  private static final Pattern COMPARES =
      Pattern.compile(
          "-[puc]|-[SGLUMC].*|--(patch.*|(num|short|dir)?stat.*|follow|name-status|summary|cc|raw"
              + "|unified.*|word-diff.*|find-.*|cherry.*|remerge-diff|compact-summary)",
          Pattern.DOTALL);

  private PartialClone() {}

  static void fetchMissingObjects(GitInvocation git, String subcommand, List<PartialString> args) {
    if (!mayFetch(git, subcommand, args)) {
      return;
    }
    PartialString lazy = git.call().firstEnv("GIT_NO_LAZY_FETCH");
    if (lazy != null && lazy.isKnown() && !GitSetting.isFalse(lazy)) {
      return;
    }
    for (GitSetting promisor : git.config().every("remote", "promisor")) {
      if (!promisor.isFalse()) {
        new GitTransport(git)
            .fetch(RepositoryAddress.given(promisor.subsection(), promisor.step()));
      }
    }
    GitSetting first = git.config().last("extensions", "partialClone");
    if (first != null) {
      new GitTransport(git).fetch(RepositoryAddress.given(first.value(), first.step()));
    }
  }

  private static boolean mayFetch(GitInvocation git, String subcommand, List<PartialString> args) {
    List<PartialString> options = args.stream().takeWhile(arg -> !arg.is("--")).toList();
    List<PartialString> operands = options.stream().filter(arg -> !arg.startsWith("-")).toList();
    return switch (subcommand) {
      case "checkout", "switch" -> !onlyNamesBranch(options);
      case "show" -> !has(options, "-s|--no-patch");
      case "diff", "diff-index" -> namesRevision(git, operands);
      case "grep" ->
          has(options, "--cached") || namesRevision(git, ArgumentLists.after(1, operands));
      case "reset" -> has(options, "--hard|--keep|--merge") && namesRevision(git, operands);
      case "worktree" -> has(operands, "add");
      case "stash" -> has(operands, "pop|apply|branch|show");
      case "apply" -> has(options, "-3|--3way");
      case "ls-tree" -> has(options, "-\\w*l\\w*|--long") || lacksTrees(git);
      case "log", "shortlog", "rev-list" ->
          options.stream()
                  .anyMatch(arg -> !arg.isKnown() || COMPARES.matcher(arg.chars()).matches())
              || ((options.size() < args.size()
                      || has(options, "--name-only|--objects")
                      || operands.stream().anyMatch(arg -> git.cwd().resolve(arg).exists()))
                  && lacksTrees(git));
      default -> NEED_CONTENTS.contains(subcommand);
    };
  }

  private static boolean onlyNamesBranch(List<PartialString> args) {
    List<PartialString> words = args.stream().filter(arg -> !arg.is("-q")).toList();
    return words.size() == 2 && words.get(0).chars().matches("-[bBcC]");
  }

  /** The files of HEAD are there already, since they are checked out. */
  private static boolean namesRevision(GitInvocation git, List<PartialString> operands) {
    return operands.stream()
        .anyMatch(arg -> !arg.isKnown() || (!arg.is("HEAD") && !git.cwd().resolve(arg).isFile()));
  }

  private static boolean lacksTrees(GitInvocation git) {
    return git.config().every("remote", "partialCloneFilter").stream()
        .anyMatch(filter -> !filter.value().startsWith("blob:"));
  }

  private static boolean has(List<PartialString> args, String pattern) {
    return args.stream().anyMatch(arg -> arg.chars().matches(pattern));
  }
}
