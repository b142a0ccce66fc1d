package dev.hostgate.program.containers;

import dev.hostgate.program.Call;
import dev.hostgate.program.Catalogue;
import dev.hostgate.program.Launch;
import dev.hostgate.program.Options;
import dev.hostgate.text.Text;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/** Follows, for lint, the command that {@code docker run} starts and the scripts that it mounts. */
final class ContainerCommand {
  private final Call call;

  /** The machine's path for each of the container's. */
  private final Map<String, Text> mounts = new LinkedHashMap<>();

  private ContainerCommand(Call call, Options options) {
    this.call = call;
    for (Text volume : options.values("--volume")) {
      List<Text> parts = volume.split(':');
      if (parts.size() > 1) {
        mount(parts.get(0), parts.get(1));
      }
    }
    for (Text mount : options.values("--mount")) {
      mount(field(mount, "source", "src"), field(mount, "target", "dst", "destination"));
    }
  }

  static void follow(Call call, Options options) {
    new ContainerCommand(call, options).launch(options);
  }

  private void launch(Options options) {
    List<Text> argv = new ArrayList<>(options.operands().subList(1, options.operands().size()));
    Text entrypoint = options.value("--entrypoint");
    if (entrypoint != null && !entrypoint.isEmpty()) {
      argv.add(0, entrypoint);
    }
    argv.replaceAll(this::onMachine);
    // Any other first word may be an argument of the image's own entry point.
    if (argv.isEmpty()
        || !(argv.get(0).contains("/") || Catalogue.find(argv.get(0).chars()) != null)) {
      return;
    }
    Text folder = options.value("--workdir");
    Launch launch =
        call.launch(argv)
            .clearEnv()
            .in(call.file(folder == null ? Text.of("/") : onMachine(folder)))
            .via(call.program() + " run");
    for (Text pair : options.values("--env")) {
      Text name = pair.split('=').get(0);
      Text value = pair.contains("=") ? pair.substring(name.length() + 1) : call.env(name.chars());
      if (name.isKnown() && value != null) {
        launch.env(name.chars(), value);
      }
    }
    launch.run();
  }

  private void mount(Text source, Text target) {
    if (!source.isEmpty() && target.startsWith("/")) {
      mounts.put(StringUtils.stripEnd(target.chars(), "/"), call.file(source).path());
    }
  }

  private Text onMachine(Text word) {
    for (Map.Entry<String, Text> mount : mounts.entrySet()) {
      if (word.plus("/").startsWith(mount.getKey() + "/")) {
        return mount.getValue().plus(word.substring(mount.getKey().length()));
      }
    }
    return word;
  }

  private static Text field(Text list, String... keys) {
    for (Text field : list.split(',')) {
      for (String key : keys) {
        if (field.startsWith(key + "=")) {
          return field.substring(key.length() + 1);
        }
      }
    }
    return Text.EMPTY;
  }
}
