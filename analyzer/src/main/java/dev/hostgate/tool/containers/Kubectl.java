package dev.hostgate.tool.containers;

import dev.hostgate.document.DocumentEdits;
import dev.hostgate.document.DocumentFormat;
import dev.hostgate.net.Url;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.ProxySelection;
import dev.hostgate.value.PartialString;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** The model of kubectl, and of oc, which extends it. */
public final class Kubectl implements ToolModel {
  private static final OptionTable OPTIONS = ToolTables.options("containers/kubectl", "common");
  private static final OptionTable LOGS = ToolTables.options("containers/kubectl", "logs");
  private static final Set<String> OFFLINE = ToolTables.names("containers/kubectl", "offline");
  private static final Set<String> ONLINE = ToolTables.names("containers/kubectl", "online");
  private static final Set<String> GENERATED = ToolTables.names("containers/kubectl", "generated");

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions options = OPTIONS.parse(call.args());
    PartialString action = ArgumentLists.at(0, options.operands());
    if (action == null || options.has("--help") || OFFLINE.contains(action.chars())) {
      return;
    }
    options = action.is("logs") ? LOGS.parse(call.args()) : options;
    PartialString operand =
        Objects.requireNonNullElse(ArgumentLists.at(1, options.operands()), PartialString.EMPTY);
    if (action.is("config")) {
      configure(call, options);
      return;
    }
    if (action.is("kustomize")) {
      Kustomize.build(call, operand);
      return;
    }
    for (PartialString files : options.values("--filename")) {
      files.split(',').forEach(file -> fetchIfUrl(call, file, "--filename"));
    }
    options.values("--kustomize").forEach(folder -> Kustomize.build(call, folder));
    boolean generated =
        action.is("create")
            && GENERATED.contains(operand.chars())
            && PartialString.of("client").equals(options.value("--dry-run"));
    if (generated
        || isOn(options, "--local")
        || (action.is("version") && isOn(options, "--client"))) {
      return;
    }
    if (!action.isKnown() || action.is("login")) {
      call.unresolved(
          action.isKnown()
              ? "login asks the servers that the cluster names"
              : action.explain("the subcommand"));
    } else if (!ONLINE.contains(action.chars())) {
      // A plugin is a program of its own, but nearly all of them talk to the cluster.
      call.opaque();
    }
    reportSplitting(call, options);
    PartialString server = options.value("--server");
    Kubeconfig.contactCluster(
        call,
        new Kubeconfig.Choice(
            options.value("--kubeconfig"),
            options.value("--context"),
            options.value("--cluster"),
            server == null ? null : server.from("--server")));
  }

  private static boolean isOn(ParsedOptions options, String name) {
    PartialString value = options.value(name);
    return options.has(name) && (value == null || value.is("true"));
  }

  /** An argument before {@code --} that may be several could hold {@code --server}. */
  static void reportSplitting(ToolCall call, ParsedOptions options) {
    List<PartialString> trailing = Objects.requireNonNullElse(options.afterDashes(), List.of());
    for (PartialString arg : call.args().subList(0, call.args().size() - trailing.size())) {
      if (arg.maySplit()) {
        call.unresolved(arg.source() + " is not quoted, and may be any number of arguments");
      }
    }
  }

  /** Fetches an argument that may be either a file or a URL. */
  static void fetchIfUrl(ToolCall call, PartialString source, String step) {
    if (Url.isNetworkUrl(source)) {
      ProxySelection.GO.fetch(call, source, step);
    } else if (!source.isKnown() && "https://".startsWith(source.knownPrefix())) {
      call.unresolved(source.explain("the value of " + step + ", which may be a URL,"));
    }
  }

  private static void configure(ToolCall call, ParsedOptions options) {
    List<PartialString> words = options.operands();
    List<FileRef> files = Kubeconfig.files(call, options.value("--kubeconfig"));
    if (words.size() < 2 || files.isEmpty()) {
      return;
    }
    FileRef file = files.stream().filter(FileRef::exists).findFirst().orElse(files.get(0));
    PartialString name =
        Objects.requireNonNullElse(ArgumentLists.at(2, words), PartialString.EMPTY);
    call.successConfirmsWrites();
    switch (words.get(1).chars()) {
      case "use-context", "use" -> file.edit(DocumentEdits.setYaml(name, "current-context"));
      case "set-cluster" -> {
        for (String key : List.of("server", "proxy-url")) {
          options
              .values("--" + key)
              .forEach(
                  value ->
                      file.edit(
                          DocumentEdits.setYaml(
                              value, "clusters=" + name.chars(), "cluster", key)));
        }
      }
      case "set-context" -> {
        for (PartialString cluster : options.values("--cluster")) {
          String context =
              name.isEmpty()
                  ? file.readConfig(DocumentFormat.YAML).get("current-context").textOr("")
                  : name.chars();
          file.edit(DocumentEdits.setYaml(cluster, "contexts=" + context, "context", "cluster"));
        }
      }
      case "set", "rename-context" -> {
        if (!name.endsWith(".namespace") && !name.startsWith("preferences")) {
          file.append(PartialString.unknown("what kubectl config " + words.get(1) + " changes"));
        }
      }
      default -> {}
    }
  }
}
