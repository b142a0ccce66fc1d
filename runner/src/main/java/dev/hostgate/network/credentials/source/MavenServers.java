package dev.hostgate.network.credentials.source;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import dev.hostgate.net.Endpoint;
import dev.hostgate.tool.support.XmlElement;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The servers in the user's settings.xml. Each is for the URLs that the same file gives its id,
 * since a project's POM could give that id any URL.
 */
final class MavenServers implements CredentialSource {
  private static final Pattern ENCRYPTED = Pattern.compile("\\{(\\[[^]]*])?[A-Za-z0-9+/=]{24,}}");

  /** The properties that name where to deploy, as {@code id::url} or {@code id::layout::url}. */
  private static final Pattern DEPLOYMENT =
      Pattern.compile("alt(Release|Snapshot)?DeploymentRepository");

  private final UserFiles user;
  private final Path file;

  MavenServers(UserFiles user) {
    this.user = user;
    file = user.home().resolve(".m2/settings.xml");
  }

  private XmlElement settings() {
    String text = user.text(file);
    XmlElement settings = XmlElement.parse(text);
    if (!text.isBlank() && !settings.isPresent()) {
      user.fault(user.name(file) + " is not used for lending, since it is not well-formed XML");
    }
    return settings;
  }

  @Override
  public List<FoundCredential> find(Endpoint target) {
    XmlElement settings = settings();
    SetMultimap<String, String> urls = urlsById(settings);
    List<FoundCredential> found = new ArrayList<>();
    for (XmlElement server : settings.get("servers").children()) {
      for (String text : urls.get(server.get("id").text())) {
        RegistryUrl url = RegistryUrl.parse(text);
        FoundCredential login = url.isOn(target) ? loginOf(server) : null;
        if (login != null) {
          found.addAll(login.preferredUnder(url));
        }
      }
    }
    for (String url : urls.values()) {
      found.addAll(RegistryUrl.loginsIn(url, user.name(file), target));
    }
    return found;
  }

  private @Nullable FoundCredential loginOf(XmlElement server) {
    String password = expand(server.get("password"), Map.of());
    if (ENCRYPTED.matcher(password).find()) {
      user.fault(
          "the password of the server %s in %s is encrypted, and cannot be lent; write ${env.NAME} there instead"
              .formatted(server.get("id").text(), user.name(file)));
      return null;
    }
    return password.isEmpty()
        ? null
        : FoundCredential.login(
            user.name(file), expand(server.get("username"), Map.of()), password);
  }

  private SetMultimap<String, String> urlsById(XmlElement settings) {
    List<XmlElement> repositories = new ArrayList<>(settings.get("mirrors").children());
    Map<String, String> properties = new HashMap<>();
    for (XmlElement profile : settings.get("profiles").children()) {
      repositories.addAll(profile.get("repositories").children());
      repositories.addAll(profile.get("pluginRepositories").children());
      for (XmlElement property : profile.get("properties").children()) {
        properties.put(property.name(), expand(property, properties));
      }
    }
    SetMultimap<String, String> urls = LinkedHashMultimap.create();
    for (XmlElement repository : repositories) {
      urls.put(repository.get("id").text(), expand(repository.get("url"), properties));
    }
    properties.forEach(
        (name, value) -> {
          if (DEPLOYMENT.matcher(name).matches()) {
            urls.put(
                StringUtils.substringBefore(value, "::"),
                StringUtils.substringAfterLast(value, "::"));
          }
        });
    return urls;
  }

  private String expand(XmlElement element, Map<String, String> properties) {
    return UserFiles.expand(
        element.text(),
        name ->
            name.startsWith("env.")
                ? user.variables().get(name.substring("env.".length()))
                : properties.get(name));
  }

  @Override
  public List<String> unbound() {
    XmlElement settings = settings();
    Set<String> known = urlsById(settings).keySet();
    return settings.get("servers").children().stream()
        .filter(
            server ->
                server.get("password").isPresent() && !known.contains(server.get("id").text()))
        .map(
            server ->
                "%s has no mirror or repository for the server %s"
                    .formatted(user.name(file), server.get("id").text()))
        .toList();
  }
}
