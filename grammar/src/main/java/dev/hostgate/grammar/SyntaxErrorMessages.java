package dev.hostgate.grammar;

import dev.hostgate.grammar.antlr.BashLexer;
import dev.hostgate.grammar.antlr.BashParser;
import dev.hostgate.grammar.source.SourceText;
import dev.hostgate.grammar.tree.SyntaxError;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** Writes the error message for a token that the parser cannot use. */
final class SyntaxErrorMessages {
  private SyntaxErrorMessages() {}

  /** Explains why the stream's current token does not fit in {@code rule}. */
  static SyntaxError of(
      SourceText source, BashTokenStream tokens, ParserRuleContext rule, int opener) {
    BashToken found = tokens.current();
    BashToken previous = tokens.previous();
    if (found.type == BashLexer.ERROR) {
      return found.value(SyntaxError.class);
    }
    ParserRuleContext open = rule;
    while (open != null && !isOpenCompound(open, found)) {
      open = open.getParent();
    }
    if (found.type != BashLexer.END) {
      return source.error(unexpected(found.type) + hint(found, previous, open), found.start);
    }
    if (open != null) {
      int type = open.start.getType();
      String message = "missing " + spelling(closer(type)) + " to close " + spelling(type);
      return source.error(message, open.start.getStartIndex());
    }
    if (opener >= 0) {
      return source.error("missing `)` to close `" + source.text.charAt(opener) + "(`", opener);
    }
    return source.error("unexpected end of input; a command is missing", found.start);
  }

  private static boolean isOpenCompound(ParserRuleContext rule, BashToken found) {
    return rule.getRuleIndex() == BashParser.RULE_compound && rule.start != found;
  }

  private static String hint(
      BashToken found, BashToken previous, @Nullable ParserRuleContext open) {
    boolean needsCommand =
        switch (previous.type) {
          case BashLexer.AND,
              BashLexer.OR,
              BashLexer.PIPE,
              BashLexer.PIPE_BOTH,
              BashLexer.IF,
              BashLexer.THEN,
              BashLexer.ELIF,
              BashLexer.ELSE,
              BashLexer.DO,
              BashLexer.OPEN_BRACE,
              BashLexer.OPEN_PAREN ->
              true;
          default -> false;
        };
    if (needsCommand) {
      return " after " + spelling(previous.type);
    } else if (previous.type == BashLexer.FUNCTION_PARENS) {
      return "; a function's body must be a compound command, such as `{ …; }`";
    } else if (open == null || found.type == closer(open.start.getType())) {
      return "";
    }
    return " in " + spelling(open.start.getType());
  }

  private static int closer(int opener) {
    return switch (opener) {
      case BashLexer.IF -> BashLexer.FI;
      case BashLexer.CASE -> BashLexer.ESAC;
      case BashLexer.OPEN_BRACE -> BashLexer.CLOSE_BRACE;
      case BashLexer.OPEN_PAREN -> BashLexer.CLOSE_PAREN;
      case BashLexer.OPEN_TEST -> BashLexer.CLOSE_TEST;
      default -> BashLexer.DONE;
    };
  }

  static String unexpected(int type) {
    return "unexpected " + spelling(type);
  }

  /** Names a token without quoting any of the user's own text, which may hold a secret. */
  static String spelling(int type) {
    String literal = BashLexer.VOCABULARY.getLiteralName(type);
    return switch (type) {
      case BashLexer.NEWLINE -> "end of line";
      case BashLexer.LAST_ARM_END -> "`esac`";
      case BashLexer.FUNCTION_PARENS -> "`()`";
      case BashLexer.ARITHMETIC_COMMAND_OPEN -> "`((`";
      case BashLexer.DESCRIPTOR -> "redirection";
      default ->
          literal != null && type < BashLexer.LITERAL
              ? "`" + literal.substring(1, literal.length() - 1) + "`"
              : "word";
    };
  }
}
