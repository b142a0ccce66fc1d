package dev.hostgate.tool.ruby;

import dev.hostgate.registry.Registry;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.support.ScriptToken;
import dev.hostgate.tool.support.ScriptTokens;
import dev.hostgate.tool.support.SettingTexts;
import dev.hostgate.value.PartialString;
import java.util.Map;

/** Evaluates the expressions that a Gemfile builds URLs from: strings, variables and ENV. */
final class RubyExpressions {
  private static final int MAX_DEPTH = 20;
  private static final int MAX_LENGTH = 8192;

  private final ToolCall call;
  private final FileRef file;
  private final Map<String, PartialString> variables;

  RubyExpressions(ToolCall call, FileRef file, Map<String, PartialString> variables) {
    this.call = call;
    this.file = file;
    this.variables = variables;
  }

  /** Reads one expression. {@code nil} is the empty text, and what is not understood a hole. */
  PartialString read(ScriptTokens tokens) {
    return read(tokens, tokens.peek().line(), 0);
  }

  PartialString unknown(int line) {
    return PartialString.unknown("computed by Ruby code in " + file.at(line));
  }

  private PartialString read(ScriptTokens tokens, int line, int depth) {
    if (depth > MAX_DEPTH) {
      return unknown(line);
    }
    PartialString value = operand(tokens, line, depth);
    while (value.length() <= MAX_LENGTH) {
      if (tokens.skip("|", "|")) {
        tokens.skipLineFeeds();
        PartialString other = read(tokens, line, depth + 1);
        return value.isEmpty() ? other : value;
      } else if (tokens.skip("+") || tokens.peek().isString()) {
        tokens.skipLineFeeds();
        value = value.plus(operand(tokens, line, depth));
      } else if (!tokens.skip(".", "freeze") && !tokens.skip(".", "to_s")) {
        ScriptToken next = tokens.peek();
        boolean ends = next.endsStatement() || next.isWord() || ",)]{".contains(next.text());
        return ends ? value : unknown(line);
      }
    }
    return unknown(line);
  }

  private PartialString operand(ScriptTokens tokens, int line, int depth) {
    if (tokens.peek().isString()) {
      return string(tokens.next(), line, depth);
    }
    if (tokens.skip("ENV", "[") || tokens.skip("ENV", ".", "fetch", "(")) {
      PartialString name = read(tokens, line, depth + 1);
      PartialString fallback =
          tokens.skip(",") ? read(tokens, line, depth + 1) : PartialString.EMPTY;
      boolean closed = tokens.skip("]") || tokens.skip(")");
      if (closed && tokens.skip("{")) {
        fallback = read(tokens, line, depth + 1);
        closed = tokens.skip("}");
      }
      if (!closed || !name.isKnown()) {
        return unknown(line);
      }
      PartialString value = SettingTexts.variable(call, name.chars());
      return value == null ? fallback : value;
    }
    if (tokens.skip("File", ".", "expand_path", "(") || tokens.skip("(")) {
      // A path is taken from the Gemfile's folder, which is what __dir__ says, too.
      PartialString inner = read(tokens, line, depth + 1);
      return tokens.skip(")") || tokens.skip(",", "__dir__", ")") ? inner : unknown(line);
    }
    if (tokens.skip(":", "rubygems") || tokens.skip(":", "gemcutter")) {
      return PartialString.of(Registry.RUBYGEMS.index().replace("https:", "http:"));
    }
    PartialString value = tokens.peek().isWord() ? variables.get(tokens.next().text()) : null;
    return value == null ? unknown(line) : value;
  }

  private PartialString string(ScriptToken token, int line, int depth) {
    String raw = token.text();
    PartialString text = PartialString.EMPTY;
    int at = 0;
    int open = token.kind() == ScriptToken.ScriptTokenKind.TEMPLATE ? raw.indexOf("#{") : -1;
    for (; open >= 0; open = raw.indexOf("#{", at)) {
      int close = raw.indexOf('}', open);
      if (close < 0 || text.length() > MAX_LENGTH) {
        return unknown(line);
      }
      call.step();
      ScriptTokens inner =
          new ScriptTokens(raw.substring(open + 2, close), ScriptTokens.ScriptDialect.RUBY);
      inner.skipLineFeeds();
      text = text.plus(raw.substring(at, open)).plus(read(inner, line, depth + 1));
      at = close + 1;
    }
    return raw.contains("\\") ? unknown(line) : text.plus(raw.substring(at));
  }
}
