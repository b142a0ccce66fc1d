package dev.hostgate.lint;

import java.util.Arrays;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What lint reports. The ids are stable, and each has a section in docs/lint.md. */
public enum LintRule {
  DENIED_HOST(
      "denied-host",
      "A command contacts a host that the policy denies.",
      "Take the command out, or have it use another host."),
  UNLISTED_HOST(
      "unlisted-host",
      "A command contacts a host that is not on the allowlist.",
      "If the host is wanted, add it to allowedDomains in .hostgate/settings.json, or its registry"
          + " to presets. 'hostgate init' adds all that are missing."),
  UNRESOLVED(
      "unresolved-destination",
      "The file does not say where a network tool connects to.",
      "Give the variable that holds the address a default, or name the program's hosts in"
          + " network.commands."),
  PIPED_DOWNLOAD(
      "piped-download",
      "An interpreter runs code straight from the network.",
      "Save the download to a file, and verify it before you run it."),
  SYNTAX_ERROR(
      "syntax-error",
      "Shell text does not parse.",
      "Fix the text, since the commands after the error may not have been checked."),
  UNUSED_SUPPRESSION(
      "unused-suppression",
      "A 'hostgate: ignore' comment suppresses nothing.",
      "Remove the comment, or give it a rule and a reason.");

  private final String id;
  private final String description;
  private final String remedy;

  LintRule(String id, String description, String remedy) {
    this.id = id;
    this.description = description;
    this.remedy = remedy;
  }

  public String remedy() {
    return remedy;
  }

  public String id() {
    return id;
  }

  public String description() {
    return description;
  }

  /** Returns the rule with this id, or null. {@code check} says "unresolved", so that works too. */
  public static @Nullable LintRule of(String id) {
    for (LintRule rule : values()) {
      if (rule.id.equals(id)) {
        return rule;
      }
    }
    return id.equals("unresolved") ? UNRESOLVED : null;
  }

  /** Returns every id, for an error message. */
  public static String ids() {
    return Arrays.stream(values()).map(LintRule::id).collect(Collectors.joining(", "));
  }
}
