package dev.hostgate.tool.golang;

import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.SettingTexts;
import dev.hostgate.value.PartialString;
import java.util.List;

/** Works out which modules one of go's subcommands may download. */
record GoCommand(ToolCall call, GoEnv env, ParsedOptions flags, GoModules modules) {
  private static final String TRANSITIVE = "what the module may depend on";

  /**
   * Loads packages. Those with a version, as in {@code tool@latest}, ignore the main module. A
   * {@code loose} command makes sense outside any module.
   */
  void build(List<PartialString> packages, boolean loose) {
    if (SettingTexts.is(env.get("GO111MODULE"), "off")) {
      return;
    }
    List<PartialString> versioned =
        packages.stream()
            .filter(each -> each.contains("@") || (!each.isKnown() && !isFolder(each)))
            .toList();
    if (!versioned.isEmpty()) {
      fetch(new GoDownloads(call, env, true), versioned);
      if (versioned.stream().allMatch(each -> each.contains("@"))) {
        return;
      }
    }
    PartialString mode = flags.value("-mod");
    PartialString standing = env.get("GOFLAGS");
    boolean mayUpdate =
        (mode != null && !mode.is("vendor") && !mode.is("readonly"))
            || (standing != null && !standing.isKnown());
    if (mayUpdate) {
      update(List.of(), true);
    } else if (mode == null ? !modules.isVendored() : !mode.is("vendor")) {

      if (!(modules.isMissing() && loose)) {
        fetchRequirements(new GoDownloads(call, env, false));
      }
    }
  }

  void list() {
    if (!flags.has("-m")) {
      build(List.of(), false);
    } else if (!flags.operands().isEmpty()) {
      List<PartialString> named = flags.operands().stream().filter(GoImports::isRemote).toList();
      boolean asksServer = flags.has("-u", "-versions", "-retracted");
      if (asksServer || named.stream().anyMatch(each -> each.contains("@"))) {
        update(named, false);
      } else {
        build(List.of(), false);
      }
    }
  }

  void get() {
    List<PartialString> operands = flags.operands();
    if (operands.stream()
        .anyMatch(each -> each.startsWith("go@") || each.startsWith("toolchain@"))) {
      new GoDownloads(call, env, true)
          .module(PartialString.of("golang.org/toolchain").from("go get"));
    }
    update(operands, operands.isEmpty() || !operands.stream().allMatch(GoImports::isRemote));
  }

  /** Runs a subcommand that may change go.mod or go.sum, and so ignores a vendor folder. */
  void update(List<PartialString> operands, boolean addsImports) {
    GoDownloads downloads = new GoDownloads(call, env, true);
    List<PartialString> named =
        operands.stream().filter(each -> GoImports.isRemote(each) && !modules.owns(each)).toList();
    fetch(downloads, named);
    boolean fetched = !named.isEmpty();
    if (!modules.isMissing() || !fetched) {
      fetched |= fetchRequirements(downloads);
    }
    // Reading the sources is slow, and tells nothing new if every module comes the same way.
    if (addsImports && !(fetched && downloads.isUniform())) {
      fetch(downloads, modules.unprovidedImports(call));
    }
  }

  private void fetch(GoDownloads downloads, List<PartialString> paths) {
    for (PartialString path : paths) {
      PartialString module = path.split('@').get(0);
      downloads.module(path.origins().isEmpty() ? module.from("the module argument") : module);
    }
    if (!paths.isEmpty()) {
      downloads.unnamedModules(TRANSITIVE);
    }
  }

  private boolean fetchRequirements(GoDownloads downloads) {
    if (modules.isMissing()) {
      downloads.unnamedModules("a go.mod that is not there yet");
      call.opaque();
      return true;
    }
    List<PartialString> requirements = modules.requirements();
    for (PartialString path : requirements) {
      downloads.module(path);
      if (downloads.isUniform()) {
        break;
      }
    }
    return !requirements.isEmpty();
  }

  private static boolean isFolder(PartialString path) {
    return path.startsWith(".") || path.startsWith("/") || path.endsWith(".go");
  }
}
