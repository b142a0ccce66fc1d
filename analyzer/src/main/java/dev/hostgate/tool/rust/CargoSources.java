package dev.hostgate.tool.rust;

import dev.hostgate.document.DocumentNode;
import dev.hostgate.net.Url;
import dev.hostgate.registry.Registry;
import dev.hostgate.tool.api.ChildLaunch;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.git.Git;
import dev.hostgate.tool.support.PackageDownloads;
import dev.hostgate.tool.support.ProxySelection;
import dev.hostgate.tool.support.SettingTexts;
import dev.hostgate.value.PartialString;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Turns the registries and repositories that a manifest names into the servers that cargo asks. */
final class CargoSources {
  static final String CRATES_IO = "crates-io";

  private static final String GIT_INDEX = "https://github.com/rust-lang/crates.io-index";
  private static final String DEFAULT = "cargo's default registry";

  private final ToolCall call;
  private final CargoConfig config;
  private final boolean replaces;
  private final PackageDownloads downloads;
  private final Set<String> fetched = new HashSet<>();

  /** {@code replaces} tells whether the subcommand honours source replacement. */
  CargoSources(ToolCall call, CargoConfig config, boolean replaces) {
    this.call = call;
    this.config = config;
    this.replaces = replaces;
    PartialString proxy = config.get("http", "proxy");
    // cargo falls back on the proxy that git is given.
    this.downloads =
        new PackageDownloads(call, ProxySelection.CURL, proxy != null ? proxy : Git.proxy(call));
  }

  /** Reports a registry by its name in the configuration. */
  void registry(PartialString name, String via) {
    if (!name.isKnown()) {
      call.unresolved(name.explain("the registry"));
    } else if (!fetched.add(name.chars())) {
      return;
    } else if (name.is(CRATES_IO)) {
      if (!replaced(CRATES_IO, via)) {
        cratesIo(via);
      }
    } else {
      PartialString index = config.get("registries", name.chars(), "index");
      if (index == null) {
        call.unresolved("no index is configured for the registry named by " + via);
      } else {
        index(index, via);
      }
    }
  }

  void cratesIoForDependenciesOf(String via) {
    registry(PartialString.of(CRATES_IO), "what the crate from " + via + " may depend on");
  }

  /** Reports the index and the web API of crates.io, which no source replaces. */
  void cratesIoApi() {
    cratesIoIndex(DEFAULT);
    downloads.fetch(Registry.CRATES_API, DEFAULT);
  }

  /** Reports a registry by the URL of its index. */
  void index(PartialString url, String via) {
    if (url.is(GIT_INDEX) || canonical(url.chars()).equals("sparse+" + Registry.CRATES.index())) {
      registry(PartialString.of(CRATES_IO), via);
    } else if (!replaced(sourceWith("registry", url), via)) {
      fetchIndex(url, via);
    }
  }

  /** Reports a repository, and tells whether it is fetched rather than replaced. */
  boolean git(PartialString url, String via) {
    if (replaced(sourceWith("git", url), via)) {
      return false;
    }
    fetchGit(url, via);
    return true;
  }

  private void cratesIo(String via) {
    cratesIoIndex(via, DEFAULT);
    Registry.CRATES
        .companions()
        .forEach(url -> downloads.fetch(PartialString.of(url), via, DEFAULT));
  }

  private void cratesIoIndex(String... via) {
    PartialString protocol = config.get("registries", CRATES_IO, "protocol");
    if (protocol != null && !protocol.is("sparse")) {
      fetchGit(protocol.derive(GIT_INDEX), via[0]);
    }
    if (!SettingTexts.is(protocol, "git")) {
      downloads.fetch(PartialString.of(Registry.CRATES.index()), via);
    }
  }

  private void fetchIndex(PartialString url, String via) {
    if (url.startsWith("sparse+")) {
      downloads.fetch(url.substring("sparse+".length()), via);
    } else {
      fetchGit(url, via);
    }
  }

  private void fetchGit(PartialString url, String via) {
    if (!fetched.add(url.chars())) {
      return;
    }
    Url parsed = Url.parse(url, "https");
    boolean withGit = SettingTexts.is(config.get("net", "git-fetch-with-cli"), "true");
    ChildLaunch git = PackageDownloads.git(call, url, via);
    if (!withGit) {
      // libgit2 reads git's configuration, but not ssh's.
      git.env("GIT_SSH_COMMAND", PartialString.of("ssh -F none"));
    }
    git.delegate();
    PartialString proxy = config.get("http", "proxy");
    if (!withGit && proxy != null && !proxy.isEmpty() && parsed.scheme().startsWith("http")) {
      ProxySelection.CURL.contactProxy(call, proxy, via, "proxy");
    }
    if (url.startsWith("https://github.com/")) {
      downloads.fetch(
          PartialString.of("https://api.github.com"), via, "cargo asks GitHub for the commit");
    }
  }

  /**
   * Follows {@code replace-with} and reports where it ends; false if nothing replaces the source.
   */
  private boolean replaced(@Nullable String source, String via) {
    if (source == null || !replaces || !config.data("source", source, "replace-with").isPresent()) {
      return false;
    }
    Set<String> seen = new HashSet<>();
    String name = source;
    DocumentNode next = config.data("source", name, "replace-with");
    for (; next.isPresent(); next = config.data("source", name, "replace-with")) {
      call.step();
      if (!seen.add(name)) {
        call.unresolved("replace-with in " + next.origin() + " goes round in a circle");
        return true;
      }
      name = next.textOr("");
    }
    PartialString index =
        SettingTexts.value(config.data("source", name, "registry"), "replacement source");
    PartialString git =
        SettingTexts.value(config.data("source", name, "git"), "replacement source");
    if (index != null) {
      fetchIndex(index, via);
    } else if (git != null) {
      fetchGit(git, via);
    } else if (name.equals(CRATES_IO)) {
      cratesIo(via);
    } else if (!config.data("source", name).isPresent()) {
      PartialString named = config.get("registries", name, "index");
      if (named == null) {
        call.unresolved("replace-with names a source that is not configured");
      } else {
        fetchIndex(named, via);
      }
    }
    return true;
  }

  private @Nullable String sourceWith(String key, PartialString url) {
    for (DocumentNode table : config.tables("source")) {
      for (Map.Entry<String, DocumentNode> source : table.entries().entrySet()) {
        String defined = source.getValue().get(key).text();
        if (defined != null && canonical(defined).equals(canonical(url.chars()))) {
          return source.getKey();
        }
      }
    }
    return null;
  }

  private static String canonical(String url) {
    String path = StringUtils.stripEnd(url, "/");
    return path.endsWith(".git") ? path.substring(0, path.length() - ".git".length()) : path;
  }
}
