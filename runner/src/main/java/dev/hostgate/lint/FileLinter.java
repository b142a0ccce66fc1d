package dev.hostgate.lint;

import dev.hostgate.finding.ScriptFinding;
import dev.hostgate.grammar.tree.Span;
import dev.hostgate.lint.read.AutomationFileReader;
import dev.hostgate.lint.read.FileKindDetector;
import dev.hostgate.lint.source.AutomationFile;
import dev.hostgate.lint.source.EmbeddedScript;
import dev.hostgate.lint.source.FileKind;
import dev.hostgate.lint.source.MalformedFileException;
import dev.hostgate.net.Endpoint;
import dev.hostgate.report.SecretMasking;
import dev.hostgate.script.ScriptAnalyzer;
import dev.hostgate.script.ScriptStep;
import dev.hostgate.tool.api.TaughtCommand;
import dev.hostgate.tool.tasks.TaskRunner;
import dev.hostgate.value.PartialString;
import dev.hostgate.value.Snippet;
import dev.hostgate.value.Wildcards;
import dev.hostgate.workspace.Workspace;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Lints one file. What it keeps is small, and is put together with the other files' at the end. */
final class FileLinter {
  /**
   * A finding, before it is known what the other files make of it.
   *
   * @param suppressedBy the {@link LintedFile#key} of each suppression that applies
   * @param uncalled the function that it is in, if that was run although nothing here calls it
   */
  record Candidate(LintFinding finding, List<String> suppressedBy, @Nullable String uncalled) {}

  final LintTarget target;
  final long size;
  final List<Candidate> candidates = new ArrayList<>();

  /** By {@link LintedFile#key}, what to report if a suppression is never used. */
  final Map<String, LintFinding> ifUnused = new LinkedHashMap<>();

  final Set<String> sourced = new HashSet<>();
  final Set<String> called = new HashSet<>();
  final List<LintTarget> included = new ArrayList<>();
  @Nullable String fault;
  @Nullable String skipped;
  boolean linted;
  boolean isTemplate;

  private final FindingEvaluator evaluator;
  private final List<TaughtCommand> taught;
  private final FindingLocator locator;

  FileLinter(LintTarget target, FindingEvaluator evaluator, List<TaughtCommand> taught) {
    this.target = target;
    this.size = new File(target.checkout().root().toFile(), target.path()).length();
    this.evaluator = evaluator;
    this.taught = taught;
    this.locator = new FindingLocator(target.checkout());
  }

  void run() {
    try {
      FileKind kind = kind();
      String text = kind == null ? "" : target.checkout().text(target.path());
      if (kind == null || FileText.isBinary(text)) {
        skipped = kind == null ? "it is of no kind that lint reads" : "it is binary";
      } else {
        read(text, kind);
      }
    } catch (IOException | MalformedFileException e) {
      // Java puts this character for the bytes, and then finds no such file.
      boolean misnamed = size == 0 && target.path().contains("\uFFFD");
      fault = misnamed ? "has a name that is not valid UTF-8; rename it" : e.getMessage();
    } catch (StackOverflowError | OutOfMemoryError e) {
      fault = "is too large or too deeply nested to be analysed";
    } catch (RuntimeException e) {
      fault = "caused an internal error in hostgate (" + e.getClass().getSimpleName() + ")";
    } finally {
      locator.forgetFiles();
    }
  }

  private void read(String text, FileKind kind) throws MalformedFileException {
    try {
      lint(AutomationFileReader.read(kind, target.path(), text, target.checkout()), kind);
      linted = true;
    } catch (MalformedFileException e) {
      isTemplate = kind.isTemplate(text);
      if (!isTemplate) {
        throw e;
      }
    }
  }

  /** Only a file that the user has named comes without a kind. */
  private @Nullable FileKind kind() throws IOException {
    FileKind kind = target.kind();
    if (kind != null) {
      return kind;
    }
    String first = target.checkout().firstLine(target.path());
    kind = FileKindDetector.ofFirstLine(first);
    return kind != null
        ? kind
        : FileKindDetector.ofNamed(Path.of(target.path()).getFileName().toString(), first);
  }

  private void lint(AutomationFile automation, FileKind kind) {
    LintedFile lintedFile = new LintedFile(target.name(), automation, kind);
    Set<Span> broken = new HashSet<>();
    for (List<EmbeddedScript> job : automation.jobs()) {
      for (ScriptFinding scriptFinding : analyze(job, kind)) {
        List<CommandSite> sites = locator.sites(scriptFinding, lintedFile, job);
        Endpoint host = scriptFinding.endpoint();
        boolean own = host != null && automation.ownHosts().contains(host.host());
        // After one error in a sketch, the rest of its block has more of them.
        boolean repeated =
            kind == FileKind.MARKDOWN
                && scriptFinding.kind() == ScriptFinding.Kind.SYNTAX_ERROR
                && !sites.isEmpty()
                && !broken.add(automation.blockAt(sites.get(0).span()));
        // A task file that is here says so itself.
        boolean elsewhere =
            kind != FileKind.TASKS && scriptFinding.detail().equals(TaskRunner.UNREADABLE);
        if (!own && !repeated && !elsewhere) {
          add(scriptFinding, sites, kind);
        }
      }
    }
    for (EmbeddedScript inlineCommand : automation.inlineCommands()) {
      for (ScriptFinding scriptFinding : analyze(List.of(inlineCommand), kind)) {
        // In "ssh host" or "curl url" the word only stands for a host.
        Endpoint host =
            scriptFinding.kind() == ScriptFinding.Kind.HOST ? scriptFinding.endpoint() : null;
        if (host != null && host.host().contains(".") && !scriptFinding.derivation().guessed()) {
          add(
              scriptFinding,
              locator.sites(scriptFinding, lintedFile, List.of(inlineCommand)),
              kind);
        }
      }
    }
    for (Snippet line : automation.nonShellLines()) {
      CommandSite site =
          CommandSite.of(lintedFile, line, new Span(0, line.chars().length()), null, false);
      add(evaluator.evaluateNonShell(site), List.of(site), null);
    }
    lintedFile.suppressions.forEach(suppression -> expect(lintedFile, suppression));
    automation.includes().forEach((pattern, other) -> include(AutomationFile.ROOT, pattern, other));
  }

  private List<ScriptFinding> analyze(List<EmbeddedScript> job, FileKind kind) {
    PartialString hole = PartialString.unknown(kind.describeUnknownValue());
    String file = kind == FileKind.SCRIPT ? target.path() : null;
    List<ScriptStep> steps = new ArrayList<>();
    for (EmbeddedScript script : job) {
      PartialString code = hole.derive(script.code().chars());
      steps.add(new ScriptStep(hole.derive(script.setup()), code, file, script.isolated()));
    }
    ScriptAnalyzer.Result result = ScriptAnalyzer.of(steps, target.checkout(), taught);
    result.sourced().forEach(path -> sourced.add(target.checkout().name(path)));
    result.called().forEach(function -> called.add(target.checkout().name(function)));
    result.unfinished().forEach(library -> include(AutomationFile.ROOT, library, FileKind.SCRIPT));
    return result.findings();
  }

  private void add(ScriptFinding scriptFinding, List<CommandSite> sites, FileKind kind) {
    if (!sites.isEmpty()) {
      // A URL among the arguments of an MCP server is the address of its service.
      boolean guessed = kind != FileKind.AGENT_SETTINGS && scriptFinding.derivation().guessed();
      int function = scriptFinding.uncalled();
      add(
          evaluator.evaluate(scriptFinding, sites, guessed),
          sites,
          function < 0 ? null : ScriptAnalyzer.function(target.name(), function));
    }
  }

  private void add(
      @Nullable LintFinding finding, List<CommandSite> sites, @Nullable String uncalled) {
    if (finding == null) {
      return;
    }
    List<String> keys = new ArrayList<>();
    LintFinding outcome = finding;
    for (CommandSite site : finding.isExcusable() ? sites : List.<CommandSite>of()) {
      for (Suppression suppression : site.file().suppressions) {
        if (suppression.applies(finding.requireRule(), site.span())) {
          keys.add(site.file().key(suppression, finding.requireRule()));
          outcome =
              finding.excused(
                  new LintFinding.Excuse(true, SecretMasking.mask(suppression.reason())));
        }
      }
    }
    candidates.add(new Candidate(outcome, keys, uncalled));
  }

  private void expect(LintedFile lintedFile, Suppression suppression) {
    CommandSite site = new CommandSite(lintedFile, suppression.at());
    String why = suppression.fault();
    if (why != null) {
      add(evaluator.unusedSuppression(site, why), List.of(site), null);
      return;
    }
    for (String id : suppression.ids()) {
      LintRule rule = Objects.requireNonNull(LintRule.of(id));
      if (rule != LintRule.UNUSED_SUPPRESSION) {
        LintFinding unused =
            evaluator.unusedSuppression(site, "there is no " + id + " here to suppress");
        boolean excused = suppression.ids().contains(LintRule.UNUSED_SUPPRESSION.id());
        LintFinding.Excuse excuse =
            new LintFinding.Excuse(true, SecretMasking.mask(suppression.reason()));
        ifUnused.put(lintedFile.key(suppression, rule), excused ? unused.excused(excuse) : unused);
      }
    }
  }

  /**
   * Follows a path in which {@code *} stands for part of a name, and {@code **} for any folders.
   */
  private void include(String folder, String pattern, FileKind kind) {
    CleanCheckout checkout = target.checkout();
    String first = StringUtils.substringBefore(pattern, '/');
    String rest = StringUtils.substringAfter(pattern, '/');
    for (String name : first.contains("*") ? checkout.list(folder) : List.of(first)) {
      String child = folder + "/" + name;
      String path = checkout.find(child);
      boolean isFolder = checkout.kind(child) == Workspace.Kind.DIRECTORY;
      if (path == null) {
        continue;
      }
      if (isFolder && first.startsWith("**") && child.equals(checkout.realPath(child))) {
        include(child, pattern, kind);
      }
      if (isFolder && !rest.isEmpty() && Wildcards.matches(first, name)) {
        include(child, rest, kind);
      } else if (!isFolder && rest.isEmpty() && Wildcards.matches(first, name)) {
        included.add(new LintTarget(checkout, path, kind, false));
      }
    }
  }
}
