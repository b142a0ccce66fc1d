package dev.hostgate.program.cloud;

import com.google.common.base.Ascii;
import dev.hostgate.data.Data;
import dev.hostgate.net.HostPort;
import dev.hostgate.net.Url;
import dev.hostgate.program.Call;
import dev.hostgate.program.Proxies;
import dev.hostgate.program.git.Words;
import dev.hostgate.program.packaging.Arguments;
import dev.hostgate.program.packaging.Ini;
import dev.hostgate.program.packaging.Settings;
import dev.hostgate.text.Text;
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
  private static final Set<String> WRAPPERS =
      Set.of("alias", "crypt", "chunker", "compress", "hasher", "cache", "union", "combine");
  private static final Map<String, Integer> PORTS = Map.of("sftp", 22, "ftp", 21, "smb", 445);
  private static final int IMPLICIT_TLS_PORT = 990;

  private final Call call;
  private final String variablePrefix;
  private final Map<String, Text> parameters;
  private final Map<String, Text> section;
  private final String type;

  /** A name that starts with a colon is that of a back end, used without a configuration. */
  RcloneRemote(Call call, String name, Map<String, Text> parameters, Ini config) {
    this.call = call;
    this.variablePrefix = "RCLONE_CONFIG_" + Ascii.toUpperCase(name) + "_";
    this.parameters = parameters;
    this.section = config.section(name);
    Text configured = Settings.first(call.firstEnv(variablePrefix + "TYPE"), section.get("type"));
    this.type =
        name.startsWith(":") ? name.substring(1) : configured == null ? "" : configured.chars();
  }

  /** Returns the paths on other remotes that this one stands for. */
  List<Text> wrapped(Text path) {
    if (!WRAPPERS.contains(type)) {
      return List.of();
    }
    Text remote = get("remote");
    if (remote != null) {
      return List.of(remote.plus(remote.endsWith(":") ? "" : "/").plus(path));
    }
    Text missing = Text.unknown("a setting that the configuration of rclone lacks");
    return Arguments.words(Objects.requireNonNullElse(get("upstreams"), missing)).stream()
        .map(each -> type.equals("combine") ? each.substring(each.indexOf('=') + 1) : each)
        .toList();
  }

  void report(Text path, Data backends) {
    for (String key : List.of("socks_proxy", "http_proxy", "token_url")) {
      Text other = get(key);
      if (other != null) {
        call.contact(Url.parse(other, key.equals("socks_proxy") ? "socks5" : "http"), key);
      }
    }
    Text url = Settings.first(get("url"), get("sas_url"), get("endpoint"));
    Text account = get("account");
    if (WRAPPERS.contains(type) || type.equals("local") || type.equals("memory")) {
      return;
    } else if (PORTS.containsKey(type)) {
      socket();
    } else if (type.equals("s3")) {
      Proxies.GO.fetch(call, s3(path));
    } else if (url != null && Set.of("webdav", "http", "azureblob", "seafile").contains(type)) {
      Proxies.GO.fetch(call, url);
    } else if (type.equals("azureblob") && account != null) {
      Proxies.GO.fetch(call, account.plus(".blob.core.windows.net"));
    } else if (backends.get(type).isPresent() && url == null) {
      backends
          .get(type)
          .texts()
          .forEach(host -> Proxies.GO.fetch(call, Text.of(host), "the back end"));
    } else {
      call.unresolved(
          type.isEmpty()
              ? "the configuration of rclone lacks the remote"
              : "hostgate does not know the servers of this kind of remote");
    }
  }

  private void socket() {
    Text command = get("ssh");
    Text host = get("host");
    if (command != null) {
      call.launch(Words.split(command)).delegate();
    } else if (host == null) {
      call.unresolved("the remote of rclone names no host");
    } else {
      Integer usual =
          Settings.is(get("tls"), "true") ? Integer.valueOf(IMPLICIT_TLS_PORT) : PORTS.get(type);
      call.contact(host, HostPort.portOr(get("port"), usual));
    }
  }

  private Text s3(Text path) {
    Text name = path.derive(StringUtils.stripStart(path.chars(), "/")).split('/').get(0);
    Text endpoint = get("endpoint");
    Text provider = Objects.requireNonNullElse(get("provider"), Text.of("Other"));
    if (endpoint == null) {
      Text region = Objects.requireNonNullElse(get("region"), Text.of("us-east-1"));
      endpoint = Text.of("s3.").plus(region).plus(".amazonaws.com");
    }
    if (provider.is("AWS") || Settings.is(get("force_path_style"), "false")) {
      return AwsEndpoints.inFront(name, endpoint);
    }
    if (!Set.of("Other", "Minio", "Ceph", "Cloudflare", "SeaweedFS", "Rclone")
        .contains(provider.chars())) {
      // Many providers want the bucket in the host's name, and rclone knows which.
      Proxies.GO.fetch(call, AwsEndpoints.inFront(name, endpoint));
    }
    return endpoint;
  }

  private @Nullable Text get(String key) {
    String option = "--" + type + "-" + key.replace('_', '-');
    Text fromOption = null;
    List<Text> args = call.args();
    for (int i = 0; i < args.size(); i++) {
      if (args.get(i).startsWith(option + "=")) {
        fromOption = args.get(i).substring(option.length() + 1).from(option);
      } else if (args.get(i).is(option) && i + 1 < args.size()) {
        fromOption = args.get(i + 1).from(option);
      }
    }
    String upper = Ascii.toUpperCase(key);
    Text value =
        Settings.first(
            parameters.get(key),
            fromOption,
            Settings.variable(
                call, variablePrefix + upper, "RCLONE_" + Ascii.toUpperCase(type) + "_" + upper),
            section.get(Ini.normalise(key)));
    return value == null || value.isEmpty() ? null : value;
  }
}
