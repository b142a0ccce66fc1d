package dev.hostgate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.hostgate.SettingsException;
import dev.hostgate.call.BadInputException;
import dev.hostgate.call.CallScope;
import dev.hostgate.call.CliCall;
import dev.hostgate.call.CommonOptions;
import dev.hostgate.lint.AllowlistSuggestion;
import dev.hostgate.lint.Baseline;
import dev.hostgate.lint.GitHistory;
import dev.hostgate.lint.HostChanges;
import dev.hostgate.lint.LintFinding;
import dev.hostgate.lint.LintReport;
import dev.hostgate.lint.LintRule;
import dev.hostgate.lint.Linter;
import dev.hostgate.lint.output.DiffOutput;
import dev.hostgate.lint.output.GithubOutput;
import dev.hostgate.lint.output.JsonOutput;
import dev.hostgate.lint.output.LintProgress;
import dev.hostgate.lint.output.LogSafeText;
import dev.hostgate.lint.output.SarifOutput;
import dev.hostgate.lint.output.TextOutput;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.settings.SettingKey;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** {@code hostgate lint}. */
final class LintCommand implements Subcommand {
  private static final List<String> FORMATS = List.of("text", "json", "sarif", "github");

  private CommonOptions options = CommonOptions.NONE;
  private String format = "text";
  private Set<LintRule> failing = EnumSet.of(LintRule.DENIED_HOST, LintRule.UNLISTED_HOST);
  private List<String> excluded = List.of();
  private @Nullable String baseline;
  private @Nullable String newBaseline;
  private boolean suppressions = true;
  private boolean hosts;
  private boolean suggest;
  private @Nullable String base;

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
  public OptionalInt shortcut(List<String> arguments, CliCall call)
      throws BadInputException, SettingsException, IOException {
    for (String argument : arguments) {
      if (argument.startsWith("-")) {
        return OptionalInt.empty();
      }
    }
    return OptionalInt.of(lint(arguments, call));
  }

  @Override
  public int execute(ParseResult parsed, CliCall call)
      throws BadInputException, SettingsException, IOException {
    CommandSpec spec = parsed.commandSpec();
    options = CommonOptions.of(parsed);
    format = parsed.matchedOptionValue("--format", options.json() ? "json" : "text");
    excluded = parsed.matchedOptionValue("--exclude", List.of());
    baseline = parsed.matchedOptionValue("--baseline", null);
    newBaseline = parsed.matchedOptionValue("--write-baseline", null);
    suppressions = !parsed.hasMatchedOption("--no-suppressions");
    hosts = parsed.hasMatchedOption("--hosts");
    suggest = parsed.hasMatchedOption("--suggest");
    base = parsed.matchedOptionValue("--diff", null);
    if (base != null && (hosts || suggest || !format.equals("text") || newBaseline != null)) {
      throw ArgumentSyntax.misuse(spec, "--diff prints Markdown, and goes with no other output");
    }
    if (parsed.hasMatchedOption("--fail-on")) {
      failing = rules(parsed.matchedOptionValue("--fail-on", List.<String>of()), spec);
    }
    if (!FORMATS.contains(format)) {
      throw ArgumentSyntax.misuse(
          spec, "--format is one of " + String.join(", ", FORMATS) + ", not " + format);
    }
    if (options.json() && !format.equals("json")) {
      throw ArgumentSyntax.misuse(spec, "--json and --format " + format + " contradict each other");
    }
    if ((hosts || suggest) && (hosts == suggest || FORMATS.indexOf(format) > 1)) {
      throw ArgumentSyntax.misuse(
          spec, "give one of --hosts, --suggest, --format sarif and --format github");
    }
    if (baseline != null && newBaseline != null) {
      throw ArgumentSyntax.misuse(spec, "--write-baseline starts afresh, and takes no --baseline");
    }
    return lint(ArgumentSyntax.operands(parsed), call);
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
        throw ArgumentSyntax.misuse(
            spec, "--fail-on takes " + LintRule.ids() + ", all or none, not '" + id + "'");
      }
    }
    return rules;
  }

  private int lint(List<String> operands, CliCall call)
      throws BadInputException, SettingsException, IOException {
    CallScope scope = new CallScope(call.invocation(), options);
    List<Path> paths = paths(operands, scope.folder());
    Baseline accepted = baseline == null ? null : read(scope.caller().resolve(baseline));
    Path root = Linter.repository(scope.folder(), paths);
    LintProgress progress =
        new LintProgress(call.err(), call.invocation().isTerminal(2), System::nanoTime);
    EmptiedSettings emptied = suggest ? EmptiedSettings.in(root, scope.flags()) : null;
    Linter linter =
        emptied == null ? new Linter(root, scope.flags(), progress) : emptied.linter(progress);
    call.warn(linter.policyContext().warnings().stream().map(LogSafeText::text).toList());
    LintReport report = linter.lint(paths, excluded, suppressions, failing);
    progress.clear();
    for (LintReport.Fault fault : report.faults()) {
      call.err().println("hostgate: " + LogSafeText.text(fault.file() + " " + fault.message()));
    }
    if (newBaseline != null) {
      accepted = write(report, scope.caller().resolve(newBaseline));
    }
    report = accepted == null ? report : accepted.apply(report);
    Writer out = new BufferedWriter(new OutputStreamWriter(call.out(), UTF_8));
    int status = report.status();
    if (suggest) {
      if (emptied == null || !emptied.restore(report, linter.policyContext(), call)) {
        JsonOutput.settings(AllowlistSuggestion.of(report), linter.policyContext(), out);
      }
      status = report.faults().isEmpty() ? remaining(report, linter.policyContext(), call) : status;
    } else if (base != null) {
      HostChanges changes = HostChanges.between(atBase(base, linter, root, paths), report);
      DiffOutput.write(changes, out);
      status = status == 1 && changes.findings().stream().noneMatch(report::fails) ? 0 : status;
    } else {
      boolean colour = call.invocation().wantsColour();
      print(
          report,
          new TextOutput(report, root, scope.folder(), colour, out),
          linter.policyContext(),
          out);
    }
    out.flush();
    return status;
  }

  /** Lints the same paths as the revision has them, in a copy outside the repository. */
  private LintReport atBase(String revision, Linter linter, Path root, List<Path> paths)
      throws BadInputException, IOException {
    GitHistory history = new GitHistory(linter.policyContext(), root);
    String commit = history.forkPoint(revision);
    if (commit == null) {
      throw new BadInputException(
          "git knows no commit '"
              + LogSafeText.text(revision)
              + "' in "
              + root
              + ": fetch it first");
    }
    Path copy = Files.createTempDirectory("hostgate-lint").toRealPath();
    try {
      history.extract(commit, copy);
      List<Path> same = new ArrayList<>();
      for (Path path : paths.isEmpty() ? List.of(root) : paths) {
        Path old = copy.resolve(root.relativize(path.toRealPath())).normalize();
        if (Files.exists(old) && old.toRealPath().startsWith(copy)) {
          same.add(old);
        }
      }
      return same.isEmpty()
          ? new LintReport(0, List.of(), List.of(), List.of(), failing)
          : linter.at(copy).lint(same, excluded, suppressions, failing);
    } finally {
      MoreFiles.deleteRecursively(copy, RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }

  private void print(LintReport report, TextOutput text, PolicyContext policyContext, Writer out)
      throws IOException {
    switch (format) {
      case "json" -> JsonOutput.report(report, out);
      case "sarif" -> SarifOutput.write(report, out);
      case "github" -> GithubOutput.write(report, out);
      default -> {
        if (hosts) {
          text.hosts();
        } else {
          text.findings(policyContext);
        }
      }
    }
  }

  /** Names what no settings of the repository can mend, and returns the status under them. */
  private static int remaining(LintReport report, PolicyContext policyContext, CliCall call) {
    boolean managed = policyContext.settings().switchedOn(SettingKey.MANAGED_DOMAINS_ONLY) != null;
    List<String> left = new ArrayList<>();
    for (LintFinding finding : report.findings()) {
      if (report.fails(finding) && (managed || finding.rule() != LintRule.UNLISTED_HOST)) {
        String place = finding.location().file() + ":" + finding.location().line();
        left.add(LogSafeText.text(place + " would still fail: " + finding.message()));
      }
    }
    call.warn(left);
    return left.isEmpty() ? 0 : 1;
  }

  private static List<Path> paths(List<String> operands, Path folder) throws BadInputException {
    List<Path> paths = new ArrayList<>();
    for (String operand : operands) {
      Path path = folder.resolve(operand);
      if (!operand.isEmpty() && Files.exists(path)) {
        paths.add(path);
      } else {
        String fault =
            Files.isSymbolicLink(path) ? "' is a link that leads nowhere" : "' does not exist";
        throw new BadInputException("the path '" + LogSafeText.text(operand) + fault);
      }
    }
    return paths;
  }

  private static Baseline read(Path file) throws BadInputException {
    try {
      return new Baseline(file);
    } catch (IOException e) {
      throw new BadInputException("the baseline " + file + " " + e.getMessage());
    }
  }

  /** Replaces only a baseline, and in one step, so that no slip or failure loses a file. */
  private static Baseline write(LintReport report, Path file) throws BadInputException {
    if (file.toFile().length() > 0) {
      read(file);
    }
    Path draft = Path.of(file + "." + System.nanoTime() + ".tmp");
    try {
      Files.createDirectories(Objects.requireNonNullElse(file.getParent(), file));
      try (Writer out = Files.newBufferedWriter(draft)) {
        JsonOutput.baseline(report, out);
      }
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      draft.toFile().delete();
      throw new BadInputException("the baseline " + file + " cannot be written");
    }
    return read(file);
  }
}
