package dev.hostgate.sandbox.guard;

import dev.hostgate.Verdict;
import dev.hostgate.net.Endpoint;
import dev.hostgate.net.HostNames;
import dev.hostgate.net.Ports;
import dev.hostgate.policy.HostMatch;
import dev.hostgate.policy.entry.NetworkPolicy;
import dev.hostgate.sandbox.guard.content.PushDestinations;
import dev.hostgate.sandbox.policy.SupervisedPaths;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/**
 * Notices a change to git's configuration that would send a person's next push, made outside the
 * sandbox, somewhere new and unsafe. A host that is not allowed would get the source, and a
 * repository in /tmp would run the hooks that a command has put there.
 *
 * <p>A repository that had no remote when the command started may be given any.
 */
final class PushRedirection {
  /** An address with a host that every client reads alike. Any other is not taken to be safe. */
  private static final Pattern PLAIN_URL =
      Pattern.compile("(\\w[\\w+]*)://(?:[\\w.+:~-]+@)?([\\w.-]+)(?::(\\d+))?/.*");

  private static final Pattern SCP_LIKE = Pattern.compile("(?:[\\w.+-]+@)?([\\w.-]+):(?!//).*");

  private final SupervisedPaths paths;
  private final NetworkPolicy policy;
  private final Map<Path, byte[]> configsAtStart = new HashMap<>();

  PushRedirection(SupervisedPaths paths, NetworkPolicy policy) {
    this.paths = paths;
    this.policy = policy;
  }

  /** Keeps a file's first content, so that removing a remote and adding it anew gains nothing. */
  void remember(Path config, byte[] content) {
    configsAtStart.putIfAbsent(config, content);
  }

  boolean isRedirected(Path config, byte[] before, byte[] after) {
    PushDestinations atStart = new PushDestinations(configsAtStart.getOrDefault(config, before));
    PushDestinations now = new PushDestinations(after);
    // An included file, or a worktree's, adds to remotes that another file may have chosen.
    boolean isMainFile = config.endsWith("config");
    if (isMainFile && atStart.remotes().isEmpty()) {
      return false;
    }
    Set<String> usual = new HashSet<>(atStart.addresses(Set.of()));
    PushDestinations previous = new PushDestinations(before);
    usual.addAll(previous.addresses(Set.of()));

    Set<String> added = now.addresses(Set.of());
    for (String remote : isMainFile ? atStart.remotes() : now.remotes()) {
      Set<String> ofRemote = now.addresses(Set.of(remote));
      ofRemote.removeAll(atStart.addresses(Set.of(remote)));
      ofRemote.removeAll(previous.addresses(Set.of(remote)));
      added.addAll(ofRemote);
    }
    return !added.stream().allMatch(address -> isSafe(config, address, usual));
  }

  private boolean isSafe(Path config, String address, Set<String> usual) {
    if (usual.contains(address)) {
      return true;
    }
    Endpoint server = serverOf(address);
    if (server == null) {
      return isSafeFolder(config, Strings.CS.removeStart(address, "file://"));
    }
    Verdict.Status status = HostMatch.of(server, policy).status();
    return status == Verdict.Status.ALLOWED
        || (status == Verdict.Status.UNLISTED && policy.isOpen())
        || usual.stream()
            .map(PushRedirection::serverOf)
            .filter(Objects::nonNull)
            .anyMatch(known -> known.host().equals(server.host()));
  }

  private static @Nullable Endpoint serverOf(String address) {
    Matcher url = PLAIN_URL.matcher(address);
    Matcher scp = SCP_LIKE.matcher(address);
    if (url.matches() && !url.group(1).equals("file")) {
      String port = url.group(3);
      return endpoint(
          url.group(2), port == null ? Ports.ofScheme(url.group(1)) : Ports.parse(port));
    }
    return scp.matches() ? endpoint(scp.group(1), Ports.ofScheme("ssh")) : null;
  }

  private static @Nullable Endpoint endpoint(String spelling, @Nullable Integer port) {
    String host = HostNames.normalise(spelling);
    return host == null ? null : new Endpoint(host, port);
  }

  /** Tells whether no command can give the repository at this path a hook, now or later. */
  private boolean isSafeFolder(Path config, String address) {
    // git decodes a URL's escapes, and starts a relative path at the top of the work tree.
    boolean plain =
        !address.contains(":")
            && !address.contains("%")
            && (address.startsWith("/") || config.endsWith(".git/config"));
    Path folder = plain ? GitPointers.resolve(config.resolveSibling(""), address) : null;
    if (folder == null || paths.isLeftToKernel(folder)) {
      return false;
    }
    return !paths.isSupervised(folder)
        || (GuardedNames.isGitFolder(folder) && paths.isPinned(folder.resolveSibling("")));
  }
}
