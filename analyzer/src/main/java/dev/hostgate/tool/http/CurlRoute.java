package dev.hostgate.tool.http;

import com.google.common.base.Ascii;
import dev.hostgate.net.HostPort;
import dev.hostgate.net.Ports;
import dev.hostgate.net.Url;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.support.InputFiles;
import dev.hostgate.tool.support.ProxySelection;
import dev.hostgate.value.PartialString;
import dev.hostgate.value.WordSplitter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The options that send curl somewhere other than, or on the way to, the host of its URL. */
final class CurlRoute {
  private static final int DNS_PORT = 53;

  private final ToolCall call;
  private final List<PartialString> connectTo = new ArrayList<>();
  private final List<PartialString> resolve = new ArrayList<>();
  private @Nullable PartialString proxy;
  private @Nullable PartialString noProxy;
  private PartialString preProxy = PartialString.EMPTY;
  private PartialString doh = PartialString.EMPTY;
  private PartialString dnsServers = PartialString.EMPTY;
  private PartialString altSvc = PartialString.EMPTY;
  private boolean unixSocket;

  CurlRoute(ToolCall call) {
    this.call = call;
  }

  void set(String option, PartialString value) {
    switch (option) {
      case "--proxy", "--proxy1.0", "--socks4", "--socks4a", "--socks5", "--socks5-hostname" ->
          proxy = value.from(option);
      case "--preproxy" -> preProxy = value.from(option);
      case "--noproxy" -> noProxy = value;
      case "--connect-to" -> connectTo.add(value.from(option));
      case "--resolve" -> resolve.add(value.from(option));
      case "--doh-url" -> doh = value.from(option);
      case "--dns-servers" -> dnsServers = value.from(option);
      case "--alt-svc" -> altSvc = value;
      case "--unix-socket", "--abstract-unix-socket" -> unixSocket = !value.isEmpty();
      default -> {}
    }
  }

  void report(Url url) {
    if (unixSocket) {
      return;
    }
    List<PartialString> proxies =
        new ArrayList<>(ProxySelection.CURL.choose(call, url, proxy, noProxy));
    if (!preProxy.isEmpty()) {
      proxies.addAll(ProxySelection.CURL.choose(call, url, preProxy, noProxy));
    }
    Url target = redirect(url);
    // A proxy is given the name, whatever --resolve says of it.
    if (!contactPinned(target) || !proxies.isEmpty()) {
      call.contact(target);
    }
    for (PartialString each : proxies) {
      Url hop = ProxySelection.CURL.locate(each.from("proxy"));
      if (!contactPinned(hop)) {
        call.contact(hop);
      }
    }
    contactAlternatives(url);
    contactResolvers();
  }

  /** Applies the first matching {@code HOST:PORT:TO-HOST:TO-PORT}; any field may be empty. */
  private Url redirect(Url url) {
    for (PartialString rule : connectTo) {
      call.step();
      List<PartialString> fields = HostPort.fields(rule);
      if (!rule.isKnown()) {
        call.unresolved(rule.explain("--connect-to"));
      } else if (fields.size() >= 3 && matches(fields.get(0), "", fields.get(1), url)) {
        PartialString host = fields.get(2);
        PartialString port = fields.size() > 3 ? fields.get(3) : PartialString.EMPTY;
        if (!host.isEmpty() || !port.isEmpty()) {
          return new Url(
              url.scheme(),
              url.userInfo(),
              host.isEmpty() ? url.host().from("--connect-to") : host,
              port.isEmpty() ? url.writtenPort() : port,
              url.rest());
        }
      }
    }
    return url;
  }

  /** Reports the addresses of each {@code HOST:PORT:ADDRESS,…}; true if the name is not needed. */
  private boolean contactPinned(Url url) {
    boolean pinned = false;
    boolean lapses = url.doubt() != null;
    for (PartialString rule : resolve) {
      call.step();
      // An entry with + times out, and one with - removes another.
      lapses |= rule.startsWith("+") || rule.startsWith("-");
      List<PartialString> fields = HostPort.fields(rule.startsWith("+") ? rule.substring(1) : rule);
      if (!rule.isKnown()) {
        call.unresolved(rule.explain("--resolve"));
      } else if (fields.size() >= 3
          && !fields.get(1).isEmpty()
          && matches(fields.get(0), "*", fields.get(1), url)) {
        for (PartialString address :
            PartialString.join(":", fields.subList(2, fields.size())).split(',')) {
          call.contact(address, url.port());
          pinned |= !address.isEmpty();
        }
      }
    }
    return pinned && !lapses;
  }

  private boolean matches(PartialString host, String anyHost, PartialString port, Url url) {
    if (!host.is(anyHost) && !Ascii.equalsIgnoreCase(host.chars(), url.host().chars())) {
      return false;
    }
    Integer wanted = url.port();
    return port.isEmpty()
        || (wanted == null ? call.either() : wanted.equals(Ports.parse(port.chars())));
  }

  /** A line of the cache reads: protocol, host and port of the origin, then of its alternative. */
  private void contactAlternatives(Url url) {
    if (altSvc.isEmpty()) {
      return;
    }
    for (PartialString line : InputFiles.config(call, call.file(altSvc))) {
      List<PartialString> fields = WordSplitter.SIMPLE.split(line);
      if (fields.size() >= 6 && matches(fields.get(1), "", fields.get(2), url)) {
        call.contact(fields.get(4), Ports.parse(fields.get(5).chars()), "--alt-svc");
      }
    }
  }

  private void contactResolvers() {
    if (!doh.isEmpty()) {
      Url server = Url.parse(doh, "https");
      if (!contactPinned(server)) {
        ProxySelection.CURL.fetch(call, server);
      }
    }
    if (!dnsServers.isEmpty()) {
      for (PartialString each : dnsServers.split(',')) {
        HostPort server = HostPort.parse(each);
        call.contact(server.host(), server.portOr(DNS_PORT));
      }
    }
  }
}
