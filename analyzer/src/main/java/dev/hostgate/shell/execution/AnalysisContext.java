package dev.hostgate.shell.execution;

import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.document.MalformedDocumentException;
import dev.hostgate.finding.Finding;
import dev.hostgate.grammar.tree.Script;
import dev.hostgate.shell.state.ExitStates;
import dev.hostgate.tool.api.TaughtCommand;
import dev.hostgate.workspace.Workspace;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** What lasts for one whole analysis: its inputs, its budget, its caches and its findings. */
public final class AnalysisContext {
  public final Workspace workspace;
  public final List<TaughtCommand> taught;
  public final AnalysisBudget budget = new AnalysisBudget();
  public final DiskSnapshot disk;
  public final AnalysisStack stack;
  public final Handlers handlers;
  public final Interpreter interpreter;
  public final CommandNesting nesting = new CommandNesting(this);
  public final TreeChangeResolver treeChanges = new TreeChangeResolver(this);

  /** For each value of PATH, the folders in it that may hold programs other than the system's. */
  public final Map<String, List<String>> localPathFolders = new HashMap<>();

  /** The outcome of each trap that has run, by its signal and the state in which it ran. */
  public final Map<List<Object>, ExitStates> firedTraps = new HashMap<>();

  /**
   * How deeply arithmetic is nested. It is kept here because subscripts and variables lead from one
   * expression into another.
   */
  public int arithmeticDepth;

  /** The hosts declared by the innermost running command that declares any. */
  public DeclaredHosts declaredHosts = DeclaredHosts.NONE;

  private final Map<String, Script> scripts = new HashMap<>();
  private final Map<List<Object>, DocumentNode> documents = new HashMap<>();

  public AnalysisContext(
      Workspace workspace,
      List<TaughtCommand> taught,
      AnalysisStack stack,
      Handlers handlers,
      Function<AnalysisContext, Interpreter> newInterpreter) {
    this.stack = stack;
    this.workspace = workspace;
    this.taught = taught;
    this.disk = new DiskSnapshot(workspace, budget);
    this.handlers = handlers;
    this.interpreter = newInterpreter.apply(this);
  }

  /** Parses nested shell text, each text once. */
  public Script parse(String text) {
    Script script = scripts.get(text);
    if (script == null) {
      budget.characters(
          (int) Math.min(Integer.MAX_VALUE, (long) text.length() * AnalysisBudget.PARSE_COST));
      script = handlers.commands().parse(text);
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

  public void report(Finding finding) {
    handlers.findings().add(finding, declaredHosts.isValid());
  }
}
