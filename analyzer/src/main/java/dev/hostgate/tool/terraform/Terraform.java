package dev.hostgate.tool.terraform;

import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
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
import dev.hostgate.value.WordSplitter;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Terraform and OpenTofu. The entry lists {@code localProviders}, which use no network. */
public final class Terraform implements ToolModel {
  private static final OptionTable OPTIONS = ToolTables.options("terraform/terraform", "common");
  private static final Set<String> OFFLINE = ToolTables.names("terraform/terraform", "offline");

  private final Set<String> localProviders;

  public Terraform(DocumentNode entry) {
    localProviders = Set.copyOf(entry.get("localProviders").texts());
  }

  @Override
  public void analyse(ToolCall call) {
    PartialString command = ArgumentLists.first(OPTIONS.parse(call.args()).operands());
    ParsedOptions options = OPTIONS.parse(withDefaults(call, command));
    if (command.isEmpty() || options.has("-help", "-version")) {
      return;
    }
    FileRef folder =
        call.file(Objects.requireNonNullElse(options.value("-chdir"), PartialString.of(".")));
    PartialString second = ArgumentLists.first(ArgumentLists.rest(options.operands()));
    if (OFFLINE.contains(command.chars())) {
      return;
    }
    switch (command.chars()) {
      case "login" ->
          ProxySelection.GO.fetch(
              call, second.isEmpty() ? PartialString.of("app.terraform.io") : second);
      case "init" -> init(call, options, folder);
      case "get" ->
          new RootModule(call, folder).remoteModules.forEach(new TerraformDownloads(call)::module);
      case "providers" -> providers(call, options, folder, second);
      case "state", "output", "show", "workspace", "taint", "untaint", "force-unlock", "graph" ->
          state(call, folder, new RootModule(call, folder), List.of());
      case "plan", "apply", "destroy", "refresh", "import", "console", "test" -> run(call, folder);
      default -> SubcommandArguments.reportUnknown(call, command);
    }
    SubcommandArguments.reportHiddenOptions(call);
  }

  /** Arguments from the environment come first, so that those of the command line win. */
  private static List<PartialString> withDefaults(ToolCall call, PartialString command) {
    List<PartialString> args = new ArrayList<>(call.args());
    for (String name : List.of("TF_CLI_ARGS", "TF_CLI_ARGS_" + command.chars())) {
      PartialString more = call.firstEnv(name);
      if (more != null && !more.isKnown()) {
        call.unresolved(more.explain("$" + name));
      } else if (more != null) {
        args.addAll(args.indexOf(command) + 1, WordSplitter.POSIX.split(more));
      }
    }
    return args;
  }

  private static void init(ToolCall call, ParsedOptions options, FileRef folder) {
    TerraformDownloads installer = new TerraformDownloads(call);
    options.values("-from-module").forEach(installer::module);
    RootModule configuration = new RootModule(call, folder);
    if (!SettingTexts.is(options.value("-get"), "false")) {
      configuration.remoteModules.forEach(installer::module);
    }
    if (!SettingTexts.is(options.value("-backend"), "false")
        && !SettingTexts.is(options.value("-cloud"), "false")) {
      state(call, folder, configuration, options.values("-backend-config"));
    }
    if (options.has("-migrate-state", "-force-copy")) {
      call.unresolved("a migration also reads the earlier back end");
    }
    if (!options.has("-plugin-dir")) {
      installer.providers(allProviders(call, folder, configuration));
    }
  }

  /** The lock file also has the providers that downloaded modules need. */
  private static Set<PartialString> allProviders(
      ToolCall call, FileRef folder, RootModule configuration) {
    Set<PartialString> providers = new LinkedHashSet<>(configuration.providers);
    if (!configuration.remoteModules.isEmpty()) {
      FileRef lock = folder.resolve(".terraform.lock.hcl");
      for (HclBlock locked : HclReader.read(call, lock).all("provider")) {
        providers.add(PartialString.of(locked.label()).from(lock.toString()));
      }
    }
    return providers;
  }

  private static void providers(
      ToolCall call, ParsedOptions options, FileRef folder, PartialString action) {
    if (action.is("schema")) {
      return;
    }
    RootModule configuration = new RootModule(call, folder);
    if (action.isEmpty()) {
      state(call, folder, configuration, List.of());
    } else if (options.has("-net-mirror")) {
      options
          .values("-net-mirror")
          .forEach(url -> ProxySelection.GO.fetch(call, url, "-net-mirror"));
    } else if (!options.has("-fs-mirror")) {
      allProviders(call, folder, configuration).forEach(new TerraformDownloads(call)::fromRegistry);
    }
  }

  private static void state(
      ToolCall call, FileRef folder, RootModule configuration, List<PartialString> overrides) {
    for (HclBlock block : configuration.backends) {
      StateBackend backend = new StateBackend(call, block);
      if (overrides.isEmpty()) {
        FileRef data =
            folder.resolve(
                Objects.requireNonNullElse(
                    call.firstEnv("TF_DATA_DIR"), PartialString.of(".terraform")));
        backend.restore(
            data.resolve("terraform.tfstate").readConfig(DocumentFormat.JSON).get("backend"));
      }
      overrides.forEach(override -> backend.configure(folder, override));
      backend.report();
    }
  }

  private void run(ToolCall call, FileRef folder) {
    RootModule configuration = new RootModule(call, folder);
    state(call, folder, configuration, List.of());
    call.opaque();
    if (configuration.readsRemoteState
        || !configuration.remoteModules.isEmpty()
        || !configuration.providers.stream()
            .map(PartialString::chars)
            .allMatch(localProviders::contains)) {
      call.unresolved("the providers of " + call.program() + " pick their own servers");
    }
  }
}
