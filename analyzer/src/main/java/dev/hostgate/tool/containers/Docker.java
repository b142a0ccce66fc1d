package dev.hostgate.tool.containers;

import dev.hostgate.document.DocumentNode;
import dev.hostgate.net.Url;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.PartialString;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The model of docker, and of podman, nerdctl and buildah, which copy its command line. */
public final class Docker implements ToolModel {
  static final OptionTable GLOBAL = ToolTables.options("containers/docker", "global");
  private static final OptionTable TRANSFER = ToolTables.options("containers/docker", "transfer");
  private static final OptionTable RUN = ToolTables.options("containers/docker", "run");
  private static final OptionTable BUILD = ToolTables.options("containers/docker", "build");
  private static final Set<String> GROUPS = ToolTables.names("containers/docker", "groups");
  private static final Set<String> WITHOUT_ENGINE =
      ToolTables.names("containers/docker", "withoutEngine");
  private static final Set<String> RUNNING_CODE =
      ToolTables.names("containers/docker", "runningCode");
  private static final Set<String> ENGINE_ONLY =
      ToolTables.names("containers/docker", "engineOnly");
  private static final Set<String> LOCAL_ACTIONS =
      ToolTables.names("containers/docker", "localActions");

  private final boolean podman;

  public Docker(DocumentNode entry) {
    this.podman = entry.get("registriesConf").isTrue();
  }

  @Override
  public void analyse(ToolCall call) {
    if (call.program().endsWith("-compose")) {
      ParsedOptions none = GLOBAL.parse(List.of());
      Compose.run(
          new ImageRegistries(call, podman),
          call.args(),
          () -> ContainerEngine.contact(call, none, podman));
      return;
    }
    ParsedOptions global = GLOBAL.parse(call.args());
    List<PartialString> words = global.operands();
    String group =
        !words.isEmpty() && GROUPS.contains(words.get(0).chars()) ? words.get(0).chars() : "";
    words = ArgumentLists.after(group.isEmpty() ? 0 : 1, words);
    if (words.isEmpty() || global.has("--help") || WITHOUT_ENGINE.contains(words.get(0).chars())) {
      return;
    }
    PartialString action = words.get(0);
    List<PartialString> args = ArgumentLists.after(1, words);
    if (action.is("--help") || (!args.isEmpty() && args.get(0).is("--help"))) {
      return;
    }
    global.reportDoubts(call);
    ImageRegistries images = new ImageRegistries(call, podman);
    if (action.is("context")) {
      ContainerEngine.changeContext(call, global, args);
    } else if (action.is("compose")) {
      Compose.run(images, args, () -> ContainerEngine.contact(call, global, podman));
    } else {
      ContainerEngine.contact(call, global, podman);
      if (!group.startsWith("build") || !action.is("create")) {
        subcommand(images, action, args);
      }
    }
  }

  private static void subcommand(
      ImageRegistries images, PartialString action, List<PartialString> args) {
    ToolCall call = images.call();
    switch (action.chars()) {
      case "pull" -> TRANSFER.parse(call, args).operands().forEach(images::pull);
      case "push" -> {
        // Podman takes the destination as a second operand.
        List<PartialString> operands = TRANSFER.parse(call, args).operands();
        ArgumentLists.after(Math.max(0, operands.size() - 1), operands).forEach(images::push);
      }
      case "login" -> images.server(ArgumentLists.at(0, TRANSFER.parse(call, args).operands()));
      case "search" -> TRANSFER.parse(call, args).operands().forEach(term -> search(images, term));
      case "run", "create", "from" -> run(images, action, RUN.parse(call, args));
      case "build", "bud", "b" -> build(images, BUILD.parse(call, args));
      case "tag" -> ArgumentLists.after(1, args).forEach(images::markBuilt);
      case "import" ->
          args.stream()
              .filter(Url::isNetworkUrl)
              .limit(1)
              .forEach(url -> Dockerfile.fetch(call, url, "import"));
      case "manifest", "imagetools", "plugin" -> onImages(images, args);
      default -> {
        if (RUNNING_CODE.contains(action.chars())) {
          call.opaque();
        } else if (!ENGINE_ONLY.contains(action.chars())) {
          call.unresolved(
              action.isKnown()
                  ? "hostgate does not read where this subcommand of " + call.program() + " goes"
                  : action.explain("the subcommand"));
        }
      }
    }
  }

  private static void search(ImageRegistries images, PartialString term) {
    if (images.call().program().equals("docker") && term.isKnown() && !term.contains(".")) {
      images
          .call()
          .contact(Url.parse(PartialString.of("index.docker.io"), "https"), "Docker Hub's search");
    } else {
      images.push(term);
    }
  }

  private static void onImages(ImageRegistries images, List<PartialString> args) {
    PartialString action = ArgumentLists.at(0, args);
    if (action != null && !LOCAL_ACTIONS.contains(action.chars())) {
      ParsedOptions options = TRANSFER.parse(images.call(), ArgumentLists.after(1, args));
      ArgumentLists.concat(options.operands(), options.values("--tag")).stream()
          .filter(image -> !image.contains("="))
          .forEach(images::push);
    }
  }

  private static void run(ImageRegistries images, PartialString action, ParsedOptions options) {
    PartialString image = ArgumentLists.at(0, options.operands());
    if (image == null || options.has("--help")) {
      return;
    }
    boolean inContainer = action.is("run") && images.call().program().equals("buildah");
    PartialString policy =
        Objects.requireNonNullElse(options.value("--pull"), PartialString.of("missing"));
    if (!policy.is("never") && !inContainer && !image.is("scratch")) {
      if (policy.is("missing")) {
        images.pullIfMissing(image);
      } else {
        images.pull(image);
      }
    }
    if (action.is("run")) {
      images.call().opaque();
      if (!images.call().knowsMachine()) {
        ContainerCommand.follow(images.call(), options);
      }
    }
  }

  private static void build(ImageRegistries images, ParsedOptions options) {
    ToolCall call = images.call();
    if (options.has("--help")) {
      return;
    }
    Set<String> contexts = new HashSet<>();
    for (PartialString pair : options.values("--build-context")) {
      contexts.add(pair.split('=').get(0).chars());
      namedContext(images, pair.substring(pair.indexOf('=') + 1), "--build-context");
    }
    PartialString file = options.value("--file");
    new Dockerfile(images, buildArguments(call, options.values("--build-arg")), contexts)
        .build(
            call.cwd(),
            Objects.requireNonNullElse(
                ArgumentLists.at(0, options.operands()), PartialString.of(".")),
            file == null ? null : file.is("-") ? call.stdin() : call.file(file));
    for (String option : List.of("--cache-from", "--cache-to")) {
      options.values(option).forEach(cache -> cache(images, cache, option));
    }
    boolean push = options.has("--push");
    for (PartialString output : options.values("--output")) {
      if (output.contains("type=registry") || output.contains("push=true")) {
        push = true;
        fields(output, "name").forEach(name -> images.push(name, "--output"));
      }
    }
    for (PartialString tag : options.values("--tag")) {
      if (push) {
        images.push(tag, "--tag");
      }
      images.markBuilt(tag);
    }
  }

  /** Reads {@code NAME=value}; a bare name takes its value from the environment. */
  static Map<String, PartialString> buildArguments(ToolCall call, List<PartialString> pairs) {
    Map<String, PartialString> values = new HashMap<>();
    for (PartialString pair : pairs) {
      PartialString name = pair.split('=').get(0);
      PartialString value =
          pair.contains("=") ? pair.substring(name.length() + 1) : call.env(name.chars());
      if (!name.isKnown()) {
        call.unresolved(name.explain("the name of a build argument"));
      } else if (value != null) {
        values.put(name.chars(), value.from("the build argument " + name));
      }
    }
    return values;
  }

  static void namedContext(ImageRegistries images, PartialString source, String step) {
    if (source.startsWith("docker-image://")) {
      images.pull(source.substring("docker-image://".length()), step);
    } else if (Dockerfile.isRemote(source)) {
      Dockerfile.fetch(images.call(), source, step);
    }
  }

  static void cache(ImageRegistries images, PartialString cache, String step) {
    if (!cache.contains("=")) {
      images.pull(cache, step);
    } else if (cache.contains("ref=")) {
      fields(cache, "ref").forEach(image -> images.pull(image, step));
    } else if (!cache.contains("type=local") && !cache.contains("type=inline")) {
      images.call().unresolved("hostgate does not read where the cache of " + step + " is");
    }
  }

  private static List<PartialString> fields(PartialString list, String key) {
    return list.split(',').stream()
        .filter(field -> field.startsWith(key + "="))
        .map(field -> field.substring(key.length() + 1))
        .toList();
  }
}
