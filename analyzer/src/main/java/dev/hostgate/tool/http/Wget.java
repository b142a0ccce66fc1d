package dev.hostgate.tool.http;

import com.google.common.base.CharMatcher;
import dev.hostgate.net.Ports;
import dev.hostgate.net.Url;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.DownloadedFiles;
import dev.hostgate.tool.support.InputFiles;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.ProxySelection;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** GNU Wget. Its options are shorthand for the commands of a wgetrc file, and are read as such. */
public final class Wget implements ToolModel {
  private static final OptionTable OPTIONS = ToolTables.options("http/wget", "common");

  private static final Set<String> SCHEMES = Set.of("http", "https", "ftp", "ftps");

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions options = OPTIONS.parse(call, call.args());
    if (options.has("--help", "--version")) {
      return;
    }
    WgetSettings settings = new WgetSettings(call, options);
    List<PartialString> urls = new ArrayList<>(options.operands());
    PartialString input = settings.get("input");
    if (input != null) {
      urls.addAll(readInput(call, settings, input));
    }
    for (PartialString url : urls) {
      fetch(call, settings, url);
    }
    DownloadedFiles.save(call, null, settings.get("outputdocument"));
    if (settings.get("inputmetalink") != null || settings.isOn("metalinkoverhttp")) {
      call.unresolved("a Metalink description names the mirrors");
    }
    if (settings.recurses() && settings.isOn("spanhosts")) {
      call.unresolved("with --span-hosts, links in the pages lead to other hosts");
      // Any name with such an ending may be followed, which is enough to meet a deny entry.
      for (PartialString domain :
          Objects.requireNonNullElse(settings.get("domains"), PartialString.EMPTY).split(',')) {
        if (!domain.isEmpty()) {
          call.contact(PartialString.unknown("the links that --domains admits").plus(domain), null);
        }
      }
    }
    PartialString askPass = settings.get("useaskpass");
    if (askPass != null && !askPass.isEmpty()) {
      call.launch(List.of(askPass)).via("--use-askpass").run();
    }
    for (PartialString each :
        Objects.requireNonNullElse(settings.get("dnsservers"), PartialString.EMPTY).split(',')) {
      call.contact(each, Ports.parse("domain"));
    }
  }

  private static List<PartialString> readInput(
      ToolCall call, WgetSettings settings, PartialString input) {
    if (Url.isNetworkUrl(input)) {
      call.unresolved("the list of URLs is itself downloaded");
      return List.of(input);
    }
    if (settings.isOn("forcehtml")) {
      call.unresolved("with --force-html, the URLs are the links in a page");
      return List.of();
    }
    PartialString base = settings.get("base");
    List<PartialString> urls = new ArrayList<>();
    for (PartialString line : InputFiles.list(call, InputFiles.named(call, input))) {
      PartialString url = line.strip();
      if (base == null || Url.schemeOf(url) != null || url.knownPrefix().isEmpty()) {
        urls.add(url);
      } else if (url.startsWith("//")) {
        urls.add(PartialString.of(Url.parse(base, "http").scheme() + ":").plus(url));
      } else {
        urls.add(base);
      }
    }
    return urls;
  }

  private static void fetch(ToolCall call, WgetSettings settings, PartialString text) {
    Url url = parse(text);
    if (!SCHEMES.contains(url.scheme())) {
      return;
    }
    String scheme = url.scheme();
    if (scheme.equals("ftps") && !settings.isOn("ftpsimplicit")) {
      url = url.withScheme("ftp");
    }
    call.contact(url);
    if (!settings.isOff("useproxy")) {
      PartialString configured = settings.get(scheme + "proxy");
      for (PartialString proxy :
          ProxySelection.WGET.choose(
              call, url.withScheme(scheme), configured, settings.get("noproxy"))) {
        ProxySelection.WGET.contactProxy(call, proxy, "proxy");
      }
    }
    if (settings.get("outputdocument") == null
        && !settings.isOn("spider")
        && !settings.recurses()) {
      DownloadedFiles.save(call, settings.get("dirprefix"), url.fileName());
    }
  }

  /** Without a scheme, {@code host:path} is FTP, and {@code host:8080} or a bare host is HTTP. */
  private static Url parse(PartialString text) {
    Url url = Url.parse(text, "http").withLiteralBackslashes();
    int colon = CharMatcher.anyOf(":/").indexIn(text.chars());
    boolean shorthand =
        Url.schemeOf(text) == null
            && colon > 0
            && text.chars().charAt(colon) == ':'
            && !text.startsWith("[")
            && text.substring(0, colon).isKnown();
    if (!shorthand) {
      return url;
    }
    PartialString port = text.substring(colon + 1).split('/').get(0);
    return !port.isKnown() || StringUtils.isNumeric(port.chars())
        ? url
        : Url.parse(text.substring(0, colon).plus("/").plus(text.substring(colon + 1)), "ftp");
  }
}
