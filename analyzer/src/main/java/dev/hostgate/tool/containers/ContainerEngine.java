package dev.hostgate.tool.containers;

import com.google.common.hash.Hashing;
import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.net.Url;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.ProxySelection;
import dev.hostgate.value.PartialString;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the engine that a client talks to, which may be on another machine. */
final class ContainerEngine {
  private static final int PLAIN_PORT = 2375;
  private static final int TLS_PORT = 2376;
  private static final OptionTable CONTEXT = ToolTables.options("containers/docker", "context");

  private ContainerEngine() {}

  static void contact(ToolCall call, ParsedOptions global, boolean podman) {
    PartialString address = podman ? podmanService(call, global) : dockerHost(call, global);
    if (address == null || address.startsWith("npipe:") || address.startsWith("fd:")) {
      return;
    }
    Url url = Url.parse(address, "tcp");
    if (url.scheme().equals("ssh")) {
      PartialString target =
          url.userInfo().isEmpty() ? url.host() : url.userInfo().plus("@").plus(url.host());
      List<PartialString> argv = new ArrayList<>(PartialString.listOf("ssh"));
      if (!url.writtenPort().isEmpty()) {
        argv.addAll(List.of(PartialString.of("-p"), url.writtenPort()));
      }
      argv.addAll(List.of(PartialString.of("--"), target, PartialString.of("docker")));
      call.launch(argv).via("the container engine").delegate();
    } else if (!url.isLocal()) {
      boolean tls = global.has("--tls") || call.firstEnv("DOCKER_TLS_VERIFY", "DOCKER_TLS") != null;
      PartialString port =
          url.writtenPort().isEmpty()
              ? PartialString.of(String.valueOf(tls ? TLS_PORT : PLAIN_PORT))
              : url.writtenPort();
      PartialString host = url.host().isEmpty() ? address.derive("localhost") : url.host();
      ProxySelection.GO.fetch(
          call,
          new Url(tls ? "https" : "http", url.userInfo(), host, port, PartialString.EMPTY),
          "the container engine");
    }
  }

  private static @Nullable PartialString podmanService(ToolCall call, ParsedOptions global) {
    PartialString url = global.value("--host");
    if (url != null) {
      return url.from("--url");
    }
    if (global.has("--context") || call.firstEnv("CONTAINER_CONNECTION") != null) {
      call.unresolved("hostgate does not read Podman's named connections");
    }
    return call.firstEnv("CONTAINER_HOST");
  }

  private static @Nullable PartialString dockerHost(ToolCall call, ParsedOptions global) {
    PartialString option = global.value("--host");
    PartialString context = global.value("--context");
    PartialString variable = call.firstEnv("DOCKER_HOST");
    if (option != null) {
      return option.from("--host");
    }
    if (variable != null && (context == null || context.is("default"))) {
      return variable;
    }
    FileRef folder = configFolder(call, global);
    context = context == null ? call.firstEnv("DOCKER_CONTEXT") : context;
    if (context == null) {
      DocumentNode current =
          folder.resolve("config.json").readConfig(DocumentFormat.JSON).get("currentContext");
      context = PartialString.of(current.textOr(""));
    }
    if (context.isEmpty() || context.is("default")) {
      return null;
    }
    if (!context.isKnown()) {
      call.unresolved(context.explain("the Docker context"));
      return null;
    }
    DocumentNode host =
        contextFile(folder, context)
            .readConfig(DocumentFormat.JSON)
            .get("Endpoints", "docker", "Host");
    return host.text() == null
        ? null
        : PartialString.of(host.textOr("")).from("the context " + context + " in " + host.origin());
  }

  /** Records what {@code docker context} changes; {@code args} follow that word. */
  static void changeContext(ToolCall call, ParsedOptions global, List<PartialString> args) {
    ParsedOptions options = CONTEXT.parse(args);
    List<PartialString> words = options.operands();
    if (words.size() < 2) {
      return;
    }
    FileRef folder = configFolder(call, global);
    FileRef file = contextFile(folder, words.get(1));
    PartialString from = options.value("--from");
    if (words.get(0).is("use")) {
      call.successConfirmsWrites();
      folder.resolve("config.json").write(json("{\"currentContext\": %s}", words.get(1)));
    } else if (words.get(0).is("import")) {
      file.write(PartialString.unknown("an imported context"));
    } else if (from != null) {
      file.copyFrom(contextFile(folder, from));
    }
    for (PartialString endpoint : options.values("--docker")) {
      for (PartialString field : endpoint.split(',')) {
        if (field.startsWith("host=") || !field.isKnown()) {
          PartialString host = field.substring(field.indexOf('=') + 1);
          file.write(json("{\"Endpoints\": {\"docker\": {\"Host\": %s}}}", host));
        }
      }
    }
  }

  private static PartialString json(String template, PartialString value) {
    String quoted = '"' + value.chars().replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    return value.derive(template.replace("%s", quoted));
  }

  private static FileRef configFolder(ToolCall call, ParsedOptions global) {
    PartialString option = global.value("--config");
    return option == null
        ? call.fileFromEnv("DOCKER_CONFIG", call.home().resolve(".docker"))
        : call.file(option);
  }

  private static FileRef contextFile(FileRef folder, PartialString name) {
    String digest = Hashing.sha256().hashString(name.chars(), StandardCharsets.UTF_8).toString();
    return folder.resolve("contexts/meta/" + digest + "/meta.json");
  }
}
