package dev.hostgate.tool.http;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.collect.Iterables;
import dev.hostgate.net.Url;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.DownloadedFiles;
import dev.hostgate.tool.support.InputFiles;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The URLs between two {@code --next} options, and the options that apply to them. */
final class CurlTransfers {
  private static final Set<String> SCHEMES = ToolTables.names("http/curl", "schemes");

  /** A URL without a scheme has one of these if its host's first label says so. */
  private static final Set<String> GUESSED = Set.of("ftp", "dict", "ldap", "imap", "smtp", "pop3");

  /** Stands in the list of outputs for {@code -O}. */
  private static final PartialString REMOTE_NAME = PartialString.EMPTY;

  private final ToolCall call;
  private final CurlRoute route;
  private final List<PartialString> urls = new ArrayList<>();
  private final List<PartialString> outputs = new ArrayList<>();
  private final List<PartialString> logs = new ArrayList<>();
  private @Nullable PartialString defaultScheme;
  private @Nullable PartialString outputFolder;
  private @Nullable PartialString gateway;
  private boolean globs = true;
  private boolean remoteNames;

  CurlTransfers(ToolCall call) {
    this.call = call;
    this.route = new CurlRoute(call);
  }

  boolean hasUrl() {
    return !urls.isEmpty();
  }

  void set(String option, boolean on) {
    switch (option) {
      case "--globoff" -> globs = !on;
      case "--remote-name" -> outputs.add(on ? REMOTE_NAME : PartialString.of("-"));
      case "--out-null" -> outputs.add(PartialString.of("-"));
      case "--remote-name-all" -> remoteNames = on;
      default -> {}
    }
  }

  void set(String option, PartialString value) {
    switch (option) {
      case ParsedOptions.OPERAND -> urls.add(value);
      case "--url" -> addUrls(value.from(option));
      case "--output" -> outputs.add(value);
      case "--output-dir" -> outputFolder = value;
      case "--dump-header", "--trace", "--trace-ascii", "--stderr" -> logs.add(value);
      case "--proto-default" -> defaultScheme = value;
      case "--ipfs-gateway" -> gateway = value.from(option);
      default -> route.set(option, value);
    }
  }

  private void addUrls(PartialString value) {
    if (!value.startsWith("@")) {
      urls.add(value);
      return;
    }
    remoteNames = true;
    for (PartialString line : InputFiles.list(call, InputFiles.named(call, value.substring(1)))) {
      if (!line.strip().startsWith("#")) {
        urls.add(line.strip());
      }
    }
  }

  void report() {
    for (int i = 0; i < urls.size(); i++) {
      for (PartialString url : globs ? UrlGlob.expand(call, urls.get(i)) : List.of(urls.get(i))) {
        request(url);
      }
    }
    for (int i = 0; i < (remoteNames ? urls.size() : Math.min(urls.size(), outputs.size())); i++) {
      PartialString output = i < outputs.size() ? outputs.get(i) : REMOTE_NAME;
      PartialString name =
          output.equals(REMOTE_NAME) ? Url.parse(urls.get(i), "http").fileName() : output;
      DownloadedFiles.save(call, outputFolder, name);
    }
    logs.forEach(log -> DownloadedFiles.save(call, null, log));
  }

  private void request(PartialString text) {
    Url url = Url.parse(text, "").withLiteralBackslashes();
    if (url.scheme().isEmpty()) {
      if (defaultScheme != null && !defaultScheme.isKnown()) {
        call.unresolved(defaultScheme.explain("--proto-default"));
      }
      url = url.withScheme(guessScheme(url.host()));
    }
    if (url.scheme().equals("ipfs") || url.scheme().equals("ipns")) {
      requestGateway();
    } else if (SCHEMES.contains(url.scheme()) && !hasBadPort(url)) {
      route.report(url);
    }
  }

  private String guessScheme(PartialString host) {
    if (defaultScheme != null && defaultScheme.isKnown()) {
      return Ascii.toLowerCase(defaultScheme.chars());
    }
    String label = Ascii.toLowerCase(host.chars().substring(0, Math.max(0, host.indexOf('.'))));
    return GUESSED.contains(label) ? label : "http";
  }

  /** curl rejects {@code git@host:repo} and the like before it looks anything up. */
  private static boolean hasBadPort(Url url) {
    return url.host().isKnown()
        && url.doubt() == null
        && url.writtenPort().isKnown()
        && CharMatcher.inRange('a', 'z').matchesAnyOf(url.writtenPort().chars());
  }

  private void requestGateway() {
    PartialString chosen = gateway != null ? gateway : call.firstEnv("IPFS_GATEWAY");
    if (chosen == null) {
      FileRef folder = call.fileFromEnv("IPFS_PATH", call.home().resolve(".ipfs"));
      chosen = Iterables.getFirst(InputFiles.config(call, folder.resolve("gateway")), null);
    }
    if (chosen != null) {
      route.report(Url.parse(chosen.from("IPFS gateway"), "http"));
    }
  }
}
