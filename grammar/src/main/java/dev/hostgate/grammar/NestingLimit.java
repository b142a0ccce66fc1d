package dev.hostgate.grammar;

import dev.hostgate.grammar.tree.SyntaxError;

/** Counts how deep one parse has gone, which bounds both the stack and the height of the tree. */
final class NestingLimit {
  private final int limit;
  private int depth;
  private int deepest;

  NestingLimit(int limit) {
    this.limit = limit;
  }

  void enter(SourceText source, int at) {
    reach(++depth, source, at);
  }

  void leave() {
    depth--;
  }

  /** Accounts for a piece that was measured earlier, perhaps from a shallower place. */
  void include(int height, SourceText source, int at) {
    reach(depth + height, source, at);
  }

  int depth() {
    return depth;
  }

  void returnTo(int earlierDepth) {
    depth = earlierDepth;
  }

  /** Starts to measure a piece, and returns what {@link #height} needs. */
  int measure() {
    int before = deepest;
    deepest = depth;
    return before;
  }

  /** Returns how many levels the piece went down. */
  int height(int measure) {
    int height = deepest - depth;
    deepest = Math.max(deepest, measure);
    return height;
  }

  private void reach(int level, SourceText source, int at) {
    deepest = Math.max(deepest, level);
    if (level > limit) {
      String message = "nested more than " + limit + " levels deep";
      throw new SyntaxErrorException(new SyntaxError(message, source.offset(at), true));
    }
  }
}
