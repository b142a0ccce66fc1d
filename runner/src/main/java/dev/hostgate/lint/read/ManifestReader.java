package dev.hostgate.lint.read;

import dev.hostgate.document.DocumentNode;
import dev.hostgate.lint.source.AutomationFile;
import dev.hostgate.lint.source.EmbeddedScript;
import dev.hostgate.lint.source.FileKind;
import dev.hostgate.lint.source.ShellTexts;
import dev.hostgate.value.Snippet;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Reads the scripts of package.json and the images and lifecycle commands of devcontainer.json. */
final class ManifestReader {
  private static final List<String> LIFECYCLE =
      List.of(
          "initializeCommand",
          "onCreateCommand",
          "updateContentCommand",
          "postCreateCommand",
          "postStartCommand",
          "postAttachCommand");

  private static final Pattern VARIABLE =
      Pattern.compile(
          "\\$\\{(?:(localEnv|containerEnv|env):([^:}]*+)(?::([^}]*+))?"
              + "|(?:local|container)WorkspaceFolder(Basename)?|(devcontainerId))}");

  private ManifestReader() {}

  static void readPackage(AutomationFile automation, DocumentNode manifest) {
    Map<String, String> variables = new LinkedHashMap<>();
    manifest
        .get("config")
        .entries()
        .forEach((name, value) -> variables.put("npm_package_config_" + name, value.textOr("")));
    String setup = ShellTexts.cd(automation.folder()) + ShellTexts.exports(variables);
    for (Map.Entry<String, DocumentNode> script : manifest.get("scripts").entries().entrySet()) {
      // A key of slashes is the custom for a comment.
      if (script.getValue().snippet() != null && !script.getKey().startsWith("//")) {
        automation.add(EmbeddedScript.isolated(setup, script.getValue().snippet()));
      }
    }
  }

  static void readDevcontainer(AutomationFile automation, DocumentNode container) {
    String folder = StringUtils.substringBeforeLast(automation.folder(), "/.devcontainer");
    Map<String, String> variables = new LinkedHashMap<>();
    UnaryOperator<Snippet> expand =
        text -> text.replace(VARIABLE, use -> value(use, variables, folder));
    for (String key : List.of("containerEnv", "remoteEnv")) {
      for (Map.Entry<String, DocumentNode> entry : container.get(key).entries().entrySet()) {
        Snippet value = entry.getValue().snippet();
        if (value != null) {
          variables.put(entry.getKey(), expand.apply(value).chars());
        }
      }
    }
    readImages(automation, container, expand);
    List<EmbeddedScript> job =
        new ArrayList<>(SystemMirrors.of(container.textOf("image"), container.start()));
    for (String key : LIFECYCLE) {
      boolean onHost = key.equals("initializeCommand");
      String setup = ShellTexts.cd(folder) + (onHost ? "" : ShellTexts.exports(variables));
      DocumentNode stage = container.get(key);
      automation.addBlock(stage.keyStart(), stage.end());
      for (DocumentNode command :
          stage.entries().isEmpty() ? List.of(stage) : stage.entries().values()) {
        List<Snippet> words = command.snippets().stream().map(expand).toList();
        if (command.snippet() != null) {
          job.add(EmbeddedScript.isolated(setup, words.get(0)));
        } else if (!words.isEmpty()) {
          job.add(EmbeddedScript.program(setup, words));
        }
      }
    }
    automation.add(job);
    AgentSettingsReader.read(automation, container.get("customizations", "vscode"));
  }

  /**
   * A feature is an image too, unless it is a folder, an archive's URL or a short built-in name.
   */
  private static void readImages(
      AutomationFile automation, DocumentNode container, UnaryOperator<Snippet> expand) {
    Snippet image = container.get("image").snippet();
    if (image != null) {
      automation.add(EmbeddedScript.image("the dev container", expand.apply(image)));
    }
    for (Map.Entry<String, DocumentNode> feature : container.get("features").entries().entrySet()) {
      String id = feature.getKey();
      int head = feature.getValue().keyStart();
      Snippet name = Snippet.at(id, Math.max(head, automation.text().indexOf(id, head)));
      if (id.contains("://")) {
        automation.add(EmbeddedScript.fetch("the feature", name.offset(0), name));
      } else if (id.matches("[\\w-]++[.:][^/]*+/.*")) {
        automation.add(EmbeddedScript.image("the feature", name));
      }
    }
    for (Snippet file : container.get("build", "dockerfile").snippets()) {
      automation.include(file.chars(), FileKind.DOCKERFILE);
    }
    for (Snippet file : container.get("dockerComposeFile").snippets()) {
      automation.include(file.chars(), FileKind.COMPOSE);
    }
  }

  private static String value(MatchResult use, Map<String, String> variables, String folder) {
    if (use.group(1) == null) {
      return use.group(4) == null && use.group(5) == null ? folder : ShellTexts.HOLE;
    }
    String fallback = Objects.requireNonNullElse(use.group(3), ShellTexts.HOLE);
    return use.group(1).equals("containerEnv")
        ? variables.getOrDefault(use.group(2), fallback)
        : fallback;
  }
}
