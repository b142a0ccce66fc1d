package dev.hostgate.lint.run;

import static java.nio.charset.StandardCharsets.UTF_8;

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
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One call of {@code hostgate lint}, with its options.
 *
 * @param failing the rules whose findings make the call fail
 * @param excluded patterns of paths to leave out
 * @param baseline the file of accepted findings, or null
 * @param newBaseline the file in which to record the findings, or null
 * @param suppressions whether a comment may excuse a finding
 * @param hosts whether to print the hosts instead of the findings
 * @param suggest whether to print the settings that would pass instead
 * @param base the revision to compare with, or null
 */
public record LintRun(
    CommonOptions options,
    String format,
    Set<LintRule> failing,
    List<String> excluded,
    @Nullable String baseline,
    @Nullable String newBaseline,
    boolean suppressions,
    boolean hosts,
    boolean suggest,
    @Nullable String base) {
  /** Lints the paths, or the whole repository if there are none, and returns the exit status. */
  public int run(List<String> operands, CliCall call)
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

  /**
   * Warns of the findings that no settings of the repository can fix, and returns the status that
   * would remain.
   */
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

  /**
   * Writes the baseline in one step, and never over another kind of file, so that nothing can be
   * lost.
   */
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
