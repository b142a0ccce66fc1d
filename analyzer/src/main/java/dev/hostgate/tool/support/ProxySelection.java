package dev.hostgate.tool.support;

import static dev.hostgate.net.NoProxy.Rule.DOT_COVERS_NAME;
import static dev.hostgate.net.NoProxy.Rule.IPV4_RANGES;
import static dev.hostgate.net.NoProxy.Rule.IPV6_RANGES;
import static dev.hostgate.net.NoProxy.Rule.NAME_COVERS_SUBDOMAINS;
import static dev.hostgate.net.NoProxy.Rule.PORTS;
import static dev.hostgate.net.NoProxy.Rule.STAR_ALONE;
import static dev.hostgate.net.NoProxy.Rule.STAR_DOT;
import static dev.hostgate.net.NoProxy.Rule.STAR_ENTRY;

import com.google.common.base.Ascii;
import dev.hostgate.net.HostNames;
import dev.hostgate.net.NoProxy;
import dev.hostgate.net.Url;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** How each family of HTTP clients picks a proxy. Both the proxy and the target are contacts. */
public enum ProxySelection {
  /** libcurl, and so git, cargo and brew. */
  CURL,
  WGET,
  ARIA2,
  /** urllib and requests, and so pip, poetry, conda and HTTPie. */
  PYTHON,
  /** Go's net/http, and so go, gh, docker, helm and kubectl. */
  GO,
  /** npm's agent, and tools that follow it. */
  NODE,
  /** RubyGems and Bundler. */
  RUBY,
  /** reqwest, and so uv. */
  RUST;

  private static final int CURL_PROXY_PORT = 1080;

  /** Reports a request for {@code url}, and the proxy that the environment names for it. */
  public void fetch(ToolCall call, Url url, String... via) {
    fetchThrough(call, url, null, via);
  }

  /**
   * Like {@link #fetch(ToolCall, Url, String...)}, for a URL that is HTTPS unless it says
   * otherwise.
   */
  public void fetch(ToolCall call, PartialString url, String... via) {
    fetch(call, Url.parse(url, "https"), via);
  }

  /**
   * Reports a request through {@code configured}, a proxy from the tool's own options or files that
   * says where it is {@link PartialString#from}. Null leaves it to the environment; empty means
   * none.
   */
  public void fetchThrough(
      ToolCall call, Url url, @Nullable PartialString configured, String... via) {
    call.contact(url, via);
    for (PartialString proxy : choose(call, url, configured, null)) {
      contactProxy(call, proxy, ArrayUtils.add(via, "proxy"));
    }
  }

  /**
   * Returns the proxies that a request may go through, and reports nothing.
   *
   * @param configured as for {@link #fetchThrough}
   * @param exemptions the tool's own list in place of {@code no_proxy}, or null
   */
  public List<PartialString> choose(
      ToolCall call,
      Url url,
      @Nullable PartialString configured,
      @Nullable PartialString exemptions) {
    if (url.isLocal() || url.host().isEmpty()) {
      return List.of();
    }
    List<PartialString> proxies =
        configured == null ? fromEnvironment(call, url.scheme()) : present(configured);
    // To these libraries, no_proxy only says when to ignore the other variables.
    boolean forced = configured != null && (this == PYTHON || this == GO || this == RUST);
    return proxies.isEmpty() || forced || !isExempt(call, url, exemptions) ? proxies : List.of();
  }

  /** Reports the proxy itself, on this client's default port if it names none. */
  public void contactProxy(ToolCall call, PartialString proxy, String... via) {
    call.contact(locate(proxy), via);
  }

  /** Parses a proxy's address, giving it this client's default port if it names none. */
  public Url locate(PartialString proxy) {
    Url url = Url.parse(proxy, "http");
    return this == CURL && url.scheme().equals("http") ? url.withDefaultPort(CURL_PROXY_PORT) : url;
  }

  private List<PartialString> fromEnvironment(ToolCall call, String urlScheme) {
    String scheme =
        switch (urlScheme) {
          case "ws" -> "http";
          case "wss" -> "https";
          default -> urlScheme.substring(urlScheme.lastIndexOf('+') + 1);
        };
    String lower = scheme + "_proxy";
    String upper = Ascii.toUpperCase(lower);
    return switch (this) {
      // A CGI request could set HTTP_PROXY, so curl ignores that one.
      case CURL ->
          present(
              call.firstEnv(
                  lower, scheme.equals("http") ? lower : upper, "all_proxy", "ALL_PROXY"));
      case WGET -> present(call.firstEnv(lower));
      case ARIA2 -> present(call.firstEnv(lower, "all_proxy"));
      case PYTHON -> {
        List<PartialString> own = python(call, lower);
        yield own.isEmpty() ? python(call, "all_proxy") : own;
      }
      case GO -> present(call.firstEnv(upper, lower));
      case NODE -> node(call, scheme);
      // gem asks for the scheme's variable, and Bundler also for http_proxy.
      case RUBY ->
          present(
              call.firstEnv(lower, upper),
              call.program().equals("gem") ? null : call.firstEnv("http_proxy", "HTTP_PROXY"));
      case RUST -> present(call.firstEnv(upper, lower, "ALL_PROXY", "all_proxy"));
    };
  }

  /** The lower-case variable wins even when it is empty; otherwise any spelling counts. */
  private static List<PartialString> python(ToolCall call, String name) {
    PartialString lower = call.env(name);
    return lower != null ? present(lower) : inAnyCase(call, name);
  }

  /** npm prefers https_proxy even for plain HTTP. Only Yarn 1 sends HTTPS to http_proxy. */
  private static List<PartialString> node(ToolCall call, String scheme) {
    List<PartialString> proxies = inAnyCase(call, "https_proxy");
    if (proxies.isEmpty() && (scheme.equals("http") || call.program().startsWith("yarn"))) {
      proxies = inAnyCase(call, "http_proxy");
    }
    return proxies.isEmpty() && scheme.equals("http") ? inAnyCase(call, "proxy") : proxies;
  }

  /** Of several spellings the last in the environment wins, and that order is not known. */
  private static List<PartialString> inAnyCase(ToolCall call, String lower) {
    String upper = Ascii.toUpperCase(lower);
    List<PartialString> values = present(call.env(lower), call.env(upper));
    for (String name : call.envNames()) {
      if (Ascii.equalsIgnoreCase(name, lower) && !name.equals(lower) && !name.equals(upper)) {
        values.addAll(present(call.env(name)));
      }
    }
    return values;
  }

  private static List<PartialString> present(@Nullable PartialString... values) {
    List<PartialString> present = new ArrayList<>();
    for (PartialString value : values) {
      if (value != null && !value.isEmpty() && !present.contains(value)) {
        present.add(value);
      }
    }
    return present;
  }

  private boolean isExempt(ToolCall call, Url url, @Nullable PartialString exemptions) {
    if (this == GO && HostNames.isLoopback(StringUtils.strip(url.host().chars(), "[]"))) {
      return true;
    }
    PartialString list = exemptions != null ? exemptions : exemptionsFromEnvironment(call);
    return list != null && dialect().exempts(list, url);
  }

  private @Nullable PartialString exemptionsFromEnvironment(ToolCall call) {
    return switch (this) {
      case WGET, ARIA2 -> call.env("no_proxy");
      case GO, RUST -> call.firstEnv("NO_PROXY", "no_proxy");
      case CURL, PYTHON, NODE, RUBY -> call.firstEnv("no_proxy", "NO_PROXY");
    };
  }

  private NoProxy dialect() {
    return switch (this) {
      case CURL ->
          new NoProxy(
              STAR_ALONE, NAME_COVERS_SUBDOMAINS, DOT_COVERS_NAME, IPV4_RANGES, IPV6_RANGES);
      case WGET -> new NoProxy(NAME_COVERS_SUBDOMAINS);
      case ARIA2 -> new NoProxy(IPV4_RANGES, IPV6_RANGES);
      case PYTHON ->
          new NoProxy(STAR_ALONE, NAME_COVERS_SUBDOMAINS, DOT_COVERS_NAME, PORTS, IPV4_RANGES);
      case GO ->
          new NoProxy(
              STAR_ENTRY, NAME_COVERS_SUBDOMAINS, STAR_DOT, PORTS, IPV4_RANGES, IPV6_RANGES);
      case NODE, RUBY -> new NoProxy(NAME_COVERS_SUBDOMAINS, DOT_COVERS_NAME);

      case RUST ->
          new NoProxy(
              STAR_ENTRY, NAME_COVERS_SUBDOMAINS, DOT_COVERS_NAME, IPV4_RANGES, IPV6_RANGES);
    };
  }
}
