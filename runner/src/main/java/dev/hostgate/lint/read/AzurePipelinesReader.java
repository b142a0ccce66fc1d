package dev.hostgate.lint.read;

import com.google.common.base.Ascii;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.lint.source.AutomationFile;
import dev.hostgate.lint.source.EmbeddedScript;
import dev.hostgate.lint.source.FileKind;
import dev.hostgate.lint.source.ShellTexts;
import dev.hostgate.tool.catalog.ToolCatalog;
import dev.hostgate.value.Snippet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Reads the script steps and script tasks of Azure Pipelines, and finds its templates. */
final class AzurePipelinesReader {
  private static final Pattern MACRO =
      Pattern.compile(
          "\\$\\(([\\w.]++)\\)|\\$\\{\\{\\s*+(?:(variables|parameters)\\.([\\w.]++)\\s*+|[^}]*+)}}");
  private static final List<String> SHELL_KEYS = List.of("script", "bash", "pwsh", "powershell");

  private final AutomationFile automation;
  private final DocumentNode top;

  private AzurePipelinesReader(AutomationFile automation, DocumentNode top) {
    this.automation = automation;
    this.top = top;
  }

  static void read(AutomationFile automation, DocumentNode top) {
    AzurePipelinesReader reader = new AzurePipelinesReader(automation, top);
    List<DocumentNode> all = top.descendants();
    for (DocumentNode node : all) {
      String template = node.textOf("template").replaceFirst("@self$", "");
      // One with an @ is in another repository.
      if (!template.isEmpty() && !template.contains("@")) {
        automation.include(template, FileKind.AZURE);
      }
    }
    for (DocumentNode job : top.descendants(node -> node.has("steps"))) {
      if (job.has("steps")) {
        List<DocumentNode> layers =
            all.stream()
                .filter(outer -> outer.start() <= job.start() && job.end() <= outer.end())
                .toList();
        reader.job(job, job.get("steps").descendants(AzurePipelinesReader::isStep), layers);
      }
    }
    // A pipeline gives the template that it extends lists of steps under any name.
    for (DocumentNode list : top.get("extends", "parameters").entries().values()) {
      reader.job(list, list.listItems(), List.of(top));
    }
  }

  /** {@code layers} are the pipeline, the stage and the job, outermost first. */
  private void job(DocumentNode job, List<DocumentNode> steps, List<DocumentNode> layers) {
    Map<String, String> variables = new HashMap<>();
    String system = "";
    for (DocumentNode layer : layers) {
      variables.putAll(
          Interpolation.variables(layer.get("variables"), value -> expand(value, variables)));
      system = StringUtils.defaultIfEmpty(layer.textOf("pool", "vmImage"), system);
      system = StringUtils.defaultIfEmpty(layer.textOf("container"), system);
    }
    Map<String, String> exported = new HashMap<>();
    variables.forEach(
        (name, value) -> exported.put(Ascii.toUpperCase(name).replace('.', '_'), value));
    List<EmbeddedScript> jobScripts = new ArrayList<>(SystemMirrors.of(system, job.start()));
    for (DocumentNode step : steps) {
      if (isStep(step)) {
        automation.addBlock(step.start(), step.end());
        String setup =
            ShellTexts.exports(exported)
                + ShellTexts.exports(
                    Interpolation.variables(step.get("env"), value -> expand(value, variables)));
        jobScripts.addAll(step(step, setup, system.startsWith("windows"), variables));
      }
    }
    automation.add(jobScripts);
  }

  private static boolean isStep(DocumentNode node) {
    return node.has("task") || SHELL_KEYS.stream().anyMatch(node::has);
  }

  private List<EmbeddedScript> step(
      DocumentNode step, String setup, boolean windows, Map<String, String> variables) {
    DocumentNode owner = step.has("task") ? step.get("inputs") : step;
    String kind = Ascii.toLowerCase(step.textOf("task") + owner.textOf("scriptType"));
    Snippet folder = owner.get("workingDirectory").snippet();
    String start = setup + (folder == null ? "" : ShellTexts.cd(expand(folder, variables).chars()));
    List<EmbeddedScript> jobScripts = new ArrayList<>();
    Snippet file = owner.get(owner.has("filePath") ? "filePath" : "scriptPath").snippet();
    if (file != null && (kind.contains("bash") || kind.startsWith("shellscript"))) {
      List<Snippet> words =
          new ArrayList<>(
              List.of(Snippet.at("bash", file.offset(0)), expand(file, variables).quoted()));
      owner
          .get(owner.has("args") ? "args" : "arguments")
          .snippets()
          .forEach(each -> words.add(expand(each, variables)));
      jobScripts.add(EmbeddedScript.isolated(start, Snippet.join(" ", words)));
    }
    for (Map.Entry<String, DocumentNode> entry : owner.entries().entrySet()) {
      String key = entry.getKey();
      Snippet code = entry.getValue().snippet();
      if (code != null && (SHELL_KEYS.contains(key) || key.equalsIgnoreCase("inlineScript"))) {
        boolean bash = key.equals("bash") || kind.contains("bash");
        boolean other =
            windows || key.startsWith("p") || kind.matches(".*(powershell|\\dps|batch).*");
        String shell = kind.startsWith("pythonscript") ? "python" : other && !bash ? "pwsh" : "";
        jobScripts.addAll(automation.scriptsFor(shell, start, expand(code, variables)));
      }
    }
    return jobScripts;
  }

  private Snippet expand(Snippet text, Map<String, String> variables) {
    return text.replace(MACRO, use -> value(use, variables));
  }

  private String value(MatchResult use, Map<String, String> variables) {
    if ("parameters".equals(use.group(2))) {
      String value =
          Interpolation.variables(top.get("parameters"), each -> each)
              .getOrDefault(use.group(3), "");
      return value.contains("://") ? value : ShellTexts.HOLE;
    }
    String name = use.group(1) != null ? use.group(1) : use.group(3);
    if (name == null) {
      return ShellTexts.HOLE;
    } else if (name.matches("(?i)Build\\.SourcesDirectory|System\\.DefaultWorkingDirectory")) {
      return AutomationFile.ROOT;
    }
    // What is no variable is left to the shell, as $(pwd) is.
    boolean command = use.group(1) != null && ToolCatalog.find(name) != null;
    return variables.getOrDefault(name, command ? use.group() : ShellTexts.HOLE);
  }
}
