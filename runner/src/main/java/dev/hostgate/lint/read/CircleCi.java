package dev.hostgate.lint.read;

import dev.hostgate.text.Snippet;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Reads the {@code run} steps of CircleCI's jobs, commands, workflows and inline orbs. */
final class CircleCi {
  private static final Pattern PARAMETER =
      Pattern.compile("(?<!\\\\)<<\\s*+(pipeline\\.)?(parameters\\.)?([\\w.-]++)\\s*+>>");

  /** The marks around a conditional section, whose text counts. */
  private static final Pattern SECTION = Pattern.compile("<<[#^/]\\s*+[\\w.-]++\\s*+>>");

  private final Document document;
  private final Node top;

  private CircleCi(Document document, Node top) {
    this.document = document;
    this.top = top;
  }

  static void read(Document document, Node top) {
    CircleCi reader = new CircleCi(document, top);
    for (Node owner : top.descendants(node -> !stepsOf(node).isEmpty())) {
      if (!stepsOf(owner).isEmpty()) {
        reader.job(owner);
      }
    }
  }

  private static List<Node> stepsOf(Node owner) {
    List<Node> steps = new ArrayList<>();
    for (String key : List.of("pre-steps", "steps", "post-steps")) {
      steps.addAll(owner.get(key).items);
    }
    return steps;
  }

  private void job(Node job) {
    document.block(job.head, job.end);
    Node named = job.get("executor");
    Node executor = top.get("executors", (named.has("name") ? named.get("name") : named).string());
    Map<String, String> variables = new LinkedHashMap<>();
    List<Piece> pieces = new ArrayList<>();
    for (Node layer : List.of(executor, job)) {
      Node image = layer.get("docker").items.stream().findFirst().orElse(layer.get("machine"));
      pieces.addAll(SystemMirrors.of(image.get("image").string(), job.start));
      variables.putAll(environment(image, job));
      variables.putAll(environment(layer, job));
    }
    for (Node step : stepsOf(job)) {
      // A step may hold others, under a condition or as a command's argument.
      for (Node inner : step.descendants(node -> node.has("run"))) {
        Node run = inner.get("run");
        Snippet code = run.has("command") ? run.get("command").text : run.text;
        if (code != null) {
          document.block(inner.start, inner.end);
          String folder = run.get("working_directory").string();
          String setup =
              Shells.exports(variables)
                  + Shells.exports(environment(run, job))
                  + (folder.matches("[\\w.][\\w./-]*+") ? Shells.cd(folder) : "");
          String shell = (run.has("shell") ? run : job).get("shell").string();
          pieces.addAll(document.inShell(shell, setup, expand(code, job)));
        }
      }
    }
    document.add(pieces);
  }

  private Map<String, String> environment(Node owner, Node job) {
    return owner.get("environment").variables(value -> expand(value, job));
  }

  private Snippet expand(Snippet text, Node job) {
    return text.replace(SECTION, mark -> "")
        .replace(
            PARAMETER,
            use -> {
              Node owner = use.group(1) == null ? job : top;
              String value = owner.get("parameters", use.group(3), "default").string();
              return use.group(2) != null && value.contains("://") ? value : Shells.HOLE;
            });
  }
}
