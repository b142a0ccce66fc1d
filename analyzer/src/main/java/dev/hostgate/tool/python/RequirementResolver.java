package dev.hostgate.tool.python;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.net.Url;
import dev.hostgate.registry.Registry;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.support.ProxySelection;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Collects what an installer is asked for, and reports where it gets it. */
final class RequirementResolver {
  /** The installers whose rules differ. */
  enum InstallerRules {
    PIP,
    UV
  }

  private static final Pattern NAME =
      Pattern.compile("\\s*+([\\w.-]++)\\s*+(?:\\[([^\\]]*+)\\])?\\s*+");
  private static final Set<String> VERSION_CONTROL = Set.of("hg", "svn", "bzr");
  private static final String[] ARCHIVES = {
    ".whl", ".zip", ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz", ".tar"
  };
  private static final int MAX_NESTING = 50;

  private final ToolCall call;
  private final InstallerRules rules;
  private final PackageIndexes indexes = new PackageIndexes();
  private final Set<String> seen = new HashSet<>();
  private final Set<String> namedIndexes = new LinkedHashSet<>();
  private @Nullable PartialString proxy;
  private boolean offline;
  private boolean withDependencies = true;
  private boolean isolatedBuilds = true;
  private boolean withSources;
  private boolean needsIndex;
  private int nesting;

  RequirementResolver(ToolCall call, InstallerRules rules) {
    this.call = call;
    this.rules = rules;
    this.withSources = rules == InstallerRules.UV;
  }

  PackageIndexes indexes() {
    return indexes;
  }

  InstallerRules rules() {
    return rules;
  }

  void useProxy(@Nullable PartialString configured) {
    proxy = configured;
  }

  void goOffline() {
    offline = true;
  }

  void skipDependencies() {
    withDependencies = false;
  }

  /** Builds use what is installed, so their requirements are not fetched. */
  void skipBuildIsolation() {
    isolatedBuilds = false;
  }

  void skipSources() {
    withSources = false;
  }

  boolean usesSources() {
    return withSources;
  }

  /** Says that some package is looked up by name. */
  void needIndex() {
    needsIndex = true;
  }

  /** Says that a package is built, in an environment of its own. */
  void needBuildTools() {
    needsIndex |= isolatedBuilds;
  }

  void needNamedIndex(String name) {
    namedIndexes.add(name);
    needsIndex |= withDependencies;
  }

  /** Does {@code work} unless it was done under that key, which ends cycles. */
  void once(String key, Runnable work) {
    call.step();
    if (nesting >= MAX_NESTING) {
      call.unresolved("requirements are nested too deeply");
    } else if (seen.add(key)) {
      nesting++;
      work.run();
      nesting--;
    }
  }

  /** Adds a requirement as in PEP 508, or a URL or a path, which is relative to {@code base}. */
  void require(PartialString requirement, FileRef base) {
    call.step();
    PartialString text = requirement.strip();
    Matcher name = NAME.matcher(text.chars());
    String after = name.lookingAt() ? text.chars().substring(name.end()) : "/";
    if (text.isEmpty()) {
      return;
    }
    if (after.startsWith("@") && !text.startsWith(".")) {
      PartialString target = text.substring(name.end() + 1).strip();
      // uv's name@1.2 and Poetry's name@^1.2 are versions.
      if (target.isKnown() && !target.contains("/") && !target.startsWith(".")) {
        needIndex();
      } else {
        locate(target, base, Objects.requireNonNullElse(name.group(2), ""));
      }
    } else if (!text.startsWith(".")
        && (after.isEmpty() ? !isArchive(text) : "=<>!~;(".indexOf(after.charAt(0)) >= 0)) {
      needIndex();
    } else {
      locate(text, base, "");
    }
  }

  /** Returns a requirement's project name, normalised; "" if it starts with none. */
  static String nameOf(String requirement) {
    Matcher name = NAME.matcher(requirement);
    return name.lookingAt()
        ? CharMatcher.anyOf("-_.").collapseFrom(Ascii.toLowerCase(name.group(1)), '-')
        : "";
  }

  /** Adds a package at a URL or a path. */
  void locate(PartialString place, FileRef base, String extras) {
    String scheme = Url.schemeOf(place);
    if (scheme != null && !scheme.endsWith("file")) {
      PartialString url = PythonSettingValues.words(place).get(0);
      download(url.endsWith(";") ? url.substring(0, url.length() - 1) : url);
      addUnreadableSource(url.split('#').get(0));
      return;
    }
    PartialString path = place.split(';').get(0).split('#').get(0).strip();
    if (path.startsWith("file:")) {
      path = path.substring(path.startsWith("file://") ? "file://".length() : "file:".length());
    }
    int bracket = path.endsWith("]") ? path.chars().lastIndexOf('[') : -1;
    String wanted = bracket < 0 ? extras : path.chars().substring(bracket + 1, path.length() - 1);
    path = bracket < 0 ? path : path.substring(0, bracket);
    if (!path.isKnown() && !path.startsWith(".") && !path.startsWith("/")) {
      call.unresolved(path.explain("the package"));
    } else if (isArchive(path) || (scheme != null && scheme.contains("+"))) {
      addUnreadableSource(path);
    } else {
      project(base.resolve(path), wanted);
    }
  }

  private void project(FileRef folder, String extras) {
    once(
        "project " + folder.path().chars() + " " + extras,
        () -> {
          Pyproject project = Pyproject.at(folder);
          call.opaque();
          needBuildTools();
          if (isolatedBuilds) {
            project.requireBuildTools(this);
          }
          if (withDependencies) {
            project.requireDependencies(call, this, extras);
          }
        });
  }

  /** What is inside an archive or a repository is not known, but it may well need the index. */
  private void addUnreadableSource(PartialString place) {
    needsIndex |= withDependencies;
    if (!place.endsWith(".whl")) {
      needBuildTools();
    }
  }

  private static boolean isArchive(PartialString path) {
    return StringUtils.endsWithAny(path.chars(), ARCHIVES);
  }

  /** Adds a source in the table form of uv, Poetry and Pipenv, and tells whether it is one. */
  boolean source(DocumentNode table, FileRef base) {
    PartialString git = PythonSettingValues.setting(table, "git");
    if (git != null) {
      git(git.startsWith("git+") ? git.substring("git+".length()) : git);
      addUnreadableSource(PartialString.EMPTY);
      return true;
    }
    for (String key : List.of("url", "file", "path")) {
      PartialString place = PythonSettingValues.setting(table, key);
      if (place != null) {
        locate(place, base, String.join(",", table.get("extras").texts()));
        return true;
      }
    }
    String index = table.get("index").textOr(table.get("source").textOr(""));
    if (!index.isEmpty()) {
      needNamedIndex(index);
    }
    return !index.isEmpty() || table.get("workspace").isTrue();
  }

  /** Reports the fetch of a file or of a repository such as {@code git+https://…}. */
  void download(PartialString url) {
    String system = StringUtils.substringBefore(url.chars(), "+");
    if (system.equals("git")) {
      git(url.substring("git+".length()));
    } else if (url.startsWith("git://")) {
      git(url);
    } else {
      fetch(VERSION_CONTROL.contains(system) ? url.substring(system.length() + 1) : url);
    }
  }

  void git(PartialString url) {
    if (!offline && seen.add("git " + url.chars())) {
      List<PartialString> argv = PartialString.listOf("git", "ls-remote");
      // Poetry accepts scp's user@host:path behind ssh://.
      boolean scp = url.startsWith("ssh://") && Url.parse(url, "").port() == null && url.isKnown();
      argv.add(url.split('#').get(0).substring(scp ? "ssh://".length() : 0));
      call.launch(argv).via("a git dependency").delegate();
    }
  }

  /** Reports a request, unless the address is a path. */
  void fetch(PartialString address) {
    if (offline
        || (Url.schemeOf(address) == null
            && (address.isKnown() || address.startsWith("/") || address.startsWith(".")))) {
      return;
    }
    Url url = Url.parse(address, "https");
    if (seen.add(address.chars().substring(0, address.length() - url.rest().length()))) {
      (rules == InstallerRules.UV ? ProxySelection.RUST : ProxySelection.PYTHON)
          .fetchThrough(call, url, proxy);
    }
  }

  /** Reports the indexes, if anything asked for so far needs them. */
  void report() {
    List<PartialString> urls = new ArrayList<>(needsIndex ? indexes.searched() : List.of());
    namedIndexes.stream().map(indexes::named).filter(Objects::nonNull).forEach(urls::add);
    for (PartialString url : urls) {
      fetch(url);
      if (url.startsWith(Registry.PYPI.index())) {
        Registry.PYPI.companions().forEach(files -> fetch(url.derive(files)));
      }
    }
  }
}
