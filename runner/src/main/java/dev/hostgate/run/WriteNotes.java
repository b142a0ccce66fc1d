package dev.hostgate.run;

import dev.hostgate.policy.PolicyContext;
import dev.hostgate.redaction.MaskedWorkspace;
import dev.hostgate.sandbox.command.IgnoredProjectKeys;
import dev.hostgate.sandbox.policy.GitPaths;
import dev.hostgate.sandbox.policy.PathPermissions;
import dev.hostgate.sandbox.policy.PathRule;
import dev.hostgate.sandbox.policy.SandboxPolicyBuilder;
import dev.hostgate.settings.SettingKey;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Explains why a write is blocked. If writes cannot be observed, it uses those that the analysis
 * predicts.
 */
final class WriteNotes {
  static final String MOUNT_POINTS =
      "while a command runs, the sandbox keeps folders such as .claude and .hostgate in the project."
          + " git cannot remove them, nor clone beside them: clone into a subfolder";

  private static final Pattern EMPTYING =
      Pattern.compile(
          " (clean -\\w*x|stash (push )?(-a|--all)|clone [^;&|\\n]{1,300} \\.(\\s|;|$))");
  private static final int MAX_NOTES = 3;

  private WriteNotes() {}

  /** Tells whether the text has one of the git subcommands that need an empty folder. */
  static boolean mayMeetMountPoints(String command) {
    return command.contains("git ") && EMPTYING.matcher(command).find();
  }

  /**
   * Returns the notes. git reports that it could not write its configuration, but often succeeds
   * anyway.
   */
  static RunNotes on(
      PolicyContext policyContext, MaskedWorkspace view, PathPermissions permissions) {
    List<String> always = new ArrayList<>();
    List<String> onFailure = new ArrayList<>();
    Set<String> remedies = new HashSet<>();
    IgnoredProjectKeys keys = new IgnoredProjectKeys(policyContext);
    for (String written : view.writes()) {
      try {
        Path path = Path.of(written);
        if (!path.startsWith("/dev") && !path.startsWith("/proc") && !permissions.canWrite(path)) {
          PathRule rule = permissions.ruleFor(path);
          String remedy = remedy(path, rule, permissions);
          if (remedies.add(remedy) && remedies.size() <= MAX_NOTES) {
            boolean config = rule != null && rule.why().equals(GitPaths.CONFIG);
            List<String> notes = config ? always : onFailure;
            notes.add(RunNotes.line("the sandbox blocks writes to " + path + ": " + remedy));
            (config ? keys.forKey(SettingKey.ALLOW_GIT_CONFIG) : keys.forPath(path, true))
                .forEach(sentence -> notes.add(RunNotes.line(sentence)));
          }
        }
      } catch (InvalidPathException e) {
        // No file has such a name.
      }
    }
    return new RunNotes(always, onFailure);
  }

  /** Returns a sentence. The rule is null if none makes the path writable. */
  static String cause(@Nullable PathRule rule) {
    if (rule == null || rule.why().equals(SandboxPolicyBuilder.HOME)) {
      return "it is outside the project";
    }
    String why = rule.why();
    return switch (rule.access()) {
      case NOT_WRITABLE -> "it is left out of what is writable (" + why + ")";
      case HIDDEN, UNREADABLE, REPLACED -> "it is hidden (" + why + ")";
      case WRITABLE ->
          "it is a place of credentials, or differs only in letter case from a protected path";
      default ->
          why.startsWith(SandboxPolicyBuilder.DENY_WRITE)
              ? "it is listed in " + why
              : "it is protected (" + why + "); a person can change it outside the sandbox";
    };
  }

  private static String remedy(Path path, @Nullable PathRule rule, PathPermissions permissions) {
    if (rule != null && rule.why().equals(GitPaths.CONFIG)) {
      return "it is " + rule.why() + "; filesystem.allowGitConfig allows that";
    }
    return cause(rule)
        + (permissions.isProtected(path)
            ? ""
            : "; " + SandboxPolicyBuilder.ALLOW_WRITE + " can list it");
  }
}
