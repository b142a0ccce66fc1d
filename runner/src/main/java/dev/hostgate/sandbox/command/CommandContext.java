package dev.hostgate.sandbox.command;

import dev.hostgate.policy.PolicyContext;
import dev.hostgate.redaction.CommandEnvironment;
import dev.hostgate.redaction.FileMask;
import dev.hostgate.redaction.MaskedWorkspace;
import dev.hostgate.redaction.ReadRules;
import dev.hostgate.redaction.SecretPlaceholders;
import dev.hostgate.redaction.UntrustedLinks;
import dev.hostgate.sandbox.exclusion.AuditedCommand;
import dev.hostgate.sandbox.exclusion.CommandExclusion;
import dev.hostgate.settings.CredentialSettings;
import dev.hostgate.settings.SandboxSettings;
import dev.hostgate.settings.SandboxSettings.PathRule;
import dev.hostgate.settings.SandboxSettings.Sourced;
import dev.hostgate.workspace.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Where one command will run, and which files and variables it will see there.
 *
 * @param sandboxed whether it runs inside the sandbox
 * @param view its environment and files
 * @param notes why it stays inside, if it was meant to leave
 * @param globs expands the paths in the settings
 */
public record CommandContext(
    boolean sandboxed, MaskedWorkspace view, List<String> notes, PathGlobs globs) {

  /** {@code unsandboxed} tells whether the caller asks to run the command outside. */
  public static CommandContext of(
      PolicyContext policyContext, String command, boolean unsandboxed) {
    SandboxSettings settings = policyContext.sandbox();
    PathGlobs globs = new PathGlobs(settings, policyContext.hostgatePaths().home());
    if (!settings.enabled().value()
        || (unsandboxed && settings.allowUnsandboxedCommands().value())) {
      return outside(policyContext, globs);
    }
    CommandExclusion exclusion = exclusion(policyContext, globs, command, settings);
    if (exclusion.leaves()) {
      return outside(policyContext, globs);
    }
    List<String> notes = new ArrayList<>();
    if (unsandboxed) {
      notes.add("--unsandboxed is ignored, because sandbox.allowUnsandboxedCommands is not set");
    }
    if (exclusion.obstacle() != null) {
      notes.add("kept in the sandbox despite excludedCommands: " + exclusion.obstacle());
    }
    notes.addAll(new IgnoredProjectKeys(policyContext).forCommand(command, unsandboxed));
    CommandEnvironment own = environmentInside(policyContext);
    return new CommandContext(
        true, masked(policyContext, globs, own, List.of()), List.copyOf(notes), globs);
  }

  /** Tells whether the {@code excludedCommands} of other settings would let the command leave. */
  static boolean leavesWith(PolicyContext policyContext, String command, SandboxSettings other) {
    PathGlobs globs = new PathGlobs(policyContext.sandbox(), policyContext.hostgatePaths().home());
    return exclusion(policyContext, globs, command, other).leaves();
  }

  private static CommandExclusion exclusion(
      PolicyContext policyContext, PathGlobs globs, String command, SandboxSettings settings) {
    List<String> patterns = texts(settings.excludedCommands());
    List<String> writable = patterns.isEmpty() ? List.of() : writable(policyContext, globs);
    return CommandExclusion.of(command, patterns, policyContext.workspace(), writable);
  }

  /** Returns the context of any command that stays inside the sandbox. */
  public static CommandContext inside(PolicyContext policyContext) {
    PathGlobs globs = new PathGlobs(policyContext.sandbox(), policyContext.hostgatePaths().home());
    CommandEnvironment own = environmentInside(policyContext);
    return new CommandContext(true, masked(policyContext, globs, own, List.of()), List.of(), globs);
  }

  /**
   * Returns the environment in the sandbox. A lent variable is a placeholder for every command,
   * whether its hosts are predicted or not.
   */
  private static CommandEnvironment environmentInside(PolicyContext policyContext) {
    Map<String, String> placeholders = new HashMap<>();
    for (CredentialSettings.LentVariable lent :
        new CredentialSettings(policyContext.settings()).variables()) {
      String secret = lent.secretIn(policyContext.workspace());
      if (!secret.isEmpty()) {
        placeholders.put(lent.name(), SecretPlaceholders.of(secret));
      }
    }
    return CommandEnvironment.inside(
            policyContext.workspace().environment(), passed(policyContext.sandbox()))
        .with(placeholders);
  }

  private static MaskedWorkspace masked(
      PolicyContext policyContext,
      PathGlobs globs,
      CommandEnvironment environment,
      List<String> alsoDenied) {
    SandboxSettings settings = policyContext.sandbox();
    Workspace disk = policyContext.workspace();
    Path home = policyContext.hostgatePaths().home();
    return MaskedWorkspace.hiding(
        disk,
        environment,
        home.toString(),
        () ->
            new ReadRules(
                Stream.concat(paths(settings.denyRead(), globs, true).stream(), alsoDenied.stream())
                    .toList(),
                paths(settings.allowRead(), globs, false),
                path -> isWritable(policyContext, globs, path)));
  }

  /** Returns this context for a machine on which no file can be hidden. */
  public CommandContext withRealFiles(PolicyContext policyContext) {
    return new CommandContext(
        sandboxed,
        MaskedWorkspace.showing(policyContext.workspace(), view.commandEnvironment()),
        notes,
        globs);
  }

  /**
   * Returns this context for a machine that can hide a file, but cannot show a redacted copy of it.
   */
  public CommandContext withoutRedactedCopies(PolicyContext policyContext) {
    List<String> replaced = new ArrayList<>();
    for (FileMask mask : view.masks()) {
      if (mask.kind() == FileMask.Kind.REDACTED) {
        replaced.add(mask.path());
      }
    }
    return replaced.isEmpty()
        ? this
        : new CommandContext(
            sandboxed,
            masked(policyContext, globs, view.commandEnvironment(), replaced),
            notes,
            globs);
  }

  /** Tells whether the command, run here, is an {@link AuditedCommand}. */
  public boolean isAudited(PolicyContext policyContext, String command) {
    List<String> folders = writable(policyContext, globs);
    folders.add("/tmp");
    String temporary = policyContext.workspace().ownEnvironment().getOrDefault("TMPDIR", "");
    if (!temporary.isEmpty()) {
      folders.add(temporary.startsWith("/") ? temporary : view.cwd() + "/" + temporary);
    }
    return AuditedCommand.matches(command, view, folders);
  }

  /**
   * Returns the folders in which a command could plant a program. Elsewhere the sandbox keeps
   * PATH's folders read-only.
   */
  private static List<String> writable(PolicyContext policyContext, PathGlobs globs) {
    List<String> folders = paths(policyContext.sandbox().allowWrite(), globs, false);
    folders.add(policyContext.hostgatePaths().project().toString());
    return folders;
  }

  /**
   * Tells whether a command may be able to write a path. Even a protected path in a writable folder
   * counts.
   */
  private static boolean isWritable(PolicyContext policyContext, PathGlobs globs, String link) {
    Workspace disk = policyContext.workspace();
    Path home = real(disk, policyContext.hostgatePaths().home().toString());
    Path path = Path.of(link);
    for (String name : List.of("/tmp", disk.ownEnvironment().getOrDefault("TMPDIR", ""))) {
      Path temporary = real(disk, name);
      // A home folder inside a temporary folder stays read-only.
      if (path.startsWith(temporary) && !(home.startsWith(temporary) && path.startsWith(home))) {
        return true;
      }
    }
    return UntrustedLinks.mayBeInProject(path, home)
        || writable(policyContext, globs).stream()
            .anyMatch(folder -> !folder.equals("/") && path.startsWith(real(disk, folder)));
  }

  private static Path real(Workspace disk, String path) {
    return Path.of(Objects.requireNonNullElse(disk.realPath(path), path));
  }

  private static CommandContext outside(PolicyContext policyContext, PathGlobs globs) {
    Workspace disk = policyContext.workspace();
    CommandEnvironment environment =
        CommandEnvironment.outside(disk.environment(), passed(policyContext.sandbox()));
    return new CommandContext(false, MaskedWorkspace.showing(disk, environment), List.of(), globs);
  }

  private static List<String> passed(SandboxSettings settings) {
    List<String> passed = texts(settings.passedVariables());
    if (!settings.allowUnixSockets().isEmpty()) {
      // The variable only says where the agent is. The setting decides whether it can be reached.
      passed.add("SSH_AUTH_SOCK");
    }
    return passed;
  }

  private static List<String> texts(List<Sourced<String>> entries) {
    List<String> texts = new ArrayList<>();
    for (Sourced<String> entry : entries) {
      texts.add(entry.value());
    }
    return texts;
  }

  private static List<String> paths(List<PathRule> rules, PathGlobs globs, boolean restricts) {
    List<String> paths = new ArrayList<>();
    for (PathRule rule : rules) {
      for (Path path : globs.expand(rule, restricts)) {
        paths.add(path.toString());
      }
    }
    return paths;
  }
}
