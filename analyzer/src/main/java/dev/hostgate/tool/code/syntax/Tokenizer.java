package dev.hostgate.tool.code.syntax;

import com.google.common.base.CharMatcher;
import dev.hostgate.document.DecodedText;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.CodePointBuffer;
import org.antlr.v4.runtime.CodePointCharStream;
import org.antlr.v4.runtime.atn.LexerATNSimulator;

/** Runs the generated lexer, and adds what depends on context: lines, patterns and heredocs. */
final class Tokenizer {
  private static final List<CodeToken.Kind> KINDS =
      IntStream.rangeClosed(1, CodeLexer.VOCABULARY.getMaxTokenType())
          .mapToObj(CodeLexer.VOCABULARY::getSymbolicName)
          .map(rule -> CodeToken.Kind.valueOf(rule.substring(rule.indexOf('_') + 1)))
          .toList();
  private static final Set<String> BEFORE_OPERAND =
      Set.of("return", "typeof", "case", "when", "if", "unless", "and", "or", "split", "match");
  private static final CharMatcher AROUND_DELIMITER = CharMatcher.anyOf("<~-'\"");
  private static final int LAST_ASCII = 127;

  private final String source;
  private final CodeLanguage language;
  private final CharStream input;
  private final LexerATNSimulator lexer;
  private final List<CodeToken> tokens = new ArrayList<>();
  private final Queue<String> heredocs = new ArrayDeque<>();
  private int position;
  private int line;
  private int lineStart;
  private boolean startsLine = true;
  private int brackets;

  private Tokenizer(String source, CodeLanguage language, int firstLine) {
    this.source = source;
    this.language = language;
    this.line = firstLine;
    this.position = source.length() - DecodedText.withoutMark(source).length();
    this.lineStart = position;
    // ANTLR caches its transitions for ASCII only.
    byte[] ascii = new byte[source.length()];
    for (int i = 0; i < ascii.length; i++) {
      char c = source.charAt(i);
      ascii[i] = (byte) (c > LAST_ASCII ? '_' : c);
    }
    this.input = CodePointCharStream.fromBuffer(CodePointBuffer.withBytes(ByteBuffer.wrap(ascii)));
    this.lexer = new CodeLexer(input).getInterpreter();
  }

  static List<CodeToken> tokenize(String source, CodeLanguage language, int firstLine) {
    return new Tokenizer(source, language, firstLine).run();
  }

  private List<CodeToken> run() {
    int mode =
        switch (language) {
          case PYTHON -> CodeLexer.DEFAULT_MODE;
          case JAVASCRIPT -> CodeLexer.JAVASCRIPT;
          case GO -> CodeLexer.GO;
          case RUBY -> CodeLexer.RUBY;
        };
    while (position < source.length()) {
      char c = source.charAt(position);
      if (c == '\n') {
        endLine();
      } else if (c <= ' ') {
        position++;
      } else {
        scan(c == '/' && startsRegex() ? CodeLexer.AFTER_SLASH : mode);
      }
    }
    return tokens;
  }

  private void scan(int mode) {
    input.seek(position);
    lexer.setLine(line);
    CodeToken.Kind kind = KINDS.get(lexer.match(input, mode) - 1);
    if (kind != CodeToken.Kind.COMMENT) {
      String text = source.substring(position, input.index());
      CodeToken token = new CodeToken(kind, text, line, startsLine ? position - lineStart : -1);
      tokens.add(token);
      startsLine = false;
      if (kind == CodeToken.Kind.HEREDOC) {
        heredocs.add(AROUND_DELIMITER.trimFrom(text));
      } else if (language == CodeLanguage.PYTHON) {
        brackets = Math.max(0, brackets + (token.opens() ? 1 : 0) - (token.closes() ? 1 : 0));
      }
    }
    position = input.index();
    line = lexer.getLine();
  }

  private void endLine() {
    position++;
    line++;
    while (!heredocs.isEmpty() && position < source.length()) {
      int end = source.indexOf('\n', position);
      end = end < 0 ? source.length() : end;
      if (source.substring(position, end).strip().equals(heredocs.peek())) {
        heredocs.remove();
      }
      position = end + 1;
      line++;
    }
    lineStart = position;
    startsLine = brackets == 0;
  }

  private boolean startsRegex() {
    if (language == CodeLanguage.PYTHON
        || language == CodeLanguage.GO
        || source.startsWith("//", position)
        || source.startsWith("/*", position)) {
      return false;
    }
    if (tokens.isEmpty()) {
      return true;
    }
    // After < and }, the slash is more likely that of a JSX tag.
    CodeToken last = tokens.get(tokens.size() - 1);
    return last.kind() == CodeToken.Kind.SIGN
        ? !last.closes() && !last.is("<") && !last.is("++") && !last.is("--")
        : BEFORE_OPERAND.contains(last.text());
  }
}
