package dev.hostgate.program.git;

import com.google.common.collect.Iterables;
import dev.hostgate.program.OptionTable;
import dev.hostgate.program.OptionTable.Style;
import dev.hostgate.program.Options;
import dev.hostgate.text.Text;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The subcommands that exchange objects with a remote. */
final class Transfers {
  /** The dialect of git's own option parser. */
  static final OptionTable COMMON =
      OptionTable.of(
          "--help|-h -v|--verbose -q|--quiet --progress", Style.ABBREVIATIONS, Style.NEGATION);

  /** What fetch, pull and clone share. */
  static final OptionTable DOWNLOAD =
      COMMON.with(
          """
          --upload-pack= --depth= --shallow-since= --shallow-exclude= --server-option= --filter=
          -4|--ipv4 -6|--ipv6 --recurse-submodules=? -t|--tags -j|--jobs=
          """);

  private static final OptionTable FETCH =
      DOWNLOAD.with(
          """
          --all --set-upstream -a|--append --atomic -f|--force -m|--multiple -n --prefetch -p|--prune
          -P|--prune-tags --dry-run --porcelain --write-fetch-head -k|--keep -u|--update-head-ok
          --deepen= --unshallow --refetch --submodule-prefix= --recurse-submodules-default=
          --update-shallow --refmap= -o= --negotiation-tip= --negotiate-only --auto-maintenance
          --auto-gc --show-forced-updates --write-commit-graph --stdin
          """);
  private static final OptionTable PULL =
      FETCH.with(
          """
          -r|--rebase=? --stat --summary --compact-summary --log=? --signoff=? --squash --commit
          -e|--edit --cleanup= --ff --ff-only --verify --verify-signatures --autostash -s|--strategy=
          -X|--strategy-option= -S|--gpg-sign=? --allow-unrelated-histories -j|--jobs=?
          """);
  private static final OptionTable PUSH =
      COMMON.with(
          """
          --repo= --all|--branches --mirror -d|--delete --tags -n|--dry-run --porcelain -f|--force
          --force-with-lease=? --force-if-includes --recurse-submodules= --thin --prune --verify
          --receive-pack|--exec= -u|--set-upstream --follow-tags --signed=? --atomic
          -o|--push-option= -4|--ipv4 -6|--ipv6
          """);
  private static final OptionTable LS_REMOTE =
      COMMON.with(
          """
          --upload-pack|--exec= -t|--tags --heads|-h|-b|--branches --refs --get-url --sort=
          --exit-code --symref -o|--server-option=
          """,
          Style.STOP_AT_OPERAND);
  private static final OptionTable ARCHIVE =
      OptionTable.of(
          "--remote= --exec= -o|--output= --format= --prefix= --add-file= --add-virtual-file=");
  private static final OptionTable SUBTREE =
      COMMON.with(
          """
          -d|--debug -P|--prefix= --annotate= -b|--branch= --ignore-joins --onto= --rejoin --squash
          -m|--message= -S|--gpg-sign=?
          """);
  private static final OptionTable PLUMBING =
      OptionTable.of("--upload-pack|--receive-pack|--exec= --remote= --push-option= -w=");

  private Transfers() {}

  static void fetch(Invocation git, List<Text> args) {
    fetch(git, FETCH.parse(git.call(), args), false);
  }

  static void pull(Invocation git, List<Text> args) {
    fetch(git, PULL.parse(git.call(), args), true);
  }

  private static void fetch(Invocation git, Options options, boolean pull) {
    if (options.has("--help")) {
      return;
    }
    git.needRepository();
    Transport transport = new Transport(git);
    Remotes remotes = transport.remotes();
    List<Text> operands = options.operands();
    boolean allByDefault =
        operands.isEmpty()
            && options.last("--all") == null
            && git.config().isOn("fetch", "", "all");
    List<Address> sources = new ArrayList<>();
    if (options.has("--all") || allByDefault) {
      sources.addAll(remotes.all());
    }
    if (operands.isEmpty() && !options.has("--all")) {
      sources.addAll(remotes.byDefault(false));
    }
    for (Text name : Iterables.limit(operands, options.has("--multiple") ? operands.size() : 1)) {
      sources.addAll(remotes.group(name));
    }
    sources.forEach(source -> transport.fetch(source, options.value("--upload-pack")));
    if (options.has("--set-upstream") && !operands.isEmpty()) {
      Branches.track(git, Text.of(git.branch()), operands.get(0));
    }
    Submodules.afterFetch(git, options.last("--recurse-submodules"), pull);
  }

  static void push(Invocation git, List<Text> args) {
    Options options = PUSH.parse(git.call(), args);
    if (options.has("--help")) {
      return;
    }
    git.needRepository();
    Transport transport = new Transport(git);
    List<Text> operands = options.operands();
    Text named = operands.isEmpty() ? options.value("--repo") : operands.get(0);
    Options.Item verify = options.last("--verify");
    for (Address remote :
        named == null ? transport.remotes().byDefault(true) : List.of(Address.given(named))) {
      transport.push(remote, options.value("--receive-pack"));
      if (verify == null || !verify.negated()) {
        Text url = transport.remotes().pushAddresses(remote).get(0).url();
        Hooks.run(git, "pre-push", List.of(remote.url(), url));
      }
    }
    if (options.has("--set-upstream") && named != null) {
      trackPushed(git, named, Words.after(1, operands), options.has("--all"));
    }
    Submodules.afterPush(git, options.last("--recurse-submodules"));
  }

  private static void trackPushed(Invocation git, Text remote, List<Text> refspecs, boolean all) {
    Text current = Text.of(all ? GitFolder.ANY_BRANCH : git.branch());
    for (Text refspec : refspecs.isEmpty() ? List.of(current) : refspecs) {
      String source = StringUtils.stripStart(refspec.split(':').get(0).chars(), "+");
      boolean head = source.equals("HEAD") || source.equals("@");
      Branches.track(git, head ? current : Text.of(source.replace("refs/heads/", "")), remote);
    }
  }

  static void listRemote(Invocation git, List<Text> args) {
    Options options = LS_REMOTE.parse(args);
    Text named = Words.at(0, options.operands());
    if (options.has("--get-url")) {
      Queries.printUrl(git, named);
      return;
    }
    options.reportDoubts(git.call());
    if (named == null || !named.contains(":")) {
      git.needRepository();
    }
    Transport transport = new Transport(git);
    for (Address remote :
        named == null ? transport.remotes().byDefault(false) : List.of(Address.given(named))) {
      transport.fetch(remote, options.value("--upload-pack"));
    }
  }

  static void archive(Invocation git, List<Text> args) {
    Options options = ARCHIVE.parse(args);
    Text remote = options.value("--remote");
    if (remote != null) {
      fetchFrom(git, Address.given(remote, "--remote"), options.value("--exec"));
    } else {
      Lfs.smudge(git, List.of());
    }
    Text output = options.value("--output");
    if (output != null) {
      git.cwd().resolve(output).write(Text.unknown("an archive that git writes"));
    }
  }

  private static void fetchFrom(Invocation git, Address remote, @Nullable Text program) {
    if (!remote.url().contains(":")) {
      git.needRepository();
    }
    new Transport(git).fetch(remote, program);
  }

  static void requestPull(Invocation git, List<Text> args) {
    Text url = Words.at(1, COMMON.with("-p").parse(git.call(), args).operands());
    if (url != null) {
      fetchFrom(git, Address.given(url), null);
    }
  }

  static void subtree(Invocation git, List<Text> args) {
    Options options = SUBTREE.parse(args);
    List<Text> operands = options.operands();
    // With one operand, add, merge and split take a commit; merge and split take it first.
    if (operands.size() < 3) {
      operands.stream()
          .filter(Text::maySplit)
          .forEach(operand -> git.call().unresolved(operand.explain("the repository")));
      return;
    }
    options.reportDoubts(git.call());
    git.needRepository();
    Text action = operands.get(0);
    Address remote = Address.given(operands.get(action.is("merge") || action.is("split") ? 2 : 1));
    if (action.is("push") || !action.isKnown()) {
      new Transport(git).push(remote, null);
    }
    if (!action.is("push")) {
      new Transport(git).fetch(remote);
    }
  }

  static void maintenance(Invocation git, List<Text> args) {
    Options options = COMMON.with("--task= --schedule= --auto").parse(args);
    if (!options.operands().contains(Text.of("run"))) {
      return;
    }
    List<Text> tasks = options.values("--task");
    GitConfig config = git.config();
    boolean scheduled =
        options.has("--schedule")
            && config.value("maintenance", "", "strategy", "").is("incremental");
    if (tasks.isEmpty()
        ? scheduled || config.isOn("maintenance", "prefetch", "enabled")
        : tasks.stream().anyMatch(task -> task.is("prefetch") || !task.isKnown())) {
      fetch(git.via("the prefetch task"), Text.listOf("--all", "--no-recurse-submodules"));
    }
  }

  /** The low-level commands take a URL as it is, without remotes or insteadOf. */
  static void plumbing(Invocation git, List<Text> args) {
    List<Text> operands = PLUMBING.parse(args).operands();
    operands.stream()
        .filter(operand -> !Address.given(operand).isPath())
        .limit(1)
        .filter(url -> url.equals(operands.get(0)) || url.contains("://") || !url.isKnown())
        .forEach(url -> new Transport(git).connect(Address.given(url)));
  }
}
