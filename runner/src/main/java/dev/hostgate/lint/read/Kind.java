package dev.hostgate.lint.read;

import com.google.common.base.Ascii;
import dev.hostgate.workspace.Workspace;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The kinds of file that hold automation, and how each is told. */
public enum Kind {
  SCRIPT,
  MARKDOWN,
  GITHUB,
  GITLAB,
  DOCKERFILE,
  DEVCONTAINER,
  PACKAGE,
  MAKEFILE,
  AGENT_SETTINGS,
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
              + "|\\.github/(?:prompts|instructions|agents|skills))/");
  private static final Pattern SETTINGS =
      Pattern.compile(
          "/(?:\\.(?:claude|gemini)/settings(?:\\.local)?\\.json|\\.?mcp\\.json|opencode\\.jsonc?"
              + "|(?:\\.(?:codex|cursor|windsurf)|hooks)/hooks\\.json|\\.codex/config\\.toml"
              + "|\\.claude-plugin/plugin\\.json|\\.github/hooks/[^/]++(?<=\\.json))$");
  private static final Pattern DOCKER_NAME =
      Pattern.compile(
          "(?:.*\\.)?(?:docker|container)file|(?:docker|container)file[._-].*+"
              + "(?<!\\.(?:md|txt|rst|html|json|ya?ml|dockerignore|go|rs|py|rb|[jt]s|java|class|vim))");
  private static final Pattern MODE_LINE =
      Pattern.compile("#.*?(?:-\\*-.*\\b(?:shell-script|sh)\\b.*-\\*-|shellcheck shell=)");

  /** Tells a file by its path from the root; null if that says nothing. */
  public static @Nullable Kind ofPath(String path) {
    String lower = "/" + Ascii.toLowerCase(path);
    String name = lower.substring(lower.lastIndexOf('/') + 1);
    Kind kind =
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

  private static @Nullable Kind ofYaml(String path, String name) {
    if (path.endsWith("/.github/workflows/" + name) || name.matches("action\\.ya?ml")) {
      return GITHUB;
    }
    return name.contains(".gitlab-ci.") || path.contains("/.gitlab/ci/") ? GITLAB : null;
  }

  private static @Nullable Kind ofSettings(String path, String name) {
    return switch (name) {
      case "package.json" -> PACKAGE;
      case "devcontainer.json", ".devcontainer.json" -> DEVCONTAINER;
      default -> SETTINGS.matcher(path).find() ? AGENT_SETTINGS : null;
    };
  }

  /** Tells a file by its first line: a shebang, or a note for an editor or for ShellCheck. */
  public static @Nullable Kind ofFirstLine(String line) {
    if (line.startsWith("#!")) {
      return Shells.startsShell(line.substring(2))
          ? SCRIPT
          : line.matches(".*[/ ]make -f\\s*") ? MAKEFILE : null;
    }
    return MODE_LINE.matcher(line).lookingAt() ? SCRIPT : null;
  }

  /** Tells a file that the user has named, and that neither its path nor its first line tells. */
  public static @Nullable Kind ofNamed(String name, String firstLine) {
    return switch (extension(Ascii.toLowerCase(name))) {
      case "md", "mdc", "mdx", "markdown" -> MARKDOWN;
      case "yml", "yaml" -> OTHER_YAML;
      case "json", "jsonc" -> OTHER_JSON;
      case "", "bashrc", "bash_profile", "profile" -> firstLine.startsWith("#!") ? null : SCRIPT;
      default -> null;
    };
  }

  private static String extension(String name) {
    return StringUtils.substringAfterLast(name, '.');
  }

  /** Says what an unknown value in this kind of file is, as a noun phrase. */
  public String hole() {
    return switch (this) {
      case GITHUB -> "a ${{ }} expression";
      case MARKDOWN -> "a placeholder";
      case MAKEFILE -> "a value that only make knows";
      default -> "a value that this file does not set";
    };
  }

  /** Finds the shell text in a file of this kind, whose {@code path} starts at the root. */
  public Document read(String path, String written, Workspace workspace) throws MalformedException {
    // To a shell and to make a lone carriage return is a character; to the others it ends a line.
    boolean keeps = this == SCRIPT || this == MAKEFILE || this == DOCKERFILE;
    String text = keeps ? written : written.replace('\r', '\n');
    Document document = new Document(path, text, workspace);
    switch (this) {
      case SCRIPT -> ShellScript.read(document);
      case MARKDOWN -> Markdown.read(document);
      case DOCKERFILE -> new Dockerfile(document).read();
      case MAKEFILE -> new MakeRecipes(document).read();
      case PACKAGE -> Manifests.readPackage(document, Json.read(text));
      case DEVCONTAINER -> Manifests.readDevcontainer(document, Json.read(text));
      case AGENT_SETTINGS ->
          AgentSettings.read(document, path.endsWith(".toml") ? Toml.read(text) : Json.read(text));
      case OTHER_JSON -> {
        Node top = Json.read(text);
        Manifests.readPackage(document, top);
        Manifests.readDevcontainer(document, top);
        AgentSettings.read(document, top);
      }
      case GITHUB, GITLAB, OTHER_YAML -> {
        for (Node top : Yaml.documents(text)) {
          if (this == GITHUB || (this == OTHER_YAML && (top.has("jobs") || top.has("runs")))) {
            new Workflow(document).read(top);
          } else {
            new GitLab(document, top).read();
          }
        }
      }
    }
    return document;
  }
}
