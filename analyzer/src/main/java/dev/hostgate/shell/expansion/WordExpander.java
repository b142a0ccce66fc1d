package dev.hostgate.shell.expansion;

import dev.hostgate.grammar.tree.Word;
import dev.hostgate.grammar.tree.WordPart;
import dev.hostgate.shell.execution.ExecutionPath;
import dev.hostgate.shell.execution.ShellVariables;
import dev.hostgate.shell.words.BraceExpansion;
import dev.hostgate.shell.words.FieldSplitter;
import dev.hostgate.shell.words.VariableNames;
import dev.hostgate.shell.words.WordSegment;
import dev.hostgate.shell.words.WordSegment.Kind;
import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Expands words in an {@link ExecutionPath}, in bash's order: braces, tildes, {@code $…},
 * splitting, globs.
 */
public record WordExpander(ExecutionPath execution) {
  /**
   * Returns the arguments that a word becomes; its wildcards stay as they are unless {@code glob}.
   */
  public List<PartialString> fields(Word word, boolean glob) {
    String plain = word.plain();
    if (plain != null && needsNoExpansion(plain)) {
      return List.of(PartialString.of(plain));
    }
    if (word.parts().size() == 1
        && word.parts().get(0) instanceof WordPart.Declaration declaration) {
      return List.of(Assignments.render(execution, declaration.assignment()));
    }
    List<PartialString> fields = new ArrayList<>();
    for (Word alternative : BraceExpansion.expand(word, execution.context.budget::characters)) {
      List<WordSegment> segments = segments(alternative);
      boolean splits = false;
      for (WordSegment segment : segments) {
        splits |= segment.kind() == Kind.EXPANDED;
      }
      PartialString separators = splits ? execution.variables().separators() : FieldSplitter.BLANKS;
      for (List<WordSegment> field : FieldSplitter.split(segments, separators)) {
        execution.context.budget.characters(128);
        PathnameExpansion.expand(execution, field, glob, fields);
      }
    }
    return fields;
  }

  /** Returns a word as one string, as for {@code case} or a here-string. */
  public PartialString text(Word word) {
    return WordSegment.join(segments(word));
  }

  /** Returns the value of an assignment, in which a tilde also counts after a colon. */
  public PartialString value(Word word) {
    List<WordSegment> segments = new ArrayList<>();
    add(word, false, true, segments);
    return WordSegment.join(segments);
  }

  /** Returns a word as inside double quotes, as for arithmetic. */
  PartialString quotedText(Word word) {
    List<WordSegment> segments = new ArrayList<>();
    add(word, true, false, segments);
    return WordSegment.join(segments);
  }

  public PartialString pattern(Word word) {
    return WordSegment.pattern(segments(word));
  }

  List<WordSegment> segments(Word word) {
    List<WordSegment> segments = new ArrayList<>();
    add(word, false, false, segments);
    return segments;
  }

  void add(Word word, boolean quoted, boolean assignment, List<WordSegment> out) {
    int start = out.size();
    List<WordPart> parts = word.parts();
    for (int i = 0; i < parts.size(); i++) {
      if (!quoted
          && parts.get(i) instanceof WordPart.Literal literal
          && literal.text().indexOf('~') >= 0) {
        addWithTildes(literal.text(), i == 0, i == parts.size() - 1, assignment, out);
      } else {
        add(parts.get(i), quoted, out);
      }
    }
    for (int i = start; i < out.size(); i++) {
      execution.context.budget.value(out.get(i).text().length());
    }
  }

  private void add(WordPart part, boolean quoted, List<WordSegment> out) {
    Kind result = quoted ? Kind.QUOTED : Kind.EXPANDED;
    if (part instanceof WordPart.Literal literal) {
      out.add(new WordSegment(written(literal.text()), quoted ? Kind.QUOTED : Kind.LITERAL));
    } else if (part instanceof WordPart.Quoted text) {
      out.add(new WordSegment(written(text.text()), Kind.QUOTED));
    } else if (part instanceof WordPart.DoubleQuoted quotes) {
      // Only "$@" can make the quotes vanish, by adding no segment.
      if (quotes.parts().isEmpty()) {
        out.add(new WordSegment(PartialString.EMPTY, Kind.QUOTED));
      }
      for (WordPart inner : quotes.parts()) {
        add(inner, true, out);
      }
    } else if (part instanceof WordPart.Parameter parameter) {
      new ParameterExpansion(execution, parameter, quoted).expand(out);
    } else if (part instanceof WordPart.CommandSubstitution command) {
      out.add(new WordSegment(CommandSubstitution.output(execution, command), result));
    } else if (part instanceof WordPart.ProcessSubstitution process) {
      out.add(new WordSegment(CommandSubstitution.path(execution, process), Kind.QUOTED));
    } else if (part instanceof WordPart.Arithmetic arithmetic) {
      Long value = ArithmeticEvaluator.evaluate(execution, quotedText(arithmetic.expression()));
      out.add(new WordSegment(ArithmeticEvaluator.toText(value), result));
    } else if (part instanceof WordPart.Declaration declaration) {
      out.add(
          new WordSegment(Assignments.render(execution, declaration.assignment()), Kind.QUOTED));
    } else {
      out.add(new WordSegment(faulty(part), result));
    }
  }

  /**
   * Expands a malformed part. The substitutions that bash would run before the error are run, and
   * the value is unknown.
   */
  private PartialString faulty(WordPart part) {
    List<WordSegment> ignored = new ArrayList<>();
    if (part instanceof WordPart.BadSubstitution bad) {
      bad.parts().forEach(inner -> add(inner, true, ignored));
      return PartialString.unknown("a parameter expansion that bash does not have");
    }
    WordPart.Malformed malformed = (WordPart.Malformed) part;
    malformed.before().forEach(inner -> add(inner, true, ignored));
    execution.reportUnresolved(
        "bash", "a substitution has a syntax error: " + malformed.error().message(), null);
    String text = execution.frame.source().textAt(part.span());
    execution.reportUnread("bash", text);
    return PartialString.unknown("a substitution with a syntax error");
  }

  /**
   * Returns literal text. A hole in it comes from the value that the source text was made from, and
   * keeps that value's description.
   */
  private PartialString written(String chars) {
    PartialString text = PartialString.of(chars);
    return text.isKnown() ? text : execution.frame.source().text().derive(chars);
  }

  private void addWithTildes(
      String text, boolean first, boolean last, boolean assignment, List<WordSegment> out) {
    int done = 0;
    for (int at = text.indexOf('~'); at >= 0; at = text.indexOf('~', Math.max(at + 1, done))) {
      boolean active =
          at == 0
              ? first
              : (assignment && text.charAt(at - 1) == ':')
                  || (first
                      && text.charAt(at - 1) == '='
                      && VariableNames.length(text) == at - 1
                      && at > 1);
      int end = at;
      while (active && end < text.length() && text.charAt(end) != '/' && text.charAt(end) != ':') {
        end++;
      }
      PartialString folder =
          active && (end < text.length() || last) ? tilde(text.substring(at + 1, end)) : null;
      if (folder != null) {
        out.add(new WordSegment(written(text.substring(done, at)), Kind.LITERAL));
        out.add(new WordSegment(folder, Kind.QUOTED));
        done = end;
      }
    }
    out.add(new WordSegment(written(text.substring(done)), Kind.LITERAL));
  }

  private @Nullable PartialString tilde(String user) {
    ShellVariables variables = execution.variables();
    if (user.equals("+") || user.equals("-")) {
      return variables.value(user.equals("+") ? "PWD" : "OLDPWD");
    }
    if (!user.isEmpty() && VariableNames.length(user) == 0) {
      return null;
    }
    PartialString home = user.isEmpty() ? variables.value("HOME") : null;
    return home != null
        ? home
        : PartialString.of("/").plus(PartialString.unknown(Hole.WORD, "a user's home folder"));
  }

  private static boolean needsNoExpansion(String word) {
    for (int i = 0; i < word.length(); i++) {
      char c = word.charAt(i);
      if (c == '*' || c == '?' || c == '[' || c == '{' || c == '~' || c == '(' || Hole.isMark(c)) {
        return false;
      }
    }
    return true;
  }
}
