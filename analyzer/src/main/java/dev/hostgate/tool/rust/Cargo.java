package dev.hostgate.tool.rust;

import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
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
  private static final Map<String, String> SHORT_NAMES =
      Map.of("b", "build", "c", "check", "d", "doc", "r", "run", "t", "test", "rm", "remove");
  private static final Set<String> OFFLINE =
      SubcommandArguments.names(
          """
          clean config fmt help locate-project logout pkgid read-manifest report uninstall
          verify-project version
          """);
  private static final Set<String> COMPILING =
      SubcommandArguments.names(
          "bench build check clippy doc fix install miri package publish run rustc rustdoc test");
  private static final Set<String> FETCHING =
      SubcommandArguments.names(
          """
          add fetch generate-lockfile info login metadata owner remove search tree update vendor yank
          """);

  /** Well-known plugins that have cargo build or resolve the workspace. */
  private static final Set<String> BUILDING_PLUGINS =
      SubcommandArguments.names(
          """
          bloat expand flamegraph fuzz hack insta llvm-cov mutants nextest outdated tarpaulin udeps
          watch zigbuild
          """);

  @Override
  public void analyse(ToolCall call) {
    List<PartialString> args = call.args();
    PartialString toolchain = null;
    if (SubcommandArguments.first(args).startsWith("+")) {
      toolchain = args.get(0).substring(1);
      args = SubcommandArguments.rest(args);
    }
    Rustup.installIfMissing(call, toolchain);
    List<ParsedOptions> globals = new ArrayList<>();
    while (globals.size() < MAX_ALIASES) {
      ParsedOptions global = CargoOptions.GLOBAL.parse(args);
      globals.add(global);
      PartialString name = SubcommandArguments.first(global.operands());
      if (name.isEmpty() || global.has("--help", "--version", "--list", "--explain")) {
        return;
      }
      if (!name.isKnown()) {
        SubcommandArguments.reportUnknown(call, name);
        return;
      }
      List<PartialString> rest = SubcommandArguments.rest(global.operands());
      List<PartialString> alias = alias(call, name.chars(), globals);
      if (alias.isEmpty()) {
        dispatch(call, SHORT_NAMES.getOrDefault(name.chars(), name.chars()), globals, rest);
        return;
      }
      args = SubcommandArguments.concat(alias, rest);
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
        : SubcommandArguments.words(words);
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
    ParsedOptions options = CargoOptions.of(name).parse(args);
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
    call.launch(SubcommandArguments.concat(PartialString.listOf("cargo-" + name, name), args))
        .run();
    if (BUILDING_PLUGINS.contains(name)) {
      command.analysePlugin();
    }
  }

  private static void create(ToolCall call, List<PartialString> args) {
    ParsedOptions options = CargoOptions.NEW.parse(args);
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
