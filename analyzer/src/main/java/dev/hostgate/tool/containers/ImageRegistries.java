package dev.hostgate.tool.containers;

import com.google.common.base.Ascii;
import com.google.common.collect.Lists;
import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.net.Url;
import dev.hostgate.registry.Registry;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.ProxySelection;
import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import dev.hostgate.value.Wildcards;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Finds the registry of an image, in the way of Docker or of Podman. */
final class ImageRegistries {
  private static final Set<String> HUB_NAMES =
      ToolTables.names("containers/registries", "hubNames");
  private static final Set<String> LOCAL_TRANSPORTS =
      ToolTables.names("containers/registries", "localTransports");

  private final ToolCall call;
  private final boolean podman;

  /** {@code podman} says that the program itself pulls, and reads registries.conf. */
  ImageRegistries(ToolCall call, boolean podman) {
    this.call = call;
    this.podman = podman;
  }

  ToolCall call() {
    return call;
  }

  /** Reports a pull that happens unless the image is there already. */
  void pullIfMissing(PartialString image, String... via) {
    if (!image.isKnown() || registryOf(image) != null || !builtHere(image).exists()) {
      pull(image, via);
    }
  }

  /** Notes that the command makes an image under a name without a registry. */
  void markBuilt(PartialString image) {
    if (image.isKnown() && !image.isEmpty() && registryOf(image) == null) {
      builtHere(image).write(PartialString.EMPTY);
    }
  }

  private FileRef builtHere(PartialString image) {
    String name = image.chars() + (image.contains(":") ? "" : ":latest");
    return call.file("/var/lib/docker/image").resolve(name.replace('/', '+'));
  }

  void pull(PartialString image, String... via) {
    contactRegistry(image, true, via);
  }

  void push(PartialString image, String... via) {
    contactRegistry(image, false, via);
  }

  /** Contacts a registry that is named by itself, as for login; null is Docker Hub. */
  void server(@Nullable PartialString server) {
    Url url = Url.parse(server == null ? PartialString.of("docker.io") : server, "https");
    if (HUB_NAMES.contains(url.host().chars())) {
      hub(false);
    } else {
      fetch(url);
    }
  }

  private void contactRegistry(PartialString reference, boolean pull, String... via) {
    PartialString image =
        reference.startsWith("docker://") ? reference.substring("docker://".length()) : reference;
    String transport = StringUtils.substringBefore(reference.chars(), ':');
    if (image.isEmpty()
        || (podman && image.startsWith("localhost/"))
        || (podman && reference.contains(":") && LOCAL_TRANSPORTS.contains(transport))) {
      return;
    }
    List<DocumentNode> settings = podman ? registriesConf() : List.of();
    for (PartialString name : qualified(image, settings)) {
      for (PartialString location : locations(name, settings, pull)) {
        PartialString registry = location.split('/').get(0);
        if (HUB_NAMES.contains(registry.chars())) {
          hub(pull, via);
        } else {
          fetch(Url.parse(registry, "https"), via);
        }
      }
    }
  }

  /**
   * The first part of a name is a registry if it has a dot, a port or a capital, or is localhost.
   */
  private static @Nullable PartialString registryOf(PartialString image) {
    PartialString first = image.split('/').get(0);
    if (!image.contains("/")) {
      // After "name:" a hole is a tag, but after "host.example:" it may be a port and a path.
      String name = StringUtils.substringBefore(first.chars().replace('@', ':'), ':');
      return !image.isKnown() && (Hole.indexIn(name) >= 0 || name.contains(".")) ? first : null;
    }
    boolean capital = !first.chars().equals(Ascii.toLowerCase(first.chars()));
    return !first.isKnown()
            || first.contains(".")
            || first.contains(":")
            || first.is("localhost")
            || capital
        ? first
        : null;
  }

  private static List<PartialString> qualified(PartialString image, List<DocumentNode> settings) {
    if (registryOf(image) != null) {
      return List.of(image);
    }
    String name = StringUtils.substringBefore(image.chars().replace('@', ':'), ':');
    DocumentNode search = DocumentNode.MISSING;
    for (DocumentNode file : Lists.reverse(settings)) {
      DocumentNode alias = file.get("aliases", name);
      if (alias.text() != null) {
        return List.of(PartialString.of(alias.textOr("")).from("an alias in " + alias.origin()));
      }
      search = search.isPresent() ? search : file.get("unqualified-search-registries");
    }
    String step = "unqualified-search-registries in " + search.origin();
    return search.items().isEmpty()
        ? List.of(PartialString.of("docker.io/").plus(image))
        : search.texts().stream()
            .map(host -> PartialString.of(host + "/").from(step).plus(image))
            .toList();
  }

  private static List<PartialString> locations(
      PartialString image, List<DocumentNode> settings, boolean pull) {
    DocumentNode best = DocumentNode.MISSING;
    int longest = 0;
    for (DocumentNode file : settings) {
      for (DocumentNode registry : file.get("registry").items()) {
        String prefix = registry.get("prefix").textOr(registry.get("location").textOr(""));
        if (pull
            && prefix.length() >= longest
            && Wildcards.matches(prefix + "/*", image.chars() + "/")) {
          best = registry;
          longest = prefix.length();
        }
      }
    }
    List<PartialString> locations = new ArrayList<>();
    for (DocumentNode mirror : best.get("mirror").items()) {
      locations.add(
          PartialString.of(mirror.get("location").textOr(""))
              .from("a mirror in " + mirror.origin()));
    }
    DocumentNode location = best.get("location");
    locations.add(
        location.textOr("").isEmpty()
            ? image
            : PartialString.of(location.textOr("")).from("location in " + location.origin()));
    return locations;
  }

  private List<DocumentNode> registriesConf() {
    FileRef own = call.configHome().resolve("containers");
    FileRef system = call.file("/etc/containers");
    boolean hasOwn = own.resolve("registries.conf").exists();
    List<FileRef> files = new ArrayList<>();
    files.add(
        call.fileFromEnv(
            "CONTAINERS_REGISTRIES_CONF", (hasOwn ? own : system).resolve("registries.conf")));
    if (!hasOwn) {
      files.addAll(system.glob("registries.conf.d/*.conf"));
    }
    files.addAll(own.glob("registries.conf.d/*.conf"));
    return files.stream().map(file -> file.readConfig(DocumentFormat.TOML)).toList();
  }

  private void hub(boolean pull, String... via) {
    String[] steps = ArrayUtils.add(via, "Docker Hub");
    fetch(Url.parse(PartialString.of(Registry.DOCKER_HUB.index()), "https"), steps);
    Registry.DOCKER_HUB
        .companions()
        .forEach(url -> fetch(Url.parse(PartialString.of(url), "https"), steps));
    if (pull && !podman) {
      for (FileRef folder : List.of(call.file("/etc"), call.configHome())) {
        FileRef file = folder.resolve("docker/daemon.json");
        for (DocumentNode mirror :
            file.readConfig(DocumentFormat.JSON).get("registry-mirrors").items()) {
          fetch(
              Url.parse(PartialString.of(mirror.textOr("")), "https"),
              "registry-mirrors in " + mirror.origin());
        }
      }
    }
  }

  /** Docker's daemon makes the request, and does not see the command's proxy variables. */
  private void fetch(Url url, String... via) {
    if (podman) {
      ProxySelection.GO.fetch(call, url, via);
    } else {
      call.contact(url, via);
    }
  }
}
