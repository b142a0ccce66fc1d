package dev.hostgate.lint.read;

import dev.hostgate.text.Snippet;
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
final class Manifests {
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

  private Manifests() {}

  static void readPackage(Document document, Node manifest) {
    Map<String, String> variables = new LinkedHashMap<>();
    manifest
        .get("config")
        .entries
        .forEach((name, value) -> variables.put("npm_package_config_" + name, value.string()));
    String setup = Shells.cd(document.folder()) + Shells.exports(variables);
    for (Map.Entry<String, Node> script : manifest.get("scripts").entries.entrySet()) {
      // A key of slashes is the custom for a comment.
      if (script.getValue().text != null && !script.getKey().startsWith("//")) {
        document.add(Piece.isolated(setup, script.getValue().text));
      }
    }
  }

  static void readDevcontainer(Document document, Node container) {
    String folder = StringUtils.substringBeforeLast(document.folder(), "/.devcontainer");
    Map<String, String> variables = new LinkedHashMap<>();
    UnaryOperator<Snippet> expand =
        text -> text.replace(VARIABLE, use -> value(use, variables, folder));
    for (String key : List.of("containerEnv", "remoteEnv")) {
      for (Map.Entry<String, Node> entry : container.get(key).entries.entrySet()) {
        Snippet value = entry.getValue().text;
        if (value != null) {
          variables.put(entry.getKey(), expand.apply(value).chars());
        }
      }
    }
    readImages(document, container, expand);
    List<Piece> job =
        new ArrayList<>(SystemMirrors.of(container.get("image").string(), container.start));
    for (String key : LIFECYCLE) {
      boolean onHost = key.equals("initializeCommand");
      String setup = Shells.cd(folder) + (onHost ? "" : Shells.exports(variables));
      Node stage = container.get(key);
      document.block(stage.head, stage.end);
      for (Node command : stage.entries.isEmpty() ? List.of(stage) : stage.entries.values()) {
        List<Snippet> words = command.texts().stream().map(expand).toList();
        if (command.text != null) {
          job.add(Piece.isolated(setup, words.get(0)));
        } else if (!words.isEmpty()) {
          job.add(Piece.program(setup, words));
        }
      }
    }
    document.add(job);
    AgentSettings.read(document, container.get("customizations", "vscode"));
  }

  /**
   * A feature is an image too, unless it is a folder, an archive's URL or a short built-in name.
   */
  private static void readImages(Document document, Node container, UnaryOperator<Snippet> expand) {
    Snippet image = container.get("image").text;
    if (image != null) {
      document.add(Piece.image("the dev container", expand.apply(image)));
    }
    for (Map.Entry<String, Node> feature : container.get("features").entries.entrySet()) {
      String id = feature.getKey();
      int head = feature.getValue().head;
      Snippet name = Snippet.at(id, Math.max(head, document.text().indexOf(id, head)));
      if (id.contains("://")) {
        document.add(Piece.fetch("the feature", name.offset(0), name));
      } else if (id.matches("[\\w-]++[.:][^/]*+/.*")) {
        document.add(Piece.image("the feature", name));
      }
    }
    for (Snippet file : container.get("build", "dockerfile").texts()) {
      document.bringIn(file.chars(), Kind.DOCKERFILE);
    }
    for (Snippet file : container.get("dockerComposeFile").texts()) {
      document.bringIn(file.chars(), Kind.COMPOSE);
    }
  }

  private static String value(MatchResult use, Map<String, String> variables, String folder) {
    if (use.group(1) == null) {
      return use.group(4) == null && use.group(5) == null ? folder : Shells.HOLE;
    }
    String fallback = Objects.requireNonNullElse(use.group(3), Shells.HOLE);
    return use.group(1).equals("containerEnv")
        ? variables.getOrDefault(use.group(2), fallback)
        : fallback;
  }
}
