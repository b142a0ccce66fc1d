package dev.hostgate.tool.tasks.python;

import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.PackageDownloads;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.task.TaskBudget;
import dev.hostgate.tool.support.task.TaskFiles;
import dev.hostgate.tool.tasks.TaskRunner;
import dev.hostgate.value.PartialString;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** The subcommands of pre-commit. */
public final class PreCommit extends TaskRunner {
  private static final OptionTable OPTIONS = ToolTables.options("tasks/pre-commit", "common");
  private static final Set<String> OFFLINE = ToolTables.names("tasks/pre-commit", "offline");

  @Override
  protected void follow(ToolCall call) {
    ParsedOptions options = OPTIONS.parse(call.args());
    List<PartialString> operands = options.operands();
    String subcommand = operands.isEmpty() ? "run" : operands.get(0).chars();
    if (options.has("--help")
        || OFFLINE.contains(subcommand)
        || (subcommand.equals("install") && !options.has("--install-hooks"))) {
      return;
    }
    if (!subcommand.equals("autoupdate")) {
      call.opaque();
    }
    if (subcommand.equals("try-repo")) {
      PackageDownloads.fetchWithGit(
          call, ArgumentLists.first(ArgumentLists.rest(operands)), "try-repo");
      return;
    }
    FileRef git = call.cwd().findUpward(".git");
    FileRef top = git == null ? call.cwd() : TaskFiles.folderOf(git);
    PartialString named = options.value("--config");
    FileRef file =
        named != null && call.file(named).exists()
            ? call.file(named)
            : top.resolve(
                Objects.requireNonNullElse(named, PartialString.of(".pre-commit-config.yaml")));
    DocumentNode config = TaskFiles.read(file, DocumentFormat.YAML);
    if (subcommand.equals("autoupdate")) {
      update(call, config, options.values("--repo"));
      return;
    }
    PreCommitHooks hooks = new PreCommitHooks(call, new TaskBudget(call), top, config);
    if (subcommand.startsWith("install")) {
      hooks.install();
    } else {
      String stage =
          Objects.requireNonNullElse(options.value("--hook-stage"), PartialString.of("pre-commit"))
              .chars();
      boolean namesHook = subcommand.equals("run") && !options.has("--files");
      hooks.run(
          stage,
          namesHook ? ArgumentLists.first(ArgumentLists.rest(operands)) : PartialString.EMPTY);
    }
  }

  private static void update(ToolCall call, DocumentNode config, List<PartialString> only) {
    for (DocumentNode repository : config.get("repos").items()) {
      PartialString url = PartialString.of(repository.get("repo").textOr("local"));
      if (!url.is("local")
          && !url.is("meta")
          && (only.isEmpty()
              || only.contains(url)
              || !only.stream().allMatch(PartialString::isKnown))) {
        PackageDownloads.fetchWithGit(call, url, repository.origin());
      }
    }
  }
}
