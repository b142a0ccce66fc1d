package dev.hostgate.tool.containers;

import dev.hostgate.tool.api.ChildLaunch;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.catalog.ToolCatalog;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/** Follows, for lint, the command that {@code docker run} starts and the scripts that it mounts. */
final class ContainerCommand {
  private final ToolCall call;

  /** The machine's path for each of the container's. */
  private final Map<String, PartialString> mounts = new LinkedHashMap<>();

  private ContainerCommand(ToolCall call, ParsedOptions options) {
    this.call = call;
    for (PartialString volume : options.values("--volume")) {
      List<PartialString> parts = volume.split(':');
      if (parts.size() > 1) {
        mount(parts.get(0), parts.get(1));
      }
    }
    for (PartialString mount : options.values("--mount")) {
      mount(field(mount, "source", "src"), field(mount, "target", "dst", "destination"));
    }
  }

  static void follow(ToolCall call, ParsedOptions options) {
    new ContainerCommand(call, options).launch(options);
  }

  private void launch(ParsedOptions options) {
    List<PartialString> argv =
        new ArrayList<>(options.operands().subList(1, options.operands().size()));
    PartialString entrypoint = options.value("--entrypoint");
    if (entrypoint != null && !entrypoint.isEmpty()) {
      argv.add(0, entrypoint);
    }
    argv.replaceAll(this::onMachine);
    // Any other first word may be an argument of the image's own entry point.
    if (argv.isEmpty()
        || !(argv.get(0).contains("/") || ToolCatalog.find(argv.get(0).chars()) != null)) {
      return;
    }
    PartialString folder = options.value("--workdir");
    ChildLaunch launch =
        call.launch(argv)
            .clearEnv()
            .in(call.file(folder == null ? PartialString.of("/") : onMachine(folder)))
            .via(call.program() + " run");
    for (PartialString pair : options.values("--env")) {
      PartialString name = pair.split('=').get(0);
      PartialString value =
          pair.contains("=") ? pair.substring(name.length() + 1) : call.env(name.chars());
      if (name.isKnown() && value != null) {
        launch.env(name.chars(), value);
      }
    }
    launch.run();
  }

  private void mount(PartialString source, PartialString target) {
    if (!source.isEmpty() && target.startsWith("/")) {
      mounts.put(StringUtils.stripEnd(target.chars(), "/"), call.file(source).path());
    }
  }

  private PartialString onMachine(PartialString word) {
    for (Map.Entry<String, PartialString> mount : mounts.entrySet()) {
      if (word.plus("/").startsWith(mount.getKey() + "/")) {
        return mount.getValue().plus(word.substring(mount.getKey().length()));
      }
    }
    return word;
  }

  private static PartialString field(PartialString list, String... keys) {
    for (PartialString field : list.split(',')) {
      for (String key : keys) {
        if (field.startsWith(key + "=")) {
          return field.substring(key.length() + 1);
        }
      }
    }
    return PartialString.EMPTY;
  }
}
