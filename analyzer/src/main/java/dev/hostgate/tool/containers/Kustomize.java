package dev.hostgate.tool.containers;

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
import dev.hostgate.value.PartialString;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** The model of kustomize, which kubectl also has built in: remote bases and charts. */
public final class Kustomize implements ToolModel {
  private static final int MAX_FOLDERS = 500;
  private static final OptionTable OPTIONS = ToolTables.options("containers/kustomize", "common");
  private static final Set<String> OFFLINE = ToolTables.names("containers/kustomize", "offline");

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions options = OPTIONS.parse(call.args());
    PartialString action = ArgumentLists.at(0, options.operands());
    if (action == null || options.has("--help")) {
      return;
    }
    if (action.is("edit") || action.is("create")) {
      call.args().stream()
          .filter(arg -> arg.contains("://"))
          .forEach(
              arg ->
                  call.file("kustomization.yaml")
                      .append(PartialString.unknown("what kustomize " + action + " adds")));
    } else if (action.is("build") || action.is("localize")) {
      build(
          call,
          Objects.requireNonNullElse(ArgumentLists.at(1, options.operands()), PartialString.EMPTY));
    } else if (!OFFLINE.contains(action.chars())) {
      call.unresolved("hostgate does not read where this subcommand of kustomize goes");
    }
  }

  static void build(ToolCall call, PartialString target) {
    resource(
        call,
        call.cwd(),
        target.isEmpty() ? PartialString.of(".") : target,
        "the kustomization",
        new HashSet<>());
  }

  private static void resource(
      ToolCall call, FileRef base, PartialString target, String step, Set<PartialString> seen) {
    call.step();
    if (Dockerfile.isRemote(target)) {
      if (target.endsWith(".yaml") || target.endsWith(".yml") || target.endsWith(".json")) {
        ProxySelection.GO.fetch(call, target, step);
        return;
      }
      PartialString url =
          target.startsWith("github.com/") ? PartialString.of("https://").plus(target) : target;
      call.launch(List.of(PartialString.of("git"), PartialString.of("ls-remote"), url))
          .via(step)
          .delegate();
      // Its own bases cannot be read.
      call.opaque();
      return;
    }
    FileRef folder = base.resolve(target);
    if (!folder.isDirectory() || !seen.add(folder.path())) {
      return;
    }
    if (seen.size() > MAX_FOLDERS) {
      call.unresolved("the kustomization has more than " + MAX_FOLDERS + " bases");
      return;
    }
    for (String name : List.of("kustomization.yaml", "kustomization.yml", "Kustomization")) {
      DocumentNode file = folder.resolve(name).readConfig(DocumentFormat.YAML);
      for (String key :
          List.of("resources", "bases", "components", "generators", "transformers", "crds")) {
        for (DocumentNode item : file.get(key).items()) {
          resource(
              call, folder, PartialString.of(item.textOr("")), key + " in " + item.origin(), seen);
        }
      }
      for (DocumentNode chart : file.get("helmCharts").items()) {
        ProxySelection.GO.fetch(
            call,
            PartialString.of(chart.get("repo").textOr("")),
            "helmCharts in " + chart.origin());
      }
    }
  }
}
