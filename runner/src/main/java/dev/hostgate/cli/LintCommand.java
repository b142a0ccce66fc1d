package dev.hostgate.cli;

import com.google.common.base.Splitter;
import dev.hostgate.SettingsException;
import dev.hostgate.call.BadInputException;
import dev.hostgate.call.CliCall;
import dev.hostgate.call.CommonOptions;
import dev.hostgate.lint.LintRule;
import dev.hostgate.lint.run.LintRun;
import java.io.IOException;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** {@code hostgate lint}. */
final class LintCommand implements Subcommand {
  private static final List<String> FORMATS = List.of("text", "json", "sarif", "github");

  @Override
  public CommandSpec spec() {
    CommandSpec spec =
        ArgumentSyntax.command("lint")
            .addPositional(
                ArgumentSyntax.operandList("PATH", "A file or folder. Default: the repository."))
            .addOption(ArgumentSyntax.cwd())
            .addOption(
                ArgumentSyntax.valued(
                        "--settings", "FILE", "Use this policy, not the repository's.")
                    .build())
            .addOption(ArgumentSyntax.repeated("--allow", "ENTRY", "Also allow such a host."))
            .addOption(ArgumentSyntax.repeated("--deny", "ENTRY", "Also deny such a host."))
            .addOption(
                ArgumentSyntax.repeated(
                    "--exclude", "PATTERN", "Leave out paths, as .gitignore does."))
            .addOption(
                ArgumentSyntax.repeated(
                    "--fail-on",
                    "RULES",
                    "Fail on these rules, or all or none. Default: denied-host,unlisted-host."))
            .addOption(
                ArgumentSyntax.valued("--baseline", "FILE", "Accept the findings in this file.")
                    .build())
            .addOption(
                ArgumentSyntax.valued(
                        "--write-baseline", "FILE", "Record today's findings in this file.")
                    .build())
            .addOption(ArgumentSyntax.flag("--no-suppressions", "Let no comment excuse a finding."))
            .addOption(
                ArgumentSyntax.valued("--format", "FORMAT", "text, json, sarif or github.").build())
            .addOption(ArgumentSyntax.flag("--json", "The same as --format json."))
            .addOption(
                ArgumentSyntax.valued(
                        "--diff", "BASE", "Print the hosts added or removed since a commit.")
                    .build())
            .addOption(ArgumentSyntax.flag("--hosts", "Print each host, its status and its uses."))
            .addOption(
                ArgumentSyntax.flag("--suggest", "Print the smallest settings that would pass."));
    spec.usageMessage()
        .customSynopsis("hostgate lint [OPTION]... [PATH]...")
        .description("Check the hosts that a repository's automation contacts. Runs nothing.")
        .footerHeading(ArgumentSyntax.EXAMPLES)
        .footer(
            "  hostgate lint",
            "  hostgate lint --hosts install.sh",
            "  hostgate lint --diff origin/main",
            "  hostgate lint --write-baseline .hostgate/baseline.json",
            "",
            "Rules: " + LintRule.ids(),
            "Suppress one with a comment:  # hostgate: ignore RULE reason",
            "",
            "Exit status:",
            "  0  no finding that fails the build",
            "  1  findings",
            "  2  usage or settings error, or a file that could not be linted");
    return spec;
  }

  @Override
  public int execute(ParseResult parsed, CliCall call)
      throws BadInputException, SettingsException, IOException {
    CommandSpec spec = parsed.commandSpec();
    CommonOptions options = CommonOptions.of(parsed);
    String format = parsed.matchedOptionValue("--format", options.json() ? "json" : "text");
    List<String> excluded = parsed.matchedOptionValue("--exclude", List.of());
    String baseline = parsed.matchedOptionValue("--baseline", null);
    String newBaseline = parsed.matchedOptionValue("--write-baseline", null);
    boolean suppressions = !parsed.hasMatchedOption("--no-suppressions");
    boolean hosts = parsed.hasMatchedOption("--hosts");
    boolean suggest = parsed.hasMatchedOption("--suggest");
    String base = parsed.matchedOptionValue("--diff", null);
    if (base != null && (hosts || suggest || !format.equals("text") || newBaseline != null)) {
      throw ArgumentSyntax.usageError(
          spec, "--diff prints Markdown, and goes with no other output");
    }
    Set<LintRule> failing =
        parsed.hasMatchedOption("--fail-on")
            ? rules(parsed.matchedOptionValue("--fail-on", List.<String>of()), spec)
            : EnumSet.of(LintRule.DENIED_HOST, LintRule.UNLISTED_HOST);
    if (!FORMATS.contains(format)) {
      throw ArgumentSyntax.usageError(
          spec, "--format is one of " + String.join(", ", FORMATS) + ", not " + format);
    }
    if (options.json() && !format.equals("json")) {
      throw ArgumentSyntax.usageError(
          spec, "--json and --format " + format + " contradict each other");
    }
    if ((hosts || suggest) && (hosts == suggest || FORMATS.indexOf(format) > 1)) {
      throw ArgumentSyntax.usageError(
          spec, "give one of --hosts, --suggest, --format sarif and --format github");
    }
    if (baseline != null && newBaseline != null) {
      throw ArgumentSyntax.usageError(
          spec, "--write-baseline starts afresh, and takes no --baseline");
    }
    return new LintRun(
            options,
            format,
            failing,
            excluded,
            baseline,
            newBaseline,
            suppressions,
            hosts,
            suggest,
            base)
        .run(ArgumentSyntax.operands(parsed), call);
  }

  private static Set<LintRule> rules(List<String> lists, CommandSpec spec)
      throws BadInputException {
    Set<LintRule> rules = EnumSet.noneOf(LintRule.class);
    for (String id : Splitter.on(',').trimResults().split(String.join(",", lists))) {
      LintRule rule = LintRule.of(id);
      if (rule != null) {
        rules.add(rule);
      } else if (id.equals("all")) {
        rules.addAll(EnumSet.allOf(LintRule.class));
      } else if (!id.equals("none")) {
        throw ArgumentSyntax.usageError(
            spec, "--fail-on takes " + LintRule.ids() + ", all or none, not '" + id + "'");
      }
    }
    return rules;
  }
}
