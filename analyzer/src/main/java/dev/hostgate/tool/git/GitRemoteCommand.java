package dev.hostgate.tool.git;

import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.git.repository.GitConfigFile;
import dev.hostgate.tool.git.repository.GitInvocation;
import dev.hostgate.tool.git.repository.GitSetting;
import dev.hostgate.tool.git.repository.RepositoryAddress;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.PartialString;
import java.util.List;

/** {@code git remote}: records changes to remotes, and reports the actions that contact them. */
final class GitRemoteCommand {
  private static final OptionTable OPTIONS = ToolTables.options("git/git", "remote");
  private static final OptionTable SET_HEAD = ToolTables.options("git/git", "remoteSetHead");

  private GitRemoteCommand() {}

  static void run(GitInvocation git, List<PartialString> args) {
    ParsedOptions options = OPTIONS.parse(args);
    PartialString action = ArgumentLists.at(0, options.operands());
    List<PartialString> names = ArgumentLists.after(1, options.operands());
    if (options.has("--help")) {
      return;
    }
    if (action == null) {
      if (args.isEmpty()) {
        QueryCommands.printRemotes(git);
      }
      return;
    }
    // A pattern for the URL to replace is matched only roughly.
    if (names.size() <= 2
        && !options.has("--delete")
        && args.stream().allMatch(PartialString::isKnown)) {
      git.call().successConfirmsWrites();
    }
    switch (action.chars()) {
      case "add" -> add(git, names, options);
      case "set-url" -> setUrl(git, names, options);
      case "rename" -> rename(git, names);
      case "remove", "rm" -> names.forEach(name -> remove(git, name));
      case "get-url" ->
          QueryCommands.printRemoteUrl(git, names, options.has("--push"), options.has("--all"));
      case "update" -> update(git, names, options);
      case "prune" -> query(git, names, options);
      case "show" -> query(git, options.has("-n") ? List.of() : names, options);
      case "set-head" ->
          query(git, SET_HEAD.parse(args).has("--auto") ? names : List.of(), options);
      default -> {
        if (!action.isKnown()) {
          git.call().unresolved(action.explain("the subcommand of git remote"));
        }
      }
    }
  }

  private static void query(GitInvocation git, List<PartialString> names, ParsedOptions options) {
    for (PartialString name : names) {
      options.reportDoubts(git.call());
      git.needRepository();
      new GitTransport(git).fetch(RepositoryAddress.given(name));
    }
  }

  private static void update(GitInvocation git, List<PartialString> groups, ParsedOptions options) {
    options.reportDoubts(git.call());
    git.needRepository();
    GitTransport transport = new GitTransport(git);
    for (PartialString group : groups.isEmpty() ? PartialString.listOf("default") : groups) {
      boolean all = group.is("default") && git.config().last("remotes", "default") == null;
      (all ? transport.remotes().all() : transport.remotes().group(group))
          .forEach(transport::fetch);
    }
    Submodules.afterFetch(git, null, false);
  }

  private static void add(GitInvocation git, List<PartialString> operands, ParsedOptions options) {
    if (operands.size() < 2) {
      GitConfigCommand.forgetIfSplit(git, operands);
      return;
    }
    PartialString name = operands.get(0);
    GitSetting url = GitSetting.of("remote", name, "url", operands.get(1));
    if (options.has("--fetch")) {
      options.reportDoubts(git.call());
      new GitTransport(git)
          .fetch(new RepositoryAddress(url.value(), name.chars(), List.of("remote add -f")));
    }
    git.editConfig(
        settings -> {
          if (settings.stream().noneMatch(url::hasKeyOf)) {
            settings.add(url);
          }
        });
  }

  private static void setUrl(
      GitInvocation git, List<PartialString> operands, ParsedOptions options) {
    if (operands.size() < 2) {
      GitConfigCommand.forgetIfSplit(git, operands);
      return;
    }
    PartialString name = operands.get(0);
    if (!name.isKnown()) {
      GitConfigCommand.forgetIfSplit(git, List.of(name.asWords()));
      return;
    }
    GitSetting url =
        GitSetting.of("remote", name, options.has("--push") ? "pushurl" : "url", operands.get(1));
    PartialString old = options.has("--delete") ? url.value() : ArgumentLists.at(2, operands);
    git.editConfig(
        settings -> {
          if (!options.has("--add")) {
            settings.removeIf(each -> each.hasKeyOf(url) && GitConfigCommand.mayMatch(old, each));
          }
          if (!options.has("--delete")) {
            // The new URL takes the place of the old, so those that stay must follow it.
            List<GitSetting> rest = settings.stream().filter(url::hasKeyOf).toList();
            settings.add(url);
            if (!options.has("--add")) {
              settings.removeAll(rest);
              rest.forEach(
                  each -> settings.add(GitSetting.of("remote", name, url.name(), each.value())));
            }
          }
        });
  }

  private static void rename(GitInvocation git, List<PartialString> names) {
    if (names.size() != 2) {
      return;
    }
    git.editConfig(
        settings -> {
          GitConfigFile.renameSection(settings, "remote", names.get(0), names.get(1));
          settings.replaceAll(
              each ->
                  refersTo(each, names.get(0))
                      ? GitSetting.of(each.section(), each.subsection(), each.name(), names.get(1))
                      : each);
        });
  }

  private static void remove(GitInvocation git, PartialString name) {
    git.editConfig(
        all -> all.removeIf(each -> each.isIn("remote", name.chars()) || refersTo(each, name)));
  }

  private static boolean refersTo(GitSetting setting, PartialString remote) {
    return setting.value().equals(remote)
        && (setting.is("branch", "remote")
            || setting.is("branch", "pushRemote")
            || setting.is("remote", "pushDefault"));
  }
}
