package dev.hostgate.tool.containers;

import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.net.Url;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.support.ProxySelection;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds the API server of a cluster, as client-go does for kubectl and helm. */
final class Kubeconfig {
  /** What the command line says; each part may be missing. */
  record Choice(
      @Nullable PartialString file,
      @Nullable PartialString context,
      @Nullable PartialString cluster,
      @Nullable PartialString server) {}

  private final List<DocumentNode> files;

  private Kubeconfig(ToolCall call, @Nullable PartialString file) {
    this.files =
        files(call, file).stream().map(each -> each.readConfig(DocumentFormat.YAML)).toList();
  }

  /** Returns the files, strongest first. */
  static List<FileRef> files(ToolCall call, @Nullable PartialString named) {
    if (named != null && !named.isEmpty()) {
      return List.of(call.file(named));
    }
    PartialString variable = call.firstEnv("KUBECONFIG");
    return variable == null
        ? List.of(call.home().resolve(".kube/config"))
        : variable.split(':').stream().filter(path -> !path.isEmpty()).map(call::file).toList();
  }

  static void contactCluster(ToolCall call, Choice choice) {
    Kubeconfig config = new Kubeconfig(call, choice.file());
    PartialString context = choice.context();
    List<String> via = new ArrayList<>();
    if (context == null || context.isEmpty()) {
      DocumentNode current = config.current();
      context = PartialString.of(current.textOr(""));
      via.addAll(
          current.isPresent() ? List.of("current-context in " + current.origin()) : List.of());
    }
    DocumentNode chosen = config.named("context", context.chars());
    PartialString name =
        Objects.requireNonNullElse(
            choice.cluster(), PartialString.of(chosen.get("cluster").textOr("")));
    DocumentNode cluster = config.named("cluster", name.chars());
    PartialString server =
        choice.server() == null ? call.firstEnv("KUBERNETES_MASTER") : choice.server();
    if (choice.server() == null && cluster.get("server").text() != null) {
      server =
          PartialString.of(cluster.get("server").textOr(""))
              .from("server in " + cluster.get("server").origin());
    }
    if (!context.isKnown() || !name.isKnown()) {
      call.unresolved((name.isKnown() ? context : name).explain("the cluster"));
    } else if (server == null && (context.isEmpty() || chosen.isPresent())) {
      server = withoutConfiguration(call);
    }
    if (config.named("user", chosen.get("user").textOr("")).get("exec").isPresent()) {
      // The user's credentials come from a plugin, which is a program of its own.
      call.opaque();
    }
    if (server != null) {
      DocumentNode proxy = cluster.get("proxy-url");
      PartialString through =
          proxy.textOr("").isEmpty()
              ? null
              : PartialString.of(proxy.textOr("")).from("proxy-url in " + proxy.origin());
      boolean tls =
          cluster.entries().keySet().stream()
              .anyMatch(key -> key.startsWith("certificate") || key.startsWith("insecure"));
      ProxySelection.GO.fetchThrough(
          call, Url.parse(server, tls ? "https" : "http"), through, via.toArray(String[]::new));
    }
  }

  private static PartialString withoutConfiguration(ToolCall call) {
    if (!call.knowsMachine()) {
      return PartialString.unknown("the one in the kubeconfig of whoever runs this");
    }
    PartialString host = call.firstEnv("KUBERNETES_SERVICE_HOST");
    PartialString port = call.firstEnv("KUBERNETES_SERVICE_PORT");
    if (host == null || port == null) {
      return PartialString.of("http://localhost:8080").from("the default without a kubeconfig");
    }
    PartialString name = host.contains(":") ? PartialString.of("[").plus(host).plus("]") : host;
    return PartialString.of("https://").plus(name).plus(":").plus(port);
  }

  private DocumentNode current() {
    return files.stream()
        .map(file -> file.get("current-context"))
        .filter(name -> !name.textOr("").isEmpty())
        .findFirst()
        .orElse(DocumentNode.MISSING);
  }

  /** Returns a cluster, context or user from the first file that has one of that name. */
  private DocumentNode named(String kind, String name) {
    return files.stream()
        .flatMap(file -> file.get(kind + "s").items().stream())
        .filter(item -> name.equals(item.get("name").text()))
        .map(item -> item.get(kind))
        .findFirst()
        .orElse(DocumentNode.MISSING);
  }
}
