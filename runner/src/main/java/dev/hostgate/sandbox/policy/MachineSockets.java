package dev.hostgate.sandbox.policy;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hostgate.sandbox.policy.PathRule.Access;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.apache.commons.lang3.StringUtils;

/**
 * The Unix sockets that are bound on this Linux machine. Neither a network namespace nor a
 * read-only mount keeps a command from one that has a path, so each must be covered.
 */
public final class MachineSockets {
  public static final String WHY = "the machine's Unix sockets";
  private static final Path RUN = Path.of("/run");

  /** What programs need from /run: the resolver's file, disks, and the system of NixOS or Guix. */
  private static final List<String> SHOWN =
      List.of(
          "/etc/resolv.conf",
          "/run/media",
          "/run/current-system",
          "/run/opengl-driver",
          "/run/wrappers");

  /** Folders in /tmp that hold nothing but sockets. Hiding one covers later sockets too. */
  private static final List<String> SOCKET_FOLDERS = List.of(".X11-unix", ".ICE-unix", "tmux-");

  private static final int MAX_NEIGHBOURS = 200;
  private static final int NAME = 7;
  private static final int TYPE_BITS = 0xF000;
  private static final int SOCKET_TYPE = 0xC000;

  private final SortedSet<Path> paths = new TreeSet<>();

  /** Reads the kernel's table, and the variables that name sockets mounted into a container. */
  public MachineSockets(Map<String, String> environment) throws IOException {
    try (InputStream table = new FileInputStream("/proc/net/unix")) {
      for (String line : new String(table.readAllBytes(), UTF_8).split("\n", -1)) {
        String[] fields = line.contains(" /") ? line.split(" +", NAME + 1) : new String[0];
        if (fields.length > NAME) {
          addPath(fields[NAME]);
        }
      }
    }
    addRenamed();
    for (String variable : List.of("SSH_AUTH_SOCK", "DOCKER_HOST", "CONTAINER_HOST")) {
      String value = environment.getOrDefault(variable, "");
      addPath(value.startsWith("unix://") ? value.substring("unix://".length()) : value);
    }
  }

  private void addPath(String name) {
    if (name.startsWith("/") && name.indexOf('\0') < 0) {
      paths.add(Path.of(name));
    }
  }

  /**
   * Adds sockets that were renamed. The kernel's table has the name that a socket was bound to, and
   * ssh's ControlMaster changes it afterwards.
   */
  private void addRenamed() {
    Set<File> searched = new HashSet<>();
    for (Path bound : List.copyOf(paths)) {
      File folder = bound.toFile().getParentFile();
      if (folder == null || bound.startsWith(RUN) || bound.toFile().exists()) {
        continue;
      }
      addPath(StringUtils.substringBeforeLast(bound.toString(), "."));
      File[] neighbours = searched.add(folder) ? folder.listFiles() : null;
      if (neighbours != null && neighbours.length <= MAX_NEIGHBOURS) {
        for (File other : neighbours) {
          if (!other.isFile() && !other.isDirectory()) {
            addPath(other.getPath());
          }
        }
      }
    }
  }

  /** Returns the policy's rules, and the rules that hide whole folders of sockets. */
  public List<PathRule> rules(SandboxPolicy sandboxPolicy) {
    List<PathRule> rules = new ArrayList<>(sandboxPolicy.paths());
    rules.add(new PathRule(Access.HIDDEN, RUN, WHY, null));
    for (String shown : SHOWN) {
      rules.add(new PathRule(Access.READABLE, Path.of(shown), WHY, null));
    }
    for (PathRule rule : sandboxPolicy.paths(Access.WRITABLE)) {
      if (rule.path().startsWith(RUN) && rule.path().getNameCount() > 1) {
        rules.add(new PathRule(Access.READABLE, rule.path(), rule.why(), null));
      }
    }
    for (Path socket : paths) {
      for (String prefix : SOCKET_FOLDERS) {
        if (socket.getNameCount() == 3 && socket.toString().startsWith("/tmp/" + prefix)) {
          rules.add(new PathRule(Access.HIDDEN, socket.resolveSibling(""), WHY, null));
        }
      }
    }
    for (Path socket : sandboxPolicy.sockets()) {
      rules.add(new PathRule(Access.READABLE, socket, "network.allowUnixSockets", null));
    }
    return rules;
  }

  /** Tells whether a socket is bound at a path now, in this process's network namespace. */
  public static boolean isBound(Path socket) throws IOException {
    return new MachineSockets(Map.of()).paths.contains(socket);
  }

  /**
   * Returns the real paths of the allowed sockets, except those behind a link that a command could
   * have made.
   */
  public static List<Path> allowed(PathPermissions permissions, List<Path> allowed) {
    List<Path> realAllowed = new ArrayList<>();
    for (Path path : allowed) {
      Path real = permissions.real(path).path();
      if (permissions.has(real, Access.READABLE)) {
        realAllowed.add(real);
      }
    }
    return realAllowed;
  }

  /** Returns the real paths of the sockets that are neither hidden nor allowed. */
  public List<Path> exposed(PathPermissions permissions, List<Path> realAllowed) {
    SortedSet<Path> exposed = new TreeSet<>();
    for (Path socket : paths) {
      RealPaths.Real real = permissions.real(socket);
      if (real.kind() == RealPaths.Kind.FILE
          && isSocket(real.path())
          && !real.path().startsWith("/dev")
          && permissions.canRead(real.path())
          && permissions.at(real.path()).mode() != PathPermissions.Mode.CACHE
          && realAllowed.stream().noneMatch(real.path()::startsWith)) {
        exposed.add(real.path());
      }
    }
    return List.copyOf(exposed);
  }

  private static boolean isSocket(Path path) {
    try {
      return ((int) Files.getAttribute(path, "unix:mode") & TYPE_BITS) == SOCKET_TYPE;
    } catch (IOException gone) {
      return false;
    }
  }
}
