package dev.hostgate.tool.rust;

import dev.hostgate.document.DocumentFormat;
import dev.hostgate.registry.Registry;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.ProxySelection;
import dev.hostgate.tool.support.SettingTexts;
import dev.hostgate.tool.support.SubcommandArguments;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** rustup, and its habit of installing a missing toolchain when cargo is started through it. */
public final class Rustup implements ToolModel {
  private static final OptionTable OPTIONS = ToolTables.options("rust/rustup", "common");
  private static final OptionTable RUN = ToolTables.options("rust/rustup", "run");
  private static final Set<String> OFFLINE = ToolTables.names("rust/rustup", "offline");
  private static final Set<String> FETCHING = ToolTables.names("rust/rustup", "fetching");

  @Override
  public void analyse(ToolCall call) {
    List<PartialString> args = call.args();
    ParsedOptions global =
        RUN.parse(ArgumentLists.first(args).startsWith("+") ? ArgumentLists.rest(args) : args);
    PartialString name = ArgumentLists.first(global.operands());
    List<PartialString> rest = ArgumentLists.rest(global.operands());
    ParsedOptions options = (name.is("run") ? RUN : OPTIONS).parse(rest);
    if (name.isEmpty() || OFFLINE.contains(name.chars()) || options.has("--help")) {
      return;
    }
    PartialString action = ArgumentLists.first(options.operands());
    boolean fetches = FETCHING.contains(action.chars()) || !action.isKnown();
    switch (name.chars()) {
      case "install", "update", "upgrade", "up", "check" -> install(call, options);
      case "toolchain", "target", "component" -> {
        if (fetches && name.is("toolchain")) {
          install(call, options);
        } else if (fetches) {
          fetchToolchain(call, "rustup " + name);
        }
      }
      case "self" -> {
        if (fetches) {
          updateItself(call);
        }
      }
      case "default" -> select(call, action);
      case "override" -> {
        if (fetches || action.is("set")) {
          select(call, ArgumentLists.first(ArgumentLists.rest(options.operands())));
        }
      }
      case "run" -> run(call, options);
      default -> SubcommandArguments.reportUnknown(call, name);
    }
  }

  /** Does nothing where rustup has no toolchains: then cargo came some other way. */
  static void installIfMissing(ToolCall call, @Nullable PartialString argument) {
    if (!toolchains(call).isDirectory() || SettingTexts.is(call.env("RUSTUP_AUTO_INSTALL"), "0")) {
      return;
    }
    PartialString toolchain =
        SettingTexts.first(argument, SettingTexts.variable(call, "RUSTUP_TOOLCHAIN"));
    toolchain = toolchain == null ? toolchainFile(call) : toolchain;
    if (toolchain != null) {
      select(call, toolchain);
    }
  }

  private static @Nullable PartialString toolchainFile(ToolCall call) {
    for (FileRef folder : call.cwd().upward()) {
      for (String name : List.of("rust-toolchain", "rust-toolchain.toml")) {
        FileRef file = folder.resolve(name);
        String text = file.readConfig();
        if (text != null) {
          return text.contains("[")
              ? SettingTexts.value(
                  file.readConfig(DocumentFormat.TOML).get("toolchain", "channel"), "channel")
              : PartialString.of(text.strip()).from(file.toString());
        }
      }
    }
    return null;
  }

  private static void select(ToolCall call, PartialString toolchain) {
    if (toolchain.isEmpty() || toolchain.is("none") || toolchain.contains("/")) {
      return;
    }
    // A folder is named after its channel and a target, which unlike a date starts with a letter.
    FileRef folder = toolchains(call);
    boolean installed =
        toolchain.isKnown()
            && (folder.resolve(toolchain).exists()
                || !folder.glob(toolchain.chars() + "-[a-z]*").isEmpty());
    if (!installed) {
      List<String> via = new ArrayList<>(toolchain.origins());
      via.add("a toolchain that is not installed");
      fetchToolchain(call, via.toArray(String[]::new));
    }
  }

  private static void run(ToolCall call, ParsedOptions options) {
    PartialString toolchain = ArgumentLists.first(options.operands());
    if (options.has("--install")) {
      select(call, toolchain);
    }
    List<PartialString> command = ArgumentLists.rest(options.operands());
    command = ArgumentLists.first(command).is("--") ? ArgumentLists.rest(command) : command;
    if (!command.isEmpty()) {
      call.launch(command).env("RUSTUP_TOOLCHAIN", toolchain).exec();
    }
  }

  private static void install(ToolCall call, ParsedOptions options) {
    fetchToolchain(call, "a toolchain");
    if (!options.has("--no-self-update") && call.firstEnv("RUSTUP_UPDATE_ROOT") != null) {
      updateItself(call);
    }
  }

  private static void fetchToolchain(ToolCall call, String... via) {
    fetch(call, SettingTexts.variable(call, "RUSTUP_DIST_SERVER", "RUSTUP_DIST_ROOT"), via);
  }

  private static void updateItself(ToolCall call) {
    fetch(call, SettingTexts.variable(call, "RUSTUP_UPDATE_ROOT"), "an update of rustup");
  }

  private static void fetch(ToolCall call, @Nullable PartialString server, String... via) {
    PartialString standard =
        PartialString.of(Registry.RUSTUP.index()).from("rustup's default server");
    ProxySelection.RUST.fetch(call, server == null ? standard : server, via);
  }

  private static FileRef toolchains(ToolCall call) {
    return call.fileFromEnv("RUSTUP_HOME", call.home().resolve(".rustup")).resolve("toolchains");
  }
}
