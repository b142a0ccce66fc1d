package dev.hostgate.lint.source;

import java.util.Set;
import java.util.regex.Pattern;

/** The kinds of file that hold automation. */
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
  /** YAML under some other name, which is recognised by its keys. */
  OTHER_YAML,
  /** JSON under some other name, which is recognised by its keys. */
  OTHER_JSON;

  private static final Pattern TEMPLATE_MARK = Pattern.compile("\\{%|(?<!\\$)\\{\\{|<%");

  /** Tells whether a malformed file of this kind is only the template that one is made from. */
  public boolean isTemplate(String text) {
    return Set.of(COMPOSE, CLOUD_BUILD, AZURE, CIRCLECI).contains(this)
        && TEMPLATE_MARK.matcher(text).find();
  }

  /** Says what an unknown value in this kind of file is, as a noun phrase. */
  public String describeUnknownValue() {
    return switch (this) {
      case GITHUB -> "a ${{ }} expression";
      case MARKDOWN, GEMINI_COMMAND -> "a placeholder";
      case MAKEFILE -> "a value that only make knows";
      default -> "a value that this file does not set";
    };
  }
}
