package dev.hostgate.tool.golang;

import com.google.common.collect.Iterables;
import dev.hostgate.registry.Registry;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.PackageDownloads;
import dev.hostgate.tool.support.ProxySelection;
import dev.hostgate.tool.support.SettingTexts;
import dev.hostgate.value.PartialString;
import dev.hostgate.value.Wildcards;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Where go gets a module from: the proxies, its own server, and the checksum database. */
final class GoDownloads {
  /** Servers whose repositories go finds without asking them over HTTP first. */
  private static final Set<String> FORGES = Set.of("github.com", "bitbucket.org");

  private final ToolCall call;
  private final GoEnv env;
  private final boolean verifies;
  private final Set<String> done = new HashSet<>();
  private boolean fetchesDirectly;

  /** {@code verifies} tells whether the command may meet a module that go.sum lacks. */
  GoDownloads(ToolCall call, GoEnv env, boolean verifies) {
    this.call = call;
    this.env = env;
    this.verifies = verifies;
  }

  /** Tells whether a module's path has no bearing on the servers. */
  boolean isUniform() {
    return env.get("GONOPROXY", "GOPRIVATE", "GONOSUMDB") == null && !fetchesDirectly;
  }

  void module(PartialString path) {
    call.step();
    PartialString patterns = env.get("GONOPROXY", "GOPRIVATE");
    if (patterns != null && !(patterns.isKnown() && path.isKnown())) {
      call.unresolved(
          patterns.isKnown() ? path.explain("the module") : patterns.explain("GOPRIVATE"));
    }
    boolean reached = true;
    if (patterns != null && matches(patterns, path)) {
      direct(path, patterns);
    } else {
      reached = throughProxies(path, path.origins());
    }
    PartialString unverified = env.get("GONOSUMDB", "GOPRIVATE");
    if (reached && (unverified == null || !matches(unverified, path))) {
      checksums();
    }
  }

  /** Reports the servers of the modules that only a downloaded go.mod can name. */
  void unnamedModules(String via) {
    PartialString patterns = env.get("GONOPROXY", "GOPRIVATE");
    boolean reached = !SettingTexts.is(patterns, "*") && throughProxies(null, List.of(via));
    if (reached && !SettingTexts.is(env.get("GONOSUMDB", "GOPRIVATE"), "*")) {
      checksums();
    }
  }

  /** Goes down the list in GOPROXY, and tells whether it has anything to ask. */
  private boolean throughProxies(@Nullable PartialString path, List<String> via) {
    PartialString list = env.get("GOPROXY");
    if (list == null) {
      fetchOnce(PartialString.of(Registry.GO.index()).from("go's default proxy"), via);
      return true;
    }
    if (!list.isKnown()) {
      call.unresolved(list.explain("GOPROXY"));
    }
    boolean asked = false;
    for (PartialString group : ArgumentLists.commaSeparated(List.of(list))) {
      // After a comma, go falls back on the module's own server only if the proxy lacks the module.
      boolean lastResort = asked && group.is("direct");
      for (PartialString entry : group.split('|').stream().map(PartialString::strip).toList()) {
        if (entry.is("off") || lastResort) {
          return asked;
        }
        if (entry.is("direct")) {
          fetchesDirectly = true;
          if (path != null) {
            direct(path, list);
          }
          return true;
        }
        fetchOnce(entry, via);
        asked |= !entry.isEmpty();
      }
    }
    return asked;
  }

  private void direct(PartialString path, PartialString because) {
    List<PartialString> elements = path.split('/');
    PartialString host = elements.get(0);
    String via = SettingTexts.originOf(because, "GOPROXY") + " fetches it directly";
    PartialString insecure = env.get("GOINSECURE");
    int root = Iterables.indexOf(elements, element -> element.endsWith(".git"));
    if (FORGES.contains(host.chars()) || root > 0) {
      int size = root > 0 ? root + 1 : Math.min(3, elements.size());
      PartialString repository = PartialString.join("/", elements.subList(0, size));
      PackageDownloads.fetchWithGit(call, PartialString.of("https://").plus(repository), via);
      if (!FORGES.contains(host.chars())) {
        PackageDownloads.fetchWithGit(call, PartialString.of("ssh://").plus(repository), via);
      }
    } else {
      fetchOnce(PartialString.of("https://").plus(host), List.of(via));
    }
    if (insecure != null && matches(insecure, path)) {
      fetchOnce(PartialString.of("http://").plus(host), insecure.origins());
    }
  }

  private void checksums() {
    PartialString database = env.get("GOSUMDB");
    if (!verifies || SettingTexts.is(database, "off")) {
      return;
    }
    if (database == null) {
      Registry.GO
          .companions()
          .forEach(url -> fetchOnce(PartialString.of(url), List.of("go's checksums")));
    } else {
      // The forms are "name", "name+key" and "name+key url".
      List<PartialString> words = ArgumentLists.words(database);
      PartialString name = ArgumentLists.first(words).split('+').get(0);
      fetchOnce(words.size() > 1 ? words.get(1) : name, List.of());
    }
  }

  private void fetchOnce(PartialString url, List<String> via) {
    if (!url.isEmpty() && done.add(url.chars())) {
      new PackageDownloads(call, ProxySelection.GO, null).fetch(url, via.toArray(String[]::new));
    }
  }

  /** A pattern matches the leading elements of a path; a character class may match anything. */
  private boolean matches(PartialString patterns, PartialString path) {
    List<PartialString> elements = path.split('/');
    for (PartialString pattern : ArgumentLists.commaSeparated(List.of(patterns))) {
      if (pattern.contains("[") && done.add("[")) {
        call.unresolved("a character class in GOPRIVATE or its kin is not matched");
      }
      List<PartialString> parts =
          pattern.derive(StringUtils.stripEnd(pattern.chars(), "/")).split('/');
      boolean all = parts.size() <= elements.size();
      for (int i = 0; all && i < parts.size(); i++) {
        all = Wildcards.matches(parts.get(i).chars(), elements.get(i).chars());
      }
      if (all) {
        return true;
      }
    }
    return false;
  }
}
