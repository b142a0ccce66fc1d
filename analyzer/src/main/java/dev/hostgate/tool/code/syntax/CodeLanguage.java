package dev.hostgate.tool.code.syntax;

/** The languages whose code is parsed. */
public enum CodeLanguage {
  PYTHON,
  /** With TypeScript, whose types are passed over. */
  JAVASCRIPT,
  GO,
  RUBY;

  /** Parses a whole file. One that is nested too deeply has no statements. */
  public Ast.Block parse(String source) {
    try {
      return parser(source, 1, 0).file();
    } catch (ExpressionParser.TooDeepException tooDeep) {
      return Ast.Block.of();
    }
  }

  ExpressionParser parser(String source, int firstLine, int depth) {
    TokenCursor tokens = new TokenCursor(Tokenizer.tokenize(source, this, firstLine));
    return switch (this) {
      case PYTHON -> new PythonParser(tokens, depth);
      case JAVASCRIPT -> new JavaScriptParser(tokens, depth);
      case GO -> new GoParser(tokens, depth);
      case RUBY -> new RubyParser(tokens, depth);
    };
  }
}
