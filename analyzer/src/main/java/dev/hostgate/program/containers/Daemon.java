package dev.hostgate.program.containers;

import com.google.common.hash.Hashing;
import dev.hostgate.data.Data;
import dev.hostgate.data.Format;
import dev.hostgate.net.Url;
import dev.hostgate.program.Call;
import dev.hostgate.program.FileRef;
import dev.hostgate.program.OptionTable;
import dev.hostgate.program.Options;
import dev.hostgate.program.Proxies;
import dev.hostgate.text.Text;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the engine that a client talks to, which may be on another machine. */
final class Daemon {
  private static final int PLAIN_PORT = 2375;
  private static final int TLS_PORT = 2376;
  private static final OptionTable CONTEXT = OptionTable.of("--docker= --description= --from=");

  private Daemon() {}

  static void contact(Call call, Options global, boolean podman) {
    Text address = podman ? podmanService(call, global) : dockerHost(call, global);
    if (address == null || address.startsWith("npipe:") || address.startsWith("fd:")) {
      return;
    }
    Url url = Url.parse(address, "tcp");
    if (url.scheme().equals("ssh")) {
      Text target =
          url.userInfo().isEmpty() ? url.host() : url.userInfo().plus("@").plus(url.host());
      List<Text> argv = new ArrayList<>(Text.listOf("ssh"));
      if (!url.writtenPort().isEmpty()) {
        argv.addAll(List.of(Text.of("-p"), url.writtenPort()));
      }
      argv.addAll(List.of(Text.of("--"), target, Text.of("docker")));
      call.launch(argv).via("the container engine").delegate();
    } else if (!url.isLocal()) {
      boolean tls = global.has("--tls") || call.firstEnv("DOCKER_TLS_VERIFY", "DOCKER_TLS") != null;
      Text port =
          url.writtenPort().isEmpty()
              ? Text.of(String.valueOf(tls ? TLS_PORT : PLAIN_PORT))
              : url.writtenPort();
      Text host = url.host().isEmpty() ? address.derive("localhost") : url.host();
      Proxies.GO.fetch(
          call,
          new Url(tls ? "https" : "http", url.userInfo(), host, port, Text.EMPTY),
          "the container engine");
    }
  }

  private static @Nullable Text podmanService(Call call, Options global) {
    Text url = global.value("--host");
    if (url != null) {
      return url.from("--url");
    }
    if (global.has("--context") || call.firstEnv("CONTAINER_CONNECTION") != null) {
      call.unresolved("hostgate does not read Podman's named connections");
    }
    return call.firstEnv("CONTAINER_HOST");
  }

  private static @Nullable Text dockerHost(Call call, Options global) {
    Text option = global.value("--host");
    Text context = global.value("--context");
    Text variable = call.firstEnv("DOCKER_HOST");
    if (option != null) {
      return option.from("--host");
    }
    if (variable != null && (context == null || context.is("default"))) {
      return variable;
    }
    FileRef folder = configFolder(call, global);
    context = context == null ? call.firstEnv("DOCKER_CONTEXT") : context;
    if (context == null) {
      Data current = folder.resolve("config.json").readConfig(Format.JSON).get("currentContext");
      context = Text.of(current.textOr(""));
    }
    if (context.isEmpty() || context.is("default")) {
      return null;
    }
    if (!context.isKnown()) {
      call.unresolved(context.explain("the Docker context"));
      return null;
    }
    Data host =
        contextFile(folder, context).readConfig(Format.JSON).get("Endpoints", "docker", "Host");
    return host.text() == null
        ? null
        : Text.of(host.textOr("")).from("the context " + context + " in " + host.origin());
  }

  /** Records what {@code docker context} changes; {@code args} follow that word. */
  static void changeContext(Call call, Options global, List<Text> args) {
    Options options = CONTEXT.parse(args);
    List<Text> words = options.operands();
    if (words.size() < 2) {
      return;
    }
    FileRef folder = configFolder(call, global);
    FileRef file = contextFile(folder, words.get(1));
    Text from = options.value("--from");
    if (words.get(0).is("use")) {
      call.successConfirmsWrites();
      folder.resolve("config.json").write(json("{\"currentContext\": %s}", words.get(1)));
    } else if (words.get(0).is("import")) {
      file.write(Text.unknown("an imported context"));
    } else if (from != null) {
      file.copyFrom(contextFile(folder, from));
    }
    for (Text endpoint : options.values("--docker")) {
      for (Text field : endpoint.split(',')) {
        if (field.startsWith("host=") || !field.isKnown()) {
          Text host = field.substring(field.indexOf('=') + 1);
          file.write(json("{\"Endpoints\": {\"docker\": {\"Host\": %s}}}", host));
        }
      }
    }
  }

  private static Text json(String template, Text value) {
    String quoted = '"' + value.chars().replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    return value.derive(template.replace("%s", quoted));
  }

  private static FileRef configFolder(Call call, Options global) {
    Text option = global.value("--config");
    return option == null
        ? call.fileFromEnv("DOCKER_CONFIG", call.home().resolve(".docker"))
        : call.file(option);
  }

  private static FileRef contextFile(FileRef folder, Text name) {
    String digest = Hashing.sha256().hashString(name.chars(), StandardCharsets.UTF_8).toString();
    return folder.resolve("contexts/meta/" + digest + "/meta.json");
  }
}
