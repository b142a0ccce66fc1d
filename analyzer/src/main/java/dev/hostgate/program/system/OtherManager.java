package dev.hostgate.program.system;

import dev.hostgate.data.Data;
import dev.hostgate.net.Url;
import dev.hostgate.program.Call;
import dev.hostgate.program.Model;
import dev.hostgate.program.packaging.Arguments;
import dev.hostgate.program.packaging.Settings;
import dev.hostgate.text.Text;
import dev.hostgate.text.Wildcards;
import java.util.List;
import java.util.Set;

/**
 * A package manager whose configuration is not read. Its catalogue entry has blank-separated
 * patterns for its first word, or "(none)": {@code offline}, {@code opaque} for those that only run
 * code, and {@code fetching} for exceptions to both. Any other word is unresolved, unless one of
 * {@code offlineOptions} is given; the {@code server}, or the one in the variable {@code
 * serverVariable}, is then reported too.
 */
public final class OtherManager implements Model {
  private static final Set<String> HELP = Arguments.names("--help -h --version");

  private final Data entry;
  private final Set<String> offline;
  private final Set<String> opaque;
  private final Set<String> fetching;
  private final Set<String> offlineOptions;

  public OtherManager(Data entry) {
    this.entry = entry;
    offline = Arguments.names(entry.get("offline").textOr(""));
    opaque = Arguments.names(entry.get("opaque").textOr(""));
    fetching = Arguments.names(entry.get("fetching").textOr(""));
    offlineOptions = Arguments.names(entry.get("offlineOptions").textOr(""));
  }

  @Override
  public void analyse(Call call) {
    List<Text> args = call.args();
    if (args.size() <= 2 && HELP.contains(Arguments.last(args).chars())) {
      return;
    }
    Text word = subcommand(args);
    boolean neverFetches = fetching.isEmpty() && opaque.contains("*");
    if (!word.isKnown() && !neverFetches) {
      Arguments.reportUnknown(call, word);
    } else if (!matches(fetching, word) && matches(offline, word)) {
      return;
    } else if ((matches(fetching, word) || !matches(opaque, word))
        && args.stream().noneMatch(arg -> offlineOptions.contains(arg.chars()))) {
      call.unresolved("hostgate does not read the configuration of " + call.program());
      Text server =
          Settings.first(
              Settings.variable(call, entry.get("serverVariable").textOr("")),
              entry.get("server").isPresent() ? Text.of(entry.get("server").textOr("")) : null);
      if (server != null) {
        call.contact(Url.parse(server, "https"), "the server of " + call.program());
      }
    }
    call.opaque();
    Arguments.reportUrls(call, args);
  }

  /** A word after an option may be its value; then the subcommand is not known to be harmless. */
  private Text subcommand(List<Text> args) {
    boolean afterOption = false;
    for (Text arg : args) {
      boolean option = arg.startsWith("-") || arg.startsWith("+");
      if (!option || matches(offline, arg) || matches(fetching, arg)) {
        boolean doubtful = afterOption && !option && !arg.equals(Arguments.last(args));
        return doubtful && matches(offline, arg) ? Text.of("?") : arg;
      }
      afterOption = !arg.contains("=");
    }
    return args.isEmpty() ? Text.of("(none)") : args.get(0);
  }

  private static boolean matches(Set<String> patterns, Text word) {
    return patterns.stream().anyMatch(pattern -> Wildcards.matches(pattern, word.chars()));
  }
}
