package dev.hostgate.grammar;

import dev.hostgate.grammar.source.SourceRegion;
import dev.hostgate.grammar.source.SourceText;
import dev.hostgate.grammar.source.SyntaxErrorException;
import dev.hostgate.grammar.tree.Script;
import dev.hostgate.grammar.tree.Span;
import dev.hostgate.grammar.tree.Word;
import dev.hostgate.grammar.tree.WordPart;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * Parses bash 5.2 to an immutable tree. Safe to call from any number of threads.
 *
 * <p>An ANTLR lexer, steered by the place it has reached in the command, feeds an ANTLR parser one
 * token at a time, and each rule becomes a tree node as soon as it ends. Text that bash reads a
 * second time (backticks, heredocs) is parsed a second time here too, and its spans still point
 * into the text that was passed in. No token is ever repaired or skipped.
 */
public final class Bash {
  /** How deep commands, expansions and parentheses may nest, all kinds counted together. */
  public static final int MAX_NESTING = 200;

  /**
   * How deep to go on the caller's stack. A level can take 6 KB, so the rare text that nests deeper
   * is parsed again on a thread with room for it.
   */
  private static final int SHALLOW = 16;

  private static final long LARGE_STACK = 16 << 20;
  private static final int UNLIMITED = Integer.MAX_VALUE;

  private Bash() {}

  /**
   * Parses a command or a script. It never throws: a syntax error is part of the result, beside the
   * lines that bash would run before it met that error.
   */
  public static Script parse(String text) {
    return parse(text, UNLIMITED);
  }

  /**
   * Like {@link #parse(String)}, but stops at the line that would take the tree past a number of
   * nodes. The result then has no error, and ends before the text does.
   */
  public static Script parse(String text, int maxNodes) {
    Script script = parse(text, SHALLOW, maxNodes);
    return script.error() != null && script.error().tooDeep()
        ? onLargeStack(() -> parse(text, MAX_NESTING, maxNodes))
        : script;
  }

  private static Script parse(String text, int maxNesting, int maxNodes) {
    SourceRegion region = SourceText.region(text, maxNesting, maxNodes);
    Script script = TreeParser.script(region);
    boolean whole = script.error() == null && !region.source().nodeLimit.isSpent();
    return whole ? new Script(script.lines(), text.length(), null) : script;
  }

  /**
   * Parses text the way bash reads the body of an unquoted heredoc: only {@code $}, backticks and
   * backslashes mean anything.
   *
   * @return a word of one {@link WordPart.DoubleQuoted}, which ends in a {@link WordPart.Malformed}
   *     if the text has an error
   */
  public static Word parseExpansions(String text) {
    Span span = new Span(0, text.length());
    List<WordPart> parts;
    try {
      parts = TreeParser.expansions(SourceText.region(text, SHALLOW, UNLIMITED));
    } catch (SyntaxErrorException tooDeep) {
      parts = onLargeStack(() -> deepExpansions(text, span));
    }
    return new Word(List.of(new WordPart.DoubleQuoted(parts, span)), span);
  }

  private static List<WordPart> deepExpansions(String text, Span span) {
    try {
      return TreeParser.expansions(SourceText.region(text, MAX_NESTING, UNLIMITED));
    } catch (SyntaxErrorException tooDeep) {
      return List.of(new WordPart.Malformed(List.of(), tooDeep.error(), span));
    }
  }

  private static <T> T onLargeStack(Supplier<T> parse) {
    return CompletableFuture.supplyAsync(
            parse, task -> new Thread(null, task, "deep-bash-parser", LARGE_STACK).start())
        .join();
  }
}
