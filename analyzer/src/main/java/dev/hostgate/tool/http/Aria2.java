package dev.hostgate.tool.http;

import dev.hostgate.net.Ports;
import dev.hostgate.net.Url;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.DownloadedFiles;
import dev.hostgate.tool.support.InputFiles;
import dev.hostgate.tool.support.OptionTable;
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
  private static final OptionTable OPTIONS = ToolTables.options("http/aria2", "common");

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
      reportPeerToPeer(call);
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
      reportPeerToPeer(call);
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

  private static void reportPeerToPeer(ToolCall call) {
    call.unresolved("a torrent or Metalink description names the trackers, peers and mirrors");
  }

  /** A value that cannot be read counts as off, except where it would hide a destination. */
  private static boolean isOn(Map<String, PartialString> settings, String name) {
    PartialString value = settings.get(name);
    return value != null && (value.is("true") || (!value.isKnown() && name.equals("enable-rpc")));
  }
}
