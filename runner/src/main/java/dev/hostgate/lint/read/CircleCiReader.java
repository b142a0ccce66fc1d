package dev.hostgate.lint.read;

import dev.hostgate.document.DocumentNode;
import dev.hostgate.lint.source.AutomationFile;
import dev.hostgate.lint.source.EmbeddedScript;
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

  private final AutomationFile automation;
  private final DocumentNode top;

  /** The parameters that a call gives to the job or command, if they may name a host. */
  private final Map<String, String> given;

  private CircleCiReader(AutomationFile automation, DocumentNode top, Map<String, String> given) {
    this.given = given;
    this.automation = automation;
    this.top = top;
  }

  static void read(AutomationFile automation, DocumentNode top) {
    List<DocumentNode> all = top.descendants();
    for (DocumentNode owner : top.descendants(node -> !stepsOf(node).isEmpty())) {
      if (!stepsOf(owner).isEmpty()) {
        calls(owner, all).forEach(given -> new CircleCiReader(automation, top, given).job(owner));
      }
    }
  }

  /** Returns the different parameters with which the file calls a job or a command. */
  private static Set<Map<String, String>> calls(DocumentNode owner, List<DocumentNode> all) {
    Set<Map<String, String>> calls = new LinkedHashSet<>();
    String name = owner.has("parameters") ? nameOf(owner, all) : "";
    for (DocumentNode list : name.isEmpty() ? List.<DocumentNode>of() : all) {
      for (DocumentNode item : list.listItems()) {
        if (item.has(name) || item.textOr("").equals(name)) {
          Map<String, String> given = new HashMap<>();
          owner
              .get("parameters")
              .entries()
              .forEach((key, each) -> given.put(key, each.textOf("default")));
          given.putAll(
              Interpolation.variables(
                  item.get(name), value -> value.replace(PARAMETER, use -> ShellTexts.HOLE)));
          given.values().removeIf(value -> !value.contains("."));
          calls.add(given);
        }
      }
    }
    return calls.isEmpty() ? Set.of(Map.of()) : calls;
  }

  private static String nameOf(DocumentNode owner, List<DocumentNode> all) {
    return all.stream()
        .flatMap(node -> node.entries().entrySet().stream())
        .filter(entry -> entry.getValue().equals(owner))
        .map(Map.Entry::getKey)
        .findFirst()
        .orElse("");
  }

  private static List<DocumentNode> stepsOf(DocumentNode owner) {
    List<DocumentNode> steps = new ArrayList<>();
    for (String key : List.of("pre-steps", "steps", "post-steps")) {
      steps.addAll(owner.itemsOf(key));
    }
    return steps;
  }

  private void job(DocumentNode job) {
    automation.addBlock(job.keyStart(), job.end());
    DocumentNode named = job.get("executor");
    DocumentNode executor =
        top.get("executors", (named.has("name") ? named.get("name") : named).textOr(""));
    Map<String, String> variables = new LinkedHashMap<>();

    List<EmbeddedScript> jobScripts = new ArrayList<>();
    String jobShell =
        named.descendants().stream().anyMatch(each -> each.textOr("").matches("win(?:dows)?/.*"))
            ? "pwsh"
            : "";
    boolean exports = false;
    for (DocumentNode layer : List.of(executor, job)) {
      jobShell = layer.has("shell") ? layer.textOf("shell") : jobShell;
      layer.itemsOf("docker").forEach(each -> automation.ownHosts().add(each.textOf("name")));
      DocumentNode image =
          layer.itemsOf("docker").stream().findFirst().orElse(layer.get("machine"));
      jobScripts.addAll(SystemMirrors.of(image.textOf("image"), job.start()));
      variables.putAll(environment(image, job));
      variables.putAll(environment(layer, job));
    }
    for (DocumentNode step : stepsOf(job)) {
      // A step may hold others, under a condition or as a command's argument.
      for (DocumentNode inner : step.descendants(node -> node.has("run") || node.has("deploy"))) {
        DocumentNode run = inner.get(inner.has("run") ? "run" : "deploy");
        Snippet code = run.has("command") ? run.get("command").snippet() : run.snippet();
        if (code != null) {
          automation.addBlock(inner.start(), inner.end());
          String folder = run.textOf("working_directory");
          String setup =
              ShellTexts.exports(variables)
                  + ShellTexts.exports(environment(run, job))
                  + (exports ? ". " + ENV_FILE + "\n" : "")
                  + (folder.matches("[\\w.][\\w./-]*+") ? ShellTexts.cd(folder) : "");
          String shell =
              run.has("shell")
                  ? run.textOf("shell")
                  : named.has("shell") ? named.textOf("shell") : jobShell;
          boolean writes = code.chars().contains("BASH_ENV");
          // Each step's bash starts by reading what earlier steps have added to that file.
          String file = writes ? "BASH_ENV=" + ENV_FILE + "\n" : "";
          jobScripts.addAll(automation.scriptsFor(shell, setup + file, expand(code, job)));
          exports |= writes;
        }
      }
    }
    automation.add(jobScripts);
  }

  private Map<String, String> environment(DocumentNode owner, DocumentNode job) {
    return Interpolation.variables(owner.get("environment"), value -> expand(value, job));
  }

  private Snippet expand(Snippet text, DocumentNode job) {
    return text.replace(SECTION, mark -> "")
        .replace(
            PARAMETER,
            use -> {
              DocumentNode owner = use.group(1) == null ? job : top;
              String value = owner.textOf("parameters", use.group(3), "default");
              String usual =
                  use.group(2) != null && value.contains("://") ? value : ShellTexts.HOLE;
              return use.group(1) == null ? given.getOrDefault(use.group(3), usual) : usual;
            })
        .replace(ESCAPED_MARK, mark -> "<<");
  }
}
