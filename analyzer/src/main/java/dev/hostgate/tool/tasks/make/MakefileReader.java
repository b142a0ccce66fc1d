package dev.hostgate.tool.tasks.make;

import dev.hostgate.tool.tasks.make.MakeValue.Export;
import dev.hostgate.tool.tasks.make.MakeValue.Origin;
import dev.hostgate.value.Snippet;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads one text of a {@link Makefile}, line by line, as GNU make does. */
final class MakefileReader {
  private static final Pattern CONTINUATION = Pattern.compile("(?<!\\s)(?:\\s*+\\\\\\n)++\\s*+");

  private final Makefile makefile;
  private final MakeConditionals conditionals;
  private final Iterator<Snippet> lines;
  private final String file;
  private final boolean countsLines;
  private int nextLine;
  private int line;
  private @Nullable List<RecipeLine> recipe;

  /** The recipes of rules in earlier undecided branches, which the lines below them continue. */
  private final List<List<RecipeLine>> alternatives = new ArrayList<>(0);

  private boolean afterConditional;

  MakefileReader(Makefile makefile, Snippet text, String file, int firstLine, boolean countsLines) {
    this.makefile = makefile;
    this.conditionals =
        new MakeConditionals(makefile.context, makefile.variables, makefile.expander);
    this.lines = text.lines().iterator();
    this.file = file;
    this.nextLine = firstLine;
    this.countsLines = countsLines;
  }

  void read() {
    while (lines.hasNext()) {
      line = nextLine;
      List<Snippet> parts = logicalLine();
      String prefix = recipePrefix();
      makefile.at(file, line);
      makefile.expander.readingAt(parts.get(0).offset(0));
      if (recipe == null || !parts.get(0).chars().startsWith(prefix)) {
        statement(join(parts));
      } else if (conditionals.isReading()) {
        parts.replaceAll(part -> part.chars().startsWith(prefix) ? part.from(1) : part);
        addToRecipe(join(parts));
      }
    }
    conditionals.closeAll();
  }

  private List<Snippet> logicalLine() {
    List<Snippet> parts = new ArrayList<>(1);
    do {
      parts.add(lines.next());
      nextLine += countsLines ? 1 : 0;
      makefile.context.charge(parts.get(parts.size() - 1).length());
    } while (MakeSyntax.isContinued(parts.get(parts.size() - 1).chars()) && lines.hasNext());
    return parts;
  }

  private static Snippet join(List<Snippet> parts) {
    return parts.size() == 1 ? parts.get(0) : Snippet.join("\n", parts);
  }

  private static Snippet unfold(Snippet text) {
    return text.chars().indexOf('\n') < 0 ? text : text.replace(CONTINUATION, gap -> " ");
  }

  private String recipePrefix() {
    String prefix = makefile.variables.global(".RECIPEPREFIX").get(0).text();
    return prefix.isEmpty() ? "\t" : prefix.substring(0, 1);
  }

  private void addToRecipe(Snippet code) {
    RecipeLine added = new RecipeLine(code, file, line, makefile.variables.isCertain());
    if (recipe != null) {
      recipe.add(added);
    }
    alternatives.forEach(other -> other.add(new RecipeLine(code, file, line, false)));
  }

  private void statement(Snippet whole) {
    Snippet unfolded = unfold(whole);
    int comment = MakeSyntax.find(unfolded.chars(), '#');
    Snippet code = comment < 0 ? unfolded : unfolded.slice(0, comment);
    String text = code.chars().replace("\\#", "#");
    if (text.isBlank()) {
      return;
    }
    if (conditionals.isReading()) {
      makefile.context.statement(code, file);
    }
    MakeAssignment assignment = MakeAssignment.parse(text);
    if (assignment != null && assignment.operator().equals("define")) {
      assignment = define(assignment);
    }
    if (assignment == null && conditionals.accept(text.strip())) {
      afterConditional = true;
      return;
    }
    if (!conditionals.isReading()) {
      return;
    }
    endRecipe();
    if (assignment != null) {
      assign(assignment);
    } else if (!directive(text.strip())) {
      rule(whole, text);
    }
  }

  private void endRecipe() {
    boolean mayGoOn =
        afterConditional && !makefile.variables.isCertain() && makefile.context.isOneRun();
    if (makefile.variables.isCertain()) {
      alternatives.clear();
    } else if (mayGoOn && recipe != null && recipe.isEmpty()) {
      alternatives.add(recipe);
    }
    afterConditional = false;
    recipe = null;
  }

  private void assign(MakeAssignment assignment) {
    boolean removes = assignment.operator().equals("undefine");
    makefile.assignments.assign(
        removes ? assignment.with(assignment.value(), "undefine", "") : assignment, Origin.FILE);
  }

  private MakeAssignment define(MakeAssignment head) {
    StringJoiner body = new StringJoiner("\n");
    int nesting = 1;
    while (lines.hasNext()) {
      String text = unfold(join(logicalLine())).chars();
      String keyword = text.startsWith("\t") ? "" : MakeConditionals.keyword(text.strip());
      nesting +=
          keyword.equals("define")
              ? 1
              : keyword.equals("endef") || keyword.startsWith("endef#") ? -1 : 0;
      if (nesting == 0) {
        break;
      }
      body.add(text);
    }
    MakeAssignment written = MakeAssignment.parse(head.value());
    return written == null
        ? head.with(head.value(), "=", body.toString())
        : head.with(written.name(), written.operator(), body.toString());
  }

  private boolean directive(String text) {
    String keyword = MakeConditionals.keyword(text);
    String rest = text.substring(keyword.length());
    switch (keyword) {
      case "export", "unexport" -> {
        Export export = keyword.equals("export") ? Export.YES : Export.NO;
        if (rest.isBlank()) {
          makefile.variables.exportAll(export == Export.YES);
        }
        forEachWord(rest, name -> makefile.assignments.export(name, export));
      }
      case "include", "-include", "sinclude" ->
          forEachWord(rest, word -> matches(word).forEach(makefile::include));
      case "vpath" -> {
        for (String expanded : makefile.expander.expandAll(rest)) {
          String pattern = MakeConditionals.keyword(expanded.strip());
          makefile.rules.add(
              new MakeRules.SearchPath(pattern, expanded.strip().substring(pattern.length())));
        }
      }
      case "load", "-load" -> {
        if (rest.contains(":")) {
          return false;
        }
        makefile.expander.requireKnown(makefile.variables.unknown());
      }
      default -> {
        return false;
      }
    }
    return true;
  }

  private void forEachWord(String written, Consumer<String> action) {
    List<String> variants = makefile.expander.expandAll(written);
    for (String variant : variants) {
      if (variants.size() == 1) {
        MakeSyntax.words(variant).forEach(action);
      } else {
        makefile.perhaps(() -> MakeSyntax.words(variant).forEach(action));
      }
    }
  }

  private List<String> matches(String word) {
    return RuleReader.matches(makefile.context, word);
  }

  private void rule(Snippet whole, String withoutComment) {
    int semicolon = MakeSyntax.find(withoutComment, ';');
    List<RecipeLine> lines = new ArrayList<>();
    if (new RuleReader(makefile, lines).read(withoutComment, semicolon)) {
      recipe = lines;
      makefile.recipes().add(lines);
      int start = semicolon < 0 ? -1 : MakeSyntax.find(whole.chars(), ';');
      if (start >= 0) {
        addToRecipe(whole.from(start + 1));
      }
    }
  }
}
