package dev.hostgate.sandbox.policy;

import dev.hostgate.sandbox.policy.PathRule.Access;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one run may touch, whichever program enforces it. Creating one changes nothing on disk.
 *
 * @param home the user's home folder
 * @param project the real path of the project
 * @param folder the real path of the working folder
 * @param network whether the command has the machine's network
 * @param proxyPort the only port of the machine's loopback that it may reach otherwise, or 0
 * @param paths the rules, in no significant order
 * @param sockets the machine's Unix sockets, or folders of them, that stay reachable
 * @param sessionSockets the sockets of the session's other commands, each with its device and inode
 * @param laterCredentials the credential paths that have nothing to hide at the start
 * @param hookFolders the relative values of core.hooksPath
 * @param wrappedPaths the own files of the wrapped agent
 * @param ignoring where to list the mount points for git to ignore, or null
 * @param strict whether the command is also kept from creating its own Unix sockets
 */
public record SandboxPolicy(
    Path home,
    Path project,
    Path folder,
    boolean network,
    int proxyPort,
    List<PathRule> paths,
    List<Path> sockets,
    Map<Path, String> sessionSockets,
    List<Path> laterCredentials,
    List<Path> hookFolders,
    List<WrappedPath> wrappedPaths,
    boolean strict,
    @Nullable Ignoring ignoring) {

  /** A repository's own list of ignored paths, and the folder at which those start. */
  public record Ignoring(Path file, Path tree) {}

  public SandboxPolicy {
    paths = List.copyOf(paths);
    sockets = List.copyOf(sockets);
  }

  /** Starts from a command that can read everything, write nothing and connect nowhere. */
  public static Builder in(Path home, Path project, Path folder) {
    return new Builder(home, project, folder);
  }

  /** Tells whether the command may not make any Unix socket. */
  public boolean forbidsUnixSockets() {
    return strict && sockets.isEmpty();
  }

  /** Returns the rules of one kind. */
  public List<PathRule> paths(Access access) {
    List<PathRule> rules = new ArrayList<>();
    for (PathRule rule : paths) {
      if (rule.access() == access) {
        rules.add(rule);
      }
    }
    return rules;
  }

  /** Collects the rules. The order of the calls does not matter. */
  public static final class Builder {
    private final Path home;
    private final Path project;
    private final Path folder;
    private final List<PathRule> paths = new ArrayList<>();
    private final List<Path> sockets = new ArrayList<>();
    private final Map<Path, String> sessionSockets = new LinkedHashMap<>();
    private List<Path> laterCredentials = List.of();
    private final Set<Path> hookFolders = new LinkedHashSet<>();
    private final List<WrappedPath> wrappedPaths = new ArrayList<>();
    private boolean network;
    private int proxyPort;
    private boolean strict;
    private @Nullable Ignoring ignoring;

    private Builder(Path home, Path project, Path folder) {
      this.home = home;
      this.project = project;
      this.folder = folder;
    }

    public Builder network(boolean on) {
      network = on;
      return this;
    }

    public Builder proxyPort(int port) {
      proxyPort = port;
      return this;
    }

    public Builder strict(boolean on) {
      strict = on;
      return this;
    }

    /** Adds a rule of a kind that has no content. */
    public Builder add(Access access, Path path, String why) {
      paths.add(new PathRule(access, path, why, null));
      return this;
    }

    /** Adds a rule that holds only where changes cannot be judged by their content. */
    public Builder guard(GuardedFormat format, Access otherwise, Path path, String why) {
      paths.add(new PathRule(otherwise, path, why, null, format));
      return this;
    }

    /** Makes the path writable. This must come before the rules that protect agents' files. */
    Builder wrapped(WrappedPath own) {
      wrappedPaths.add(own);
      return add(Access.WRITABLE, own.path(), WrappedPath.WHY);
    }

    /**
     * Does the same for a path inside an agent's folder at home, where it is called {@code name}.
     */
    Builder guardAtHome(String name, Access otherwise, Path path, String why) {
      paths.add(new PathRule(otherwise, path, why, name, GuardedFormat.AT_HOME));
      return this;
    }

    /** Tells whether a rule so far makes this very path writable. */
    boolean opens(Path path) {
      for (PathRule rule : paths) {
        if (rule.access() == Access.WRITABLE && rule.path().equals(path)) {
          return true;
        }
      }
      return false;
    }

    public Builder hookFolder(Path relative) {
      hookFolders.add(relative);
      return this;
    }

    public Builder laterCredentials(List<Path> places) {
      laterCredentials = List.copyOf(places);
      return this;
    }

    /** Shows the text in place of a file that exists. Where that cannot be done, it is hidden. */
    public Builder replace(Path file, String content, String why) {
      paths.removeIf(old -> old.access() == Access.REPLACED && old.path().equals(file));
      paths.add(new PathRule(Access.REPLACED, file, why, content));
      return this;
    }

    /** Shows a folder, writable, in place of one that exists. */
    public Builder cache(Path folder, Path replacement, String why) {
      paths.add(new PathRule(Access.CACHE, folder, why, replacement.toString()));
      return this;
    }

    public Builder socket(Path socket) {
      sockets.add(socket);
      return this;
    }

    public Builder sessionSocket(Path socket, String key) {
      sessionSockets.put(socket, key);
      return this;
    }

    public Builder ignoring(Ignoring list) {
      ignoring = list;
      return this;
    }

    public SandboxPolicy build() {
      return new SandboxPolicy(
          home,
          project,
          folder,
          network,
          proxyPort,
          paths,
          sockets,
          sessionSockets,
          laterCredentials,
          List.copyOf(hookFolders),
          List.copyOf(wrappedPaths),
          strict,
          ignoring);
    }
  }
}
