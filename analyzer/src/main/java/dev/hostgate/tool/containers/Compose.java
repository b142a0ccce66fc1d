package dev.hostgate.tool.containers;

import com.google.common.collect.Lists;
import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.PartialString;
import dev.hostgate.value.WordSplitter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** {@code docker compose}: the images and builds of the services that a subcommand touches. */
final class Compose {
  private static final int MAX_FILES = 50;
  private static final List<String> FILE_NAMES =
      List.of("compose.yaml", "compose.yml", "docker-compose.yml", "docker-compose.yaml");
  private static final OptionTable GLOBAL = ToolTables.options("containers/compose", "global");
  private static final OptionTable OPTIONS = ToolTables.options("containers/compose", "common");
  private static final OptionTable BUILD = ToolTables.options("containers/compose", "build");
  private static final OptionTable RUN = ToolTables.options("containers/compose", "run");
  private static final Set<String> OFFLINE = ToolTables.names("containers/compose", "offline");
  private static final Set<String> ENGINE_ONLY =
      ToolTables.names("containers/compose", "engineOnly");
  private static final Set<String> RUNNING_CODE =
      ToolTables.names("containers/compose", "runningCode");
  private static final Set<String> USING_IMAGES =
      ToolTables.names("containers/compose", "usingImages");

  /** One file's definition of a service; paths in it start at {@code folder}. */
  private record ServiceDefinition(DocumentNode data, FileRef folder) {}

  private final ImageRegistries images;
  private final ToolCall call;
  private final Map<String, PartialString> dotenv = new HashMap<>();
  private final Map<String, List<ServiceDefinition>> services = new LinkedHashMap<>();
  private int files;

  private Compose(ImageRegistries images) {
    this.images = images;
    this.call = images.call();
  }

  static void run(ImageRegistries images, List<PartialString> args, Runnable contactEngine) {
    ToolCall call = images.call();
    ParsedOptions global = GLOBAL.parse(args);
    PartialString action = ArgumentLists.at(0, global.operands());
    if (action == null || global.has("--help") || OFFLINE.contains(action.chars())) {
      return;
    }
    OptionTable table =
        action.is("run") || action.is("exec") ? RUN : action.is("build") ? BUILD : OPTIONS;
    ParsedOptions options = table.parse(ArgumentLists.after(1, global.operands()));
    if (options.has("--help")) {
      return;
    }
    contactEngine.run();
    if (RUNNING_CODE.contains(action.chars())) {
      call.opaque();
    }
    if (USING_IMAGES.contains(action.chars())) {
      global.reportDoubts(call);
      Compose compose = new Compose(images);
      compose.load(global);
      compose
          .select(action, global, options)
          .forEach(name -> compose.service(name, action, options));
    } else if (!ENGINE_ONLY.contains(action.chars())
        && !Set.of("exec", "start", "restart", "attach").contains(action.chars())) {
      call.unresolved("hostgate does not read where this subcommand of compose goes");
    }
  }

  private void load(ParsedOptions global) {
    List<PartialString> envFiles = global.values("--env-file");
    (envFiles.isEmpty() ? PartialString.listOf(".env") : envFiles)
        .forEach(name -> readDotenv(call.file(name)));
    List<PartialString> named = global.values("--file");
    PartialString variable = variable("COMPOSE_FILE");
    named = named.isEmpty() && variable != null ? variable.split(':') : named;
    PartialString chosenFolder = global.value("--project-directory");
    FileRef start = chosenFolder == null ? call.cwd() : call.file(chosenFolder);
    List<FileRef> found = new ArrayList<>(named.isEmpty() ? search(start) : List.of());
    for (PartialString name : named) {
      if (name.contains("://") || name.startsWith("git@")) {
        call.unresolved("a remote compose file cannot be read");
      }
      found.add(name.is("-") ? call.stdin() : call.file(name));
    }
    if (found.isEmpty() || !found.get(0).exists()) {
      images.pull(PartialString.of("base"), "a compose file that is not there yet");
      call.opaque();
      return;
    }
    FileRef project =
        chosenFolder != null || named.contains(PartialString.of("-"))
            ? start
            : folderOf(found.get(0));
    if (envFiles.isEmpty()) {
      readDotenv(project.resolve(".env"));
    }
    found.forEach(file -> addFile(file, project));
  }

  private static List<FileRef> search(FileRef start) {
    for (FileRef folder : start.upward()) {
      for (String name : FILE_NAMES) {
        if (folder.resolve(name).exists()) {
          String stem = StringUtils.substringBefore(name, '.');
          return Stream.of(name, stem + ".override.yml", stem + ".override.yaml")
              .map(folder::resolve)
              .toList();
        }
      }
    }
    return List.of();
  }

  private static FileRef folderOf(FileRef file) {
    return Objects.requireNonNullElse(file.parent(), file);
  }

  private void readDotenv(FileRef file) {
    String text = file.isFile() ? file.readConfig() : null;
    int number = 0;
    for (String line : text == null ? List.<String>of() : text.lines().toList()) {
      call.step();
      number++;
      String name = StringUtils.substringBefore(line, '=').replace("export ", "").strip();
      List<PartialString> words =
          WordSplitter.POSIX.split(PartialString.of(StringUtils.substringAfter(line, '=')));
      if (line.contains("=") && !name.startsWith("#")) {
        PartialString value =
            words.isEmpty()
                ? PartialString.EMPTY
                : VariableInterpolation.expand(words.get(0).chars(), this::variable);
        dotenv.put(name, value.from(name + " in " + file.at(number)));
      }
    }
  }

  private @Nullable PartialString variable(String name) {
    PartialString value = call.env(name);
    return value == null ? dotenv.get(name) : value;
  }

  private PartialString text(DocumentNode data) {
    return VariableInterpolation.expand(data.textOr(""), this::variable);
  }

  private DocumentNode read(FileRef file) {
    if (++files > MAX_FILES) {
      call.unresolved("compose files include or extend each other too often, as in " + file);
      return DocumentNode.MISSING;
    }
    return file.readConfig(DocumentFormat.YAML);
  }

  private void addFile(FileRef file, FileRef folder) {
    DocumentNode root = read(file);
    for (DocumentNode include : root.get("include").items()) {
      for (DocumentNode path : (include.text() == null ? include.get("path") : include).items()) {
        if (text(path).contains("://") || text(path).startsWith("git@")) {
          call.unresolved("the remote include in " + path.origin() + " cannot be read");
        }
        FileRef included = folder.resolve(text(path));
        addFile(included, folderOf(included));
      }
    }
    root.get("services")
        .entries()
        .forEach((name, data) -> define(name, new ServiceDefinition(data, folder), root, 0));
  }

  private void define(String name, ServiceDefinition definition, DocumentNode root, int depth) {
    call.step();
    DocumentNode base = definition.data().get("extends");
    if (base.isPresent() && depth >= MAX_FILES) {
      call.unresolved("services extend each other too often, as in " + base.origin());
    } else if (base.isPresent()) {
      boolean elsewhere = base.get("file").isPresent();
      FileRef file = definition.folder().resolve(text(base.get("file")));
      DocumentNode other = elsewhere ? read(file) : root;
      DocumentNode data = other.get("services", base.get("service").textOr(base.textOr("")));
      define(
          name,
          new ServiceDefinition(data, elsewhere ? folderOf(file) : definition.folder()),
          other,
          depth + 1);
    }
    services.computeIfAbsent(name, key -> new ArrayList<>()).add(definition);
  }

  /** Returns the last definition of a service that has this key. */
  private ServiceDefinition setting(String service, String... path) {
    for (ServiceDefinition definition : Lists.reverse(services.getOrDefault(service, List.of()))) {
      if (definition.data().get(path).isPresent()) {
        return new ServiceDefinition(definition.data().get(path), definition.folder());
      }
    }
    return new ServiceDefinition(DocumentNode.MISSING, call.cwd());
  }

  private Set<String> select(PartialString action, ParsedOptions global, ParsedOptions options) {
    List<PartialString> named = options.operands();
    named = action.is("run") && !named.isEmpty() ? named.subList(0, 1) : named;
    Deque<String> pending = new ArrayDeque<>(Lists.transform(named, PartialString::chars));
    List<PartialString> profiles = new ArrayList<>(global.values("--profile"));
    profiles.addAll(
        Objects.requireNonNullElse(variable("COMPOSE_PROFILES"), PartialString.EMPTY).split(','));
    boolean anyProfile =
        profiles.stream().anyMatch(profile -> profile.is("*") || !profile.isKnown());
    boolean doubtful = !services.keySet().containsAll(pending);
    for (String name : named.isEmpty() || doubtful ? services.keySet() : Set.<String>of()) {
      List<String> wanted = setting(name, "profiles").data().texts();
      if (doubtful
          || anyProfile
          || wanted.isEmpty()
          || wanted.stream().map(PartialString::of).anyMatch(profiles::contains)) {
        pending.add(name);
      }
    }
    boolean alone =
        options.has("--no-deps")
            || (Set.of("pull", "push", "build").contains(action.chars()) && !options.isDoubtful());
    Set<String> selected = new LinkedHashSet<>();
    while (!pending.isEmpty()) {
      call.step();
      String name = pending.remove();
      if (selected.add(name) && !alone) {
        services
            .getOrDefault(name, List.of())
            .forEach(each -> pending.addAll(dependencies(each.data())));
      }
    }
    return selected;
  }

  private static List<String> dependencies(DocumentNode service) {
    List<String> names = new ArrayList<>(service.get("depends_on").entries().keySet());
    for (String key : List.of("depends_on", "links", "volumes_from")) {
      service.get(key).texts().forEach(each -> names.add(StringUtils.substringBefore(each, ':')));
    }
    String network = service.get("network_mode").textOr("");
    if (network.startsWith("service:")) {
      names.add(StringUtils.substringAfter(network, ':'));
    }
    return names;
  }

  private void service(String name, PartialString action, ParsedOptions options) {
    DocumentNode image = setting(name, "image").data();
    boolean buildable = setting(name, "build").data().isPresent();
    String step = "image in " + image.origin();
    if (action.is("push") || options.has("--push")) {
      if (buildable) {
        images.push(text(image), step);
      }
    }
    PartialString policy =
        Objects.requireNonNullElse(
            options.value("--pull"), text(setting(name, "pull_policy").data()));
    boolean built =
        policy.is("build") || (buildable && options.has("--build", "--ignore-buildable"));
    if (!action.is("push") && !action.is("build") && !policy.is("never") && !built) {
      images.pullIfMissing(text(image), step);
    }
    if (buildable && !action.is("push") && !action.is("pull") && !options.has("--no-build")) {
      build(name, options);
    }
  }

  private void build(String name, ParsedOptions options) {
    List<PartialString> pairs = new ArrayList<>();
    Set<String> contexts = new HashSet<>();
    for (ServiceDefinition definition : services.getOrDefault(name, List.of())) {
      DocumentNode build = definition.data().get("build");
      pairs.addAll(pairs(build.get("args")));
      for (PartialString pair : pairs(build.get("additional_contexts"))) {
        contexts.add(pair.split('=').get(0).chars());
        Docker.namedContext(images, pair.substring(pair.indexOf('=') + 1), "additional_contexts");
      }
      build
          .get("cache_from")
          .items()
          .forEach(cache -> Docker.cache(images, text(cache), "cache_from in " + cache.origin()));
    }
    pairs.addAll(options.values("--build-arg"));
    Dockerfile dockerfile = new Dockerfile(images, Docker.buildArguments(call, pairs), contexts);
    DocumentNode inline = setting(name, "build", "dockerfile_inline").data();
    if (inline.text() != null) {
      dockerfile.read(text(inline).chars(), line -> inline.origin());
      return;
    }
    ServiceDefinition context = setting(name, "build", "context");
    context = context.data().isPresent() ? context : setting(name, "build");
    PartialString folder =
        context.data().text() == null ? PartialString.of(".") : text(context.data());
    DocumentNode file = setting(name, "build", "dockerfile").data();
    dockerfile.build(
        context.folder(),
        folder,
        file.isPresent() ? context.folder().resolve(folder).resolve(text(file)) : null);
  }

  /** Reads a map, or a list of {@code NAME=value}, as the latter. */
  private List<PartialString> pairs(DocumentNode data) {
    List<PartialString> pairs = new ArrayList<>(Lists.transform(data.items(), this::text));
    data.entries()
        .forEach(
            (key, value) ->
                pairs.add(
                    value.text() == null
                        ? PartialString.of(key)
                        : PartialString.of(key + "=").plus(text(value))));
    return pairs;
  }
}
