package dev.hostgate.lint.read;

import dev.hostgate.document.DocumentNode;
import dev.hostgate.lint.source.AutomationFile;
import dev.hostgate.lint.source.EmbeddedScript;
import dev.hostgate.lint.source.ShellTexts;
import dev.hostgate.value.Snippet;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads the steps of a GitHub workflow or composite action. */
final class WorkflowReader {
  private static final String ENV_FILE = "/tmp/github-env";

  /** Does what the runner does with the lines that earlier steps added to $GITHUB_ENV. */
  private static final String LOAD_ENV_FILE =
      "while IFS= read -r _line; do export \"$_line\"; done < " + ENV_FILE + "\n";

  private final AutomationFile automation;
  private final DocumentNode top;
  private final GithubExpressions expressions;

  WorkflowReader(AutomationFile automation, DocumentNode top) {
    this.automation = automation;
    this.top = top;
    this.expressions = new GithubExpressions(automation, top);
  }

  void read() {
    Map<String, String> runner = new LinkedHashMap<>();
    runner.put("GITHUB_WORKSPACE", AutomationFile.ROOT);
    runner.put("GITHUB_ACTION_PATH", automation.folder());
    runner.put("GITHUB_ENV", ENV_FILE);
    Map<String, String> shared = with(runner, top.get("env"));
    for (DocumentNode job : top.get("jobs").entries().values()) {
      automation.addBlock(job.keyStart(), job.end());
      job(job, job.get("steps"), with(with(shared, job.get("container", "env")), job.get("env")));
    }
    job(top.get("runs"), top.get("runs", "steps"), runner);
    // A workflow in Markdown has its agent's job at the top.
    for (String key : List.of("pre-steps", "steps", "post-steps")) {
      job(top, top.get(key), shared);
    }
  }

  private void job(DocumentNode job, DocumentNode steps, Map<String, String> shared) {
    String system = system(job);
    boolean exports = false;
    List<EmbeddedScript> jobScripts = new ArrayList<>();
    for (DocumentNode step : steps.listItems()) {
      automation.addBlock(step.start(), step.end());
      Map<String, String> variables = with(shared, step.get("env"));
      Map<String, String> own = new LinkedHashMap<>(variables);
      own.keySet().retainAll(step.get("env").entries().keySet());
      String setup =
          ShellTexts.exports(shared) + (exports ? LOAD_ENV_FILE : "") + ShellTexts.exports(own);
      String uses = step.textOf("uses");
      String shell = ActionInputs.shell(uses, step.get("with"));
      List<DocumentNode> scripts =
          ActionInputs.commands(uses).stream().map(input -> step.get("with", input)).toList();
      if (step.has("run")) {
        String folder = setting("working-directory", step, job, variables);
        // A folder that is all one expression is somewhere in the checkout.
        setup += folder.isEmpty() || folder.equals(ShellTexts.HOLE) ? "" : ShellTexts.cd(folder);
        shell = setting("shell", step, job, variables);
        scripts = List.of(step.get("run"));
      }
      shell = shell.isEmpty() && system.startsWith("windows") ? "pwsh" : shell;
      for (DocumentNode script : scripts) {
        if (script.snippet() != null) {
          automation.addBlock(script.keyStart(), script.end());
          jobScripts.addAll(
              automation.scriptsFor(shell, setup, expressions.expand(script.snippet(), variables)));
          exports |= script.textOr("").contains("GITHUB_ENV");
        }
      }
    }
    if (!jobScripts.isEmpty()) {
      jobScripts.addAll(0, SystemMirrors.of(system, job.start()));
    }
    automation.add(jobScripts);
  }

  /** Returns the job's image or its runner's labels; for a matrix, all that it may be. */
  private static String system(DocumentNode job) {
    DocumentNode container = job.get("container");
    String image = container.has("image") ? container.textOf("image") : container.textOr("");
    List<String> labels = job.get("runs-on").snippets().stream().map(Snippet::chars).toList();
    if (!image.isEmpty()) {
      return image;
    } else if (labels.stream().anyMatch(label -> label.startsWith("windows"))) {
      return "windows";
    } else if (labels.stream().anyMatch(label -> label.contains("matrix."))) {
      // apt runs only on the Linux ones.
      return job.get("strategy", "matrix").descendants().stream()
          .map(node -> node.textOr(""))
          .filter(label -> label.startsWith("ubuntu-"))
          .findFirst()
          .orElse("");
    }
    return String.join(" ", labels);
  }

  private String setting(
      String key, DocumentNode step, DocumentNode job, Map<String, String> variables) {
    for (DocumentNode node :
        List.of(step.get(key), job.get("defaults", "run", key), top.get("defaults", "run", key))) {
      if (node.snippet() != null) {
        return expressions.expand(node.snippet(), variables).chars();
      }
    }
    return "";
  }

  private Map<String, String> with(Map<String, String> outer, DocumentNode env) {
    Map<String, String> variables = new LinkedHashMap<>(outer);
    env.entries()
        .forEach(
            (name, value) ->
                variables.put(
                    name,
                    value.snippet() == null
                        ? ""
                        : expressions.expand(value.snippet(), outer).chars()));
    return variables;
  }
}
