package dev.hostgate.program.forge;

import com.google.common.base.Ascii;
import dev.hostgate.data.Data;
import dev.hostgate.net.Url;
import dev.hostgate.program.Call;
import dev.hostgate.program.FileRef;
import dev.hostgate.program.OptionTable;
import dev.hostgate.program.Options;
import dev.hostgate.program.git.Checkout;
import dev.hostgate.program.git.Words;
import dev.hostgate.text.Hole;
import dev.hostgate.text.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** What gh and glab share: aliases, and the choice of a host from the repository's remotes. */
final class Forge {
  private static final List<String> PREFERRED_REMOTES =
      List.of("upstream", "github", "gitlab", "origin");
  private static final int MAX_ALIAS_ARGUMENTS = 9;

  private Forge() {}

  /** Returns the host of a URL or of {@code user@host:path}, or null for anything else. */
  static @Nullable Text hostOfUrl(Text text) {
    String prefix = text.knownPrefix();
    boolean scpLike = StringUtils.substringBefore(prefix, '/').contains("@") && text.contains(":");
    return Url.schemeOf(text) != null || scpLike ? Url.parse(text, "ssh").host() : null;
  }

  /**
   * Tells whether an argument starts with a hole that may turn out to be a URL. To lint it is the
   * number or the name that a script means by it.
   */
  static boolean mayBeUrl(Call call, Text text) {
    String prefix = text.knownPrefix();
    return call.knowsMachine()
        && !text.isKnown()
        && text.chars().charAt(prefix.length()) != Hole.NUMBER.mark()
        && ("https://".startsWith(prefix) || "http://".startsWith(prefix));
  }

  /** Folds the names under which GitHub and GitLab also answer into their main ones. */
  static Text canonical(Text host) {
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
  static List<Text> hostsOfRepository(Call call, List<Text> known) {
    if (known.size() == 1) {
      return known;
    }
    List<Checkout.Remote> remotes = new ArrayList<>(Checkout.remotes(call));
    remotes.sort(Comparator.comparing(Forge::rank));
    for (Checkout.Remote remote : remotes) {
      Text host = canonical(Url.parse(remote.url(), "ssh").host());
      if (known.contains(host)) {
        return List.of(host);
      }
      if (!host.isKnown() || !host.contains(".")) {
        break;
      }
    }
    return known;
  }

  private static int rank(Checkout.Remote remote) {
    int place = PREFERRED_REMOTES.indexOf(remote.name());
    return remote.chosen() ? -1 : place < 0 ? PREFERRED_REMOTES.size() : place;
  }

  /** Runs an alias: a shell command after "!", else arguments in which $1 and so on are filled. */
  static void runAlias(Call call, Data alias, List<Text> args) {
    Text expansion = Text.of(alias.textOr(""));
    String step = "an alias in " + alias.origin();
    if (expansion.startsWith("!")) {
      call.shell(expansion.substring(1), Words.concat(Text.listOf("sh"), args)).via(step).exec();
      return;
    }
    List<Text> extra = new ArrayList<>();
    for (int i = 0; i < args.size(); i++) {
      String mark = "$" + (i + 1);
      if (i < MAX_ALIAS_ARGUMENTS && expansion.contains(mark)) {
        call.step();
        expansion = args.get(i).derive(expansion.chars().replace(mark, args.get(i).chars()));
      } else {
        extra.add(args.get(i));
      }
    }
    List<Text> argv = Words.concat(Text.listOf(call.program()), Words.split(expansion));
    call.launch(Words.concat(argv, extra)).via(step).exec();
  }

  /** Records {@code alias set NAME EXPANSION} below {@code parents} in a file. */
  static void setAlias(Call call, FileRef file, List<Text> args, String... parents) {
    Options options = OptionTable.of("-s|--shell --clobber").parse(args);
    List<Text> operands = options.operands();
    if (operands.size() == 4 && operands.get(1).is("set")) {
      Text given = operands.get(3).is("-") ? Text.unknown("standard input") : operands.get(3);
      Text expansion =
          options.has("--shell") && !given.startsWith("!") ? Text.of("!").plus(given) : given;
      YamlFile.set(call, file, expansion, ArrayUtils.add(parents, operands.get(2).chars()));
    }
  }

  /** An argument that may be several could hold {@code --repo}, which lint does not suspect. */
  static void reportSplitting(Call call) {
    for (Text arg : call.args()) {
      if (arg.maySplit() && call.knowsMachine()) {
        call.unresolved(arg.source() + " is not quoted, and may be any number of arguments");
      }
    }
  }

  static void git(Call call, List<Text> args) {
    call.launch(Words.concat(Text.listOf("git"), args))
        .via(call.program() + " runs git")
        .delegate();
  }

  /** Reaches the remotes on {@code host} as git would, or the host itself if there is none. */
  static void gitWithRemotesOn(Call call, Text host, Text fallbackUrl) {
    List<Text> names =
        Checkout.remotes(call).stream()
            .filter(
                remote -> {
                  Text name = canonical(Url.parse(remote.url(), "ssh").host());
                  return name.equals(host) || !name.contains(".");
                })
            .map(remote -> Text.of(remote.name()))
            .toList();
    for (Text remote : names.isEmpty() ? List.of(fallbackUrl) : names) {
      git(call, List.of(Text.of("ls-remote"), remote));
    }
  }

  /** Returns the URL by which the client clones {@code path} from {@code host}. */
  static Text cloneUrl(Text host, Text path, boolean ssh) {
    return Text.of(ssh ? "git@" : "https://").plus(host).plus(ssh ? ":" : "/").plus(path);
  }

  /** Runs {@code git clone}; {@code rest} is a folder and git's options, each if given. */
  static void cloneRepository(Call call, Text url, List<Text> rest) {
    git(call, Words.concat(List.of(Text.of("clone"), url), rest));
  }
}
