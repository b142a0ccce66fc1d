package dev.hostgate.tool.git;

import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.git.repository.GitFolder;
import dev.hostgate.tool.git.repository.GitInvocation;
import dev.hostgate.tool.git.repository.GitSetting;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import java.util.List;
import java.util.Set;

/** The hooks that a subcommand fires. Each is a program like any other. */
final class GitHooks {
  private static final List<String> COMMIT =
      List.of("pre-commit", "prepare-commit-msg", "commit-msg", "post-commit");
  private static final Set<String> SKIPPED_BY_NO_VERIFY =
      ToolTables.names("git/git", "skippedByNoVerify");
  private static final OptionTable COMMIT_OPTIONS = ToolTables.options("git/git", "commit");
  private static final OptionTable HOOK = ToolTables.options("git/git", "hook");

  private GitHooks() {}

  private static List<String> firedBy(String subcommand) {
    return switch (subcommand) {
      case "commit" -> COMMIT;
      case "merge", "pull" -> List.of("pre-merge-commit", "commit-msg", "post-merge");
      case "rebase" -> List.of("pre-rebase", "post-checkout", "post-rewrite");
      case "checkout", "switch" -> List.of("post-checkout");
      case "cherry-pick", "revert" -> List.of("prepare-commit-msg", "post-commit");
      case "am" -> List.of("applypatch-msg", "pre-applypatch", "post-applypatch");
      default -> List.of();
    };
  }

  static void fire(GitInvocation git, String subcommand, List<PartialString> args) {
    List<String> hooks = firedBy(subcommand);
    if (hooks.isEmpty() || git.folder() == null) {
      return;
    }
    boolean unverified = args.contains(PartialString.of("--no-verify"));
    if (subcommand.equals("commit")) {
      ParsedOptions options = COMMIT_OPTIONS.parse(args);
      unverified = options.has("--no-verify");
      if (options.has("--dry-run")) {
        return;
      }
      if (options.has("--amend")) {
        run(git, "post-rewrite", List.of());
      }
    }
    for (String hook : hooks) {
      if (!unverified || !SKIPPED_BY_NO_VERIFY.contains(hook)) {
        run(git, hook, List.of());
      }
    }
  }

  /** {@code git hook run NAME}. */
  static void command(GitInvocation git, List<PartialString> args) {
    PartialString name = ArgumentLists.at(1, HOOK.parse(args).operands());
    if (name != null) {
      run(git, name.chars(), List.of());
    }
  }

  /** Runs a hook if it is there. Without {@code args}, it gets some that are not known. */
  static void run(GitInvocation git, String name, List<PartialString> args) {
    GitFolder folder = git.folder();
    if (folder == null) {
      return;
    }
    GitSetting moved = git.config().last("core", "hooksPath");
    FileRef hooks =
        moved == null ? folder.common().resolve("hooks") : git.path(folder.top(), moved.value());
    FileRef hook = hooks.resolve(name);
    if (hook.isFile()) {
      PartialString unknown = PartialString.unknown(Hole.WORD, "an argument that git gives a hook");
      List<PartialString> given = args.isEmpty() ? List.of(unknown, unknown, unknown) : args;
      git.launch(ArgumentLists.concat(List.of(hook.path()), given), List.of("the hook " + name))
          .in(folder.top())
          .stdin(PartialString.unknown("what git tells a hook"))
          .run();
    }
  }
}
