package dev.hostgate.tool.git.repository;

import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.value.PartialString;
import dev.hostgate.value.WordSplitter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Turns the name of a remote into URLs, and picks the remote where the command names none. */
public final class GitRemotes {
  private final GitInvocation git;
  private final GitConfig config;
  private final Set<PartialString> names;

  public GitRemotes(GitInvocation git) {
    this.git = git;
    this.config = git.config();
    git.chargeSteps(config.settings());
    this.names = config.subsections("remote");
  }

  public Set<PartialString> names() {
    return names;
  }

  /** Returns the remotes of {@code fetch --all}, each as an address whose URL is its name. */
  public List<RepositoryAddress> all() {
    if (names.isEmpty() && !git.call().knowsMachine()) {
      return List.of(RepositoryAddress.given(PartialString.of("origin")));
    }
    Set<PartialString> skipped = new HashSet<>();
    for (GitSetting setting : config.settings()) {
      // The two keys are one setting, of which the last mention counts.
      if (setting.is("remote", "skipFetchAll") || setting.is("remote", "skipDefaultUpdate")) {
        skipped.remove(setting.subsection());
        if (setting.value().isKnown() && !setting.isFalse()) {
          skipped.add(setting.subsection());
        }
      }
    }
    return names.stream()
        .filter(name -> !skipped.contains(name))
        .map(RepositoryAddress::given)
        .toList();
  }

  /** Returns the members of a group in {@code remotes.NAME}, or else the name itself. */
  public List<RepositoryAddress> group(PartialString name) {
    List<RepositoryAddress> members = new ArrayList<>();
    for (GitSetting group : config.all("remotes", "", name.chars())) {
      WordSplitter.POSIX
          .split(group.value())
          .forEach(each -> members.add(RepositoryAddress.given(each, group.step())));
    }
    return members.isEmpty() ? List.of(RepositoryAddress.given(name)) : members;
  }

  /** Returns the remote that git picks by itself; several if the branch is not known. */
  public List<RepositoryAddress> byDefault(boolean push) {
    String current = git.branch();
    Set<PartialString> branches = config.subsections("branch");
    if (!current.equals(GitFolder.ANY_BRANCH)) {
      branches.removeIf(branch -> !branch.is(GitFolder.ANY_BRANCH) && branch.isKnown());
    }
    branches.add(PartialString.of(current.equals(GitFolder.ANY_BRANCH) ? "" : current));
    Map<PartialString, RepositoryAddress> picked = new LinkedHashMap<>();
    for (PartialString branch : branches) {
      git.call().step();
      RepositoryAddress remote = ofBranch(branch.chars(), push);
      picked.putIfAbsent(remote.url(), remote);
    }
    return List.copyOf(picked.values());
  }

  private RepositoryAddress ofBranch(String branch, boolean push) {
    GitSetting choice = push ? config.last("branch", branch, "pushRemote") : null;
    if (choice == null && push) {
      choice = config.last("remote", "pushDefault");
    }
    if (choice == null) {
      choice = config.last("branch", branch, "remote");
    }
    if (choice != null) {
      return RepositoryAddress.given(choice.value(), choice.step());
    }

    return RepositoryAddress.given(
        names.size() == 1 ? names.iterator().next() : PartialString.of("origin"));
  }

  /** Returns where git fetches from: only the first URL of a remote. */
  public RepositoryAddress fetchAddress(RepositoryAddress remote) {
    return rewrite(urls(remote).get(0));
  }

  /** Returns where git pushes to: every URL of a remote. */
  public List<RepositoryAddress> pushAddresses(RepositoryAddress remote) {
    List<RepositoryAddress> explicit = configured(remote, "pushurl");
    if (!explicit.isEmpty()) {
      return explicit.stream().map(this::rewrite).toList();
    }
    List<RepositoryAddress> urls = urls(remote);
    List<RepositoryAddress> rewritten =
        urls.stream().map(url -> rewrite(url, "pushInsteadOf")).filter(Objects::nonNull).toList();
    return rewritten.isEmpty() ? urls.stream().map(this::rewrite).toList() : rewritten;
  }

  /** Returns the URLs as they are written. A name that is no remote is itself a URL or path. */
  public List<RepositoryAddress> urls(RepositoryAddress remote) {
    List<RepositoryAddress> urls = configured(remote, "url");
    if (!urls.isEmpty()) {
      return urls;
    }
    GitFolder folder = git.folder();
    PartialString name = remote.url();
    if (!git.call().knowsMachine()
        && remote.isPath()
        && !name.contains("/")
        && !git.cwd().resolve(name).exists()) {
      PartialString url =
          PartialString.unknown("that of the remote " + name + ToolCall.SET_BY_CLONE);
      return List.of(new RepositoryAddress(url, name.chars(), remote.via()));
    }
    if (folder == null || name.isEmpty() || !remote.isPath() || name.contains("/")) {
      return List.of(remote);
    }
    for (PartialString other : names) {
      git.call().step();
      if (!other.isKnown()) {
        git.unresolvedIfOnline(other.explain("the name of a remote"));
      }
    }
    // Before remotes were configuration, each had a file in one of these folders.
    for (String old : List.of("remotes", "branches")) {
      FileRef file = folder.common().resolve(old).resolve(name);
      String text = file.isFile() ? git.read(file) : null;
      if (text != null) {
        String url = old.equals("remotes") ? StringUtils.substringAfter(text, "URL:") : text;
        url = StringUtils.substringBefore(StringUtils.substringBefore(url, '\n'), '#');
        return List.of(
            remote.then(PartialString.of(url.strip()), "remote " + name + " in " + file));
      }
    }
    return List.of(remote);
  }

  private List<RepositoryAddress> configured(RepositoryAddress remote, String key) {
    List<RepositoryAddress> urls = new ArrayList<>();
    String name = remote.url().chars();
    for (GitSetting url : config.all("remote", name, key)) {
      git.call().step();
      if (url.value().isEmpty()) {
        urls.clear();
      } else {
        urls.add(new RepositoryAddress(url.value(), name, remote.viaAnd(url.step())));
      }
    }
    return urls;
  }

  public RepositoryAddress rewrite(RepositoryAddress address) {
    return Objects.requireNonNullElse(rewrite(address, "insteadOf"), address);
  }

  /** Applies the rule with the longest matching prefix; returns null if none matches. */
  private @Nullable RepositoryAddress rewrite(RepositoryAddress address, String kind) {
    PartialString url = address.url();
    GitSetting best = null;
    for (GitSetting rule : config.every("url", kind)) {
      git.call().step();
      PartialString prefix = rule.value();
      if ((best == null || prefix.length() > best.value().length()) && begins(url, prefix)) {
        best = rule;
      }
    }
    if (best == null) {
      return null;
    }
    int cut = Math.min(best.value().knownPrefix().length(), url.knownPrefix().length());
    return address.then(best.subsection().plus(url.substring(cut)), best.step());
  }

  private boolean begins(PartialString url, PartialString prefix) {
    if (prefix.isKnown() && url.startsWith(prefix.chars())) {
      return true;
    }
    boolean possible =
        (!url.isKnown() && prefix.startsWith(url.knownPrefix()))
            || (!prefix.isKnown() && url.startsWith(prefix.knownPrefix()));
    return possible && git.call().either();
  }
}
