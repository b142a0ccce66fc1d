package dev.hostgate.lint.read;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import dev.hostgate.lint.source.FileKind;
import dev.hostgate.lint.source.ShellTexts;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Finds the kind of a file from its path or its first line. */
public final class FileKindDetector {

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
          Pattern.compile("\\.gitlab-ci\\.[^/]*+$|/\\.gitlab/ci/"), FileKind.GITLAB,
          Pattern.compile("/\\.circleci/"), FileKind.CIRCLECI,
          Pattern.compile("[/._-]cloudbuild[^/]*+$|/\\.(?:cloudbuild|gcp)/"), FileKind.CLOUD_BUILD,
          Pattern.compile("/\\.?azure-pipelines|/\\.(?:azuredevops|pipelines)/"), FileKind.AZURE,
          Pattern.compile("/(?:docker-)?compose(?:[._-][^/]*)?\\.ya?ml$"), FileKind.COMPOSE);
  private static final Pattern NOT_READ =
      Pattern.compile(
          ".*\\.(?:ps1|psm1|bat|cmd|fish|nu)|(?:jenkins|earth|vagrant|rake|tilt|fast)file|\\.?mise\\.toml"
              + "|\\.?(?:travis|drone|woodpecker|appveyor|cirrus|bitbucket-pipelines|buildspec"
              + "|codemagic|bitrise|gitpod|lefthook|readthedocs)\\.ya?ml");
  private static final Pattern NOT_READ_FOLDERS =
      Pattern.compile(
          "/\\.(?:buildkite|woodpecker|semaphore|tekton|(?:gitea|forgejo)/workflows)/.*\\.ya?ml$");
  private static final Set<String> OTHER_FORMATS =
      Set.of(
          ("bin c cc class cpp cs css csv dat data gif go gz h hpp htm html ico jar java jpeg jpg js"
                  + " json jsonl jsx kt lock log map md mjs o out pdf php png po py pyc rb rs rst"
                  + " scss snap so sql svg swift toml ts tsv tsx ttf txt wasm webp woff woff2 xml"
                  + " yaml yml zip")
              .split(" "));
  private static final Pattern MODE_LINE =
      Pattern.compile("#.*?(?:-\\*-.*\\b(?:shell-script|sh)\\b.*-\\*-|shellcheck shell=)");

  private FileKindDetector() {}

  /** Returns the kind that a path from the root shows, or null. */
  public static @Nullable FileKind ofPath(String path) {
    String lower = "/" + Ascii.toLowerCase(path);
    String name = lower.substring(lower.lastIndexOf('/') + 1);
    if (TaskRunnerFileReader.isTaskFile(name)) {
      return FileKind.TASKS;
    }
    FileKind kind =
        switch (extension(name)) {
          case "sh", "bash", "ksh", "zsh", "dash", "envrc" -> FileKind.SCRIPT;
          case "md", "mdc" ->
              isInstructions(path, name) || PROMPT_FOLDERS.matcher(lower).find()
                  ? FileKind.MARKDOWN
                  : null;
          case "yml", "yaml" -> ofYaml(lower, name);
          case "json", "jsonc", "toml" -> ofSettings(lower, name);
          case "mk", "make" -> FileKind.MAKEFILE;
          case "" -> lower.endsWith("/.husky/" + name) ? FileKind.SCRIPT : null;
          default -> null;
        };
    if (kind != null || !name.contains("file")) {
      return kind;
    }
    if (name.equals("makefile") || name.equals("gnumakefile")) {
      return FileKind.MAKEFILE;
    }
    return DOCKER_NAME.matcher(name).matches() ? FileKind.DOCKERFILE : null;
  }

  /** Below the root only the capitals count, since docs/agents.md is a page about agents. */
  private static boolean isInstructions(String path, String name) {
    int start = path.lastIndexOf('/') + 1;
    return INSTRUCTIONS.contains(name)
        && (start == 0 || name.startsWith("copilot") || Ascii.isUpperCase(path.charAt(start)));
  }

  private static @Nullable FileKind ofYaml(String path, String name) {
    if (path.endsWith("/.github/workflows/" + name) || name.matches("action\\.ya?ml")) {
      return FileKind.GITHUB;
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
      case "package.json" -> FileKind.PACKAGE;
      case "cloudbuild.json" -> FileKind.CLOUD_BUILD;
      case "devcontainer.json", ".devcontainer.json" -> FileKind.DEVCONTAINER;
      default ->
          name.endsWith(".toml") && path.contains("/.gemini/commands/")
              ? FileKind.GEMINI_COMMAND
              : SETTINGS.matcher(path).find() ? FileKind.AGENT_SETTINGS : null;
    };
  }

  /** Tells by its path whether a file is automation of a kind that lint has no reader for. */
  public static boolean isUnreadAutomation(String path) {
    String lower = "/" + Ascii.toLowerCase(path);
    return NOT_READ.matcher(StringUtils.substringAfterLast(lower, '/')).matches()
        || (lower.contains("/.") && NOT_READ_FOLDERS.matcher(lower).find());
  }

  /** Tells whether a file's extension is that of a common format which is no shell script. */
  public static boolean isOtherFormat(String name) {
    return OTHER_FORMATS.contains(extension(Ascii.toLowerCase(name)));
  }

  /**
   * Returns the kind that a first line shows: a shebang, or a note for an editor or for ShellCheck.
   */
  public static @Nullable FileKind ofFirstLine(String line) {
    if (line.startsWith("#!")) {
      return ShellTexts.startsShell(line.substring(2))
          ? FileKind.SCRIPT
          : line.matches(".*[/ ]make -f\\s*") ? FileKind.MAKEFILE : null;
    }
    return MODE_LINE.matcher(line).lookingAt() ? FileKind.SCRIPT : null;
  }

  /**
   * Guesses the kind of a file that the user has named, if neither its path nor its first line
   * shows it.
   */
  public static @Nullable FileKind ofNamed(String name, String firstLine) {
    return switch (extension(Ascii.toLowerCase(name))) {
      case "md", "mdc", "mdx", "markdown" -> FileKind.MARKDOWN;
      case "yml", "yaml" -> FileKind.OTHER_YAML;
      case "json", "jsonc" -> FileKind.OTHER_JSON;
      case "", "bashrc", "bash_profile", "profile" ->
          firstLine.startsWith("#!") ? null : FileKind.SCRIPT;
      default -> CodeFileReader.extensions().contains(extension(name)) ? FileKind.CODE : null;
    };
  }

  /** Tells whether a file holds code that a program's model reads, and not lint itself. */
  public static boolean isReadByModel(String path) {
    String name = Ascii.toLowerCase(StringUtils.substringAfterLast("/" + path, '/'));
    return TaskRunnerFileReader.isTaskFile(name)
        || CodeFileReader.extensions().contains(extension(name))
        || Set.of("go", "cmake", "tsx", "jsx").contains(extension(name));
  }

  private static String extension(String name) {
    return StringUtils.substringAfterLast(name, '.');
  }
}
