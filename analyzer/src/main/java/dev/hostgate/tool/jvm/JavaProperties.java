package dev.hostgate.tool.jvm;

import com.google.common.primitives.Ints;
import dev.hostgate.net.Url;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.SettingTexts;
import dev.hostgate.value.PartialString;
import dev.hostgate.value.Wildcards;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.commons.lang3.ArrayUtils;

/** Properties from files and from {@code -D} options. */
final class JavaProperties {
  private JavaProperties() {}

  static Map<String, PartialString> read(ToolCall call, FileRef file) {
    Map<String, PartialString> values = new HashMap<>();
    String source = file.readConfig();
    if (source != null) {
      Properties properties = new Properties();
      try {
        properties.load(new StringReader(source));
      } catch (IOException | IllegalArgumentException malformed) {
        call.unresolved(file + " is not a valid properties file");
      }
      for (String name : properties.stringPropertyNames()) {
        values.put(
            name,
            PartialString.of(properties.getProperty(name).strip()).from(name + " in " + file));
      }
    }
    return values;
  }

  /** Adds {@code name=value} definitions; a name alone is true. */
  static void define(
      ToolCall call, Map<String, PartialString> properties, List<PartialString> definitions) {
    for (PartialString definition : definitions) {
      int equals = definition.indexOf('=');
      PartialString name = equals < 0 ? definition : definition.substring(0, equals);
      if (name.isKnown()) {
        PartialString value =
            equals < 0 ? PartialString.of("true") : definition.substring(equals + 1);
        properties.put(name.chars(), value.from("the property " + name));
      } else {
        call.unresolved(name.explain("the name of a property"));
      }
    }
  }

  /** Returns the definitions among the options that these variables give the JVM. */
  static List<PartialString> inVariables(ToolCall call, String... names) {
    List<PartialString> definitions = new ArrayList<>();
    for (String name : ArrayUtils.addAll(names, "JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS")) {
      PartialString options = SettingTexts.variable(call, name);
      if (options != null) {
        definitions.addAll(among(options));
      }
    }
    return definitions;
  }

  static List<PartialString> among(PartialString jvmOptions) {
    return ArgumentLists.words(jvmOptions).stream()
        .filter(word -> word.startsWith("-D") || word.knownPrefix().isEmpty())
        .map(word -> word.startsWith("-D") ? word.substring(2) : word)
        .toList();
  }

  /** Reports a request, and the proxy that the JVM's own properties name for it. */
  static void fetch(
      ToolCall call, Map<String, PartialString> properties, PartialString address, String... via) {
    Url url = Url.parse(address, "https");
    if (url.isLocal() || address.startsWith("/")) {
      return;
    }
    call.contact(url, via);
    PartialString proxy = properties.get(url.scheme() + ".proxyHost");
    PartialString port = properties.get(url.scheme() + ".proxyPort");
    Integer standard = url.scheme().equals("https") ? 443 : 80;
    if (proxy == null) {
      proxy = properties.get("socksProxyHost");
      port = properties.get("socksProxyPort");
      standard = 1080;
    }
    PartialString exempt = properties.getOrDefault("http.nonProxyHosts", PartialString.EMPTY);
    if (proxy != null && !isExempt(exempt, url)) {
      call.contact(proxy, port == null ? standard : Ints.tryParse(port.chars()), "proxy");
    }
  }

  static boolean isExempt(PartialString nonProxyHosts, Url url) {
    return nonProxyHosts.split('|').stream()
        .anyMatch(pattern -> Wildcards.matches(pattern.strip().chars(), url.host().chars()));
  }
}
