package dev.hostgate.shell;

import dev.hostgate.data.Data;
import dev.hostgate.data.Format;
import dev.hostgate.data.MalformedDataException;
import dev.hostgate.finding.Finding;
import dev.hostgate.grammar.Bash;
import dev.hostgate.grammar.tree.Script;
import dev.hostgate.program.TaughtCommand;
import dev.hostgate.text.Text;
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
final class Run {
  final Workspace workspace;
  final List<TaughtCommand> taught;
  final Budget budget = new Budget();
  final Disk disk;
  final Stack stack;
  final Interpreter interpreter = new Interpreter(this);
  final Rewrites rewrites = new Rewrites(this);
  final SearchPath searchPath = new SearchPath(this);

  /** By signal and state. */
  final Map<List<Object>, Outcome> firedTraps = new HashMap<>();

  /** Counted here, because subscripts and variables lead from one expression into another. */
  int arithmeticDepth;

  /** Takes the findings if this is a {@link Survey}, in which the environment is not known. */
  @Nullable Sightings survey;

  /** Is shown the argument list of each program that starts. */
  @Nullable Consumer<List<Text>> observer;

  /** The command's connections will be held to the lists, so a declaration can be believed. */
  boolean held;

  /** That of the innermost running command that has one. */
  DeclaredHosts declared = DeclaredHosts.NONE;

  private final Set<Finding> findings = new LinkedHashSet<>();
  private final Set<Object> seen = new HashSet<>();
  private final Map<String, Script> scripts = new HashMap<>();
  private final Map<List<Object>, Data> documents = new HashMap<>();

  Run(Workspace workspace, List<TaughtCommand> taught, Stack stack) {
    this.stack = stack;
    this.workspace = workspace;
    this.taught = taught;
    this.disk = new Disk(workspace, budget);
  }

  /** Parses nested shell text, each text once. */
  Script parse(String text) {
    Script script = scripts.get(text);
    if (script == null) {
      budget.characters(
          (int) Math.min(Integer.MAX_VALUE, (long) text.length() * Budget.PARSE_COST));
      if (survey != null) {
        survey.reading(text);
      }
      script = survey == null ? Bash.parse(text, Budget.NODES) : LargeLibraries.parse(text);
      scripts.put(text, script);
    }
    Budget.requireWhole(script, text);
    return script;
  }

  /** Parses a structured file, each text once. */
  Data parse(Format format, String text, String file) throws MalformedDataException {
    List<Object> key = List.of(format, file, text);
    Data data = documents.get(key);
    if (data == null) {
      budget.characters(text.length());
      data = format.parse(text, file);
      documents.put(key, data);
    }
    return data;
  }

  /** Returns every nested shell text met so far. */
  Set<String> parsedTexts() {
    return scripts.keySet();
  }

  boolean isNew(Object key) {
    return seen.add(key);
  }

  void report(Finding finding) {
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

  List<Finding> findings() {
    return new ArrayList<>(findings);
  }
}
