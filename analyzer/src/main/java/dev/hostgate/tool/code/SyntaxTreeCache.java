package dev.hostgate.tool.code;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.hostgate.tool.code.syntax.Ast;
import dev.hostgate.tool.code.syntax.CodeLanguage;

/**
 * Keeps the trees of the files that were parsed last, by their text. An agent's command is analysed
 * by its hook and again when it runs, and most imports stay the same from one command to the next.
 */
final class SyntaxTreeCache {
  private record Key(CodeLanguage language, String source) {}

  private static final Cache<Key, Ast.Block> TREES =
      CacheBuilder.newBuilder()
          .concurrencyLevel(1)
          .maximumWeight(SourceFiles.MAX_TOTAL)
          .weigher((Key key, Ast.Block tree) -> key.source().length() + 1)
          .build();

  private SyntaxTreeCache() {}

  static Ast.Block parse(CodeLanguage language, String source) {
    Key key = new Key(language, source);
    Ast.Block tree = TREES.getIfPresent(key);
    if (tree == null) {
      tree = language.parse(source);
      TREES.put(key, tree);
    }
    return tree;
  }
}
