package dev.hostgate.tool.http;

import dev.hostgate.net.Ports;
import dev.hostgate.net.Url;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.support.DownloadedFiles;
import dev.hostgate.tool.support.InputFiles;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.OptionTable.Style;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.ProxySelection;
import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * aria2c. Its settings come from aria2.conf, the environment, the command line, then each entry.
 */
public final class Aria2 implements ToolModel {
  private static final OptionTable OPTIONS =
      OptionTable.of(
          """
          --version|-v --help|-h=? --timeout|-t= --connect-timeout= --max-tries|-m=
          --auto-save-interval= --log|-l= --dir|-d= --out|-o= --split|-s= --daemon|-D=? --referer=
          --lowest-speed-limit= --piece-length= --max-overall-download-limit= --max-download-limit=
          --file-allocation= --no-file-allocation-limit= --allow-overwrite
          --realtime-chunk-checksum --check-integrity|-V=? --netrc-path= --continue|-c=?
          --no-netrc|-n=? --input-file|-i= --deferred-input --max-concurrent-downloads|-j=
          --optimize-concurrent-downloads --force-sequential|-Z=? --auto-file-renaming
          --parameterized-uri|-P=? --allow-piece-length-change --no-conf --conf-path= --stop=
          --quiet|-q=? --async-dns --summary-interval= --log-level= --console-log-level=
          --uri-selector= --server-stat-timeout= --server-stat-if= --server-stat-of=
          --remote-time|-R=? --max-file-not-found= --event-poll= --enable-rpc --rpc-listen-port=
          --rpc-user= --rpc-passwd= --rpc-max-request-size= --rpc-listen-all --rpc-allow-origin-all
          --rpc-certificate= --rpc-private-key= --rpc-secure --rpc-save-upload-metadata --dry-run
          --reuse-uri --on-download-start= --on-download-pause= --on-download-stop=
          --on-download-complete= --on-download-error= --interface= --multiple-interface=
          --disable-ipv6 --human-readable --remove-control-file --always-resume
          --max-resume-failure-tries= --save-session= --max-connection-per-server|-x=
          --min-split-size|-k= --conditional-get --enable-async-dns6 --max-download-result=
          --retry-wait= --async-dns-server= --show-console-readout --stream-piece-selector=
          --truncate-console-readout --pause --download-result= --hash-check-only --checksum=
          --stop-with-process= --enable-mmap --force-save --save-not-found --disk-cache= --gid=
          --save-session-interval= --enable-color --rpc-secret= --dscp= --pause-metadata
          --rlimit-nofile= --min-tls-version= --socket-recv-buffer-size= --max-mmap-limit= --stderr
          --keep-unfinished-download-result --ftp-user= --ftp-passwd= --ftp-type= --ftp-pasv|-p=?
          --ftp-reuse-connection --ssh-host-key-md= --http-user= --http-passwd= --user-agent|-U=
          --load-cookies= --save-cookies= --enable-http-keep-alive --enable-http-pipelining
          --header= --certificate= --private-key= --ca-certificate= --check-certificate --use-head
          --http-auth-challenge --http-no-cache --http-accept-gzip
          --content-disposition-default-utf8 --http-proxy= --https-proxy= --ftp-proxy= --all-proxy=
          --no-proxy= --proxy-method= --http-proxy-user= --http-proxy-passwd= --https-proxy-user=
          --https-proxy-passwd= --ftp-proxy-user= --ftp-proxy-passwd= --all-proxy-user=
          --all-proxy-passwd= --show-files|-S=? --max-overall-upload-limit= --max-upload-limit|-u=
          --torrent-file|-T= --listen-port= --follow-torrent= --select-file= --seed-time=
          --seed-ratio= --peer-id-prefix= --peer-agent= --enable-peer-exchange --enable-dht
          --dht-listen-port= --dht-entry-point= --dht-file-path= --enable-dht6 --dht-listen-addr6=
          --dht-entry-point6= --dht-file-path6= --bt-min-crypto-level= --bt-require-crypto
          --bt-request-peer-speed-limit= --bt-max-open-files= --bt-seed-unverified
          --bt-hash-check-seed --bt-max-peers= --bt-external-ip= --index-out|-O=
          --bt-tracker-interval= --bt-stop-timeout= --bt-prioritize-piece= --bt-save-metadata
          --bt-metadata-only --bt-enable-lpd --bt-lpd-interface= --bt-tracker-timeout=
          --bt-tracker-connect-timeout= --dht-message-timeout= --on-bt-download-complete=
          --bt-tracker= --bt-exclude-tracker= --bt-remove-unselected-file --bt-detach-seed-only
          --bt-force-encryption --bt-enable-hook-after-hash-check --bt-load-saved-metadata
          --metalink-file|-M= --metalink-version= --metalink-language= --metalink-os=
          --metalink-location= --follow-metalink= --metalink-preferred-protocol=
          --metalink-enable-unique-protocol --metalink-base-uri= --no-want-digest-header
          """,
          Style.ABBREVIATIONS);

  private static final Set<String> SCHEMES = Set.of("http", "https", "ftp", "sftp");
  private static final List<String> VARIABLES =
      List.of("http_proxy", "https_proxy", "ftp_proxy", "all_proxy", "no_proxy");
  private static final PartialString TRUE = PartialString.of("true");

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions options = OPTIONS.parse(call, call.args());
    if (options.has("--help", "--version")) {
      return;
    }
    Map<String, PartialString> settings = settings(call, options);
    if (isOn(settings, "show-files")) {
      return;
    }
    download(call, settings, options.operands());
    PartialString input = settings.get("input-file");
    if (input != null) {
      readInput(call, settings, input);
    }
    if (settings.containsKey("torrent-file") || settings.containsKey("metalink-file")) {
      reportSwarm(call);
    }
    if (isOn(settings, "enable-rpc")) {
      call.unresolved("with --enable-rpc, other programs choose what is downloaded");
    }
    for (PartialString server :
        settings.getOrDefault("async-dns-server", PartialString.EMPTY).split(',')) {
      call.contact(server, Ports.parse("domain"));
    }
    settings.forEach(
        (name, hook) -> {
          if (name.startsWith("on-") && !hook.isEmpty()) {
            PartialString details = PartialString.unknown(Hole.WORDS, "the details of a download");
            call.launch(List.of(hook, details)).via("--" + name).run();
          }
        });
  }

  private static Map<String, PartialString> settings(ToolCall call, ParsedOptions options) {
    Map<String, PartialString> given = new LinkedHashMap<>();
    for (ParsedOptions.Item item : options.items()) {
      if (!item.name().equals(ParsedOptions.OPERAND)) {
        PartialString value = Objects.requireNonNullElse(item.value(), TRUE);
        given.put(item.name().substring(2), value.from(item.name()));
      }
    }
    Map<String, PartialString> settings = new LinkedHashMap<>();
    if (!isOn(given, "no-conf")) {
      PartialString path = given.get("conf-path");
      FileRef file = path == null ? call.home().resolve(".aria2/aria2.conf") : call.file(path);
      if (path == null && !file.exists()) {
        file = call.configHome().resolve("aria2/aria2.conf");
      }
      InputFiles.config(call, file).forEach(line -> assign(call, settings, line));
    }
    for (String name : VARIABLES) {
      PartialString value = call.env(name);
      if (value != null) {
        settings.put(name.replace('_', '-'), value);
      }
    }
    settings.putAll(given);
    return settings;
  }

  private static void assign(
      ToolCall call, Map<String, PartialString> settings, PartialString line) {
    int equals = line.knownPrefix().indexOf('=');
    String name = line.chars().substring(0, Math.max(equals, 0)).strip();
    if (OPTIONS.canonicalName("--" + name) == null) {
      InputFiles.reportMalformed(call, line);
    } else {
      settings.put(name, line.substring(equals + 1).strip());
    }
  }

  /** An entry is a line of mirrors with tabs between them, then its options, indented. */
  private static void readInput(
      ToolCall call, Map<String, PartialString> settings, PartialString input) {
    List<PartialString> mirrors = List.of();
    Map<String, PartialString> own = new HashMap<>(settings);
    for (PartialString line : InputFiles.list(call, InputFiles.named(call, input))) {
      if (line.strip().startsWith("#")) {
        continue;
      }
      if (line.startsWith(" ") || line.startsWith("\t")) {
        assign(call, own, line);
      } else {
        download(call, own, mirrors);
        mirrors = line.split('\t');
        own = new HashMap<>(settings);
      }
    }
    download(call, own, mirrors);
  }

  private static void download(
      ToolCall call, Map<String, PartialString> settings, List<PartialString> mirrors) {
    for (PartialString mirror : mirrors) {
      boolean globs = isOn(settings, "parameterized-uri");
      for (PartialString uri : globs ? UrlGlob.expand(call, mirror) : List.of(mirror)) {
        fetch(call, settings, uri);
      }
    }
  }

  private static void fetch(ToolCall call, Map<String, PartialString> settings, PartialString uri) {
    Url url = Url.parse(uri, "");
    PartialString name = url.scheme().isEmpty() ? uri : url.fileName();
    boolean metalink = name.endsWith(".metalink") || name.endsWith(".meta4");
    PartialString follows =
        settings.getOrDefault(metalink ? "follow-metalink" : "follow-torrent", TRUE);
    if (uri.startsWith("magnet:")
        || ((metalink || name.endsWith(".torrent")) && !follows.is("false"))) {
      reportSwarm(call);
    } else if (url.scheme().isEmpty() && !uri.isKnown()) {
      call.unresolved(uri.explain("the URL"));
    }
    if (!SCHEMES.contains(url.scheme())) {
      return;
    }
    call.contact(url);
    String scheme = url.scheme().equals("sftp") ? "ftp" : url.scheme();
    PartialString proxy = settings.getOrDefault(scheme + "-proxy", PartialString.EMPTY);
    proxy = proxy.isEmpty() ? settings.getOrDefault("all-proxy", PartialString.EMPTY) : proxy;
    for (PartialString each :
        ProxySelection.ARIA2.choose(call, url, proxy, settings.get("no-proxy"))) {
      ProxySelection.ARIA2.contactProxy(call, each, "proxy");
    }
    DownloadedFiles.save(call, settings.get("dir"), settings.getOrDefault("out", name));
  }

  private static void reportSwarm(ToolCall call) {
    call.unresolved("a torrent or Metalink description names the trackers, peers and mirrors");
  }

  /** A value that cannot be read counts as off, except where it would hide a destination. */
  private static boolean isOn(Map<String, PartialString> settings, String name) {
    PartialString value = settings.get(name);
    return value != null && (value.is("true") || (!value.isKnown() && name.equals("enable-rpc")));
  }
}
