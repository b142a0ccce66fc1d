package dev.hostgate.tool.tasks.make;

import dev.hostgate.tool.tasks.make.MakeValue.Export;
import dev.hostgate.tool.tasks.make.MakeValue.Origin;
import dev.hostgate.value.Snippet;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** All that has been read of a Makefile and the files that it includes. */
public final class Makefile {
  private static final int MAX_NESTING = 16;
  private static final int MAX_EVALUATED = 4 << 20;
  private static final Pattern VARIABLE = Pattern.compile("[A-Za-z_]\\w*+");

  final MakeContext context;
  final MakeVariables variables;
  final MakeExpander expander;
  final MakeAssignments assignments;
  final MakeRules rules = new MakeRules();

  private final List<List<RecipeLine>> recipes = new ArrayList<>();
  private String file = "";
  private int line;
  private int nesting;
  private long evaluated;

  public Makefile(MakeContext context) {
    this.context = context;
    this.variables = new MakeVariables(context);
    this.expander = new MakeExpander(context, variables, this::evaluate);
    this.assignments = new MakeAssignments(variables, expander);
  }

  /** Sets a variable as make itself does before it reads a file. */
  public void preset(String name, String value) {
    assignments.preset(name, value);
  }

  public void read(MakeContext.Source source) {
    if (nesting == 0) {
      at(source.name(), 1);
    }
    read(Snippet.of(source.text(), 0, source.text().length()), source.name(), 1, true);
  }

  /** Returns every recipe. Expanding one may add more. */
  public List<List<RecipeLine>> recipes() {
    return recipes;
  }

  /** Tells whether all lines of a recipe go to one shell. */
  public boolean isOneShell() {
    return rules.has(".ONESHELL");
  }

  /** Returns the different texts that this may expand to. */
  public List<Snippet> expand(Snippet text) {
    return expander.expandAll(text);
  }

  /**
   * Returns what the Makefile does to the environment of its commands: for each variable its
   * possible values, or none if it is taken away.
   */
  public Map<String, List<String>> exports() {
    Map<String, List<String>> exports = new LinkedHashMap<>();
    for (String name : variables.mayBeExported()) {
      context.charge(name.length());
      List<MakeValue> values = variables.get(name);
      boolean named = values.stream().anyMatch(value -> value.export() == Export.YES);
      if (!VARIABLE.matcher(name).matches() || (name.equals("SHELL") && !named)) {
        continue;
      }
      if (values.stream().anyMatch(variables::isExported)) {
        List<String> texts = new ArrayList<>(exported(name, values));
        if (context.isOneRun() && !values.stream().allMatch(variables::isExported)) {
          texts.add(variables.unknown());
        }
        exports.put(name, texts);
      } else if (values.stream().anyMatch(value -> value.export() == Export.NO)) {
        exports.put(name, List.of());
      }
    }
    return exports;
  }

  /** A value from the environment is passed on as it came, dollar signs and all. */
  private List<String> exported(String name, List<MakeValue> values) {
    return values.size() == 1 && values.get(0).origin() == Origin.ENVIRONMENT
        ? List.of(values.get(0).text())
        : expander.expandAll("$(" + name + ")");
  }

  /**
   * Reads the files of one {@code include}. A file with several possible texts is a conditional.
   */
  void include(String name) {
    List<MakeContext.Source> sources = context.include(name);
    List<Map<String, List<MakeValue>>> branches = new ArrayList<>();
    for (MakeContext.Source source : sources) {
      if (sources.size() > 1) {
        variables.beginBranch();
      }
      assignments.assign(
          MakeAssignment.append("MAKEFILE_LIST", MakeSyntax.fileName(name)), Origin.FILE);
      read(source);
      if (sources.size() > 1) {
        branches.add(variables.endBranch());
      }
    }
    variables.merge(branches, true);
  }

  /** Says which line is being read or expanded, and so where the text of an eval comes from. */
  void at(String newFile, int newLine) {
    file = newFile;
    line = newLine;
  }

  String place() {
    return file + ":" + line;
  }

  /** Runs something that a condition may guard. */
  void perhaps(Runnable work) {
    variables.beginBranch();
    work.run();
    variables.merge(List.of(variables.endBranch()), false);
  }

  void evaluate(Snippet text, boolean certain) {
    evaluated += text.length() + 1;
    if (evaluated > MAX_EVALUATED) {
      context.unreadable();
    } else if (certain) {
      read(text, file, line, false);
    } else {
      perhaps(() -> read(text, file, line, false));
    }
  }

  private void read(Snippet text, String name, int firstLine, boolean countsLines) {
    if (nesting >= MAX_NESTING) {
      context.unreadable();
      return;
    }
    String outerFile = file;
    int outerLine = line;
    nesting++;
    new MakefileReader(this, text, name, firstLine, countsLines).read();
    nesting--;
    at(outerFile, outerLine);
  }
}
