package dev.hostgate.run;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.hostgate.network.credentials.source.RunCredentials;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.protocol.FileCall;
import dev.hostgate.protocol.FileCall.Operation;
import dev.hostgate.protocol.FileCall.Trait;
import dev.hostgate.protocol.FileDecision;
import dev.hostgate.report.NextSteps;
import dev.hostgate.run.BlockedPathNotes.Blocked;
import dev.hostgate.sandbox.command.IgnoredProjectKeys;
import dev.hostgate.sandbox.policy.MachineSockets;
import dev.hostgate.sandbox.policy.PathPermissions;
import dev.hostgate.sandbox.policy.PathRule;
import dev.hostgate.sandbox.policy.SandboxPolicy;
import dev.hostgate.sandbox.policy.SandboxPolicyBuilder;
import dev.hostgate.sandbox.policy.SupervisedPaths;
import dev.hostgate.settings.HostgatePaths;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Works out which of a command's file calls are blocked, and why. The kernel does the blocking,
 * except that without Landlock only this class blocks credential files that appear later.
 */
final class BlockedPaths {
  /**
   * Tools try to write these paths on every run, and never need them. A note would only mislead.
   */
  private static final Pattern OPTIONAL =
      Pattern.compile("/__pycache__(/|$)|/\\.(package|global)-cache(-\\w+)?$|/go/telemetry(/|$)");

  /** Comments, XML's declaration and namespaces, and white space. */
  private static final Pattern LAYOUT =
      Pattern.compile("(?m)^[#;].*|(?s:<!--.*?-->|<\\?.*?\\?>)|(xmlns|xsi)[:\\w]*=\"[^\"]*\"|\\s");

  private static final Set<Operation> CREATING =
      EnumSet.of(
          Operation.MAKE_FOLDER,
          Operation.MAKE_NODE,
          Operation.SYMLINK,
          Operation.LINK,
          Operation.RENAME,
          Operation.BIND);

  private final CommandRunner.Request request;
  private final HostgatePaths hostgatePaths;
  private final IgnoredProjectKeys ignoredKeys;
  private final SandboxPolicy sandboxPolicy;
  private final PathPermissions permissions;
  private final SupervisedPaths paths;
  private final long start = System.currentTimeMillis();
  private final BlockedPathNotes notes;
  private boolean readNetrc;

  BlockedPaths(
      CommandRunner.Request request,
      PolicyContext policyContext,
      SandboxPolicy sandboxPolicy,
      PathPermissions permissions,
      SupervisedPaths paths) {
    this.request = request;
    this.hostgatePaths = policyContext.hostgatePaths();
    this.ignoredKeys = new IgnoredProjectKeys(policyContext);
    this.sandboxPolicy = sandboxPolicy;
    this.permissions = permissions;
    this.paths = paths;
    this.notes = new BlockedPathNotes(request, policyContext, paths);
  }

  BlockedPathNotes notes() {
    return notes;
  }

  /** Decides on a file call that the launcher would otherwise leave to the kernel. */
  FileDecision decide(FileCall call) {
    if (call.operation() == Operation.MOUNT) {
      notes
          .onFailure()
          .add(
              call.program()
                  + " tried to mount, which no program in the sandbox can; excludedCommands lets one run outside");
      return FileDecision.PROCEED;
    }
    if (call.supervised() || !call.hasTextPaths()) {
      return FileDecision.PROCEED;
    }
    Path path = Path.of(call.path());
    try {
      return switch (call.operation()) {
        case READ -> read(call, path);
        case CONNECT -> connect(call, path);
        default -> write(call, path);
      };
    } catch (IOException missing) {
      return FileDecision.PROCEED;
    }
  }

  private FileDecision read(FileCall call, Path path) throws IOException {
    Path real = path.toRealPath();
    PathRule rule = permissions.ruleFor(real);
    if (Files.isDirectory(real) || !Files.isReadable(real)) {
      return FileDecision.PROCEED;
    } else if (permissions.isHidden(real) && rule != null) {
      return readHidden(call, real, rule);
    } else if (paths.isLaterCredential(path) && changedSinceStart(real)) {
      notes.record(
          new Blocked(
              call.program(),
              real,
              false,
              "it holds credentials, and was written after the command started",
              true,
              false));
      return FileDecision.ACCESS_DENIED;
    }
    return FileDecision.PROCEED;
  }

  private FileDecision readHidden(FileCall call, Path real, PathRule rule) throws IOException {
    boolean unreadable = permissions.isUnreadable(real);
    boolean secret = rule.why().startsWith(SandboxPolicyBuilder.CREDENTIALS);
    String tool = secret ? rule.why().substring(SandboxPolicyBuilder.CREDENTIALS.length()) : "";
    if (RunCredentials.lendsFor(tool) && !isNamed(real)) {
      // Tools read these files routinely. If one lacks a credential, the lending code writes the
      // note.
      readNetrc |= tool.equals("netrc");
    } else if (rule.access() == PathRule.Access.REPLACED) {
      if (secret && lacksSettings(rule, real)) {
        notes
            .onFailure()
            .add(
                "%s read a copy of %s that has no secrets. To show the real one, %s"
                    .formatted(
                        call.program(), real, notes.remedy(NextSteps.allowPath(real, false))));
        notes.onFailure().addAll(ignoredKeys.forPath(real, false));
      }
    } else if (secret || unreadable) {
      notes.record(
          new Blocked(
              call.program(),
              real,
              false,
              "it is hidden (" + rule.why() + ")",
              true,
              !isNamed(real)));
    }
    // A mount vanishes when the file under it is replaced.
    return unreadable || changedSinceStart(real)
        ? FileDecision.ACCESS_DENIED
        : FileDecision.PROCEED;
  }

  boolean hasReadNetrc() {
    return readNetrc;
  }

  /**
   * Tells whether a redacted copy lacks a setting. One that differs only in layout cannot cause a
   * failure.
   */
  private static boolean lacksSettings(PathRule copy, Path real) {
    try {
      return !withoutLayout(Files.readString(real))
          .equals(withoutLayout(String.valueOf(copy.content())));
    } catch (IOException unreadable) {
      return true;
    }
  }

  private static String withoutLayout(String text) {
    return LAYOUT.matcher(text).replaceAll("");
  }

  private boolean changedSinceStart(Path file) throws IOException {
    return ((FileTime) Files.getAttribute(file, "unix:ctime")).toMillis() >= start;
  }

  private boolean isNamed(Path file) {
    return request.command().contains(String.valueOf(file.getFileName()));
  }

  /**
   * Checks a connection to a Unix socket. On the machine's network, the command's own sockets
   * cannot be told from others, so all pass.
   */
  private FileDecision connect(FileCall call, Path socket) throws IOException {
    List<Path> allowed = MachineSockets.allowed(permissions, sandboxPolicy.sockets());
    if (sandboxPolicy.network()
        || sandboxPolicy.sessionSockets().containsKey(socket)
        || allowed.stream().anyMatch(socket::startsWith)
        || !MachineSockets.isBound(socket)) {
      return FileDecision.PROCEED;
    }
    // Programs routinely try a socket that was there before, such as the ssh agent's.
    Set<String> lines = existedBeforeStart(socket) ? notes.onFailure() : notes.always();
    lines.add(
        "%s was kept from the socket %s; network.allowUnixSockets can list it"
            .formatted(call.program(), socket));
    lines.addAll(ignoredKeys.forSocket(socket));
    return FileDecision.ACCESS_DENIED;
  }

  private boolean existedBeforeStart(Path socket) {
    try {
      return !changedSinceStart(socket);
    } catch (IOException gone) {
      return false;
    }
  }

  private FileDecision write(FileCall call, Path path) {
    if (call.operation() == Operation.MAKE_FOLDER && paths.leadsToRoot(path)) {
      return FileDecision.proceedOn(path);
    }
    boolean exists = Files.exists(path, NOFOLLOW_LINKS);
    boolean inFolder =
        CREATING.contains(call.operation())
            || call.operation() == Operation.UNLINK
            || call.operation() == Operation.REMOVE_FOLDER;
    boolean wouldWork =
        exists
            ? Files.isWritable(inFolder ? path.resolveSibling("") : path)
                && !call.is(Trait.EXCLUSIVE)
            : (CREATING.contains(call.operation()) || call.is(Trait.CREATES))
                && Files.isWritable(path.resolveSibling(""));
    PathRule rule = permissions.ruleFor(path);
    // A hostgate inside the sandbox manages without its log and its server.
    boolean ofHostgate =
        rule != null
            && rule.why().equals(SandboxPolicyBuilder.OWN)
            && call.program().matches("hostgate|java");
    if (wouldWork && !ofHostgate && !OPTIONAL.matcher(path.toString()).find()) {
      recordWrite(call.program(), path);
    }
    return FileDecision.PROCEED;
  }

  /** Records that a program was kept from writing a real path. */
  void recordWrite(String program, Path path) {
    PathRule rule = permissions.ruleFor(path);
    boolean grantable =
        rule == null
            || !(permissions.isProtected(path) || rule.access() == PathRule.Access.ALWAYS_READABLE);
    if (rule != null && rule.why().equals(SandboxPolicyBuilder.CERTIFICATES) && !isNamed(path)) {
      // Start-up scripts often add a certificate authority to this list, which already has the
      // user's.
      return;
    }
    boolean toolsOwn = path.toString().startsWith(hostgatePaths.home() + "/.") && !isNamed(path);
    notes.record(new Blocked(program, path, true, WriteNotes.cause(rule), grantable, toolsOwn));
  }
}
