package dev.hostgate.tool.http;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.net.Url;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.DownloadedFiles;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.ProxySelection;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** HTTPie's {@code http} and {@code https}, and xh, which copies their command line. */
public final class Httpie implements ToolModel {
  private static final OptionTable OPTIONS = ToolTables.options("http/httpie", "common");
  private static final CharMatcher LETTERS =
      CharMatcher.inRange('a', 'z').or(CharMatcher.inRange('A', 'Z'));

  @Override
  public void analyse(ToolCall call) {
    boolean xh = call.program().startsWith("xh");
    List<PartialString> args = defaultOptions(call, xh);
    args.addAll(call.args());
    ParsedOptions options = OPTIONS.parse(call, args);
    List<PartialString> operands = options.operands();
    if (operands.isEmpty()
        || options.has("--help", "--manual", "--version", "--offline", "--curl", "--curl-long")
        || options.has("--generate", "--unix-socket")) {
      return;
    }
    boolean method = operands.size() > 1 && LETTERS.matchesAllOf(operands.get(0).chars());
    Url url =
        Url.parse(expandShorthand(operands.get(method ? 1 : 0)), defaultScheme(call, options));
    (xh ? ProxySelection.RUST : ProxySelection.PYTHON)
        .fetchThrough(call, url, proxy(call, options, url));
    for (PartialString rule : options.values("--resolve")) {
      call.contact(rule.substring(rule.indexOf(':') + 1), url.port(), "--resolve");
    }
    PartialString output = options.value("--output");
    DownloadedFiles.save(
        call, null, output == null && options.has("--download") ? url.fileName() : output);
  }

  private static List<PartialString> defaultOptions(ToolCall call, boolean xh) {
    FileRef folder;
    if (xh) {
      folder = call.fileFromEnv("XH_CONFIG_DIR", call.configHome().resolve("xh"));
    } else {
      FileRef legacy = call.home().resolve(".httpie");
      folder =
          call.fileFromEnv(
              "HTTPIE_CONFIG_DIR", legacy.exists() ? legacy : call.configHome().resolve("httpie"));
    }
    List<PartialString> args = new ArrayList<>();
    DocumentNode config = folder.resolve("config.json").readConfig(DocumentFormat.JSON);
    for (DocumentNode option : config.get("default_options").items()) {
      args.add(PartialString.of(option.textOr("")).from(option.origin()));
    }
    return args;
  }

  /** A scheme that cannot be read leaves the port unknown. */
  private static String defaultScheme(ToolCall call, ParsedOptions options) {
    PartialString scheme = options.value("--default-scheme");
    if (scheme != null) {
      return scheme.isKnown() ? Ascii.toLowerCase(scheme.chars()) : "";
    }
    return call.program().endsWith("s") || options.has("--https") ? "https" : "http";
  }

  /** {@code :3000/path} is on localhost, and {@code ://host} is a URL pasted after a blank. */
  private static PartialString expandShorthand(PartialString url) {
    if (url.startsWith("://")) {
      return url.substring(3);
    }
    return url.startsWith(":") && !url.startsWith("::")
        ? PartialString.of("localhost").plus(url)
        : url;
  }

  /** Picks from the {@code PROTOCOL:URL} pairs; null leaves the choice to the environment. */
  private static @Nullable PartialString proxy(ToolCall call, ParsedOptions options, Url url) {
    Map<String, PartialString> byProtocol = new HashMap<>();
    for (PartialString pair : options.values("--proxy")) {
      int colon = pair.knownPrefix().indexOf(':');
      if (colon >= 0) {
        byProtocol.put(pair.chars().substring(0, colon), pair.substring(colon + 1).from("--proxy"));
      } else if (!pair.isKnown()) {
        call.unresolved(pair.explain("--proxy"));
      }
    }
    PartialString own = byProtocol.get(url.scheme());
    // The scheme's own variable, if it is set, outranks a proxy for all protocols.
    return own != null || !byProtocol.containsKey("all") || call.either()
        ? own
        : byProtocol.get("all");
  }
}
