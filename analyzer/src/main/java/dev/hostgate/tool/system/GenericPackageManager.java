package dev.hostgate.tool.system;

import dev.hostgate.document.DocumentNode;
import dev.hostgate.net.Url;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.SettingTexts;
import dev.hostgate.tool.support.SubcommandArguments;
import dev.hostgate.value.PartialString;
import dev.hostgate.value.Wildcards;
import java.util.List;
import java.util.Set;

/**
 * A package manager whose configuration is not read, so that a call which may download is
 * unresolved. The catalogue's schema describes the keys of its entry.
 */
public final class GenericPackageManager implements ToolModel {
  private static final Set<String> HELP = Set.of("--help", "-h", "--version");

  private final DocumentNode entry;
  private final Set<String> offline;
  private final Set<String> opaque;
  private final Set<String> fetching;
  private final Set<String> offlineOptions;

  public GenericPackageManager(DocumentNode entry) {
    this.entry = entry;
    offline = SubcommandArguments.names(entry.get("offline").textOr(""));
    opaque = SubcommandArguments.names(entry.get("opaque").textOr(""));
    fetching = SubcommandArguments.names(entry.get("fetching").textOr(""));
    offlineOptions = SubcommandArguments.names(entry.get("offlineOptions").textOr(""));
  }

  @Override
  public void analyse(ToolCall call) {
    List<PartialString> args = call.args();
    if (args.size() <= 2 && HELP.contains(ArgumentLists.last(args).chars())) {
      return;
    }
    PartialString word = subcommand(args);
    boolean neverFetches = fetching.isEmpty() && opaque.contains("*");
    if (!word.isKnown() && !neverFetches) {
      SubcommandArguments.reportUnknown(call, word);
    } else if (!matches(fetching, word) && matches(offline, word)) {
      return;
    } else if ((matches(fetching, word) || !matches(opaque, word))
        && args.stream().noneMatch(arg -> offlineOptions.contains(arg.chars()))) {
      call.unresolved("hostgate does not read the configuration of " + call.program());
      PartialString server =
          SettingTexts.first(
              SettingTexts.variable(call, entry.get("serverVariable").textOr("")),
              entry.get("server").isPresent()
                  ? PartialString.of(entry.get("server").textOr(""))
                  : null);
      if (server != null) {
        call.contact(Url.parse(server, "https"), "the server of " + call.program());
      }
    }
    call.opaque();
    SubcommandArguments.reportUrls(call, args);
  }

  /** A word after an option may be its value; then the subcommand is not known to be harmless. */
  private PartialString subcommand(List<PartialString> args) {
    boolean afterOption = false;
    for (PartialString arg : args) {
      boolean option = arg.startsWith("-") || arg.startsWith("+");
      if (!option || matches(offline, arg) || matches(fetching, arg)) {
        boolean doubtful = afterOption && !option && !arg.equals(ArgumentLists.last(args));
        return doubtful && matches(offline, arg) ? PartialString.of("?") : arg;
      }
      afterOption = !arg.contains("=");
    }
    return args.isEmpty() ? PartialString.of("(none)") : args.get(0);
  }

  private static boolean matches(Set<String> patterns, PartialString word) {
    return patterns.stream().anyMatch(pattern -> Wildcards.matches(pattern, word.chars()));
  }
}
