package dev.hostgate.tool.tasks.python;

import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.PackageDownloads;
import dev.hostgate.tool.support.task.TaskBudget;
import dev.hostgate.tool.support.task.TaskFiles;
import dev.hostgate.value.PartialString;
import dev.hostgate.value.WordSplitter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The hooks of a pre-commit configuration, with the clones and installs that they need first. */
final class PreCommitHooks {
  /** How a language's packages are installed, and the start of the folder that they go into. */
  private record Installer(String command, String folder) {}

  private static final Map<String, Installer> INSTALLERS =
      Map.of(
          "python", new Installer("pip install", "py_env"),
          "node", new Installer("npm install -g", "node_env"),
          "golang", new Installer("go install", "golangenv"),
          "ruby", new Installer("gem install", "rbenv"));

  /** A hook of the configuration, over its definition in the repository that it comes from. */
  private record Hook(
      DocumentNode own, DocumentNode defined, boolean local, @Nullable FileRef folder) {
    DocumentNode get(String key) {
      return own.get(key).isPresent() ? own.get(key) : defined.get(key);
    }
  }

  private final ToolCall call;
  private final TaskBudget budget;
  private final FileRef top;
  private final DocumentNode config;
  private final FileRef cache;
  private final String database;

  PreCommitHooks(ToolCall call, TaskBudget budget, FileRef top, DocumentNode config) {
    this.call = call;
    this.budget = budget;
    this.top = top;
    this.config = config;
    this.cache =
        call.fileFromEnv(
            "PRE_COMMIT_HOME",
            call.fileFromEnv("XDG_CACHE_HOME", call.home().resolve(".cache"))
                .resolve("pre-commit"));
    this.database =
        Objects.requireNonNullElse(cache.resolve("db.db").read(), PartialString.EMPTY).chars();
  }

  void install() {
    hooks().forEach(this::install);
  }

  /** Runs the hooks of a stage, or the one of them with this name. */
  void run(String stage, PartialString name) {
    List<PartialString> skipped =
        ArgumentLists.commaSeparated(
            List.of(Objects.requireNonNullElse(call.env("SKIP"), PartialString.EMPTY)));
    for (Hook hook : hooks()) {
      Predicate<PartialString> isNamed =
          word -> word.is(hook.get("id").textOr("")) || word.is(hook.get("alias").textOr(","));
      List<String> stages =
          (hook.get("stages").isPresent() ? hook.get("stages") : config.get("default_stages"))
              .texts();
      if ((stages.isEmpty()
              || stages.stream()
                  .anyMatch(
                      each ->
                          stage.equals(each)
                              || stage.equals("pre-" + each)
                              || each.equals("pre-" + stage)))
          && (name.isEmpty() || !name.isKnown() || isNamed.test(name))
          && skipped.stream().noneMatch(isNamed)) {
        install(hook);
        start(hook);
      }
    }
  }

  /** Every repository is cloned, whichever hooks run. */
  private List<Hook> hooks() {
    List<Hook> hooks = new ArrayList<>();
    for (DocumentNode repository : config.get("repos").items()) {
      String url = repository.get("repo").textOr("meta");
      boolean local = url.equals("local");
      String revision = local ? "1" : repository.get("rev").textOr("");
      for (DocumentNode hook :
          url.equals("meta") ? List.<DocumentNode>of() : repository.get("hooks").items()) {
        List<String> more = hook.get("additional_dependencies").texts();
        FileRef plain = local ? null : cloneOf(url, revision);
        FileRef clone =
            cloneOf(more.isEmpty() ? url : url + ":" + String.join(",", more), revision);
        if (!local && (plain == null || clone == null)) {
          budget.command();
          PackageDownloads.fetchWithGit(call, PartialString.of(url), repository.origin());
        }
        hooks.add(
            new Hook(
                hook,
                plain == null ? DocumentNode.MISSING : definition(plain, hook),
                local,
                clone));
      }
    }
    return hooks;
  }

  /** SQLite keeps the three texts of a row side by side: repository, revision and folder. */
  private @Nullable FileRef cloneOf(String repository, String revision) {
    budget.text(database.length() / 16);
    String row = Pattern.quote(repository + revision + cache.path().chars());
    for (Matcher found = Pattern.compile(row + "/(repo\\w{8})").matcher(database); found.find(); ) {
      FileRef clone = cache.resolve(found.group(1));
      if (clone.isDirectory()) {
        return clone;
      }
    }
    return null;
  }

  private static DocumentNode definition(FileRef clone, DocumentNode hook) {
    return TaskFiles.read(clone.resolve(".pre-commit-hooks.yaml"), DocumentFormat.YAML)
        .items()
        .stream()
        .filter(each -> each.get("id").textOr("").equals(hook.get("id").text()))
        .findFirst()
        .orElse(DocumentNode.MISSING);
  }

  private void install(Hook hook) {
    Installer installer = INSTALLERS.get(hook.get("language").textOr(""));
    FileRef clone = hook.folder;
    if (installer == null
        || (clone != null && !clone.glob(installer.folder + "-*/.install_state_v*").isEmpty())) {
      return;
    }
    List<PartialString> argv =
        new ArrayList<>(ArgumentLists.words(PartialString.of(installer.command)));
    hook.get("additional_dependencies").texts().forEach(each -> argv.add(PartialString.of(each)));
    if (installer.command.startsWith("pip")) {
      // The hook's own package, or a placeholder for a local one, is built with tools from the
      // index.
      argv.add(PartialString.of("setuptools"));
    }
    budget.command();
    call.launch(argv).in(clone == null ? cache : clone).via(hook.own.origin()).delegate();
  }

  /** What another repository's hook runs is that repository's code, and is not followed. */
  private void start(Hook hook) {
    String language = hook.get("language").textOr("");
    if (!hook.local || List.of("fail", "pygrep", "docker").contains(language)) {
      return;
    }
    List<PartialString> argv =
        new ArrayList<>(
            language.equals("docker_image") ? PartialString.listOf("docker", "run") : List.of());
    argv.addAll(WordSplitter.SIMPLE.split(PartialString.of(hook.get("entry").textOr(""))));
    if (language.endsWith("script") && !argv.isEmpty()) {
      argv.set(0, top.resolve(argv.get(0)).path());
    }
    hook.get("args").texts().forEach(each -> argv.add(PartialString.of(each)));
    budget.command();
    call.launch(argv).in(top).via("the hook in " + hook.own.origin()).runPerhaps();
  }
}
