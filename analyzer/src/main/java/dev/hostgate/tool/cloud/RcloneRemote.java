package dev.hostgate.tool.cloud;

import com.google.common.base.Ascii;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.net.HostPort;
import dev.hostgate.net.Url;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.IniFile;
import dev.hostgate.tool.support.ProxySelection;
import dev.hostgate.tool.support.SettingTexts;
import dev.hostgate.value.PartialString;
import dev.hostgate.value.WordSplitter;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * One remote of rclone, with the settings that the path, options, variables and the file give it.
 */
final class RcloneRemote {
  private static final Set<String> WRAPPERS = ToolTables.names("cloud/rclone", "wrappingBackends");
  private static final Map<String, Integer> PORTS = Map.of("sftp", 22, "ftp", 21, "smb", 445);
  private static final int IMPLICIT_TLS_PORT = 990;
  private static final Set<String> PATH_STYLE_PROVIDERS =
      ToolTables.names("cloud/rclone", "pathStyleProviders");

  private final ToolCall call;
  private final String variablePrefix;
  private final Map<String, PartialString> parameters;
  private final Map<String, PartialString> section;
  private final String type;

  /** A name that starts with a colon is that of a back end, used without a configuration. */
  RcloneRemote(ToolCall call, String name, Map<String, PartialString> parameters, IniFile config) {
    this.call = call;
    this.variablePrefix = "RCLONE_CONFIG_" + Ascii.toUpperCase(name) + "_";
    this.parameters = parameters;
    this.section = config.section(name);
    PartialString configured =
        SettingTexts.first(call.firstEnv(variablePrefix + "TYPE"), section.get("type"));
    this.type =
        name.startsWith(":") ? name.substring(1) : configured == null ? "" : configured.chars();
  }

  /** Returns the paths on other remotes that this one stands for. */
  List<PartialString> wrapped(PartialString path) {
    if (!WRAPPERS.contains(type)) {
      return List.of();
    }
    PartialString remote = get("remote");
    if (remote != null) {
      return List.of(remote.plus(remote.endsWith(":") ? "" : "/").plus(path));
    }
    PartialString missing =
        PartialString.unknown("a setting that the configuration of rclone lacks");
    return ArgumentLists.words(Objects.requireNonNullElse(get("upstreams"), missing)).stream()
        .map(each -> type.equals("combine") ? each.substring(each.indexOf('=') + 1) : each)
        .toList();
  }

  void report(PartialString path, DocumentNode backends) {
    for (String key : List.of("socks_proxy", "http_proxy", "token_url")) {
      PartialString other = get(key);
      if (other != null) {
        call.contact(Url.parse(other, key.equals("socks_proxy") ? "socks5" : "http"), key);
      }
    }
    PartialString url = SettingTexts.first(get("url"), get("sas_url"), get("endpoint"));
    PartialString account = get("account");
    if (WRAPPERS.contains(type) || type.equals("local") || type.equals("memory")) {
      return;
    } else if (PORTS.containsKey(type)) {
      socket();
    } else if (type.equals("s3")) {
      ProxySelection.GO.fetch(call, s3(path));
    } else if (url != null && Set.of("webdav", "http", "azureblob", "seafile").contains(type)) {
      ProxySelection.GO.fetch(call, url);
    } else if (type.equals("azureblob") && account != null) {
      ProxySelection.GO.fetch(call, account.plus(".blob.core.windows.net"));
    } else if (backends.get(type).isPresent() && url == null) {
      backends
          .get(type)
          .texts()
          .forEach(host -> ProxySelection.GO.fetch(call, PartialString.of(host), "the back end"));
    } else {
      call.unresolved(
          type.isEmpty()
              ? "the configuration of rclone lacks the remote"
              : "hostgate does not know the servers of this kind of remote");
    }
  }

  private void socket() {
    PartialString command = get("ssh");
    PartialString host = get("host");
    if (command != null) {
      call.launch(WordSplitter.POSIX.split(command)).delegate();
    } else if (host == null) {
      call.unresolved("the remote of rclone names no host");
    } else {
      Integer usual =
          SettingTexts.is(get("tls"), "true")
              ? Integer.valueOf(IMPLICIT_TLS_PORT)
              : PORTS.get(type);
      call.contact(host, HostPort.portOr(get("port"), usual));
    }
  }

  private PartialString s3(PartialString path) {
    PartialString name = path.derive(StringUtils.stripStart(path.chars(), "/")).split('/').get(0);
    PartialString endpoint = get("endpoint");
    PartialString provider = Objects.requireNonNullElse(get("provider"), PartialString.of("Other"));
    if (endpoint == null) {
      PartialString region =
          Objects.requireNonNullElse(get("region"), PartialString.of("us-east-1"));
      endpoint = PartialString.of("s3.").plus(region).plus(".amazonaws.com");
    }
    if (provider.is("AWS") || SettingTexts.is(get("force_path_style"), "false")) {
      return AwsEndpoints.withBucketInHost(name, endpoint);
    }
    if (!PATH_STYLE_PROVIDERS.contains(provider.chars())) {
      // Many providers want the bucket in the host's name, and rclone knows which.
      ProxySelection.GO.fetch(call, AwsEndpoints.withBucketInHost(name, endpoint));
    }
    return endpoint;
  }

  private @Nullable PartialString get(String key) {
    String option = "--" + type + "-" + key.replace('_', '-');
    PartialString fromOption = null;
    List<PartialString> args = call.args();
    for (int i = 0; i < args.size(); i++) {
      if (args.get(i).startsWith(option + "=")) {
        fromOption = args.get(i).substring(option.length() + 1).from(option);
      } else if (args.get(i).is(option) && i + 1 < args.size()) {
        fromOption = args.get(i + 1).from(option);
      }
    }
    String upper = Ascii.toUpperCase(key);
    PartialString value =
        SettingTexts.first(
            parameters.get(key),
            fromOption,
            SettingTexts.variable(
                call, variablePrefix + upper, "RCLONE_" + Ascii.toUpperCase(type) + "_" + upper),
            section.get(IniFile.normalise(key)));
    return value == null || value.isEmpty() ? null : value;
  }
}
