package dev.hostgate.tool.javascript;

import dev.hostgate.document.DocumentNode;
import dev.hostgate.net.Url;
import dev.hostgate.registry.Registry;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.support.ProxySelection;
import dev.hostgate.value.PartialString;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Reports where packages come from: registries by scope, tarballs, repositories and folders. */
final class NpmDownloads {
  private static final List<String> DEPENDENCY_FIELDS =
      List.of("dependencies", "optionalDependencies", "peerDependencies");
  private static final Set<String> FOLDER_PROTOCOLS = Set.of("file", "link", "portal");
  private static final int MAX_NESTING = 50;

  private final ToolCall call;
  private final NodePackageClient client;
  private final NpmSettings settings;
  private final GitDependency git;
  private final Set<String> seen = new HashSet<>();
  private int nesting;

  NpmDownloads(ToolCall call, NodePackageClient client, NpmSettings settings) {
    this.call = call;
    this.client = client;
    this.settings = settings;
    this.git = new GitDependency(call, client, this);
    settings.arguments().reportDoubts(call);
  }

  GitDependency git() {
    return git;
  }

  /** Reports the registry of a scope such as {@code @acme}; "" is the scope of plain names. */
  void registry(String scope) {
    if (seen.add(scope)) {
      settings.candidates(scope + ":registry", fallbackFor(scope)).forEach(this::url);
    }
  }

  /** Reports the registry for requests that are about no package, which {@code --scope} leaves. */
  void mainRegistry() {
    mainRegistries().forEach(this::url);
  }

  private List<PartialString> mainRegistries() {
    return settings.candidates("registry", List.of(client.defaultRegistry()));
  }

  private List<PartialString> fallbackFor(String scope) {
    if (scope.equals("@jsr")
        && client != NodePackageClient.NPM
        && client != NodePackageClient.BUN) {
      return List.of(PartialString.of(Registry.JSR.index()).from("JSR's registry"));
    }
    List<PartialString> main = mainRegistries();
    PartialString preferred = settings.get("scope");
    if (preferred == null || client != NodePackageClient.NPM) {
      return main;
    }
    if (!preferred.isKnown()) {
      return List.of(preferred);
    }
    return settings.candidates(
        (preferred.startsWith("@") ? "" : "@") + preferred.chars() + ":registry", main);
  }

  void url(PartialString address, String... via) {
    Url url = Url.parse(address, "https");
    if (settings.isOn("offline") || isNetworkDisabled() || !seen.add(origin(url))) {
      return;
    }
    call.contact(url, via);
    for (PartialString proxy : proxiesFor(url)) {
      ProxySelection.NODE.contactProxy(call, proxy, "proxy");
    }
  }

  /** Tells whether Yarn's enableNetwork is off, which unlike offline mode stops git too. */
  boolean isNetworkDisabled() {
    return client == NodePackageClient.YARN_BERRY
        && settings.isOff("network")
        && !settings.isOn("network-exception");
  }

  private static String origin(Url url) {
    return url.scheme()
        + "://"
        + url.userInfo().chars()
        + url.host().chars()
        + ":"
        + url.writtenPort().chars();
  }

  private List<PartialString> proxiesFor(Url url) {
    PartialString configured =
        Stream.of(url.scheme() + "-proxy", "https-proxy", "proxy")
            .map(settings::get)
            .filter(proxy -> proxy != null && !proxy.is("false"))
            .findFirst()
            .orElse(null);
    if (client == NodePackageClient.YARN_BERRY) {
      // It reads none of the usual variables, but may have a proxy for each host.
      return settings.candidates(
          "host-proxy", configured == null ? List.of() : List.of(configured));
    }
    return ProxySelection.NODE.choose(call, url, configured, settings.get("noproxy"));
  }

  /** Reports a package named on the command line. */
  void argument(PartialString argument) {
    fetch(PackageSpec.parse(argument), call.cwd(), "the package argument");
  }

  /** Reports everything that a project's own manifest asks for. */
  void project(NodeProject project) {
    dependencies(project);
    DocumentNode manifest = project.manifest();
    table(manifest.get("devDependencies"), project.folder());
    for (DocumentNode overrides :
        List.of(
            manifest.get("overrides"),
            manifest.get("resolutions"),
            manifest.get("pnpm", "overrides"))) {
      table(overrides, project.folder());
    }
  }

  private void dependencies(NodeProject project) {
    for (String field : DEPENDENCY_FIELDS) {
      table(project.manifest().get(field), project.folder());
    }
  }

  /** Reports a map from names to sources, which may nest as overrides and catalogs do. */
  void table(DocumentNode table, FileRef base) {
    for (Map.Entry<String, DocumentNode> entry : table.entries().entrySet()) {
      call.step();
      DocumentNode value = entry.getValue();
      String source = value.text();
      if (source == null) {
        table(value, base);
      } else {
        fetch(
            new PackageSpec(PartialString.of(entry.getKey()), PartialString.of(source)),
            base,
            "dependency in " + value.origin());
      }
    }
  }

  void fetch(PackageSpec spec, FileRef base, String via) {
    PartialString source = spec.source();
    int colon = source.indexOf(':');
    String protocol = colon < 0 ? "" : source.chars().substring(0, colon);
    PartialString rest = source.substring(colon + 1);
    if (nesting > MAX_NESTING) {
      call.unresolved("dependencies are nested too deeply");
      return;
    }
    nesting++;
    if (protocol.equals("npm") || protocol.equals("patch")) {
      // Yarn's npm:^1.0.0 keeps the name, and its patch: wraps another request, percent-encoded.
      PartialString inner = rest.derive(rest.split('#').get(0).chars().replace("%3A", ":"));
      boolean range =
          !inner.isEmpty() && "^~<>=*0123456789".contains(inner.chars().substring(0, 1));
      fetch(range ? new PackageSpec(spec.name(), inner) : PackageSpec.parse(inner), base, via);
    } else if (protocol.equals("jsr")) {
      registry("@jsr");
    } else if (FOLDER_PROTOCOLS.contains(protocol) || PackageSpec.isPath(source)) {
      folder(base, FOLDER_PROTOCOLS.contains(protocol) ? rest : source);
    } else if (!protocol.equals("workspace") && !git.fetch(source, via)) {
      fromServer(spec, via);
    }
    nesting--;
  }

  private void fromServer(PackageSpec spec, String via) {
    PartialString source = spec.source();
    if (Url.isNetworkUrl(source)) {
      url(source, via);
    } else if (!spec.name().isKnown()) {
      call.unresolved(spec.name().explain("the package"));
    } else if (!source.isKnown()
        && !StringUtils.startsWithAny(source.chars(), "^", "~", "<", ">", "=")) {
      call.unresolved(source.explain("the package's source"));
    } else {
      registry(spec.scope());
    }
  }

  private void folder(FileRef base, PartialString path) {
    FileRef folder = path.startsWith("~/") ? call.fileWithTilde(path) : base.resolve(path);
    if (!path.endsWith(".tgz") && folder.isDirectory() && seen.add(folder.path().chars())) {
      dependencies(NodeProject.at(folder));
    }
  }
}
