package dev.hostgate.tool.jvm;

import com.google.common.base.Ascii;
import com.google.common.primitives.Ints;
import dev.hostgate.net.Url;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.SettingTexts;
import dev.hostgate.tool.support.XmlElement;
import dev.hostgate.value.PartialString;
import java.util.List;
import java.util.Map;

/** The user's and the installation's settings.xml, and the way they route a request. */
final class MavenSettings {
  private final ToolCall call;
  private final Map<String, PartialString> properties;

  /** The user's first. */
  private final List<XmlElement> files;

  MavenSettings(ToolCall call, ParsedOptions options, Map<String, PartialString> properties) {
    this.call = call;
    this.properties = properties;
    PartialString user = options.value("--settings");
    PartialString global = options.value("--global-settings");
    PartialString home = properties.get("user.home");
    // Java takes the home folder from the account, not from HOME.
    FileRef standard = (home == null ? call.accountHome() : call.file(home)).resolve(".m2");
    files =
        List.of(
            XmlElement.read(
                call, user == null ? standard.resolve("settings.xml") : call.file(user)),
            XmlElement.read(call, global == null ? installed(call) : call.file(global)));
  }

  private static FileRef installed(ToolCall call) {
    FileRef program = call.which("mvn");
    FileRef beside =
        program == null ? call.file("/") : SettingTexts.folderOf(SettingTexts.folderOf(program));
    FileRef file =
        call.fileFromEnv("MAVEN_HOME", call.fileFromEnv("M2_HOME", beside))
            .resolve("conf/settings.xml");
    return file.exists() ? file : call.file("/etc/maven/settings.xml");
  }

  boolean isOffline() {
    return files.get(0).get("offline").text().equals("true");
  }

  /** Returns the children of a list such as {@code mirrors}, from both files. */
  List<XmlElement> all(String list) {
    return files.stream().flatMap(file -> file.get(list).children().stream()).toList();
  }

  /** Reports a download from a repository, or from the mirror that stands for it. */
  void download(String id, PartialString url) {
    call.step();
    List<XmlElement> mirrors = all("mirrors");
    XmlElement mirror =
        mirrors.stream()
            .filter(each -> value(each, "mirrorOf").is(id))
            .findFirst()
            .or(() -> mirrors.stream().filter(each -> covers(each, id, url)).findFirst())
            .orElse(null);
    if (mirror == null) {
      request(url, "the repository " + id);
    } else if (!mirror.get("blocked").text().equals("true")) {
      request(value(mirror, "url"), "the mirror of " + id);
    }
  }

  void request(PartialString address, String via) {
    PartialString plain = address.startsWith("dav:") ? address.substring("dav:".length()) : address;
    JavaProperties.fetch(call, properties, plain, via);
    Url url = Url.parse(plain, "https");
    for (XmlElement proxy : all("proxies")) {
      // A proxy for HTTP serves HTTPS too, unless that has one of its own.
      boolean fits = url.scheme().startsWith(Ascii.toLowerCase(value(proxy, "protocol").chars()));
      if (fits
          && !url.isLocal()
          && !value(proxy, "active").is("false")
          && !JavaProperties.isExempt(value(proxy, "nonProxyHosts"), url)) {
        PartialString port = value(proxy, "port");
        Integer number = Ints.tryParse(port.isEmpty() ? "8080" : port.chars());
        call.contact(value(proxy, "host"), number, via, "proxy");
      }
    }
  }

  private boolean covers(XmlElement mirror, String id, PartialString address) {
    call.step();
    Url url = Url.parse(address, "https");
    boolean external = !url.isLocal() && !url.host().is("localhost") && !url.host().is("127.0.0.1");
    PartialString patterns = value(mirror, "mirrorOf");
    if (!patterns.isKnown()) {
      call.unresolved(patterns.explain("mirrorOf"));
    }
    boolean covered = false;
    for (PartialString pattern : ArgumentLists.commaSeparated(List.of(patterns))) {
      if (pattern.is(id) || pattern.is("!" + id)) {
        return pattern.is(id);
      }
      covered |=
          pattern.is("*")
              || (external && pattern.is("external:*"))
              || (external && pattern.is("external:http:*") && url.scheme().equals("http"));
    }
    return covered;
  }

  private PartialString value(XmlElement parent, String name) {
    return MavenProperties.expand(call, properties, parent.get(name));
  }
}
