package dev.hostgate.tool.jvm;

import com.google.common.collect.Lists;
import dev.hostgate.registry.Registry;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.support.SettingTexts;
import dev.hostgate.tool.support.XmlElement;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A pom with what it inherits from its local parents, its active profiles and the settings. */
final class MavenProject {
  private static final String CENTRAL = "central";
  private static final int MAX_PARENTS = 20;

  private final ToolCall call;
  private final MavenSettings settings;
  private final List<PartialString> chosenProfiles;
  private final List<FileRef> modules = new ArrayList<>();
  private final Map<String, PartialString> properties = new HashMap<>();

  /** Projects and profiles, weakest first. */
  private final List<XmlElement> layers = new ArrayList<>();

  MavenProject(
      ToolCall call,
      FileRef file,
      MavenSettings settings,
      List<PartialString> chosenProfiles,
      Map<String, PartialString> userProperties) {
    this.call = call;
    this.settings = settings;
    this.chosenProfiles = chosenProfiles;
    XmlElement pom = XmlElement.read(call, file);
    for (XmlElement layer : withProfiles(pom)) {
      for (String list : List.of("modules", "subprojects")) {
        for (XmlElement module : layer.get(list).children()) {
          modules.add(pomAt(SettingTexts.folderOf(file).resolve(module.text())));
        }
      }
    }
    inherit(pom, file, 0);
    layers.addAll(active(Lists.reverse(settings.all("profiles")), settings.all("activeProfiles")));
    layers.forEach(layer -> MavenProperties.addDeclared(properties, layer));
    for (String name : List.of("version", "groupId", "artifactId")) {
      XmlElement value = pom.get(name).isPresent() ? pom.get(name) : pom.get("parent", name);
      properties.put("project." + name, PartialString.of(value.text()));
    }
    for (String name : List.of("basedir", "project.basedir", "project.build.directory")) {
      properties.put(name, SettingTexts.folderOf(file).path());
    }
    properties.put("project.baseUri", PartialString.of("file:///"));
    properties.putAll(userProperties);
  }

  static FileRef pomAt(FileRef path) {
    return path.isFile() || path.name().endsWith(".xml") ? path : path.resolve("pom.xml");
  }

  List<FileRef> modules() {
    return modules;
  }

  /** Reports the repositories for dependencies and for plugins. A stronger one replaces by id. */
  void download() {
    for (String list : List.of("repositories", "pluginRepositories")) {
      Map<String, XmlElement> byId = new LinkedHashMap<>();
      for (XmlElement layer : layers) {
        layer.get(list).children().forEach(each -> byId.put(each.get("id").text(), each));
      }
      if (!byId.containsKey(CENTRAL)) {
        settings.download(
            CENTRAL, PartialString.of(Registry.MAVEN.index()).from("Maven's default"));
      }
      byId.forEach(
          (id, repository) -> {
            if (!repository.get("releases", "enabled").text().equals("false")
                || !repository.get("snapshots", "enabled").text().equals("false")) {
              settings.download(id, expand(repository.get("url")));
            }
          });
    }
  }

  void deploy() {
    PartialString version = expand(properties.getOrDefault("project.version", PartialString.EMPTY));
    boolean snapshot = version.endsWith("SNAPSHOT");
    if (snapshot || !version.isKnown()) {
      deploy("altSnapshotDeploymentRepository", "snapshotRepository", "repository");
    }
    if (!snapshot) {
      deploy("altReleaseDeploymentRepository", "repository");
    }
  }

  private void deploy(String property, String... elements) {
    PartialString target =
        SettingTexts.first(properties.get(property), properties.get("altDeploymentRepository"));
    if (target != null) {
      settings.request(afterId(expand(target)), "the target of deploy");
    } else {
      upload(elements);
    }
  }

  /** Reports the first of these elements of {@code distributionManagement} that is there. */
  void upload(String... elements) {
    for (String element : elements) {
      for (XmlElement layer : Lists.reverse(layers)) {
        XmlElement url = layer.get("distributionManagement", element, "url");
        if (url.isPresent()) {
          settings.request(expand(url), "the target of deploy");
          return;
        }
      }
    }
    call.unresolved("no pom on this machine names the target to deploy to");
  }

  /** Returns the URL of {@code id::layout::url}, {@code id::url} or {@code url}. */
  static PartialString afterId(PartialString repository) {
    int scheme = repository.chars().indexOf("://");
    int colons = repository.chars().lastIndexOf("::", scheme < 0 ? repository.length() : scheme);
    return colons < 0 ? repository : repository.substring(colons + 2);
  }

  private PartialString expand(XmlElement element) {
    return MavenProperties.expand(call, properties, element);
  }

  private PartialString expand(PartialString text) {
    return MavenProperties.expand(call, properties, text);
  }

  private void inherit(XmlElement pom, FileRef file, int depth) {
    XmlElement parent = pom.get("parent");
    XmlElement path = parent.get("relativePath");
    if (parent.isPresent() && !(path.isPresent() && path.text().isEmpty()) && depth < MAX_PARENTS) {
      call.step();
      FileRef parentFile =
          pomAt(SettingTexts.folderOf(file).resolve(path.isPresent() ? path.text() : "../pom.xml"));
      XmlElement parentPom = XmlElement.read(call, parentFile);
      String wanted = parent.get("artifactId").text();
      if (wanted.isEmpty() || parentPom.get("artifactId").text().equals(wanted)) {
        inherit(parentPom, parentFile, depth + 1);
      }
    }
    layers.addAll(withProfiles(pom));
  }

  private List<XmlElement> withProfiles(XmlElement pom) {
    List<XmlElement> all = new ArrayList<>(List.of(pom));
    all.addAll(active(pom.get("profiles").children(), List.of()));
    return all;
  }

  /** The conditions of an activation are not evaluated: such a profile counts as active. */
  private List<XmlElement> active(List<XmlElement> profiles, List<XmlElement> alwaysActive) {
    List<XmlElement> active = new ArrayList<>();
    for (XmlElement profile : profiles) {
      String id = profile.get("id").text();
      boolean conditional =
          profile.get("activation").children().stream()
              .anyMatch(each -> !each.text().equals("false"));
      boolean chosen = isChosen(id) || isChosen("+" + id) || isChosen("?" + id);
      if (alwaysActive.stream().anyMatch(each -> each.text().equals(id))
          || ((conditional || chosen) && !isChosen("!" + id) && !isChosen("-" + id))) {
        active.add(profile);
      }
    }
    return active;
  }

  private boolean isChosen(String id) {
    return chosenProfiles.contains(PartialString.of(id));
  }
}
