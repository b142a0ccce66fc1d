package dev.hostgate.tool.git;

import dev.hostgate.net.Url;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.git.repository.GitConfig;
import dev.hostgate.tool.git.repository.GitConfigLoader;
import dev.hostgate.tool.git.repository.GitFolder;
import dev.hostgate.tool.git.repository.GitInvocation;
import dev.hostgate.tool.git.repository.GitRemotes;
import dev.hostgate.tool.git.repository.GitSetting;
import dev.hostgate.tool.git.repository.RepositoryAddress;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.ProxySelection;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code git lfs}, which talks to a server of its own or to the one beside the remote. */
final class Lfs {
  private static final Set<String> OFFLINE = ToolTables.names("git/lfs", "offline");
  private static final OptionTable OPTIONS = ToolTables.options("git/lfs", "common");

  private Lfs() {}

  static void run(GitInvocation git, List<PartialString> args) {
    ParsedOptions options = OPTIONS.parse(args);
    PartialString action = ArgumentLists.at(0, options.operands());
    if (action == null || OFFLINE.contains(action.chars()) || options.has("--help", "--local")) {
      return;
    }
    PartialString operand = ArgumentLists.at(1, options.operands());
    switch (action.chars()) {
      case "clone" -> RepositoryCreation.cloneRepository(git, ArgumentLists.after(1, args));
      case "fetch", "pull" -> transfer(git, operand, false);
      case "push", "pre-push" -> transfer(git, operand, true);
      case "lock", "unlock", "locks" ->
          transfer(git, options.value("--remote"), !action.is("locks"));
      case "smudge", "filter-process" -> transfer(git, null, false);
      case "prune", "migrate" -> {
        if (action.is("prune") ? options.has("-c") : !options.has("--skip-fetch")) {
          transfer(git, null, false);
        }
      }
      default -> git.call().unresolved("hostgate does not know this subcommand of git lfs");
    }
  }

  /**
   * Follows the filter that downloads files as git puts them into the tree.
   *
   * @param paths from the top of the tree; none stands for all
   */
  static void smudge(GitInvocation git, List<String> paths) {
    GitFolder folder = git.folder();
    GitSetting filter = git.config().last("filter", "lfs", "process");
    filter = filter == null ? git.config().last("filter", "lfs", "smudge") : filter;
    if (folder == null || filter == null || filter.isFalse() || filter.value().contains("--skip")) {
      return;
    }
    PartialString skip = git.call().firstEnv("GIT_LFS_SKIP_SMUDGE");
    if ((skip == null || !skip.isKnown() || GitSetting.isFalse(skip))
        && LfsAttributes.mayApply(git, folder, paths)) {
      transfer(git.via("the LFS filter"), null, false);
    }
  }

  private static void transfer(GitInvocation git, @Nullable PartialString named, boolean push) {
    git.needRepository();
    if (git.folder() == null) {
      return;
    }
    GitTransport transport = new GitTransport(git);
    List<GitSetting> settings =
        new ArrayList<>(GitConfigLoader.loadOne(git, git.top().resolve(".lfsconfig")).settings());
    settings.addAll(git.config().settings());
    GitConfig config = new GitConfig(settings);
    GitRemotes remotes = transport.remotes();
    List<RepositoryAddress> chosen =
        named == null ? remotes.byDefault(push) : List.of(RepositoryAddress.given(named));
    GitSetting preferred = config.last("remote", push ? "lfsPushDefault" : "lfsDefault");
    if (named == null && preferred != null) {
      chosen = new ArrayList<>(chosen);
      chosen.add(RepositoryAddress.given(preferred.value(), preferred.step()));
    }
    for (RepositoryAddress remote : chosen) {
      GitSetting server = server(config, remote.url().chars(), push);
      if (server != null) {
        reach(git, transport, remotes.rewrite(remote.then(server.value(), server.step())));
      } else {
        RepositoryAddress url =
            push ? remotes.pushAddresses(remote).get(0) : remotes.fetchAddress(remote);
        reach(git, transport, url);
      }
    }
  }

  private static @Nullable GitSetting server(GitConfig config, String remote, boolean push) {
    return Stream.of(
            push ? config.last("lfs", "pushurl") : null,
            config.last("lfs", "url"),
            push ? config.last("remote", remote, "lfspushurl") : null,
            config.last("remote", remote, "lfsurl"))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  /** Over ssh, LFS only asks for a token, and then speaks HTTPS; it does so for git:// at once. */
  private static void reach(GitInvocation git, GitTransport transport, RepositoryAddress address) {
    PartialString url = address.url();
    if (!url.startsWith("git://")) {
      transport.connect(address);
    }
    if (!address.isPath() && !url.startsWith("http") && url.isKnown()) {
      PartialString host = Url.parse(url, "ssh").host();
      List<String> via = git.stepsAnd(address.viaAnd("the LFS server beside it"));
      // A name without a dot is an alias of ssh's.
      if (host.contains(".")) {
        ProxySelection.GO.fetch(git.call(), host, via.toArray(String[]::new));
      }
    }
  }
}
