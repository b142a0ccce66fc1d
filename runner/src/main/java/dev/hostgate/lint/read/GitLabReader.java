package dev.hostgate.lint.read;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.grammar.LineIndex;
import dev.hostgate.lint.source.AutomationFile;
import dev.hostgate.lint.source.EmbeddedScript;
import dev.hostgate.lint.source.FileKind;
import dev.hostgate.lint.source.MalformedFileException;
import dev.hostgate.lint.source.ShellTexts;
import dev.hostgate.value.Snippet;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Reads the jobs of a GitLab CI file, with their defaults, templates and variables. */
final class GitLabReader {
  /** GitLab's own limit on the nesting of lists and references, and one above that on extends. */
  private static final int MAX_NESTING = 12;

  private static final int MAX_NODES = 200_000;
  private static final Pattern INPUT = Pattern.compile("\\$\\[\\[[^\\]]*+]]");
  private static final Set<String> NOT_JOBS =
      Set.of("default", "include", "spec", "stages", "variables", "workflow");

  private final AutomationFile automation;
  private final DocumentNode top;
  private final IdentityHashMap<DocumentNode, Boolean> used = new IdentityHashMap<>();
  private int visits;

  GitLabReader(AutomationFile automation, DocumentNode top) {
    this.automation = automation;
    this.top = top;
  }

  void read() throws MalformedFileException {
    for (Map.Entry<String, DocumentNode> entry : top.entries().entrySet()) {
      if (!NOT_JOBS.contains(entry.getKey()) && !entry.getKey().startsWith(".")) {
        job(entry.getValue());
      }
    }
    // A template or a default that no job here uses may be used by another file.
    for (DocumentNode template : Iterables.concat(top.entries().values(), List.of(top))) {
      for (String key : List.of("before_script", "script", "after_script")) {
        if (template.has(key) && !used.containsKey(template.get(key))) {
          job(template);
        }
      }
    }
    include(top.get("include"));
  }

  private void job(DocumentNode job) throws MalformedFileException {
    if (job.entries().isEmpty()) {
      return;
    }
    automation.addBlock(job.keyStart(), job.end());
    include(job.get("trigger", "include"));
    List<DocumentNode> layers = new ArrayList<>();
    addLayers(job, layers, 0);
    layers.addAll(List.of(top.get("default"), top));
    String setup = ShellTexts.exports(variables(layers));
    DocumentNode image = find(layers, "image");
    String system = (image.has("name") ? image.get("name") : image).textOr("");
    List<EmbeddedScript> jobScripts = new ArrayList<>(SystemMirrors.of(system, job.start()));
    // The runner joins before_script and script into one shell's input.
    for (List<DocumentNode> parts :
        List.of(
            List.of(find(layers, "hooks").get("pre_get_sources_script")),
            List.of(find(layers, "before_script"), find(layers, "script")),
            List.of(find(layers, "after_script")))) {
      List<Snippet> lines = new ArrayList<>();
      for (DocumentNode part : parts) {
        automation.addBlock(part.keyStart(), part.end());
        flatten(part, lines, 0);
      }
      if (!lines.isEmpty()) {
        jobScripts.add(EmbeddedScript.isolated(setup, Snippet.join("\n", lines)));
      }
    }
    automation.add(jobScripts);
  }

  /** Adds a job and the templates that it extends, strongest first. */
  private void addLayers(DocumentNode job, List<DocumentNode> layers, int depth) {
    if (depth > MAX_NESTING || layers.contains(job)) {
      return;
    }
    layers.add(job);
    for (Snippet name : Lists.reverse(job.get("extends").snippets())) {
      addLayers(top.get(name.chars()), layers, depth + 1);
    }
  }

  private static DocumentNode find(List<DocumentNode> layers, String key) {
    return layers.stream()
        .filter(layer -> layer.has(key))
        .findFirst()
        .orElse(DocumentNode.MISSING)
        .get(key);
  }

  private Map<String, String> variables(List<DocumentNode> layers) {
    Map<String, String> written = new LinkedHashMap<>();
    written.put("CI_PROJECT_DIR", AutomationFile.ROOT);
    for (DocumentNode layer : Lists.reverse(layers)) {
      for (Map.Entry<String, DocumentNode> entry :
          resolve(layer.get("variables")).entries().entrySet()) {
        DocumentNode value = resolve(entry.getValue());
        String text = (value.has("value") ? value.get("value") : value).textOr("");
        // An empty one is there to be filled in when the pipeline is started.
        if (!text.isEmpty()) {
          written.put(entry.getKey(), INPUT.matcher(text).replaceAll(ShellTexts.HOLE));
        }
      }
    }
    // A value may use a variable that is written after it.
    Map<String, String> values = new LinkedHashMap<>();
    for (int round = 0; round < 3; round++) {
      Map<String, String> before = round == 0 ? values : Map.copyOf(values);
      written.forEach((name, text) -> values.put(name, Interpolation.expand(text, before)));
    }
    return values;
  }

  private DocumentNode resolve(DocumentNode node) {
    return node.hasTag("!reference")
        ? top.get(node.snippets().stream().map(Snippet::chars).toArray(String[]::new))
        : node;
  }

  private void flatten(DocumentNode node, List<Snippet> lines, int depth)
      throws MalformedFileException {
    if (depth > 2 * MAX_NESTING || ++visits > MAX_NODES) {
      throw new MalformedFileException("has scripts that refer to each other too often");
    }
    used.put(node, true);
    if (node.hasTag("!reference")) {
      flatten(resolve(node), lines, depth + 1);
    } else if (node.snippet() != null) {
      automation.addBlock(node.start(), node.end());
      lines.add(node.snippet().replace(INPUT, input -> ShellTexts.HOLE));
    } else if (!node.entries().isEmpty()) {
      LineIndex index = new LineIndex(automation.text());
      throw new MalformedFileException(
          "has a mapping for a command at line "
              + index.line(node.start())
              + ": quote a command that holds ': '");
    } else {
      for (DocumentNode item : node.listItems()) {
        flatten(item, lines, depth + 1);
      }
    }
  }

  private void include(DocumentNode includes) {
    for (DocumentNode include :
        includes.listItems().isEmpty() ? List.of(includes) : includes.listItems()) {
      for (DocumentNode source : List.of(include, include.get("local"), include.get("remote"))) {
        if (source.snippet() != null && source.textOr("").contains("://")) {
          Snippet url = Interpolation.expand(source.snippet(), Map.of());
          automation.add(EmbeddedScript.fetch("include", url.offset(0), url));
        } else if (source.snippet() != null) {
          automation.include(
              "/" + StringUtils.stripStart(source.textOr("").replaceFirst("^\\./", ""), "/"),
              FileKind.GITLAB);
        }
      }
    }
  }
}
