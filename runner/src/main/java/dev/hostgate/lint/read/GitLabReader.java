package dev.hostgate.lint.read;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.hostgate.grammar.LineIndex;
import dev.hostgate.lint.source.AutomationFile;
import dev.hostgate.lint.source.EmbeddedScript;
import dev.hostgate.lint.source.MalformedFileException;
import dev.hostgate.lint.source.PositionedNode;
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

/** Reads the jobs of a GitLabReader CI file, with their defaults, templates and variables. */
final class GitLabReader {
  /**
   * GitLabReader's own limit on the nesting of lists and references, and one above that on extends.
   */
  private static final int MAX_NESTING = 12;

  private static final int MAX_NODES = 200_000;
  private static final Pattern INPUT = Pattern.compile("\\$\\[\\[[^\\]]*+]]");
  private static final Set<String> NOT_JOBS =
      Set.of("default", "include", "spec", "stages", "variables", "workflow");

  private final AutomationFile document;
  private final PositionedNode top;
  private final IdentityHashMap<PositionedNode, Boolean> used = new IdentityHashMap<>();
  private int visits;

  GitLabReader(AutomationFile document, PositionedNode top) {
    this.document = document;
    this.top = top;
  }

  void read() throws MalformedFileException {
    for (Map.Entry<String, PositionedNode> entry : top.entries.entrySet()) {
      if (!NOT_JOBS.contains(entry.getKey()) && !entry.getKey().startsWith(".")) {
        job(entry.getValue());
      }
    }
    // A template or a default that no job here uses may be used by another file.
    for (PositionedNode template : Iterables.concat(top.entries.values(), List.of(top))) {
      for (String key : List.of("before_script", "script", "after_script")) {
        if (template.has(key) && !used.containsKey(template.get(key))) {
          job(template);
        }
      }
    }
    include(top.get("include"));
  }

  private void job(PositionedNode job) throws MalformedFileException {
    if (job.entries.isEmpty()) {
      return;
    }
    document.block(job.head, job.end);
    include(job.get("trigger", "include"));
    List<PositionedNode> layers = new ArrayList<>();
    addLayers(job, layers, 0);
    layers.addAll(List.of(top.get("default"), top));
    String setup = ShellTexts.exports(variables(layers));
    PositionedNode image = find(layers, "image");
    String system = (image.has("name") ? image.get("name") : image).string();
    List<EmbeddedScript> pieces = new ArrayList<>(SystemMirrors.of(system, job.start));
    // The runner joins before_script and script into one shell's input.
    for (List<PositionedNode> parts :
        List.of(
            List.of(find(layers, "hooks").get("pre_get_sources_script")),
            List.of(find(layers, "before_script"), find(layers, "script")),
            List.of(find(layers, "after_script")))) {
      List<Snippet> lines = new ArrayList<>();
      for (PositionedNode part : parts) {
        document.block(part.head, part.end);
        flatten(part, lines, 0);
      }
      if (!lines.isEmpty()) {
        pieces.add(EmbeddedScript.isolated(setup, Snippet.join("\n", lines)));
      }
    }
    document.add(pieces);
  }

  /** Adds a job and the templates that it extends, strongest first. */
  private void addLayers(PositionedNode job, List<PositionedNode> layers, int depth) {
    if (depth > MAX_NESTING || layers.contains(job)) {
      return;
    }
    layers.add(job);
    for (Snippet name : Lists.reverse(job.get("extends").texts())) {
      addLayers(top.get(name.chars()), layers, depth + 1);
    }
  }

  private static PositionedNode find(List<PositionedNode> layers, String key) {
    return layers.stream()
        .filter(layer -> layer.has(key))
        .findFirst()
        .orElse(PositionedNode.NONE)
        .get(key);
  }

  private Map<String, String> variables(List<PositionedNode> layers) {
    Map<String, String> written = new LinkedHashMap<>();
    written.put("CI_PROJECT_DIR", AutomationFile.ROOT);
    for (PositionedNode layer : Lists.reverse(layers)) {
      for (Map.Entry<String, PositionedNode> entry :
          resolve(layer.get("variables")).entries.entrySet()) {
        PositionedNode value = resolve(entry.getValue());
        String text = (value.has("value") ? value.get("value") : value).string();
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

  private PositionedNode resolve(PositionedNode node) {
    return node.isReference
        ? top.get(node.texts().stream().map(Snippet::chars).toArray(String[]::new))
        : node;
  }

  private void flatten(PositionedNode node, List<Snippet> lines, int depth)
      throws MalformedFileException {
    if (depth > 2 * MAX_NESTING || ++visits > MAX_NODES) {
      throw new MalformedFileException("has scripts that refer to each other too often");
    }
    used.put(node, true);
    if (node.isReference) {
      flatten(resolve(node), lines, depth + 1);
    } else if (node.text != null) {
      document.block(node.start, node.end);
      lines.add(node.text.replace(INPUT, input -> ShellTexts.HOLE));
    } else if (!node.entries.isEmpty()) {
      LineIndex index = new LineIndex(document.text());
      throw new MalformedFileException(
          "has a mapping for a command at line "
              + index.line(node.start)
              + ": quote a command that holds ': '");
    } else {
      for (PositionedNode item : node.items) {
        flatten(item, lines, depth + 1);
      }
    }
  }

  private void include(PositionedNode includes) {
    for (PositionedNode include : includes.items.isEmpty() ? List.of(includes) : includes.items) {
      for (PositionedNode source : List.of(include, include.get("local"), include.get("remote"))) {
        if (source.text != null && source.string().contains("://")) {
          Snippet url = Interpolation.expand(source.text, Map.of());
          document.add(EmbeddedScript.fetch("include", url.offset(0), url));
        } else if (source.text != null) {
          document
              .includes()
              .add(StringUtils.stripStart(source.string().replaceFirst("^\\./", ""), "/"));
        }
      }
    }
  }
}
