package dev.hostgate.lint.read;

import dev.hostgate.text.Snippet;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Reads the {@code run} steps of a GitHub workflow or composite action. */
final class Workflow {
  /** A string inside an expression may hold two closing braces. */
  private static final Pattern EXPRESSION =
      Pattern.compile("\\$\\{\\{((?:[^'}]++|'[^']*+'|}(?!}))*+)}}");

  private static final String ENV_FILE = "/tmp/github-env";

  /** Does what the runner does with the lines that earlier steps added to $GITHUB_ENV. */
  private static final String LOAD_ENV_FILE =
      "while IFS= read -r _line; do export \"$_line\"; done < " + ENV_FILE + "\n";

  private final Document document;

  Workflow(Document document) {
    this.document = document;
  }

  void read(Node top) {
    Map<String, String> runner = new LinkedHashMap<>();
    runner.put("GITHUB_WORKSPACE", Document.ROOT);
    runner.put("GITHUB_ACTION_PATH", document.folder());
    runner.put("GITHUB_ENV", ENV_FILE);
    Map<String, String> shared = with(runner, top.get("env"));
    for (Node job : top.get("jobs").entries.values()) {
      document.block(job.head, job.end);
      job(top, job, with(with(shared, job.get("container", "env")), job.get("env")));
    }
    job(Node.NONE, top.get("runs"), runner);
  }

  private void job(Node top, Node job, Map<String, String> shared) {
    boolean windows =
        job.get("runs-on").texts().stream().anyMatch(label -> label.chars().startsWith("windows"));
    boolean exports = false;
    List<Piece> pieces = new ArrayList<>();
    for (Node step : job.get("steps").items) {
      Node run = step.get("run");
      if (run.text == null) {
        continue;
      }
      document.block(step.start, step.end);
      document.block(run.head, run.end);
      Map<String, String> variables = with(shared, step.get("env"));
      Map<String, String> own = new LinkedHashMap<>(variables);
      own.keySet().retainAll(step.get("env").entries.keySet());
      String folder = setting("working-directory", step, job, top, variables);
      String setup =
          Shells.exports(shared)
              + (exports ? LOAD_ENV_FILE : "")
              + Shells.exports(own)
              + (folder.isEmpty() ? "" : Shells.cd(folder));
      String shell = setting("shell", step, job, top, variables);
      pieces.addAll(
          step(shell.isEmpty() && windows ? "pwsh" : shell, setup, expand(run.text, variables)));
      exports |= run.string().contains("GITHUB_ENV");
    }
    document.add(pieces);
  }

  private List<Piece> step(String shell, String setup, Snippet code) {
    String program = StringUtils.substringBefore(shell, ' ');
    if (shell.isEmpty() || program.equals(Shells.HOLE) || Shells.startsShell(shell)) {
      return List.of(Piece.isolated(setup, code));
    }
    if (program.matches("python[\\d.]*+|node|ruby|perl")) {
      Snippet option = Snippet.at(program.startsWith("python") ? "-c" : "-e", code.offset(0));
      int start = code.strip().offset(0);
      return List.of(Piece.program(setup, List.of(Snippet.at(program, start), option, code)));
    }
    return document.sift(setup, code);
  }

  private String setting(String key, Node step, Node job, Node top, Map<String, String> variables) {
    for (Node node :
        List.of(step.get(key), job.get("defaults", "run", key), top.get("defaults", "run", key))) {
      if (node.text != null) {
        return expand(node.text, variables).chars();
      }
    }
    return "";
  }

  private Map<String, String> with(Map<String, String> outer, Node env) {
    Map<String, String> variables = new LinkedHashMap<>(outer);
    env.entries.forEach(
        (name, value) ->
            variables.put(name, value.text == null ? "" : expand(value.text, outer).chars()));
    return variables;
  }

  /** An expression is a hole, unless it only names a value that this file spells out. */
  private Snippet expand(Snippet text, Map<String, String> variables) {
    return text.replace(
        EXPRESSION,
        use -> {
          String name = use.group(1).strip();
          return switch (name) {
            case "github.workspace" -> Document.ROOT;
            case "github.action_path" -> document.folder();
            default ->
                name.startsWith("env.")
                    ? variables.getOrDefault(name.substring("env.".length()), Shells.HOLE)
                    : Shells.HOLE;
          };
        });
  }
}
