package dev.hostgate.grammar;

import dev.hostgate.grammar.antlr.BashLexer;
import dev.hostgate.grammar.antlr.BashParser.ArithmeticContext;
import dev.hostgate.grammar.antlr.BashParser.AssignmentContext;
import dev.hostgate.grammar.antlr.BashParser.BadParameterContext;
import dev.hostgate.grammar.antlr.BashParser.DoubleQuotedContext;
import dev.hostgate.grammar.antlr.BashParser.EmbeddedContext;
import dev.hostgate.grammar.antlr.BashParser.KeyedElementContext;
import dev.hostgate.grammar.antlr.BashParser.LiteralContext;
import dev.hostgate.grammar.antlr.BashParser.ParameterContext;
import dev.hostgate.grammar.antlr.BashParser.PlainElementContext;
import dev.hostgate.grammar.antlr.BashParser.QuotedContext;
import dev.hostgate.grammar.antlr.BashParser.RedirectContext;
import dev.hostgate.grammar.antlr.BashParser.TextContext;
import dev.hostgate.grammar.antlr.BashParser.VariableContext;
import dev.hostgate.grammar.antlr.BashParser.WordContext;
import dev.hostgate.grammar.source.SourceText;
import dev.hostgate.grammar.tree.Assignment;
import dev.hostgate.grammar.tree.ParameterOperator;
import dev.hostgate.grammar.tree.Redirect;
import dev.hostgate.grammar.tree.Span;
import dev.hostgate.grammar.tree.SyntaxError;
import dev.hostgate.grammar.tree.Word;
import dev.hostgate.grammar.tree.WordPart;
import java.util.ArrayList;
import java.util.List;

/** Builds words, assignments and redirections. */
abstract class WordBuilder extends NodeBuilder {
  WordBuilder(SourceText source) {
    super(source);
  }

  @Override
  public void exitWord(WordContext rule) {
    Span span = span(rule);
    if (rule.start.getType() == BashLexer.WORD) {
      push(literalWord(value(rule.start, String.class), span));
    } else {
      push(new Word(results(WordPart.class), span));
    }
  }

  static Word literalWord(String text, Span span) {
    return new Word(List.of(new WordPart.Literal(text, span)), span);
  }

  @Override
  public void exitText(TextContext rule) {
    push(new Word(results(WordPart.class), span(rule)));
  }

  @Override
  public void exitLiteral(LiteralContext rule) {
    push(new WordPart.Literal(text(rule.start), span(rule)));
  }

  @Override
  public void exitQuoted(QuotedContext rule) {
    int start = rule.start.getStartIndex();
    int last = rule.start.getStopIndex();
    String text =
        switch (rule.start.getType()) {
          case BashLexer.ESCAPE -> source.slice(last, last + 1);
          case BashLexer.SINGLE_QUOTED -> source.slice(start + 1, last);
          default -> value(rule.start, String.class);
        };
    push(new WordPart.Quoted(text, span(rule)));
  }

  @Override
  public void exitDoubleQuoted(DoubleQuotedContext rule) {
    push(new WordPart.DoubleQuoted(results(WordPart.class), span(rule)));
  }

  @Override
  public void exitVariable(VariableContext rule) {
    String name = source.joined(rule.start.getStartIndex() + 1, rule.start.getStopIndex() + 1);
    push(
        new WordPart.Parameter(
            name, false, false, null, ParameterOperator.NONE, null, null, span(rule)));
  }

  @Override
  public void exitParameter(ParameterContext rule) {
    Word second = rule.second == null ? null : pop(Word.class);
    Word operand = rule.operator == null ? null : pop(Word.class);
    Word index = rule.index == null ? null : pop(Word.class);
    boolean indirect = rule.prefix != null && rule.prefix.getType() == BashLexer.INDIRECT;
    ParameterOperator operator = ParameterOperator.NONE;
    if (rule.operator != null) {
      operator = value(rule.operator, ParameterOperator.class);
    } else if (rule.names != null) {
      operator = ParameterOperator.NAMES;
      index = literalWord(text(rule.names), span(rule.names));
      indirect = false;
    } else if (indirect && index != null && isWholeArray(index)) {
      operator = ParameterOperator.KEYS;
      indirect = false;
    } else if (rule.prefix != null && !indirect) {
      operator = ParameterOperator.LENGTH;
    }
    push(
        new WordPart.Parameter(
            text(rule.name), true, indirect, index, operator, operand, second, span(rule)));
  }

  private static boolean isWholeArray(Word index) {
    return "@".equals(index.plain()) || "*".equals(index.plain());
  }

  @Override
  public void exitBadParameter(BadParameterContext rule) {
    push(new WordPart.BadSubstitution(results(WordPart.class), span(rule)));
  }

  @Override
  public void exitArithmetic(ArithmeticContext rule) {
    push(new WordPart.Arithmetic(pop(Word.class), span(rule)));
  }

  @Override
  public void exitEmbedded(EmbeddedContext rule) {
    push(value(rule.start, WordPart.class));
  }

  @Override
  public void exitAssignment(AssignmentContext rule) {
    Word value = pop(Word.class);
    List<Assignment.Element> elements = results(Assignment.Element.class);
    Word index = rule.index == null ? null : pop(Word.class);
    String name = text(rule.start);
    boolean append = rule.operator.getType() == BashLexer.APPEND_ASSIGN;
    if (rule.open == null) {
      push(new Assignment.Scalar(name, index, append, value, span(rule)));
    } else if (index == null && value.parts().isEmpty()) {
      push(new Assignment.Array(name, append, elements, span(rule)));
    } else {
      Word text = ArrayText.of(span(rule.open), elements, span(rule.close), value);
      push(new Assignment.Scalar(name, index, append, text, span(rule)));
    }
  }

  @Override
  public void exitKeyedElement(KeyedElementContext rule) {
    Word value = pop(Word.class);
    boolean append = rule.operator.getType() == BashLexer.APPEND_ASSIGN;
    push(new Assignment.Element(expandedTwice(pop(Word.class)), append, value, span(rule)));
  }

  @Override
  public void exitPlainElement(PlainElementContext rule) {
    Word value = pop(Word.class);
    push(new Assignment.Element(null, false, value, value.span()));
  }

  @Override
  public void exitRedirect(RedirectContext rule) {
    String descriptor = rule.descriptor == null ? null : value(rule.descriptor, String.class);
    Redirect.Operator operator =
        switch (rule.operator.getType()) {
          case BashLexer.READ -> Redirect.Operator.READ;
          case BashLexer.WRITE, BashLexer.CLOBBER -> Redirect.Operator.WRITE;
          case BashLexer.APPEND -> Redirect.Operator.APPEND;
          case BashLexer.READ_WRITE -> Redirect.Operator.READ_WRITE;
          case BashLexer.DUPLICATE_INPUT -> Redirect.Operator.DUPLICATE_INPUT;
          case BashLexer.DUPLICATE_OUTPUT -> Redirect.Operator.DUPLICATE_OUTPUT;
          case BashLexer.WRITE_BOTH -> Redirect.Operator.WRITE_BOTH;
          case BashLexer.APPEND_BOTH -> Redirect.Operator.APPEND_BOTH;
          case BashLexer.HERE_STRING -> Redirect.Operator.HERE_STRING;
          default -> Redirect.Operator.HEREDOC;
        };
    Word target =
        operator == Redirect.Operator.HEREDOC ? value(rule.operator, Word.class) : pop(Word.class);
    if (operator == Redirect.Operator.DUPLICATE_OUTPUT) {
      target = expandedTwice(target);
    }
    push(new Redirect(descriptor, operator, target, span(rule)));
  }

  private static Word expandedTwice(Word word) {
    if (!AmbiguousSyntax.expandsAgain(word)) {
      return word;
    }
    Span span = word.span();
    SyntaxError error =
        new SyntaxError("bash expands this word twice; simplify it", span.start(), false);
    List<WordPart> parts = new ArrayList<>(word.parts());
    parts.add(new WordPart.Malformed(List.of(), error, new Span(span.end(), span.end())));
    return new Word(parts, span);
  }
}
