package dev.hostgate.tool.code;

import static dev.hostgate.tool.code.value.CodeValue.Constant.NULL;
import static dev.hostgate.tool.code.value.CodeValue.UNKNOWN;

import dev.hostgate.net.HostNames;
import dev.hostgate.net.Ports;
import dev.hostgate.net.Url;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.code.value.CallArguments;
import dev.hostgate.tool.code.value.CallPlace;
import dev.hostgate.tool.code.value.CodeValue;
import dev.hostgate.tool.code.value.CodeValues;
import dev.hostgate.tool.code.value.EvaluationBudget;
import dev.hostgate.tool.support.ProxySelection;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reports where a network call goes, by the argument paths of its {@link CallRule}. */
final class NetworkCalls {
  private static final int MAX_REPORTS = 256;
  private static final int UNITS_PER_ADDRESS = 8;

  private final ToolCall call;
  private final ScriptEnvironment environment;
  private final EvaluationBudget budget;
  private final Map<String, CodeValue> settings = new HashMap<>();
  private final Set<String> reported = new HashSet<>();
  private boolean mocked;

  NetworkCalls(ToolCall call, ScriptEnvironment environment, EvaluationBudget budget) {
    this.call = call;
    this.environment = environment;
    this.budget = budget;
  }

  void mock() {
    mocked = true;
  }

  /** Remembers an assignment to a library's own variable, such as its default base URL. */
  void noteSetting(String name, CodeValue value) {
    settings.put(name, value);
  }

  void contact(CallRule rule, CodeValue.Library callee, CallArguments arguments, CallPlace site) {
    Lookup lookup = new Lookup(rule, callee, arguments);
    List<Url> servers = lookup.first("url", ServerStrings::ofUrl);
    if (servers.isEmpty()) {
      servers = lookup.first("host", ServerStrings::ofHost);
    }
    lookup.doubtful = false;
    for (Url server : servers) {
      if (isServer(server, rule) && !(mocked && server.scheme().startsWith("http"))) {
        for (Url url : withPorts(server, lookup)) {
          report(url, lookup, site);
        }
      }
    }
  }

  /** In {@code s3://bucket} the authority is no host, and in {@code bolt://db} it is. */
  private static boolean isServer(Url url, CallRule rule) {
    return !url.isLocal()
        && !url.host().isEmpty()
        && (url.scheme().isEmpty()
            || Ports.isNetworkScheme(url.scheme())
            || rule.words("schemes").stream().anyMatch(url.scheme()::startsWith));
  }

  private static List<Url> withPorts(Url server, Lookup lookup) {
    if (!server.writtenPort().isEmpty() || server.scheme().endsWith("+srv")) {
      return List.of(server);
    }
    List<Integer> ports =
        server.port() != null ? List.of() : lookup.first("port", text -> portOf(text.chars()));
    return ports.isEmpty() ? List.of(server) : ports.stream().map(server::withDefaultPort).toList();
  }

  private static List<Integer> portOf(String written) {
    Integer port = Ports.parse(written);
    return port == null || port == 0 ? List.of() : List.of(port);
  }

  /**
   * A host that is only partly known is unresolved in inline code alone, where the command can be
   * changed to say it. A file's loopback addresses are left out: they need no network.
   */
  private void report(Url url, Lookup lookup, CallPlace site) {
    String name = url.host().isKnown() ? HostNames.normalise(url.host().chars()) : null;
    boolean wanted =
        name == null
            ? site.isInline() && !url.host().isKnown() && Ports.isNetworkScheme(url.scheme())
            : site.isInline() || !HostNames.isLoopback(name);
    String key = url.scheme() + " " + url.host().chars() + " " + url.port();
    if (!wanted || reported.size() >= MAX_REPORTS || !reported.add(key)) {
      return;
    }
    String via = site.describe(lookup.callee.name());
    String family = lookup.rule.entry().get("proxies").text();
    List<PartialString> configured =
        CodeValues.texts(lookup.rule.select("proxy", lookup.arguments));
    if (family == null || !url.scheme().startsWith("http")) {
      call.contact(url, via);
    } else {
      PartialString proxy =
          configured.stream().filter(PartialString::isKnown).findFirst().orElse(null);
      ProxySelection.valueOf(family).fetchThrough(call, url, proxy, via);
    }
  }

  /** Tries a rule's paths in order. After an unknown argument, no default applies. */
  private final class Lookup {
    final CallRule rule;
    final CodeValue.Library callee;
    final CallArguments arguments;
    boolean doubtful;

    Lookup(CallRule rule, CodeValue.Library callee, CallArguments arguments) {
      this.rule = rule;
      this.callee = callee;
      this.arguments = arguments;
    }

    <T> List<T> first(String key, Function<PartialString, List<T>> reader) {
      List<T> found = new ArrayList<>();
      for (String path : rule.words(key)) {
        CodeValue value = select(path);
        for (PartialString text :
            value == null ? List.<PartialString>of() : CodeValues.texts(value)) {
          budget.spend(UNITS_PER_ADDRESS);
          found.addAll(reader.apply(text));
          // A socket's path, or a value that cannot be read, stands in place of the default.
          doubtful |= !text.isKnown() || (key.equals("host") && !text.isEmpty());
        }
        if (!found.isEmpty()) {
          break;
        }
        doubtful |= value != null && CodeValues.options(value).contains(UNKNOWN);
      }
      return found;
    }

    private @Nullable CodeValue select(String path) {
      return switch (path.charAt(0)) {
        case '@' -> callee.baseUrl();
        case '&' -> settings.get(path.substring(1));
        case '$' -> doubtful ? NULL : environment.get(path.substring(1));
        case '=' -> doubtful ? NULL : CodeValues.string(path.substring(1));
        default -> arguments.select(path);
      };
    }
  }
}
