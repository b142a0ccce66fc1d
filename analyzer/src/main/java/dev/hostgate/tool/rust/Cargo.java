package dev.hostgate.tool.rust;

import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.SettingTexts;
import dev.hostgate.tool.support.SubcommandArguments;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** cargo: finds the subcommand through aliases, and decides what it needs from the network. */
public final class Cargo implements ToolModel {
  private static final int MAX_ALIASES = 20;
  private static final OptionTable GLOBAL = ToolTables.options("rust/cargo", "global");
  private static final OptionTable NEW = ToolTables.options("rust/cargo", "new");
  private static final Map<String, String> SHORT_NAMES = ToolTables.map("rust/cargo", "shortNames");
  private static final Set<String> OFFLINE = ToolTables.names("rust/cargo", "offline");
  private static final Set<String> COMPILING = ToolTables.names("rust/cargo", "compiling");
  private static final Set<String> FETCHING = ToolTables.names("rust/cargo", "fetching");
  private static final Set<String> BUILDING_PLUGINS =
      ToolTables.names("rust/cargo", "buildingPlugins");

  @Override
  public void analyse(ToolCall call) {
    List<PartialString> args = call.args();
    PartialString toolchain = null;
    if (ArgumentLists.first(args).startsWith("+")) {
      toolchain = args.get(0).substring(1);
      args = ArgumentLists.rest(args);
    }
    Rustup.installIfMissing(call, toolchain);
    List<ParsedOptions> globals = new ArrayList<>();
    while (globals.size() < MAX_ALIASES) {
      ParsedOptions global = GLOBAL.parse(args);
      globals.add(global);
      PartialString name = ArgumentLists.first(global.operands());
      if (name.isEmpty() || global.has("--help", "--version", "--list", "--explain")) {
        return;
      }
      if (!name.isKnown()) {
        SubcommandArguments.reportUnknown(call, name);
        return;
      }
      List<PartialString> rest = ArgumentLists.rest(global.operands());
      List<PartialString> alias = alias(call, name.chars(), globals);
      if (alias.isEmpty()) {
        dispatch(call, SHORT_NAMES.getOrDefault(name.chars(), name.chars()), globals, rest);
        return;
      }
      args = ArgumentLists.concat(alias, rest);
    }
    call.unresolved("an alias in cargo's configuration leads back to itself");
  }

  private static List<PartialString> alias(
      ToolCall call, String name, List<ParsedOptions> globals) {
    boolean builtIn =
        OFFLINE.contains(name)
            || COMPILING.contains(name)
            || FETCHING.contains(name)
            || name.equals("new")
            || name.equals("init");
    if (builtIn && !name.equals("fmt") && !name.equals("clippy")) {
      return List.of();
    }
    CargoConfig config =
        new CargoConfig(call, call.cwd(), CargoCommand.values(globals, "--config"));
    PartialString words = config.get("alias", name);
    return words == null
        ? SettingTexts.values(config.data("alias", name), "alias")
        : ArgumentLists.words(words);
  }

  private static void dispatch(
      ToolCall call, String name, List<ParsedOptions> globals, List<PartialString> args) {
    if (OFFLINE.contains(name)) {
      return;
    }
    if (name.equals("new") || name.equals("init")) {
      create(call, args);
      return;
    }
    ParsedOptions options = ToolTables.optionsFor("rust/cargo", List.of(name)).parse(args);
    if (options.has("--help") || (name.equals("install") && options.has("--list"))) {
      return;
    }
    CargoCommand command = new CargoCommand(call, name, globals, options);
    if (COMPILING.contains(name) || FETCHING.contains(name)) {
      if (COMPILING.contains(name) && !options.has("--no-verify")) {
        call.opaque();
      }
      if (name.equals("run")) {
        SubcommandArguments.reportUrls(call, options.operands());
      }
      command.analyse();
      return;
    }
    call.launch(ArgumentLists.concat(PartialString.listOf("cargo-" + name, name), args)).run();
    if (BUILDING_PLUGINS.contains(name)) {
      command.analysePlugin();
    }
  }

  private static void create(ToolCall call, List<PartialString> args) {
    ParsedOptions options = NEW.parse(args);
    if (options.has("--help")) {
      return;
    }
    FileRef folder =
        options.operands().isEmpty() ? call.cwd() : call.file(options.operands().get(0));
    if (folder.path().isKnown() && !folder.resolve("Cargo.toml").exists()) {
      folder.makeDirectory();
      folder.resolve("src").makeDirectory();
      folder.resolve("Cargo.toml").write(PartialString.of("[package]\n\n[dependencies]\n"));
    }
  }
}
