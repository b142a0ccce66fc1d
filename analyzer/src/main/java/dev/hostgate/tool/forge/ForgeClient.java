package dev.hostgate.tool.forge;

import com.google.common.base.Ascii;
import dev.hostgate.document.DocumentEdits;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.net.Url;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.git.repository.CurrentRepository;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import dev.hostgate.value.WordSplitter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** What gh and glab share: aliases, and the choice of a host from the repository's remotes. */
final class ForgeClient {
  private static final List<String> PREFERRED_REMOTES =
      List.of("upstream", "github", "gitlab", "origin");
  private static final int MAX_ALIAS_ARGUMENTS = 9;
  private static final OptionTable ALIAS = ToolTables.options("forge/shared", "alias");

  private ForgeClient() {}

  /** Returns the host of a URL or of {@code user@host:path}, or null for anything else. */
  static @Nullable PartialString hostOfUrl(PartialString text) {
    String prefix = text.knownPrefix();
    boolean scpLike = StringUtils.substringBefore(prefix, '/').contains("@") && text.contains(":");
    return Url.schemeOf(text) != null || scpLike ? Url.parse(text, "ssh").host() : null;
  }

  /**
   * Tells whether an argument starts with a hole that may turn out to be a URL. To lint it is the
   * number or the name that a script means by it.
   */
  static boolean mayBeUrl(ToolCall call, PartialString text) {
    String prefix = text.knownPrefix();
    return call.knowsMachine()
        && !text.isKnown()
        && text.chars().charAt(prefix.length()) != Hole.NUMBER.mark()
        && ("https://".startsWith(prefix) || "http://".startsWith(prefix));
  }

  /** Folds the names under which GitHub and GitLab also answer into their main ones. */
  static PartialString canonical(PartialString host) {
    String name = Ascii.toLowerCase(host.chars());
    for (String main : List.of("github.com", "gitlab.com")) {
      name = name.endsWith("." + main) ? main : name;
    }
    return host.derive(name);
  }

  /**
   * Returns the host of the best remote, which the client picks among the hosts that it knows. If
   * no remote is plainly on one of them, an ssh alias or a repository yet to come may be on any.
   */
  static List<PartialString> hostsOfRepository(ToolCall call, List<PartialString> known) {
    if (known.size() == 1) {
      return known;
    }
    List<CurrentRepository.Remote> remotes = new ArrayList<>(CurrentRepository.remotes(call));
    remotes.sort(Comparator.comparing(ForgeClient::rank));
    for (CurrentRepository.Remote remote : remotes) {
      PartialString host = canonical(Url.parse(remote.url(), "ssh").host());
      if (known.contains(host)) {
        return List.of(host);
      }
      if (!host.isKnown() || !host.contains(".")) {
        break;
      }
    }
    return known;
  }

  private static int rank(CurrentRepository.Remote remote) {
    int place = PREFERRED_REMOTES.indexOf(remote.name());
    return remote.chosen() ? -1 : place < 0 ? PREFERRED_REMOTES.size() : place;
  }

  /** Runs an alias: a shell command after "!", else arguments in which $1 and so on are filled. */
  static void runAlias(ToolCall call, DocumentNode alias, List<PartialString> args) {
    PartialString expansion = PartialString.of(alias.textOr(""));
    String step = "an alias in " + alias.origin();
    if (expansion.startsWith("!")) {
      call.shell(expansion.substring(1), ArgumentLists.concat(PartialString.listOf("sh"), args))
          .via(step)
          .exec();
      return;
    }
    List<PartialString> extra = new ArrayList<>();
    for (int i = 0; i < args.size(); i++) {
      String mark = "$" + (i + 1);
      if (i < MAX_ALIAS_ARGUMENTS && expansion.contains(mark)) {
        call.step();
        expansion = args.get(i).derive(expansion.chars().replace(mark, args.get(i).chars()));
      } else {
        extra.add(args.get(i));
      }
    }
    List<PartialString> argv =
        ArgumentLists.concat(
            PartialString.listOf(call.program()), WordSplitter.POSIX.split(expansion));
    call.launch(ArgumentLists.concat(argv, extra)).via(step).exec();
  }

  /** Records {@code alias set NAME EXPANSION} below {@code parents} in a file. */
  static void setAlias(ToolCall call, FileRef file, List<PartialString> args, String... parents) {
    ParsedOptions options = ALIAS.parse(args);
    List<PartialString> operands = options.operands();
    if (operands.size() == 4 && operands.get(1).is("set")) {
      PartialString given =
          operands.get(3).is("-") ? PartialString.unknown("standard input") : operands.get(3);
      PartialString expansion =
          options.has("--shell") && !given.startsWith("!")
              ? PartialString.of("!").plus(given)
              : given;
      file.edit(DocumentEdits.setYaml(expansion, ArrayUtils.add(parents, operands.get(2).chars())));
    }
  }

  /** An argument that may be several could hold {@code --repo}, which lint does not suspect. */
  static void reportSplitting(ToolCall call) {
    for (PartialString arg : call.args()) {
      if (arg.maySplit() && call.knowsMachine()) {
        call.unresolved(arg.source() + " is not quoted, and may be any number of arguments");
      }
    }
  }

  static void git(ToolCall call, List<PartialString> args) {
    call.launch(ArgumentLists.concat(PartialString.listOf("git"), args))
        .via(call.program() + " runs git")
        .delegate();
  }

  /** Reaches the remotes on {@code host} as git would, or the host itself if there is none. */
  static void gitWithRemotesOn(ToolCall call, PartialString host, PartialString fallbackUrl) {
    List<PartialString> names =
        CurrentRepository.remotes(call).stream()
            .filter(
                remote -> {
                  PartialString name = canonical(Url.parse(remote.url(), "ssh").host());
                  return name.equals(host) || !name.contains(".");
                })
            .map(remote -> PartialString.of(remote.name()))
            .toList();
    for (PartialString remote : names.isEmpty() ? List.of(fallbackUrl) : names) {
      git(call, List.of(PartialString.of("ls-remote"), remote));
    }
  }

  /** Returns the URL by which the client clones {@code path} from {@code host}. */
  static PartialString cloneUrl(PartialString host, PartialString path, boolean ssh) {
    return PartialString.of(ssh ? "git@" : "https://").plus(host).plus(ssh ? ":" : "/").plus(path);
  }

  /** Runs {@code git clone}; {@code rest} is a folder and git's options, each if given. */
  static void cloneRepository(ToolCall call, PartialString url, List<PartialString> rest) {
    git(call, ArgumentLists.concat(List.of(PartialString.of("clone"), url), rest));
  }
}
