package dev.hostgate.lint.read;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.document.MalformedDocumentException;
import dev.hostgate.document.YamlReader;
import dev.hostgate.lint.source.AutomationFile;
import dev.hostgate.lint.source.MalformedFileException;
import dev.hostgate.lint.source.ShellTexts;
import dev.hostgate.workspace.Workspace;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The kinds of file that hold automation, and how each is told. */
public enum FileKind {
  SCRIPT,
  MARKDOWN,
  GITHUB,
  GITLAB,
  DOCKERFILE,
  DEVCONTAINER,
  PACKAGE,
  MAKEFILE,
  AGENT_SETTINGS,
  GEMINI_COMMAND,
  CIRCLECI,
  CLOUD_BUILD,
  AZURE,
  COMPOSE,
  /** Python, JavaScript or Ruby that a skill bundles, or that a command starts. */
  CODE,
  /** The file of a task runner other than make. */
  TASKS,
  /** YAML under some other name, which is told by its keys. */
  OTHER_YAML,
  /** JSON under some other name, which is told by its keys. */
  OTHER_JSON;

  private static final Set<String> INSTRUCTIONS =
      Set.of(
          "agents.md",
          "agents.override.md",
          "claude.md",
          "claude.local.md",
          "gemini.md",
          "skill.md",
          "copilot-instructions.md");

  private static final Pattern PROMPT_FOLDERS =
      Pattern.compile(
          "/(?:\\.(?:claude|codex|cursor|gemini|opencode|windsurf|agents)"
              + "/(?:commands?|agents?|prompts|rules|skills|workflows)"
              + "|\\.github/(?:prompts|instructions|agents|skills|workflows))/");
  private static final Pattern SETTINGS =
      Pattern.compile(
          "/(?:\\.(?:claude|gemini)/settings(?:\\.local)?\\.json|\\.?mcp\\.json|opencode\\.jsonc?"
              + "|(?:\\.(?:codex|cursor|windsurf)|hooks)/hooks\\.json|\\.codex/config\\.toml"
              + "|gemini-extension\\.json|\\.claude-plugin/plugin\\.json|\\.github/hooks/[^/]++(?<=\\.json))$");
  private static final Pattern DOCKER_NAME =
      Pattern.compile(
          "(?:.*\\.)?(?:docker|container)file|(?:docker|container)file[._-].*+"
              + "(?<!\\.(?:md|txt|rst|html|json|ya?ml|dockerignore|go|rs|py|rb|[jt]s|java|class|vim))");
  private static final Map<Pattern, FileKind> PIPELINES =
      ImmutableMap.of(
          Pattern.compile("\\.gitlab-ci\\.[^/]*+$|/\\.gitlab/ci/"), GITLAB,
          Pattern.compile("/\\.circleci/"), CIRCLECI,
          Pattern.compile("[/._-]cloudbuild[^/]*+$|/\\.(?:cloudbuild|gcp)/"), CLOUD_BUILD,
          Pattern.compile("/\\.?azure-pipelines|/\\.(?:azuredevops|pipelines)/"), AZURE,
          Pattern.compile("/(?:docker-)?compose(?:[._-][^/]*)?\\.ya?ml$"), COMPOSE);
  private static final Pattern NOT_READ =
      Pattern.compile(
          ".*\\.(?:ps1|psm1|bat|cmd|fish|nu)|(?:jenkins|earth|vagrant|rake|tilt|fast)file|\\.?mise\\.toml"
              + "|\\.?(?:travis|drone|woodpecker|appveyor|cirrus|bitbucket-pipelines|buildspec"
              + "|codemagic|bitrise|gitpod|lefthook|readthedocs)\\.ya?ml");
  private static final Pattern NOT_READ_FOLDERS =
      Pattern.compile(
          "/\\.(?:buildkite|woodpecker|semaphore|tekton|(?:gitea|forgejo)/workflows)/.*\\.ya?ml$");
  private static final Pattern TEMPLATE_MARK = Pattern.compile("\\{%|(?<!\\$)\\{\\{|<%");
  private static final Set<String> OTHER_FORMATS =
      Set.of(
          ("bin c cc class cpp cs css csv dat data gif go gz h hpp htm html ico jar java jpeg jpg js"
                  + " json jsonl jsx kt lock log map md mjs o out pdf php png po py pyc rb rs rst"
                  + " scss snap so sql svg swift toml ts tsv tsx ttf txt wasm webp woff woff2 xml"
                  + " yaml yml zip")
              .split(" "));
  private static final Pattern MODE_LINE =
      Pattern.compile("#.*?(?:-\\*-.*\\b(?:shell-script|sh)\\b.*-\\*-|shellcheck shell=)");

  /** Tells a file by its path from the root; null if that says nothing. */
  public static @Nullable FileKind ofPath(String path) {
    String lower = "/" + Ascii.toLowerCase(path);
    String name = lower.substring(lower.lastIndexOf('/') + 1);
    if (TaskRunnerFileReader.isOne(name)) {
      return TASKS;
    }
    FileKind kind =
        switch (extension(name)) {
          case "sh", "bash", "ksh", "zsh", "dash", "envrc" -> SCRIPT;
          case "md", "mdc" ->
              isInstructions(path, name) || PROMPT_FOLDERS.matcher(lower).find() ? MARKDOWN : null;
          case "yml", "yaml" -> ofYaml(lower, name);
          case "json", "jsonc", "toml" -> ofSettings(lower, name);
          case "mk", "make" -> MAKEFILE;
          case "" -> lower.endsWith("/.husky/" + name) ? SCRIPT : null;
          default -> null;
        };
    if (kind != null || !name.contains("file")) {
      return kind;
    }
    if (name.equals("makefile") || name.equals("gnumakefile")) {
      return MAKEFILE;
    }
    return DOCKER_NAME.matcher(name).matches() ? DOCKERFILE : null;
  }

  /** Below the root only the capitals count, since docs/agents.md is a page about agents. */
  private static boolean isInstructions(String path, String name) {
    int start = path.lastIndexOf('/') + 1;
    return INSTRUCTIONS.contains(name)
        && (start == 0 || name.startsWith("copilot") || Ascii.isUpperCase(path.charAt(start)));
  }

  private static @Nullable FileKind ofYaml(String path, String name) {
    if (path.endsWith("/.github/workflows/" + name) || name.matches("action\\.ya?ml")) {
      return GITHUB;
    }
    for (Map.Entry<Pattern, FileKind> pipeline : PIPELINES.entrySet()) {
      if (pipeline.getKey().matcher(path).find()) {
        return pipeline.getValue();
      }
    }
    return null;
  }

  private static @Nullable FileKind ofSettings(String path, String name) {
    return switch (name) {
      case "package.json" -> PACKAGE;
      case "cloudbuild.json" -> CLOUD_BUILD;
      case "devcontainer.json", ".devcontainer.json" -> DEVCONTAINER;
      default ->
          name.endsWith(".toml") && path.contains("/.gemini/commands/")
              ? GEMINI_COMMAND
              : SETTINGS.matcher(path).find() ? AGENT_SETTINGS : null;
    };
  }

  /** Tells by its path whether a file is automation of a kind that lint has no reader for. */
  public static boolean isUnreadAutomation(String path) {
    String lower = "/" + Ascii.toLowerCase(path);
    return NOT_READ.matcher(StringUtils.substringAfterLast(lower, '/')).matches()
        || (lower.contains("/.") && NOT_READ_FOLDERS.matcher(lower).find());
  }

  /** Tells whether a malformed file of this kind is only the template that one is made from. */
  public boolean isTemplate(String text) {
    return Set.of(COMPOSE, CLOUD_BUILD, AZURE, CIRCLECI).contains(this)
        && TEMPLATE_MARK.matcher(text).find();
  }

  /** Tells whether a file's extension is that of a common format which is no shell script. */
  public static boolean isOtherFormat(String name) {
    return OTHER_FORMATS.contains(extension(Ascii.toLowerCase(name)));
  }

  /** Tells a file by its first line: a shebang, or a note for an editor or for ShellCheck. */
  public static @Nullable FileKind ofFirstLine(String line) {
    if (line.startsWith("#!")) {
      return ShellTexts.startsShell(line.substring(2))
          ? SCRIPT
          : line.matches(".*[/ ]make -f\\s*") ? MAKEFILE : null;
    }
    return MODE_LINE.matcher(line).lookingAt() ? SCRIPT : null;
  }

  /** Tells a file that the user has named, and that neither its path nor its first line tells. */
  public static @Nullable FileKind ofNamed(String name, String firstLine) {
    return switch (extension(Ascii.toLowerCase(name))) {
      case "md", "mdc", "mdx", "markdown" -> MARKDOWN;
      case "yml", "yaml" -> OTHER_YAML;
      case "json", "jsonc" -> OTHER_JSON;
      case "", "bashrc", "bash_profile", "profile" -> firstLine.startsWith("#!") ? null : SCRIPT;
      default -> CodeFileReader.extensions().contains(extension(name)) ? CODE : null;
    };
  }

  /** Tells whether a file holds code that a program's model reads, and not lint itself. */
  public static boolean isReadByModel(String path) {
    String name = Ascii.toLowerCase(StringUtils.substringAfterLast("/" + path, '/'));
    return TaskRunnerFileReader.isOne(name)
        || CodeFileReader.extensions().contains(extension(name))
        || Set.of("go", "cmake", "tsx", "jsx").contains(extension(name));
  }

  private static String extension(String name) {
    return StringUtils.substringAfterLast(name, '.');
  }

  /** Says what an unknown value in this kind of file is, as a noun phrase. */
  public String hole() {
    return switch (this) {
      case GITHUB -> "a ${{ }} expression";
      case MARKDOWN, GEMINI_COMMAND -> "a placeholder";
      case MAKEFILE -> "a value that only make knows";
      default -> "a value that this file does not set";
    };
  }

  /** Finds the shell text in a file of this kind, whose {@code path} starts at the root. */
  public AutomationFile read(String path, String written, Workspace workspace)
      throws MalformedFileException {
    // To a shell and to make a lone carriage return is a character; to the others it ends a line.
    boolean keeps = this == SCRIPT || this == MAKEFILE || this == DOCKERFILE;
    String text = keeps ? written : written.replace('\r', '\n');
    AutomationFile document = new AutomationFile(path, text, workspace);
    try {
      read(document);
    } catch (MalformedDocumentException e) {
      throw new MalformedFileException(e.fault());
    }
    return document;
  }

  private void read(AutomationFile document)
      throws MalformedFileException, MalformedDocumentException {
    String text = document.text();
    switch (this) {
      case SCRIPT -> ShellScriptReader.read(document);
      case MARKDOWN -> MarkdownReader.read(document);
      case DOCKERFILE -> new DockerfileReader(document).read();
      case MAKEFILE -> new MakeRecipes(document).read();
      case PACKAGE -> ManifestReader.readPackage(document, DocumentFormat.JSON.parse(text, ""));
      case DEVCONTAINER ->
          ManifestReader.readDevcontainer(document, DocumentFormat.JSON.parse(text, ""));
      case AGENT_SETTINGS ->
          AgentSettingsReader.read(
              document,
              (document.path().endsWith(".toml") ? DocumentFormat.TOML : DocumentFormat.JSON)
                  .parse(text, ""));
      case OTHER_JSON -> {
        DocumentNode top = DocumentFormat.JSON.parse(text, "");
        ManifestReader.readPackage(document, top);
        ManifestReader.readDevcontainer(document, top);
        AgentSettingsReader.read(document, top);
      }
      case GEMINI_COMMAND ->
          GeminiCommandReader.read(document, DocumentFormat.TOML.parse(text, ""));
      case CODE -> CodeFileReader.read(document);
      case TASKS -> TaskRunnerFileReader.read(document);
      case GITHUB, GITLAB, CIRCLECI, CLOUD_BUILD, AZURE, COMPOSE, OTHER_YAML -> {
        for (DocumentNode top : YamlReader.all(text, "")) {
          readYaml(document, top);
        }
      }
    }
  }

  private void readYaml(AutomationFile document, DocumentNode top) throws MalformedFileException {
    switch (this == OTHER_YAML ? ofKeys(top) : this) {
      case GITHUB -> new WorkflowReader(document, top).read();
      case CIRCLECI -> CircleCiReader.read(document, top);
      case CLOUD_BUILD -> CloudBuildReader.read(document, top);
      case AZURE -> AzurePipelinesReader.read(document, top);
      case COMPOSE -> ComposeFileReader.read(document, top);
      default -> new GitLabReader(document, top).read();
    }
  }

  private static FileKind ofKeys(DocumentNode top) {
    if (top.has("pool") || top.has("trigger") || !top.itemsOf("jobs").isEmpty()) {
      return AZURE;
    } else if (top.has("jobs") || top.has("runs")) {
      return top.has("version") ? CIRCLECI : GITHUB;
    } else if (!top.get("services").entries().isEmpty()) {
      return COMPOSE;
    } else if (!top.itemsOf("steps").isEmpty()) {
      return top.itemsOf("steps").stream().allMatch(step -> step.has("name")) ? CLOUD_BUILD : AZURE;
    }
    return GITLAB;
  }
}
