package dev.hostgate.tool.git;

import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.git.repository.GitInvocation;
import dev.hostgate.value.PartialString;
import dev.hostgate.workspace.KeyUse;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Reports the subcommands that make or check the signatures of commits and tags. */
final class SigningCommands {
  private static final Set<String> COMMITTING = ToolTables.names("git/git", "committing");
  private static final Set<String> SHOWING = ToolTables.names("git/git", "showing");
  private static final Pattern SIGN_COMMIT = Pattern.compile("-[aenqsv]*S.*|--gpg-sign(=.*)?");
  private static final Pattern SIGN_TAG = Pattern.compile("-[aef]*[su].*|--sign|--local-user.*");
  private static final Pattern VERIFY_TAG = Pattern.compile("-v|--verify");
  private static final Pattern VERIFY =
      Pattern.compile("--show-signature|--verify-signatures|.*%(G[?GSKFPT]|\\(signature).*");

  private SigningCommands() {}

  static void report(GitInvocation git, String subcommand, List<PartialString> args) {
    if (subcommand.equals("verify-commit")
        || subcommand.equals("verify-tag")
        || has(args, subcommand.equals("tag") ? VERIFY_TAG : VERIFY)
        || (SHOWING.contains(subcommand) && git.config().isOn("log", "", "showSignature"))) {
      git.call().usesKey(KeyUse.Git.VERIFIES);
    }
    if (COMMITTING.contains(subcommand)) {
      report(git, has(args, SIGN_COMMIT) || git.config().isOn("commit", "", "gpgSign"));
    } else if (subcommand.equals("tag") && !args.isEmpty() && !has(args, VERIFY_TAG)) {
      report(
          git,
          has(args, SIGN_TAG)
              || git.config().isOn("tag", "", "gpgSign")
              || git.config().isOn("tag", "", "forceSignAnnotated"));
    }
  }

  private static void report(GitInvocation git, boolean asked) {
    git.call().usesKey(asked ? KeyUse.Git.SIGNS : KeyUse.Git.MAY_SIGN);
  }

  private static boolean has(List<PartialString> args, Pattern option) {
    for (PartialString arg : args) {
      if (option.matcher(arg.chars()).matches()) {
        return true;
      }
    }
    return false;
  }
}
