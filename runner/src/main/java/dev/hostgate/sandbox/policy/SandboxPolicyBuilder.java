package dev.hostgate.sandbox.policy;

import dev.hostgate.policy.PolicyContext;
import dev.hostgate.redaction.FileMask;
import dev.hostgate.redaction.MaskedWorkspace;
import dev.hostgate.redaction.ReadRules;
import dev.hostgate.sandbox.command.CommandContext;
import dev.hostgate.sandbox.command.PathGlobs;
import dev.hostgate.sandbox.policy.PathRule.Access;
import dev.hostgate.settings.HostgatePaths;
import dev.hostgate.settings.PrivateFolder;
import dev.hostgate.settings.SandboxSettings;
import dev.hostgate.state.WrapRecord;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Puts the settings and the built-in rules together as the {@link SandboxPolicy} of one run. */
public final class SandboxPolicyBuilder {
  public static final String ALLOW_WRITE = "filesystem.allowWrite";
  public static final String DENY_WRITE = "filesystem.denyWrite";
  public static final String OWN = "hostgate's settings and state";
  public static final String HOME = "the home folder";

  /** The reason of the rule that replaces the list of certificate authorities. */
  public static final String CERTIFICATES = "the sandbox's certificates";

  public static final String CREDENTIALS = "credentials of ";

  static final String TEMPORARY = "the temporary folder";

  private final PolicyContext policyContext;
  private final PathGlobs globs;
  private final HostgatePaths hostgatePaths;
  private final SandboxSettings settings;
  private final SandboxPolicy.Builder rules;
  private final GitPaths git;
  private final List<String> faults = new ArrayList<>();

  /** {@code commandContext} is the one that the command was analysed in. */
  public SandboxPolicyBuilder(PolicyContext policyContext, CommandContext commandContext) {
    this(policyContext, commandContext, List.of());
  }

  /** Does the same for a wrapped agent, which has files of its own. */
  public SandboxPolicyBuilder(
      PolicyContext policyContext, CommandContext commandContext, List<WrappedPath> own) {
    this(policyContext, commandContext, own, true);
  }

  /** Unless {@code forWriting}, the rules that only keep paths from being changed are left out. */
  SandboxPolicyBuilder(
      PolicyContext policyContext,
      CommandContext commandContext,
      List<WrappedPath> own,
      boolean forWriting) {
    this.policyContext = policyContext;
    globs = commandContext.globs();
    MaskedWorkspace view = commandContext.view();
    hostgatePaths = policyContext.hostgatePaths();
    settings = policyContext.sandbox();
    Path folder = Path.of(view.cwd());
    rules =
        SandboxPolicy.in(hostgatePaths.home(), hostgatePaths.project(), folder)
            .strict(settings.strict().value());
    Path top =
        settings.strictCwd().value() && folder.startsWith(hostgatePaths.project())
            ? folder
            : hostgatePaths.project();
    addWritable(top);
    own.forEach(this::addWrapped);
    addSettings();
    addMasks(view.masks());
    rules.laterCredentials(view.unmaskedLocations().stream().map(Path::of).toList());
    hostgatePaths.hiddenPaths().forEach(path -> rules.add(Access.SEALED, path, OWN));
    git = new GitPaths(policyContext, rules, faults);
    if (forWriting) {
      new ProtectedPaths(policyContext, rules).add(top, folder);
      git.add(top);
      CacheFolders.add(policyContext, rules);
      addSshIncludes();
    }
  }

  /** Has git ignore the mount points, unless the command writes that list itself. */
  public SandboxPolicyBuilder ignoredByGit(List<String> writes) {
    SandboxPolicy.Ignoring list = git.ignoreList();
    if (list != null && !writes.contains(list.file().toString())) {
      rules.ignoring(list);
    }
    return this;
  }

  /** Keeps commands from changing a program that later runs outside the sandbox. */
  public SandboxPolicyBuilder protecting(Path program) {
    rules.add(Access.READ_ONLY, program, ProtectedPaths.OWN_PROGRAMS);
    return this;
  }

  /** Lets the command read a folder that lies directly in hostgate's runtime folder. */
  public void showingRuntimeFolder(Path folder) {
    rules.add(Access.ALWAYS_READABLE, folder, OWN);
  }

  /** Lets the command connect to a socket in such a folder. */
  public void withOwnSocket(Path socket) {
    rules.socket(socket);
  }

  /** Lets a wrapped program reach the socket through which it has commands run. */
  public void withBroker(WrapRecord wrap) {
    showingRuntimeFolder(wrap.folder());
    rules.socket(wrap.socket());
  }

  private void addWrapped(WrappedPath own) {
    if (!own.scratch().contains(own.path())) {
      rules.wrapped(own);
    }
    for (Path folder : own.scratch()) {
      String name = "agent" + folder.toString().replace('/', '-');
      rules.cache(folder, CacheFolders.folderOf(hostgatePaths).resolve(name), WrappedPath.WHY);
    }
  }

  /** Lets it reach a Unix socket on which another command of the session listens. */
  public void withSessionSocket(Path socket, String key) {
    rules.sessionSocket(socket, key);
  }

  /** Shows other text in place of a file. */
  public SandboxPolicyBuilder replacing(Path file, String text, String why) {
    rules.replace(file, text, why);
    return this;
  }

  /**
   * Lets the command reach a proxy on the machine's loopback, where it has no loopback of its own.
   */
  public SandboxPolicyBuilder withProxy(int port) {
    rules.proxyPort(port);
    return this;
  }

  /** Returns a sentence for each setting that cannot be enforced. With any, nothing may run. */
  public List<String> faults() {
    return faults;
  }

  public SandboxPolicy build(boolean network) {
    return rules.network(network).build();
  }

  /**
   * Replaces the files that ssh includes with copies. In a user namespace root's files appear to be
   * nobody's, and ssh refuses those.
   */
  private void addSshIncludes() {
    String folder = "/etc/ssh/ssh_config.d/";
    for (String name :
        PrivateFolder.userId() == 0 ? List.<String>of() : policyContext.workspace().list(folder)) {
      try {
        String text =
            new String(policyContext.workspace().read(folder + name), StandardCharsets.UTF_8);
        rules.replace(Path.of(folder + name), text, "ssh's check of the owner");
      } catch (IOException e) {
        // Then ssh cannot read it outside the sandbox either.
      }
    }
  }

  private void addWritable(Path top) {
    boolean whole = top.equals(hostgatePaths.project());
    if (top.getParent() != null) {
      rules.add(Access.WRITABLE, top, whole ? "the project" : "the working folder (strictCwd)");
    }
    rules.add(Access.WRITABLE, Path.of("/tmp"), TEMPORARY);
    String named = policyContext.workspace().ownEnvironment().getOrDefault("TMPDIR", "");
    Path temporary = Path.of(named).normalize();
    if (named.startsWith("/")
        && temporary.getParent() != null
        && !temporary.equals(hostgatePaths.home())
        && temporary.toFile().isDirectory()) {
      rules.add(Access.WRITABLE, temporary, TEMPORARY);
    }
    // Either may lie in the temporary folder.
    if (!hostgatePaths.home().startsWith(top) && hostgatePaths.home().toFile().exists()) {
      rules.add(Access.NOT_WRITABLE, hostgatePaths.home(), HOME);
    }
    if (!whole) {
      rules.add(Access.NOT_WRITABLE, hostgatePaths.project(), "strictCwd");
    }
  }

  private void addSettings() {
    for (SandboxSettings.PathRule rule : settings.allowWrite()) {
      for (Path path : expand(rule, false)) {
        rules.add(Access.WRITABLE, path, ALLOW_WRITE + " (" + rule.origin() + ")");
      }
    }
    for (SandboxSettings.PathRule rule : settings.denyWrite()) {
      for (Path path : expand(rule, true)) {
        rules.add(Access.READ_ONLY, path, DENY_WRITE + " (" + rule.origin() + ")");
      }
    }
    for (SandboxSettings.PathRule rule : settings.allowUnixSockets()) {
      expand(rule, false).forEach(rules::socket);
    }
  }

  private void addMasks(List<FileMask> masks) {
    for (FileMask mask : masks) {
      Path path = Path.of(mask.path());
      boolean denied = mask.reason().equals(ReadRules.DENY);
      String why =
          mask.reason().startsWith("filesystem.") ? mask.reason() : CREDENTIALS + mask.reason();
      switch (mask.kind()) {
        case HIDDEN -> rules.add(denied ? Access.UNREADABLE : Access.HIDDEN, path, why);
        case REDACTED -> rules.replace(path, Objects.requireNonNull(mask.redactedText()), why);
        case SHOWN -> rules.add(Access.READABLE, path, mask.reason());
      }
    }
    // An entry with too many matches has been cut short.
    settings.denyRead().forEach(rule -> expand(rule, true));
  }

  private List<Path> expand(SandboxSettings.PathRule rule, boolean restricts) {
    List<Path> paths = globs.expand(rule, restricts);
    if (paths.size() > PathGlobs.MAX_MATCHES) {
      faults.add(
          "%s: \"%s\" matches more than %d paths; name the folders that hold them"
              .formatted(rule.origin(), rule.text(), PathGlobs.MAX_MATCHES));
    }
    return paths;
  }
}
