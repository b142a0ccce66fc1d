package dev.hostgate.lint.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hostgate.lint.source.AutomationFile;
import dev.hostgate.lint.source.MalformedFileException;
import dev.hostgate.lint.source.PositionedNode;
import dev.hostgate.lint.source.PositionedYaml;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** The services of a Compose file, of those beside it and of those that it brings in. */
final class ComposeProject {
  private final List<PositionedNode> services = new ArrayList<>();
  private final Set<String> names = new HashSet<>(Set.of("localhost", "127.0.0.1"));

  ComposeProject(AutomationFile document, PositionedNode top) {
    add(top);
    List<String> others = new ArrayList<>(references(top));
    for (String name : document.workspace().list(document.folder())) {
      if (FileKind.ofPath(name) == FileKind.COMPOSE) {
        others.add(name);
      }
    }
    for (String other : others) {
      try {
        byte[] bytes = document.workspace().read(document.folder() + "/" + other);
        PositionedYaml.documents(new String(bytes, UTF_8)).forEach(this::add);
      } catch (IOException | MalformedFileException unreadable) {
        // It is reported when it is linted in its own turn.
      }
    }
  }

  /** Returns the paths that {@code include} and {@code extends} name. */
  static List<String> references(PositionedNode top) {
    List<PositionedNode> paths = new ArrayList<>();
    top.get("include").items.forEach(item -> paths.add(item.has("path") ? item.get("path") : item));
    top.get("services").entries.values().forEach(each -> paths.add(each.get("extends", "file")));
    return paths.stream().flatMap(path -> path.texts().stream()).map(each -> each.chars()).toList();
  }

  /** Returns the names by which the containers reach each other. */
  Set<String> names() {
    return names;
  }

  boolean builds(String image) {
    return services.stream()
        .anyMatch(service -> service.has("build") && service.get("image").string().equals(image));
  }

  private void add(PositionedNode top) {
    names.addAll(top.get("services").entries.keySet());
    for (PositionedNode service : top.get("services").entries.values()) {
      services.add(service);
      names.add(service.get("container_name").string());
      names.add(service.get("hostname").string());
      for (PositionedNode link : service.get("links").items) {
        names.add(StringUtils.substringAfter(link.string(), ':'));
      }
      for (PositionedNode network : service.get("networks").entries.values()) {
        network.get("aliases").items.forEach(alias -> names.add(alias.string()));
      }
    }
  }
}
