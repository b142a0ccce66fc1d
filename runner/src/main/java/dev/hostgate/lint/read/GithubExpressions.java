package dev.hostgate.lint.read;

import dev.hostgate.document.DocumentNode;
import dev.hostgate.lint.source.AutomationFile;
import dev.hostgate.lint.source.ShellTexts;
import dev.hostgate.value.Hole;
import dev.hostgate.value.Snippet;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * Replaces the {@code ${{ }}} expressions of a workflow or an action with what is known of them.
 */
public final class GithubExpressions {
  private static final String SERVER = "https://github.com";
  private static final String API = "https://api.github.com";

  /** The variables with which a runner tells a script where its forge is. */
  public static final Map<String, String> VARIABLES =
      Map.of(
          "GITHUB_SERVER_URL",
          SERVER,
          "GITHUB_API_URL",
          API,
          "GITHUB_GRAPHQL_URL",
          API + "/graphql");

  /** The URL from which a runner checks a repository out. */
  public static final String REMOTE = SERVER + "/owner/repository";

  /** A string inside an expression may hold two closing braces. */
  private static final Pattern EXPRESSION =
      Pattern.compile("\\$\\{\\{((?:[^'}]++|'[^']*+'|}(?!}))*+)}}");

  private static final Pattern NUMBER =
      Pattern.compile("github\\.[\\w.]*[._](?:number|id|attempt)");
  private static final Pattern PAGE =
      Pattern.compile("github\\.event\\.[\\w.]*\\.(?:html|clone|diff|patch)_url");
  private static final Pattern RESOURCE =
      Pattern.compile(
          "github\\.event\\.(?:repository|pull_request|issue|comment|release|workflow_run)"
              + "\\.(?:\\w+_)?url");

  private final AutomationFile automation;
  private final List<DocumentNode> inputs;

  GithubExpressions(AutomationFile automation, DocumentNode top) {
    this.automation = automation;
    this.inputs =
        List.of(
            top.get("inputs"),
            top.get("on", "workflow_call", "inputs"),
            top.get("on", "workflow_dispatch", "inputs"));
  }

  /** An expression is a hole, unless it only names a value that the file or the runner fixes. */
  Snippet expand(Snippet text, Map<String, String> variables) {
    return text.replace(EXPRESSION, use -> value(use.group(1).strip(), variables));
  }

  private String value(String name, Map<String, String> variables) {
    return switch (name) {
      case "github.workspace" -> AutomationFile.ROOT;
      case "github.action_path" -> automation.folder();
      case "github.server_url" -> SERVER;
      case "github.api_url" -> API;
      case "github.graphql_url" -> API + "/graphql";
      case "github.repositoryUrl" -> REMOTE;
      case "github.event.release.upload_url" -> "https://uploads.github.com/" + ShellTexts.HOLE;
      default -> byPattern(name, variables);
    };
  }

  private String byPattern(String name, Map<String, String> variables) {
    if (name.startsWith("env.")) {
      return variables.getOrDefault(name.substring("env.".length()), ShellTexts.HOLE);
    } else if (name.matches("(?:github\\.event\\.)?inputs\\.[\\w-]++")) {
      return urlByDefault(StringUtils.substringAfterLast(name, '.'));
    } else if (NUMBER.matcher(name).matches()) {
      return String.valueOf(Hole.NUMBER.mark());
    } else if (PAGE.matcher(name).matches()) {
      return SERVER + "/" + ShellTexts.HOLE;
    }
    return RESOURCE.matcher(name).matches() ? API + "/" + ShellTexts.HOLE : ShellTexts.HOLE;
  }

  /** Any other default stays open, since it may be a switch that rules a command out. */
  private String urlByDefault(String input) {
    return inputs.stream()
        .map(list -> list.textOf(input, "default"))
        .filter(value -> value.contains("://") && !value.contains("${{"))
        .findFirst()
        .orElse(ShellTexts.HOLE);
  }
}
