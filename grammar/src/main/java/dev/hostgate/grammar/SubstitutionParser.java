package dev.hostgate.grammar;

import dev.hostgate.grammar.source.NestingLimit;
import dev.hostgate.grammar.source.ParsedSubstitution;
import dev.hostgate.grammar.source.SourceCursor;
import dev.hostgate.grammar.source.SourceExcerpt;
import dev.hostgate.grammar.source.SourceRegion;
import dev.hostgate.grammar.source.SourceText;
import dev.hostgate.grammar.source.SyntaxErrorException;
import dev.hostgate.grammar.tree.Command;
import dev.hostgate.grammar.tree.Script;
import dev.hostgate.grammar.tree.Span;
import dev.hostgate.grammar.tree.SyntaxError;
import dev.hostgate.grammar.tree.WordPart;
import java.util.List;

/** Parses the commands inside a word, each with a parser of its own, as bash does. */
final class SubstitutionParser {

  private SubstitutionParser() {}

  /** Parses from {@code inside} to the parenthesis that closes {@code opener}. */
  static ParsedSubstitution parse(SourceCursor cursor, int opener, int inside) {
    SourceText source = cursor.source;
    NestingLimit nesting = source.nesting;
    ParsedSubstitution known =
        source.substitutions.isEmpty() ? null : source.substitutions.get(inside);
    if (known != null && known.end() <= cursor.limit()) {
      nesting.include(known.height(), source, opener);
      return known;
    }
    int depth = nesting.depth();
    int measure = nesting.measure();
    nesting.enter(source, opener);
    TreeParser parser =
        TreeParser.forSubstitution(new SourceRegion(source, inside, cursor.limit()));
    Command body = parser.substitutionBody(opener);
    nesting.returnTo(depth);
    return new ParsedSubstitution(
        body, parser.end(), nesting.height(measure), parser.isAmbiguous());
  }

  /** Returns the part for {@code $(}, {@code <(} or {@code >(}, told by its first character. */
  static WordPart part(char sign, Command body, Span span) {
    return sign == '<' || sign == '>'
        ? new WordPart.ProcessSubstitution(sign == '>', body, span)
        : new WordPart.CommandSubstitution(body, span);
  }

  /** Parses commands that bash reads only when it runs them, so that an error spoils only them. */
  static WordPart deferred(SourceText source, int start, int end, SourceRegion commands) {
    int depth = source.nesting.depth();
    source.nesting.enter(source, start);
    Script script = TreeParser.script(commands);
    commands.source().nodeLimit.check();
    source.nesting.returnTo(depth);
    Span span = source.span(start, end);
    Command body = CommandBuilder.sequence(script.lines(), new Span(span.start(), span.start()));
    WordPart part = part(source.text.charAt(start), body, span);
    if (script.error() == null) {
      return part;
    }
    SyntaxError error = new SyntaxErrorException(script.error()).contained();
    return new WordPart.Malformed(
        script.lines().isEmpty() ? List.of() : List.of(part), error, span);
  }

  /** Parses backticks, after removing one level of backslashes. */
  static WordPart backquoted(SourceText source, int start, int end, QuotingContext quoting) {
    SourceExcerpt commands = new SourceExcerpt(source, start + 1);
    int close = end - 1;
    int from = start + 1;
    for (int at = source.find('\\', from, close); at < close; ) {
      char next = source.text.charAt(at + 1);
      if (next == '\n' || dropsBackslash(next, quoting)) {
        commands.add(from, at);
        from = next == '\n' ? at + 2 : at + 1;
      }
      at = source.find('\\', at + 2, close);
    }
    commands.add(from, close);
    return deferred(source, start, end, commands.region());
  }

  private static boolean dropsBackslash(char next, QuotingContext quoting) {
    return switch (next) {
      case '$', '`', '\\' -> true;
      case '"' -> quoting == QuotingContext.DOUBLE;
      default -> quoting == QuotingContext.DOUBLE_IN_OPERAND;
    };
  }
}
