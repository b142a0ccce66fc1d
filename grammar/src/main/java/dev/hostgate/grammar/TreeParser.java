package dev.hostgate.grammar;

import dev.hostgate.grammar.antlr.BashLexer;
import dev.hostgate.grammar.antlr.BashParser;
import dev.hostgate.grammar.source.NodeLimit;
import dev.hostgate.grammar.source.SourceRegion;
import dev.hostgate.grammar.source.SourceText;
import dev.hostgate.grammar.source.SyntaxErrorException;
import dev.hostgate.grammar.tree.Command;
import dev.hostgate.grammar.tree.Script;
import dev.hostgate.grammar.tree.SyntaxError;
import dev.hostgate.grammar.tree.WordPart;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.DefaultErrorStrategy;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;

/**
 * Runs the generated parser over one region. Each rule is turned into a node of the syntax tree as
 * it ends, so ANTLR's own tree is never built. The first error ends the parse.
 */
final class TreeParser extends BashParser {
  private static final DefaultErrorStrategy NO_REPAIR = new NoRepair();

  private final SourceText source;
  private final CommandLexer lexer;
  private final BashTokenStream tokens;
  private final CommandBuilder builder;

  /** Where the substitution that is being parsed starts, or -1. */
  private int opener = -1;

  private boolean failed;

  private TreeParser(SourceRegion region, CommandLexer.Input input) {
    super(null);
    source = region.source();
    lexer = new CommandLexer(region, input);
    tokens = new BashTokenStream(lexer, region.start());
    builder = new CommandBuilder(source);
    _input = tokens;
    _errHandler = NO_REPAIR;
    setBuildParseTree(false);
  }

  /** Parses line after line, up to the end, the first error, or the limit on nodes. */
  static Script script(SourceRegion region) {
    TreeParser parser = new TreeParser(region, CommandLexer.Input.SCRIPT);
    List<Command> lines = new ArrayList<>();
    int parsedEnd = region.start();
    SyntaxError error = null;
    try {
      do {
        parser.line();
        lines.addAll(parser.builder.results(Command.class));
        parsedEnd = parser.end();
      } while (parser.tokens.previous().type != BashLexer.END);
    } catch (SyntaxErrorException fault) {
      error = fault.error();
    } catch (NodeLimit.SpentException spent) {
      // The lines so far are kept. The caller sees from the node limit that the rest is missing.
    }
    return new Script(lines, region.source().offset(parsedEnd), error);
  }

  /** Parses the body of a heredoc. It throws only if that nests too deep. */
  static List<WordPart> expansions(SourceRegion region) {
    TreeParser parser = new TreeParser(region, CommandLexer.Input.HEREDOC_BODY);
    parser.expansions();
    return parser.builder.results(WordPart.class);
  }

  static TreeParser forSubstitution(SourceRegion region) {
    return new TreeParser(region, CommandLexer.Input.SUBSTITUTION);
  }

  /** Parses up to the parenthesis that closes the substitution at {@code start}. */
  Command substitutionBody(int start) {
    opener = start;
    substitution();
    return builder.results(Command.class).get(0);
  }

  boolean isAmbiguous() {
    return lexer.isAmbiguous();
  }

  /** Returns the index after what has been parsed. */
  int end() {
    return lexer.index();
  }

  @Override
  public void enterRule(ParserRuleContext rule, int state, int ruleIndex) {
    super.enterRule(rule, state, ruleIndex);
    builder.open();
  }

  @Override
  public void exitRule() {
    ParserRuleContext rule = _ctx;
    super.exitRule();
    if (!failed && !source.nodeLimit.isSpent()) {
      rule.exitRule(builder);
      builder.close();
    }
  }

  private SyntaxErrorException fail() {
    failed = true;
    return new SyntaxErrorException(SyntaxErrorMessages.of(source, tokens, _ctx, opener));
  }

  /** Stops at the first token that does not fit. It has no state, so all parsers share it. */
  private static final class NoRepair extends DefaultErrorStrategy {
    @Override
    public void reportError(Parser parser, RecognitionException cause) {
      throw ((TreeParser) parser).fail();
    }

    @Override
    public Token recoverInline(Parser parser) {
      throw ((TreeParser) parser).fail();
    }

    @Override
    public void sync(Parser parser) {}

    @Override
    public void reportMatch(Parser parser) {}
  }
}
