package dev.hostgate.shell;

import dev.hostgate.grammar.tree.Word;
import dev.hostgate.grammar.tree.WordPart;
import dev.hostgate.shell.words.Braces;
import dev.hostgate.shell.words.FieldSplitter;
import dev.hostgate.shell.words.Names;
import dev.hostgate.shell.words.Segment;
import dev.hostgate.shell.words.Segment.Kind;
import dev.hostgate.text.Hole;
import dev.hostgate.text.Text;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Expands words in a {@link World}, in bash's order: braces, tildes, {@code $…}, splitting, globs.
 */
record Expansion(World world) {
  /**
   * Returns the arguments that a word becomes; its wildcards stay as they are unless {@code glob}.
   */
  List<Text> fields(Word word, boolean glob) {
    String plain = word.plain();
    if (plain != null && isInert(plain)) {
      return List.of(Text.of(plain));
    }
    if (word.parts().size() == 1
        && word.parts().get(0) instanceof WordPart.Declaration declaration) {
      return List.of(Assignments.render(world, declaration.assignment()));
    }
    List<Text> fields = new ArrayList<>();
    for (Word alternative : Braces.expand(word, world.run.budget::characters)) {
      List<Segment> segments = segments(alternative);
      boolean splits = false;
      for (Segment segment : segments) {
        splits |= segment.kind() == Kind.EXPANDED;
      }
      Text separators = splits ? world.variables().separators() : FieldSplitter.BLANKS;
      for (List<Segment> field : FieldSplitter.split(segments, separators)) {
        world.run.budget.characters(128);
        Globs.expand(world, field, glob, fields);
      }
    }
    return fields;
  }

  /** Returns a word as one string, as for {@code case} or a here-string. */
  Text text(Word word) {
    return Segment.join(segments(word));
  }

  /** Returns the value of an assignment, in which a tilde also counts after a colon. */
  Text value(Word word) {
    List<Segment> segments = new ArrayList<>();
    add(word, false, true, segments);
    return Segment.join(segments);
  }

  /** Returns a word as inside double quotes, as for arithmetic. */
  Text quotedText(Word word) {
    List<Segment> segments = new ArrayList<>();
    add(word, true, false, segments);
    return Segment.join(segments);
  }

  Text pattern(Word word) {
    return Segment.pattern(segments(word));
  }

  List<Segment> segments(Word word) {
    List<Segment> segments = new ArrayList<>();
    add(word, false, false, segments);
    return segments;
  }

  void add(Word word, boolean quoted, boolean assignment, List<Segment> out) {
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
      world.run.budget.value(out.get(i).text().length());
    }
  }

  private void add(WordPart part, boolean quoted, List<Segment> out) {
    Kind result = quoted ? Kind.QUOTED : Kind.EXPANDED;
    if (part instanceof WordPart.Literal literal) {
      out.add(new Segment(written(literal.text()), quoted ? Kind.QUOTED : Kind.LITERAL));
    } else if (part instanceof WordPart.Quoted text) {
      out.add(new Segment(written(text.text()), Kind.QUOTED));
    } else if (part instanceof WordPart.DoubleQuoted quotes) {
      // Only "$@" can make the quotes vanish, by adding no segment.
      if (quotes.parts().isEmpty()) {
        out.add(new Segment(Text.EMPTY, Kind.QUOTED));
      }
      for (WordPart inner : quotes.parts()) {
        add(inner, true, out);
      }
    } else if (part instanceof WordPart.Parameter parameter) {
      new Parameters(world, parameter, quoted).expand(out);
    } else if (part instanceof WordPart.CommandSubstitution command) {
      out.add(new Segment(Substitutions.output(world, command), result));
    } else if (part instanceof WordPart.ProcessSubstitution process) {
      out.add(new Segment(Substitutions.path(world, process), Kind.QUOTED));
    } else if (part instanceof WordPart.Arithmetic arithmetic) {
      Long value = Arithmetic.evaluate(world, quotedText(arithmetic.expression()));
      out.add(new Segment(Arithmetic.toText(value), result));
    } else if (part instanceof WordPart.Declaration declaration) {
      out.add(new Segment(Assignments.render(world, declaration.assignment()), Kind.QUOTED));
    } else {
      out.add(new Segment(faulty(part), result));
    }
  }

  /** Runs what bash would before it meets the fault; what it makes of the rest is not known. */
  private Text faulty(WordPart part) {
    List<Segment> ignored = new ArrayList<>();
    if (part instanceof WordPart.BadSubstitution bad) {
      bad.parts().forEach(inner -> add(inner, true, ignored));
      return Text.unknown("a parameter expansion that bash does not have");
    }
    WordPart.Malformed malformed = (WordPart.Malformed) part;
    malformed.before().forEach(inner -> add(inner, true, ignored));
    world.reportUnresolved(
        "bash", "a substitution has a syntax error: " + malformed.error().message(), null);
    String text = world.frame.source().textAt(part.span());
    world.reportUnread("bash", text);
    return Text.unknown("a substitution with a syntax error");
  }

  /** A hole in source text was put there by whatever made the text. */
  private Text written(String chars) {
    Text text = Text.of(chars);
    return text.isKnown() ? text : world.frame.source().text().derive(chars);
  }

  private void addWithTildes(
      String text, boolean first, boolean last, boolean assignment, List<Segment> out) {
    int done = 0;
    for (int at = text.indexOf('~'); at >= 0; at = text.indexOf('~', Math.max(at + 1, done))) {
      boolean active =
          at == 0
              ? first
              : (assignment && text.charAt(at - 1) == ':')
                  || (first
                      && text.charAt(at - 1) == '='
                      && Names.length(text) == at - 1
                      && at > 1);
      int end = at;
      while (active && end < text.length() && text.charAt(end) != '/' && text.charAt(end) != ':') {
        end++;
      }
      Text folder =
          active && (end < text.length() || last) ? tilde(text.substring(at + 1, end)) : null;
      if (folder != null) {
        out.add(new Segment(written(text.substring(done, at)), Kind.LITERAL));
        out.add(new Segment(folder, Kind.QUOTED));
        done = end;
      }
    }
    out.add(new Segment(written(text.substring(done)), Kind.LITERAL));
  }

  private @Nullable Text tilde(String user) {
    Variables variables = world.variables();
    if (user.equals("+") || user.equals("-")) {
      return variables.value(user.equals("+") ? "PWD" : "OLDPWD");
    }
    if (!user.isEmpty() && Names.length(user) == 0) {
      return null;
    }
    Text home = user.isEmpty() ? variables.value("HOME") : null;
    return home != null ? home : Text.of("/").plus(Text.unknown(Hole.WORD, "a user's home folder"));
  }

  private static boolean isInert(String word) {
    for (int i = 0; i < word.length(); i++) {
      char c = word.charAt(i);
      if (c == '*' || c == '?' || c == '[' || c == '{' || c == '~' || c == '(' || Hole.isMark(c)) {
        return false;
      }
    }
    return true;
  }
}
