package dev.hostgate.tool.git;

import com.google.common.collect.Iterables;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.git.repository.GitConfig;
import dev.hostgate.tool.git.repository.GitFolder;
import dev.hostgate.tool.git.repository.GitInvocation;
import dev.hostgate.tool.git.repository.GitRemotes;
import dev.hostgate.tool.git.repository.RepositoryAddress;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The subcommands that exchange objects with a remote. */
final class TransferCommands {
  private static final OptionTable FETCH = ToolTables.options("git/git", "fetch");
  private static final OptionTable PULL = ToolTables.options("git/git", "pull");
  private static final OptionTable PUSH = ToolTables.options("git/git", "push");
  private static final OptionTable LS_REMOTE = ToolTables.options("git/git", "lsRemote");
  private static final OptionTable ARCHIVE = ToolTables.options("git/git", "archive");
  private static final OptionTable SUBTREE = ToolTables.options("git/git", "subtree");
  private static final OptionTable PLUMBING = ToolTables.options("git/git", "plumbing");
  private static final OptionTable REQUEST_PULL = ToolTables.options("git/git", "requestPull");
  private static final OptionTable MAINTENANCE = ToolTables.options("git/git", "maintenance");

  private TransferCommands() {}

  static void fetch(GitInvocation git, List<PartialString> args) {
    fetch(git, FETCH.parse(git.call(), args), false);
  }

  static void pull(GitInvocation git, List<PartialString> args) {
    fetch(git, PULL.parse(git.call(), args), true);
  }

  private static void fetch(GitInvocation git, ParsedOptions options, boolean pull) {
    if (options.has("--help")) {
      return;
    }
    git.needRepository();
    GitTransport transport = new GitTransport(git);
    GitRemotes remotes = transport.remotes();
    List<PartialString> operands = options.operands();
    boolean allByDefault =
        operands.isEmpty()
            && options.last("--all") == null
            && git.config().isOn("fetch", "", "all");
    List<RepositoryAddress> sources = new ArrayList<>();
    if (options.has("--all") || allByDefault) {
      sources.addAll(remotes.all());
    }
    if (operands.isEmpty() && !options.has("--all")) {
      sources.addAll(remotes.byDefault(false));
    }
    for (PartialString name :
        Iterables.limit(operands, options.has("--multiple") ? operands.size() : 1)) {
      sources.addAll(remotes.group(name));
    }
    sources.forEach(source -> transport.fetch(source, options.value("--upload-pack")));
    if (options.has("--set-upstream") && !operands.isEmpty()) {
      BranchCommands.track(git, PartialString.of(git.branch()), operands.get(0));
    }
    Submodules.afterFetch(git, options.last("--recurse-submodules"), pull);
  }

  static void push(GitInvocation git, List<PartialString> args) {
    ParsedOptions options = PUSH.parse(git.call(), args);
    if (options.has("--help")) {
      return;
    }
    git.needRepository();
    GitTransport transport = new GitTransport(git);
    List<PartialString> operands = options.operands();
    PartialString named = operands.isEmpty() ? options.value("--repo") : operands.get(0);
    ParsedOptions.Item verify = options.last("--verify");
    for (RepositoryAddress remote :
        named == null
            ? transport.remotes().byDefault(true)
            : List.of(RepositoryAddress.given(named))) {
      transport.push(remote, options.value("--receive-pack"));
      if (verify == null || !verify.negated()) {
        PartialString url = transport.remotes().pushAddresses(remote).get(0).url();
        GitHooks.run(git, "pre-push", List.of(remote.url(), url));
      }
    }
    if (options.has("--set-upstream") && named != null) {
      trackPushed(git, named, ArgumentLists.after(1, operands), options.has("--all"));
    }
    Submodules.afterPush(git, options.last("--recurse-submodules"));
  }

  private static void trackPushed(
      GitInvocation git, PartialString remote, List<PartialString> refspecs, boolean all) {
    PartialString current = PartialString.of(all ? GitFolder.ANY_BRANCH : git.branch());
    for (PartialString refspec : refspecs.isEmpty() ? List.of(current) : refspecs) {
      String source = StringUtils.stripStart(refspec.split(':').get(0).chars(), "+");
      boolean head = source.equals("HEAD") || source.equals("@");
      BranchCommands.track(
          git, head ? current : PartialString.of(source.replace("refs/heads/", "")), remote);
    }
  }

  static void listRemote(GitInvocation git, List<PartialString> args) {
    ParsedOptions options = LS_REMOTE.parse(args);
    PartialString named = ArgumentLists.at(0, options.operands());
    if (options.has("--get-url")) {
      QueryCommands.printUrl(git, named);
      return;
    }
    options.reportDoubts(git.call());
    if (named == null || !named.contains(":")) {
      git.needRepository();
    }
    GitTransport transport = new GitTransport(git);
    for (RepositoryAddress remote :
        named == null
            ? transport.remotes().byDefault(false)
            : List.of(RepositoryAddress.given(named))) {
      transport.fetch(remote, options.value("--upload-pack"));
    }
  }

  static void archive(GitInvocation git, List<PartialString> args) {
    ParsedOptions options = ARCHIVE.parse(args);
    PartialString remote = options.value("--remote");
    if (remote != null) {
      fetchFrom(git, RepositoryAddress.given(remote, "--remote"), options.value("--exec"));
    } else {
      Lfs.smudge(git, List.of());
    }
    PartialString output = options.value("--output");
    if (output != null) {
      git.cwd().resolve(output).write(PartialString.unknown("an archive that git writes"));
    }
  }

  private static void fetchFrom(
      GitInvocation git, RepositoryAddress remote, @Nullable PartialString program) {
    if (!remote.url().contains(":")) {
      git.needRepository();
    }
    new GitTransport(git).fetch(remote, program);
  }

  static void requestPull(GitInvocation git, List<PartialString> args) {
    PartialString url = ArgumentLists.at(1, REQUEST_PULL.parse(git.call(), args).operands());
    if (url != null) {
      fetchFrom(git, RepositoryAddress.given(url), null);
    }
  }

  static void subtree(GitInvocation git, List<PartialString> args) {
    ParsedOptions options = SUBTREE.parse(args);
    List<PartialString> operands = options.operands();
    // With one operand, add, merge and split take a commit; merge and split take it first.
    if (operands.size() < 3) {
      operands.stream()
          .filter(PartialString::maySplit)
          .forEach(operand -> git.call().unresolved(operand.explain("the repository")));
      return;
    }
    options.reportDoubts(git.call());
    git.needRepository();
    PartialString action = operands.get(0);
    RepositoryAddress remote =
        RepositoryAddress.given(operands.get(action.is("merge") || action.is("split") ? 2 : 1));
    if (action.is("push") || !action.isKnown()) {
      new GitTransport(git).push(remote, null);
    }
    if (!action.is("push")) {
      new GitTransport(git).fetch(remote);
    }
  }

  static void maintenance(GitInvocation git, List<PartialString> args) {
    ParsedOptions options = MAINTENANCE.parse(args);
    if (!options.operands().contains(PartialString.of("run"))) {
      return;
    }
    List<PartialString> tasks = options.values("--task");
    GitConfig config = git.config();
    boolean scheduled =
        options.has("--schedule")
            && config.value("maintenance", "", "strategy", "").is("incremental");
    if (tasks.isEmpty()
        ? scheduled || config.isOn("maintenance", "prefetch", "enabled")
        : tasks.stream().anyMatch(task -> task.is("prefetch") || !task.isKnown())) {
      fetch(git.via("the prefetch task"), PartialString.listOf("--all", "--no-recurse-submodules"));
    }
  }

  /** The low-level commands take a URL as it is, without remotes or insteadOf. */
  static void plumbing(GitInvocation git, List<PartialString> args) {
    List<PartialString> operands = PLUMBING.parse(args).operands();
    operands.stream()
        .filter(operand -> !RepositoryAddress.given(operand).isPath())
        .limit(1)
        .filter(url -> url.equals(operands.get(0)) || url.contains("://") || !url.isKnown())
        .forEach(url -> new GitTransport(git).connect(RepositoryAddress.given(url)));
  }
}
