package dev.hostgate.shell.interpreter;

import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.document.MalformedDocumentException;
import dev.hostgate.finding.Finding;
import dev.hostgate.grammar.Bash;
import dev.hostgate.grammar.tree.Script;
import dev.hostgate.script.FindingCollector;
import dev.hostgate.script.LargeLibraries;
import dev.hostgate.shell.files.DiskSnapshot;
import dev.hostgate.shell.files.SearchPath;
import dev.hostgate.shell.files.TreeChangeResolver;
import dev.hostgate.tool.api.TaughtCommand;
import dev.hostgate.value.PartialString;
import dev.hostgate.workspace.Workspace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What lasts for one whole analysis: its inputs, its budget, its caches and its findings. */
public final class AnalysisContext {
  public final Workspace workspace;
  public final List<TaughtCommand> taught;
  public final AnalysisBudget budget = new AnalysisBudget();
  public final DiskSnapshot disk;
  public final AnalysisStack stack;
  public final ShellInterpreter interpreter = new ShellInterpreter(this);
  public final TreeChangeResolver rewrites = new TreeChangeResolver(this);
  final SearchPath searchPath = new SearchPath(this);

  /** By signal and state. */
  public final Map<List<Object>, ExitStates> firedTraps = new HashMap<>();

  /** Counted here, because subscripts and variables lead from one expression into another. */
  public int arithmeticDepth;

  /**
   * Takes the findings if this is a {@code ScriptAnalyzer}, in which the environment is not known.
   */
  public @Nullable FindingCollector survey;

  /** Is shown the argument list of each program that starts. */
  public @Nullable Consumer<List<PartialString>> observer;

  /** The command's connections will be held to the lists, so a declaration can be believed. */
  public boolean held;

  /** That of the innermost running command that has one. */
  DeclaredHosts declared = DeclaredHosts.NONE;

  private final Set<Finding> findings = new LinkedHashSet<>();
  private final Set<Object> seen = new HashSet<>();
  private final Map<String, Script> scripts = new HashMap<>();
  private final Map<List<Object>, DocumentNode> documents = new HashMap<>();

  public AnalysisContext(Workspace workspace, List<TaughtCommand> taught, AnalysisStack stack) {
    this.stack = stack;
    this.workspace = workspace;
    this.taught = taught;
    this.disk = new DiskSnapshot(workspace, budget);
  }

  /** Parses nested shell text, each text once. */
  public Script parse(String text) {
    Script script = scripts.get(text);
    if (script == null) {
      budget.characters(
          (int) Math.min(Integer.MAX_VALUE, (long) text.length() * AnalysisBudget.PARSE_COST));
      if (survey != null) {
        survey.reading(text);
      }
      script = survey == null ? Bash.parse(text, AnalysisBudget.NODES) : LargeLibraries.parse(text);
      scripts.put(text, script);
    }
    AnalysisBudget.requireWhole(script, text);
    return script;
  }

  /** Parses a structured file, each text once. */
  public DocumentNode parse(DocumentFormat format, String text, String file)
      throws MalformedDocumentException {
    List<Object> key = List.of(format, file, text);
    DocumentNode data = documents.get(key);
    if (data == null) {
      budget.characters(text.length());
      data = format.parse(text, file);
      documents.put(key, data);
    }
    return data;
  }

  /** Returns every nested shell text met so far. */
  public Set<String> parsedTexts() {
    return scripts.keySet();
  }

  boolean isNew(Object key) {
    return seen.add(key);
  }

  public void report(Finding finding) {
    if (survey != null) {
      survey.add(finding);
    } else if (held
        && declared.settles()
        && (finding instanceof Finding.Unresolved || finding instanceof Finding.Unread)) {
      findings.add(new Finding.Settled(finding));
    } else {
      findings.add(finding);
    }
  }

  public List<Finding> findings() {
    return new ArrayList<>(findings);
  }
}
