package dev.hostgate.lint.read;

import dev.hostgate.lint.source.AutomationFile;
import dev.hostgate.lint.source.EmbeddedScript;
import dev.hostgate.lint.source.PositionedNode;
import dev.hostgate.lint.source.ShellTexts;
import dev.hostgate.value.Snippet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads the {@code run} steps of CircleCI's jobs, commands, workflows and inline orbs. */
final class CircleCiReader {
  private static final Pattern PARAMETER =
      Pattern.compile("(?<!\\\\)<<\\s*+(pipeline\\.)?(parameters\\.)?([\\w.-]++)\\s*+>>");

  /** The marks around a conditional section, whose text counts. */
  private static final Pattern SECTION = Pattern.compile("<<[#^/]\\s*+[\\w.-]++\\s*+>>");

  private static final Pattern ESCAPED_MARK = Pattern.compile("\\\\<<");
  private static final String ENV_FILE = "/tmp/circleci-env";

  private final AutomationFile document;
  private final PositionedNode top;

  /** The parameters that a call gives to the job or command, if they may name a host. */
  private final Map<String, String> given;

  private CircleCiReader(AutomationFile document, PositionedNode top, Map<String, String> given) {
    this.given = given;
    this.document = document;
    this.top = top;
  }

  static void read(AutomationFile document, PositionedNode top) {
    List<PositionedNode> all = top.descendants();
    for (PositionedNode owner : top.descendants(node -> !stepsOf(node).isEmpty())) {
      if (!stepsOf(owner).isEmpty()) {
        calls(owner, all).forEach(given -> new CircleCiReader(document, top, given).job(owner));
      }
    }
  }

  /** Returns the different parameters with which the file calls a job or a command. */
  private static Set<Map<String, String>> calls(PositionedNode owner, List<PositionedNode> all) {
    Set<Map<String, String>> calls = new LinkedHashSet<>();
    String name = owner.has("parameters") ? nameOf(owner, all) : "";
    for (PositionedNode list : name.isEmpty() ? List.<PositionedNode>of() : all) {
      for (PositionedNode item : list.items) {
        if (item.has(name) || item.string().equals(name)) {
          Map<String, String> given = new HashMap<>();
          owner
              .get("parameters")
              .entries
              .forEach((key, each) -> given.put(key, each.get("default").string()));
          given.putAll(
              item.get(name).variables(value -> value.replace(PARAMETER, use -> ShellTexts.HOLE)));
          given.values().removeIf(value -> !value.contains("."));
          calls.add(given);
        }
      }
    }
    return calls.isEmpty() ? Set.of(Map.of()) : calls;
  }

  private static String nameOf(PositionedNode owner, List<PositionedNode> all) {
    return all.stream()
        .flatMap(node -> node.entries.entrySet().stream())
        .filter(entry -> entry.getValue().equals(owner))
        .map(Map.Entry::getKey)
        .findFirst()
        .orElse("");
  }

  private static List<PositionedNode> stepsOf(PositionedNode owner) {
    List<PositionedNode> steps = new ArrayList<>();
    for (String key : List.of("pre-steps", "steps", "post-steps")) {
      steps.addAll(owner.get(key).items);
    }
    return steps;
  }

  private void job(PositionedNode job) {
    document.block(job.head, job.end);
    PositionedNode named = job.get("executor");
    PositionedNode executor =
        top.get("executors", (named.has("name") ? named.get("name") : named).string());
    Map<String, String> variables = new LinkedHashMap<>();

    List<EmbeddedScript> pieces = new ArrayList<>();
    String jobShell =
        named.descendants().stream().anyMatch(each -> each.string().matches("win(?:dows)?/.*"))
            ? "pwsh"
            : "";
    boolean exports = false;
    for (PositionedNode layer : List.of(executor, job)) {
      jobShell = layer.has("shell") ? layer.get("shell").string() : jobShell;
      layer.get("docker").items.forEach(each -> document.ownHosts().add(each.get("name").string()));
      PositionedNode image =
          layer.get("docker").items.stream().findFirst().orElse(layer.get("machine"));
      pieces.addAll(SystemMirrors.of(image.get("image").string(), job.start));
      variables.putAll(environment(image, job));
      variables.putAll(environment(layer, job));
    }
    for (PositionedNode step : stepsOf(job)) {
      // A step may hold others, under a condition or as a command's argument.
      for (PositionedNode inner : step.descendants(node -> node.has("run") || node.has("deploy"))) {
        PositionedNode run = inner.get(inner.has("run") ? "run" : "deploy");
        Snippet code = run.has("command") ? run.get("command").text : run.text;
        if (code != null) {
          document.block(inner.start, inner.end);
          String folder = run.get("working_directory").string();
          String setup =
              ShellTexts.exports(variables)
                  + ShellTexts.exports(environment(run, job))
                  + (exports ? ". " + ENV_FILE + "\n" : "")
                  + (folder.matches("[\\w.][\\w./-]*+") ? ShellTexts.cd(folder) : "");
          String shell =
              run.has("shell")
                  ? run.get("shell").string()
                  : named.has("shell") ? named.get("shell").string() : jobShell;
          boolean writes = code.chars().contains("BASH_ENV");
          // Each step's bash starts by reading what earlier steps have added to that file.
          String file = writes ? "BASH_ENV=" + ENV_FILE + "\n" : "";
          pieces.addAll(document.inShell(shell, setup + file, expand(code, job)));
          exports |= writes;
        }
      }
    }
    document.add(pieces);
  }

  private Map<String, String> environment(PositionedNode owner, PositionedNode job) {
    return owner.get("environment").variables(value -> expand(value, job));
  }

  private Snippet expand(Snippet text, PositionedNode job) {
    return text.replace(SECTION, mark -> "")
        .replace(
            PARAMETER,
            use -> {
              PositionedNode owner = use.group(1) == null ? job : top;
              String value = owner.get("parameters", use.group(3), "default").string();
              String usual =
                  use.group(2) != null && value.contains("://") ? value : ShellTexts.HOLE;
              return use.group(1) == null ? given.getOrDefault(use.group(3), usual) : usual;
            })
        .replace(ESCAPED_MARK, mark -> "<<");
  }
}
