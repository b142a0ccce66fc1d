package dev.hostgate.network.credentials;

import com.google.common.base.Suppliers;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.redaction.UntrustedLinks;
import dev.hostgate.sandbox.Sandbox;
import dev.hostgate.sandbox.policy.PathPermissions;
import dev.hostgate.sandbox.policy.RealPaths;
import dev.hostgate.sandbox.policy.SandboxPolicy;
import dev.hostgate.settings.HostgatePaths;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * The locations where a project or a sandboxed command could have put a file. Such a file is not
 * trusted as the user's own.
 */
public final class WritableLocations {
  private static final List<String> PROJECT_MARKS =
      List.of(".git", HostgatePaths.PROJECT_FOLDER, "pyvenv.cfg", "node_modules");

  /** Homebrew, which lives in the last three, is a git repository. */
  private static final List<String> INSTALLATIONS =
      List.of("/usr", "/bin", "/sbin", "/opt/homebrew", "/home/linuxbrew/.linuxbrew");

  private final Path home;
  private final Path project;
  private final Supplier<PathPermissions> permissions;

  /** The sandbox's rules are worked out only if a file exists that they must be asked about. */
  public WritableLocations(PolicyContext policyContext) {
    this(policyContext, () -> Sandbox.defaultPolicy(policyContext));
  }

  WritableLocations(PolicyContext policyContext, Supplier<SandboxPolicy> rules) {
    home = real(policyContext.hostgatePaths().home());
    project = real(policyContext.hostgatePaths().project());
    permissions =
        Suppliers.memoize(
            () -> new PathPermissions(rules.get().paths(), policyContext.hostgatePaths().home()));
  }

  /** Tells whether the sandbox lets a command change what a path holds, or where it leads. */
  public synchronized boolean canBeChanged(Path path) {
    return !isDirect(path) || permissions.get().canWrite(path);
  }

  /** Tells whether no link that a sandboxed command could have made decides where a path leads. */
  public synchronized boolean isDirect(Path path) {
    return path.isAbsolute() && !permissions.get().leadsThroughWritableLink(path);
  }

  /** Tells whether the sandbox hides a file that exists. */
  public synchronized boolean isHidden(Path file) {
    return Files.isRegularFile(file) && !permissions.get().canRead(file);
  }

  /** Tells whether a path can be changed or lies in the project or another writable folder. */
  public boolean has(Path path) {
    return canBeChanged(path) || anyStep(path, this::isInSharedFolder);
  }

  /** Does the same for a program, which must not come from any other project either. */
  public boolean hasProgram(Path path) {
    return has(path) || anyStep(path, this::isInSomeProject);
  }

  /** Tests each link on the way, since any of them could be replaced, and where the path ends. */
  private static boolean anyStep(Path path, Predicate<Path> test) {
    RealPaths.Real real = new RealPaths().of(path);
    return test.test(real.path()) || real.links().stream().anyMatch(link -> test.test(link.path()));
  }

  /**
   * Tells whether a path is in a shared writable folder. A file there may be hidden now, but still
   * have been planted. If the home folder is the project, its dot files still count as the user's
   * settings.
   */
  private synchronized boolean isInSharedFolder(Path real) {
    return !(home.startsWith(project) && real.toString().startsWith(home + "/."))
        && ((project.getParent() != null && real.startsWith(project))
            || permissions.get().canWrite(real.resolveSibling("")));
  }

  private boolean isInSomeProject(Path real) {
    if (INSTALLATIONS.stream().anyMatch(real::startsWith)
        || !UntrustedLinks.mayBeInProject(real, home)) {
      return false;
    }
    for (Path at = real; at != null && !home.startsWith(at); at = at.getParent()) {
      for (String mark : PROJECT_MARKS) {
        if (Files.exists(at.resolve(mark))) {
          return true;
        }
      }
    }
    return false;
  }

  private static Path real(Path path) {
    return new RealPaths().of(path).path();
  }
}
