package dev.hostgate.lint.read;

import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.document.MalformedDocumentException;
import dev.hostgate.document.YamlReader;
import dev.hostgate.lint.source.AutomationFile;
import dev.hostgate.lint.source.FileKind;
import dev.hostgate.lint.source.MalformedFileException;
import dev.hostgate.workspace.Workspace;

/** Hands a file to the reader for its kind. */
public final class AutomationFileReader {
  private AutomationFileReader() {}

  /** Finds the shell text in a file, whose {@code path} starts at the repository's root. */
  public static AutomationFile read(FileKind kind, String path, String written, Workspace workspace)
      throws MalformedFileException {
    // To a shell and to make a lone carriage return is a character; to the others it ends a line.
    boolean keeps =
        kind == FileKind.SCRIPT || kind == FileKind.MAKEFILE || kind == FileKind.DOCKERFILE;
    String text = keeps ? written : written.replace('\r', '\n');
    AutomationFile automation = new AutomationFile(path, text, workspace);
    try {
      read(kind, automation);
    } catch (MalformedDocumentException e) {
      throw new MalformedFileException(e.fault());
    }
    return automation;
  }

  private static void read(FileKind kind, AutomationFile automation)
      throws MalformedFileException, MalformedDocumentException {
    String text = automation.text();
    switch (kind) {
      case SCRIPT -> ShellScriptReader.read(automation);
      case MARKDOWN -> MarkdownReader.read(automation);
      case DOCKERFILE -> new DockerfileReader(automation).read();
      case MAKEFILE -> new MakeRecipes(automation).read();
      case PACKAGE -> ManifestReader.readPackage(automation, DocumentFormat.JSON.parse(text, ""));
      case DEVCONTAINER ->
          ManifestReader.readDevcontainer(automation, DocumentFormat.JSON.parse(text, ""));
      case AGENT_SETTINGS ->
          AgentSettingsReader.read(
              automation,
              (automation.path().endsWith(".toml") ? DocumentFormat.TOML : DocumentFormat.JSON)
                  .parse(text, ""));
      case OTHER_JSON -> {
        DocumentNode top = DocumentFormat.JSON.parse(text, "");
        ManifestReader.readPackage(automation, top);
        ManifestReader.readDevcontainer(automation, top);
        AgentSettingsReader.read(automation, top);
      }
      case GEMINI_COMMAND ->
          GeminiCommandReader.read(automation, DocumentFormat.TOML.parse(text, ""));
      case CODE -> CodeFileReader.read(automation);
      case TASKS -> TaskRunnerFileReader.read(automation);
      case GITHUB, GITLAB, CIRCLECI, CLOUD_BUILD, AZURE, COMPOSE, OTHER_YAML -> {
        for (DocumentNode top : YamlReader.all(text, "")) {
          readYaml(kind, automation, top);
        }
      }
    }
  }

  private static void readYaml(FileKind kind, AutomationFile automation, DocumentNode top)
      throws MalformedFileException {
    switch (kind == FileKind.OTHER_YAML ? ofKeys(top) : kind) {
      case GITHUB -> new WorkflowReader(automation, top).read();
      case CIRCLECI -> CircleCiReader.read(automation, top);
      case CLOUD_BUILD -> CloudBuildReader.read(automation, top);
      case AZURE -> AzurePipelinesReader.read(automation, top);
      case COMPOSE -> ComposeFileReader.read(automation, top);
      default -> new GitLabReader(automation, top).read();
    }
  }

  private static FileKind ofKeys(DocumentNode top) {
    if (top.has("pool") || top.has("trigger") || !top.itemsOf("jobs").isEmpty()) {
      return FileKind.AZURE;
    } else if (top.has("jobs") || top.has("runs")) {
      return top.has("version") ? FileKind.CIRCLECI : FileKind.GITHUB;
    } else if (!top.get("services").entries().isEmpty()) {
      return FileKind.COMPOSE;
    } else if (!top.itemsOf("steps").isEmpty()) {
      return top.itemsOf("steps").stream().allMatch(step -> step.has("name"))
          ? FileKind.CLOUD_BUILD
          : FileKind.AZURE;
    }
    return FileKind.GITLAB;
  }
}
