package dev.hostgate.program.git;

import dev.hostgate.net.Url;
import dev.hostgate.program.OptionTable;
import dev.hostgate.program.OptionTable.Style;
import dev.hostgate.program.Options;
import dev.hostgate.program.Proxies;
import dev.hostgate.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code git lfs}, which talks to a server of its own or to the one beside the remote. */
final class Lfs {
  private static final Set<String> OFFLINE =
      Words.setOf(
          """
          checkout clean completion dedup env ext fsck help install logs ls-files merge-driver
          pointer post-checkout post-commit post-merge status track uninstall untrack update version
          """);
  private static final OptionTable OPTIONS =
      OptionTable.of(
          """
          -h|--help -I|--include= -X|--exclude= -r|--remote= --recent -a|--all -p|--prune --refetch
          -d|--dry-run -j|--json -o|--object-id --stdin -f|--force -i|--id= --path= -l|--limit=
          --local|--cached --verify -c|--verify-remote -v|--verbose --skip-fetch --version
          """,
          Style.SHORT_EQUALS);

  private Lfs() {}

  static void run(Invocation git, List<Text> args) {
    Options options = OPTIONS.parse(args);
    Text action = Words.at(0, options.operands());
    if (action == null || OFFLINE.contains(action.chars()) || options.has("--help", "--local")) {
      return;
    }
    Text operand = Words.at(1, options.operands());
    switch (action.chars()) {
      case "clone" -> Creation.cloneRepository(git, Words.after(1, args));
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
  static void smudge(Invocation git, List<String> paths) {
    GitFolder folder = git.folder();
    Setting filter = git.config().last("filter", "lfs", "process");
    filter = filter == null ? git.config().last("filter", "lfs", "smudge") : filter;
    if (folder == null || filter == null || filter.isFalse() || filter.value().contains("--skip")) {
      return;
    }
    Text skip = git.call().firstEnv("GIT_LFS_SKIP_SMUDGE");
    if ((skip == null || !skip.isKnown() || Setting.isFalse(skip))
        && LfsAttributes.mayApply(git, folder, paths)) {
      transfer(git.via("the LFS filter"), null, false);
    }
  }

  private static void transfer(Invocation git, @Nullable Text named, boolean push) {
    git.needRepository();
    if (git.folder() == null) {
      return;
    }
    Transport transport = new Transport(git);
    List<Setting> settings =
        new ArrayList<>(ConfigLoader.loadOne(git, git.top().resolve(".lfsconfig")).settings());
    settings.addAll(git.config().settings());
    GitConfig config = new GitConfig(settings);
    Remotes remotes = transport.remotes();
    List<Address> chosen = named == null ? remotes.byDefault(push) : List.of(Address.given(named));
    Setting preferred = config.last("remote", push ? "lfsPushDefault" : "lfsDefault");
    if (named == null && preferred != null) {
      chosen = new ArrayList<>(chosen);
      chosen.add(Address.given(preferred.value(), preferred.step()));
    }
    for (Address remote : chosen) {
      Setting server = server(config, remote.url().chars(), push);
      if (server != null) {
        reach(git, transport, remotes.rewrite(remote.then(server.value(), server.step())));
      } else {
        Address url = push ? remotes.pushAddresses(remote).get(0) : remotes.fetchAddress(remote);
        reach(git, transport, url);
      }
    }
  }

  private static @Nullable Setting server(GitConfig config, String remote, boolean push) {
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
  private static void reach(Invocation git, Transport transport, Address address) {
    Text url = address.url();
    if (!url.startsWith("git://")) {
      transport.connect(address);
    }
    if (!address.isPath() && !url.startsWith("http") && url.isKnown()) {
      Text host = Url.parse(url, "ssh").host();
      List<String> via = git.stepsAnd(address.viaAnd("the LFS server beside it"));
      // A name without a dot is an alias of ssh's.
      if (host.contains(".")) {
        Proxies.GO.fetch(git.call(), host, via.toArray(String[]::new));
      }
    }
  }
}
