package dev.hostgate.tool.python;

import com.google.common.collect.Iterables;
import dev.hostgate.net.Url;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.ProxySelection;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** The model of pip: the indexes, links and repositories that each subcommand contacts. */
public final class Pip implements ToolModel {
  private static final OptionTable LEADING = ToolTables.options("python/pip", "leading");
  private static final OptionTable INSTALL = ToolTables.options("python/pip", "install");
  private static final OptionTable LIST = ToolTables.options("python/pip", "list");
  private static final OptionTable SEARCH = ToolTables.options("python/pip", "search");
  private static final OptionTable CONFIG = ToolTables.options("python/pip", "config");
  private static final OptionTable UNINSTALL = ToolTables.options("python/pip", "uninstall");
  private static final Set<String> OFFLINE = ToolTables.names("python/pip", "offline");

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions leading = LEADING.parse(call.args());
    String command = PythonSettingValues.subcommand(call, leading.operands());
    if (OFFLINE.contains(command) || leading.has("--version", "--help")) {
      return;
    }
    List<PartialString> args = new ArrayList<>(call.args());
    args.remove(args.size() - leading.operands().size());
    switch (command) {
      case "install", "download", "wheel", "lock" -> {
        ParsedOptions options = INSTALL.parse(args);
        if (!options.has("--help")) {
          install(call, options, command);
        }
      }
      case "list", "index" -> lookUp(call, LIST.parse(args), command);
      case "search" -> search(call, SEARCH.parse(args));
      case "config" -> PipConfig.change(call, CONFIG.parse(args));
      case "uninstall" ->
          UNINSTALL.parse(args).values("-r").stream()
              .filter(Url::isNetworkUrl)
              .forEach(url -> ProxySelection.PYTHON.fetch(call, url, "-r"));
      default -> call.unresolved("the subcommand is not one that hostgate knows");
    }
  }

  private static void install(ToolCall call, ParsedOptions options, String command) {
    options.reportDoubts(call);
    PipConfig config = new PipConfig(call, options, command);
    RequirementResolver resolver = config.newResolver();
    if (config.isOn("no-deps")) {
      resolver.skipDependencies();
    }
    // The variable sets the option's destination, so it is "false" that turns isolation off.
    if (options.has("--no-build-isolation")
        || PythonSettingValues.isFalse(config.configured("no-build-isolation"))) {
      resolver.skipBuildIsolation();
    }
    RequirementsFile files = new RequirementsFile(call, resolver);
    for (String key : List.of("constraint", "build-constraint")) {
      config.values(key).forEach(files::constrain);
    }
    for (PartialString requirement :
        Iterables.concat(options.operands(), config.values("editable"))) {
      resolver.require(requirement, call.cwd());
    }
    config.values("requirement").forEach(files::read);
    config.values("requirements-from-script").forEach(files::read);
    options.values("--group").forEach(group -> Pyproject.requireGroup(call, resolver, group));
    resolver.report();
    if (!options.values("--only-binary").contains(PartialString.of(":all:"))) {
      call.opaque(); // A source distribution is built by its own code.
    }
  }

  private static void lookUp(ToolCall call, ParsedOptions options, String command) {
    boolean asks =
        command.equals("index")
            || options.has("-o", "-u")
            || options.operands().stream().anyMatch(operand -> !operand.isKnown());
    if (asks && !options.has("--help")) {
      options.reportDoubts(call);
      RequirementResolver resolver = new PipConfig(call, options, command).newResolver();
      resolver.indexes().searched().forEach(resolver::fetch);
    }
  }

  private static void search(ToolCall call, ParsedOptions options) {
    if (!options.has("--help")) {
      options.reportDoubts(call);
      PipConfig config = new PipConfig(call, options, "search");
      PartialString index =
          Objects.requireNonNullElse(config.value("index"), PackageIndexes.pypi());
      ProxySelection.PYTHON.fetchThrough(call, Url.parse(index, "https"), config.value("proxy"));
    }
  }
}
