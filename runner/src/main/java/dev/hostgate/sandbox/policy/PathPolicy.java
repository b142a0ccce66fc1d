package dev.hostgate.sandbox.policy;

import dev.hostgate.SettingsException;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.sandbox.command.CommandContext;
import dev.hostgate.sandbox.policy.PathRule.Access;
import dev.hostgate.sandbox.policy.RealPaths.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Tells what the full sandbox would do with a path, for a program that runs outside it. */
public final class PathPolicy {
  private static final Path RUN = Path.of("/run");
  private static final Path NULL = Path.of("/dev/null");

  /**
   * Where a path leads.
   *
   * @param system whether it is, or leads through, a device or a process's file in /proc. The
   *     sandbox has its own, and such a path leads elsewhere for each process.
   */
  public record Target(Path path, boolean exists, boolean folder, boolean system) {}

  /** What becomes of a write. */
  public enum Write {
    /** The write is made without any check, as in the temporary folder. */
    FREE,
    /** It is made unless the file is guarded. */
    SUPERVISED,
    /** It is blocked until a person grants the path. */
    OUTSIDE,
    /** No grant allows it. */
    PROTECTED
  }

  private final SandboxPolicy sandboxPolicy;
  private final PathPermissions permissions;
  private @Nullable SupervisedPaths supervised;

  /**
   * Unless {@code forWriting} is set, it can only tell what is hidden, and takes half the time to
   * build.
   */
  public PathPolicy(PolicyContext policyContext, boolean forWriting) throws SettingsException {
    SandboxPolicyBuilder policyBuilder =
        new SandboxPolicyBuilder(
            policyContext, CommandContext.inside(policyContext), List.of(), forWriting);
    if (!policyBuilder.faults().isEmpty()) {
      throw new SettingsException(policyBuilder.faults().get(0));
    }
    sandboxPolicy = policyBuilder.build(false);
    List<PathRule> rules = new ArrayList<>(sandboxPolicy.paths());
    // The other replaced files hold no secret.
    rules.removeIf(
        rule ->
            rule.access() == Access.REPLACED
                && !rule.why().startsWith(SandboxPolicyBuilder.CREDENTIALS));
    permissions = new PathPermissions(rules, sandboxPolicy.home(), true);
  }

  /** Follows an absolute path as the kernel would, once its missing folders have been made. */
  public Target follow(Path path) {
    RealPaths.Real real = permissions.real(Path.of("/"));
    boolean system = false;
    for (Path name : path) {
      real = permissions.real(real.path().resolve(name).normalize());
      system |= real.links().stream().anyMatch(link -> isSystem(link.path()));
    }
    // A link's own text may pass through a missing folder too.
    real = permissions.real(real.path());
    boolean exists = real.kind() == Kind.FILE || real.kind() == Kind.FOLDER;
    return new Target(
        asInRules(real.path()),
        exists,
        real.kind() == Kind.FOLDER,
        system || isSystem(real.path()));
  }

  private static boolean isSystem(Path real) {
    return real.startsWith("/proc")
        || (real.startsWith("/dev") && !real.startsWith("/dev/shm") && !real.equals(NULL));
  }

  /** Returns the path as the rules spell it, which may differ on a disk that ignores case. */
  private Path asInRules(Path real) {
    String text = real + "/";
    for (Path ruled : permissions.paths()) {
      String other = ruled + "/";
      int length = Math.min(text.length(), other.length());
      if (text.regionMatches(true, 0, other, 0, length)
          && !text.regionMatches(0, other, 0, length)
          && isSame(text.substring(0, length), other.substring(0, length))) {
        text = other.substring(0, length) + text.substring(length);
      }
    }
    return Path.of(text);
  }

  private boolean isSame(String one, String other) {
    try {
      return Files.isSameFile(Path.of(one), Path.of(other));
    } catch (IOException missing) {
      return supervised().ignoresCase();
    }
  }

  /** Returns the rule that hides a real path or puts a copy in its place, or null. */
  public @Nullable PathRule hiding(Path real) throws IOException {
    PathPermissions all = permissions;
    if (real.startsWith(RUN) && !all.isHidden(real)) {
      all =
          new PathPermissions(
              new MachineSockets(Map.of()).rules(sandboxPolicy), sandboxPolicy.home());
    }
    return all.isHidden(real) ? all.at(real).rule() : null;
  }

  /** Returns the outermost hidden files and folders that exist below a real path. */
  public List<Path> hiddenBelow(Path folder) {
    List<Path> hidden = new ArrayList<>();
    for (Path path : permissions.paths()) {
      if (path.startsWith(folder)
          && permissions.isHidden(path)
          && permissions.real(path).kind() != Kind.MISSING
          && hidden.stream().noneMatch(path::startsWith)) {
        hidden.add(path);
      }
    }
    return hidden;
  }

  /** Takes a real path that is not hidden, or that of a link which is to be removed. */
  public Write writing(Path real) {
    PathPermissions.Permission permission = permissions.at(real);
    if (permission.mode() == PathPermissions.Mode.WRITE && !permission.supervised()) {
      return Write.FREE;
    } else if (permission.supervised()) {
      return supervised().isRestricted(real) || supervised().isLaterCredential(real)
          ? Write.PROTECTED
          : Write.SUPERVISED;
    }
    boolean leadsToProtected =
        permissions.guardedLinks().stream().anyMatch(link -> link.path().equals(real));
    return permissions.isProtected(real) || leadsToProtected ? Write.PROTECTED : Write.OUTSIDE;
  }

  /**
   * Returns the rule that decides on a real path, or null if there is none and the path is
   * read-only.
   */
  public @Nullable PathRule ruleFor(Path real) {
    return permissions.at(real).rule();
  }

  public SupervisedPaths supervised() {
    if (supervised == null) {
      supervised = new SupervisedPaths(permissions, sandboxPolicy, Map.of(), List.of());
    }
    return supervised;
  }
}
