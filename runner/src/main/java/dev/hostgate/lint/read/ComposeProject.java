package dev.hostgate.lint.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hostgate.document.DocumentNode;
import dev.hostgate.document.MalformedDocumentException;
import dev.hostgate.document.YamlReader;
import dev.hostgate.lint.source.AutomationFile;
import dev.hostgate.lint.source.FileKind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** The services of a Compose file, of those beside it and of those that it brings in. */
final class ComposeProject {
  private final List<DocumentNode> services = new ArrayList<>();
  private final Set<String> names = new HashSet<>(Set.of("localhost", "127.0.0.1"));

  ComposeProject(AutomationFile automation, DocumentNode top) {
    add(top);
    List<String> others = new ArrayList<>(references(top));
    for (String name : automation.workspace().list(automation.folder())) {
      if (FileKindDetector.ofPath(name) == FileKind.COMPOSE) {
        others.add(name);
      }
    }
    for (String other : others) {
      try {
        byte[] bytes = automation.workspace().read(automation.folder() + "/" + other);
        YamlReader.all(new String(bytes, UTF_8), "").forEach(this::add);
      } catch (IOException | MalformedDocumentException unreadable) {
        // It is reported when it is linted in its own turn.
      }
    }
  }

  /** Returns the paths that {@code include} and {@code extends} name. */
  static List<String> references(DocumentNode top) {
    List<DocumentNode> paths = new ArrayList<>();
    top.itemsOf("include").forEach(item -> paths.add(item.has("path") ? item.get("path") : item));
    top.get("services").entries().values().forEach(each -> paths.add(each.get("extends", "file")));
    return paths.stream()
        .flatMap(path -> path.snippets().stream())
        .map(each -> each.chars())
        .toList();
  }

  /** Returns the names by which the containers reach each other. */
  Set<String> names() {
    return names;
  }

  boolean builds(String image) {
    return services.stream()
        .anyMatch(service -> service.has("build") && service.textOf("image").equals(image));
  }

  private void add(DocumentNode top) {
    names.addAll(top.get("services").entries().keySet());
    for (DocumentNode service : top.get("services").entries().values()) {
      services.add(service);
      names.add(service.textOf("container_name"));
      names.add(service.textOf("hostname"));
      for (DocumentNode link : service.itemsOf("links")) {
        names.add(StringUtils.substringAfter(link.textOr(""), ':'));
      }
      for (DocumentNode network : service.get("networks").entries().values()) {
        network.itemsOf("aliases").forEach(alias -> names.add(alias.textOr("")));
      }
    }
  }
}
