package dev.hostgate.tool.javascript;

import dev.hostgate.document.DocumentNode;
import dev.hostgate.net.Url;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.ProxySelection;
import dev.hostgate.value.PartialString;
import java.util.List;
import java.util.Set;

/** Corepack, which downloads package managers and runs them. */
public final class Corepack implements ToolModel {
  static final String YARN_RELEASES = "https://repo.yarnpkg.com";

  private static final NoptDialect DIALECT =
      new NoptDialect(
          ToolTables.names("javascript/corepack", "optionsWithValue"),
          ToolTables.names("javascript/corepack", "switches"));
  private static final Set<String> MANAGERS = ToolTables.names("javascript/corepack", "managers");

  @Override
  public void analyse(ToolCall call) {
    NoptArguments arguments =
        DIALECT.parse(
            call.args(),
            operands -> MANAGERS.contains(PackageSpec.parse(operands.get(0)).name().chars()));
    if (arguments.isOn("help")
        || arguments.operands().isEmpty()
        || arguments.reportUnknownCommand(call, 0)) {
      return;
    }
    switch (arguments.word(0)) {
      case "enable", "disable", "cache", "hydrate" -> {}
      case "install", "prepare", "pack", "use", "up" -> {
        List<PartialString> wanted = arguments.after(1);
        for (PartialString each : wanted.isEmpty() ? List.of(declared(call)) : wanted) {
          download(call, PackageSpec.parse(each));
          if (arguments.word(0).startsWith("u") && !each.isEmpty()) {
            call.launch(List.of(PackageSpec.parse(each).name(), PartialString.of("install"))).run();
          }
        }
      }
      default -> {
        PackageSpec manager = PackageSpec.parse(arguments.operands().get(0));
        PackageSpec declared = PackageSpec.parse(declared(call));
        download(
            call,
            manager.source().isEmpty() && declared.name().equals(manager.name())
                ? declared
                : manager);
        arguments.operands().set(0, manager.name());
        call.launch(arguments.operands()).run();
      }
    }
  }

  private static PartialString declared(ToolCall call) {
    DocumentNode field = NodeProject.nearest(call.cwd()).manifest().get("packageManager");
    return field.isPresent()
        ? PartialString.of(field.textOr("")).from("packageManager in " + field.origin())
        : PartialString.of("npm");
  }

  private static void download(ToolCall call, PackageSpec manager) {
    if (manager.name().isEmpty()
        || PartialString.of("0").equals(call.env("COREPACK_ENABLE_NETWORK"))) {
      return;
    }
    PartialString source = manager.source();
    PartialString mirror = call.firstEnv("COREPACK_NPM_REGISTRY");
    if (!manager.name().isKnown()) {
      call.unresolved(manager.name().explain("the package manager"));
    } else if (Url.isNetworkUrl(source) || !source.isKnown()) {
      ProxySelection.NODE.fetch(call, source);
    } else if (mirror != null) {
      ProxySelection.NODE.fetch(call, mirror, "$COREPACK_NPM_REGISTRY");
    } else if (!manager.name().startsWith("yarn")) {
      ProxySelection.NODE.fetch(call, NodePackageClient.NPM.defaultRegistry());
    } else if (source.isEmpty() || source.startsWith("1")) {
      ProxySelection.NODE.fetch(call, NodePackageClient.NPM.defaultRegistry());
      ProxySelection.NODE.fetch(call, NodePackageClient.YARN_CLASSIC.defaultRegistry());
    } else {
      ProxySelection.NODE.fetch(call, PartialString.of(YARN_RELEASES), "Yarn's releases");
    }
  }
}
