package dev.hostgate.program.tasks.python;

import dev.hostgate.data.Data;
import dev.hostgate.data.Format;
import dev.hostgate.program.Call;
import dev.hostgate.program.FileRef;
import dev.hostgate.program.OptionTable;
import dev.hostgate.program.Options;
import dev.hostgate.program.packaging.Arguments;
import dev.hostgate.program.packaging.Downloads;
import dev.hostgate.program.tasks.Allowance;
import dev.hostgate.program.tasks.TaskFiles;
import dev.hostgate.program.tasks.TaskRunner;
import dev.hostgate.text.Text;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** The subcommands of pre-commit. */
public final class PreCommit extends TaskRunner {
  private static final OptionTable OPTIONS =
      OptionTable.of(
          """
          -h|--help|-V|--version -c|--config= --color= --hook-stage|--hook-type|-t= --hook-dir=
          --install-hooks --repo= -j|--jobs= --from-ref|--source|-s= --to-ref|--origin|-o= --files=
          --commit-msg-filename= --ref|--rev=
          """);
  private static final Set<String> OFFLINE =
      Arguments.names(
          "clean gc help init-templatedir migrate-config sample-config uninstall validate-config validate-manifest");

  @Override
  protected void follow(Call call) {
    Options options = OPTIONS.parse(call.args());
    List<Text> operands = options.operands();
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
      Downloads.fetchWithGit(call, Arguments.first(Arguments.rest(operands)), "try-repo");
      return;
    }
    FileRef git = call.cwd().findUpward(".git");
    FileRef top = git == null ? call.cwd() : TaskFiles.folderOf(git);
    Text named = options.value("--config");
    FileRef file =
        named != null && call.file(named).exists()
            ? call.file(named)
            : top.resolve(Objects.requireNonNullElse(named, Text.of(".pre-commit-config.yaml")));
    Data config = TaskFiles.read(file, Format.YAML);
    if (subcommand.equals("autoupdate")) {
      update(call, config, options.values("--repo"));
      return;
    }
    PreCommitHooks hooks = new PreCommitHooks(call, new Allowance(call), top, config);
    if (subcommand.startsWith("install")) {
      hooks.install();
    } else {
      String stage =
          Objects.requireNonNullElse(options.value("--hook-stage"), Text.of("pre-commit")).chars();
      boolean namesHook = subcommand.equals("run") && !options.has("--files");
      hooks.run(stage, namesHook ? Arguments.first(Arguments.rest(operands)) : Text.EMPTY);
    }
  }

  private static void update(Call call, Data config, List<Text> only) {
    for (Data repository : config.get("repos").items()) {
      Text url = Text.of(repository.get("repo").textOr("local"));
      if (!url.is("local")
          && !url.is("meta")
          && (only.isEmpty() || only.contains(url) || !only.stream().allMatch(Text::isKnown))) {
        Downloads.fetchWithGit(call, url, repository.origin());
      }
    }
  }
}
