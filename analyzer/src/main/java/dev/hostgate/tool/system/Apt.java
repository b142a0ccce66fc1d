package dev.hostgate.tool.system;

import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.SubcommandArguments;
import dev.hostgate.value.PartialString;
import java.util.Set;

/** apt, apt-get and aptitude. */
public final class Apt implements ToolModel {
  static final Set<String> ALL_TYPES = Set.of("deb", "deb-src");

  static final OptionTable OPTIONS = ToolTables.options("system/apt", "common");
  private static final Set<String> OFFLINE = ToolTables.names("system/apt", "offline");
  private static final Set<String> REMOVING = ToolTables.names("system/apt", "removing");
  private static final Set<String> INSTALLING = ToolTables.names("system/apt", "installing");

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions options = OPTIONS.parse(call.args());
    PartialString name = ArgumentLists.first(options.operands());
    if (name.isEmpty() || OFFLINE.contains(name.chars()) || options.has("--help", "--version")) {
      return;
    }
    ParsedOptions.Item download = options.last("--download");
    boolean pretends = options.has("--simulate", "--print-uris");
    boolean removes = REMOVING.contains(name.chars());
    if ((removes || INSTALLING.contains(name.chars())) && !pretends && !options.has("-d")) {
      call.opaque(); // Packages run their maintainer scripts.
    }
    // A plus sign after a name installs it, whatever the subcommand.
    boolean adds =
        options.has("-f") || options.operands().stream().anyMatch(each -> each.endsWith("+"));
    boolean fetches = !pretends && (download == null || !download.negated()) && (!removes || adds);
    if (!fetches && !options.has("--update")) {
      return;
    }
    Set<String> types = typesFor(name.chars(), options);
    if (types.isEmpty()) {
      SubcommandArguments.reportUnknown(call, name);
      return;
    }
    options.reportDoubts(call);
    if (options.has("--snapshot")) {
      call.unresolved("--snapshot downloads from a server that the archive names");
    }
    AptConfig config = new AptConfig(call, options);
    if (config.hasHooks()) {
      call.opaque();
    }
    new AptSources(call, config, types).fetchAll();
  }

  private static Set<String> typesFor(String name, ParsedOptions options) {
    if (name.equals("update") || options.has("--update")) {
      return ALL_TYPES;
    }
    if (name.equals("source")) {
      return Set.of("deb-src");
    }
    boolean binary =
        INSTALLING.contains(name) || REMOVING.contains(name) || name.equals("download");
    return binary ? Set.of("deb") : Set.of();
  }
}
