package dev.hostgate.grammar.source;

import dev.hostgate.grammar.tree.SyntaxError;

/** Counts how deep one parse has gone, which bounds both the stack and the height of the tree. */
public final class NestingLimit {
  private final int limit;
  private int depth;
  private int deepest;

  NestingLimit(int limit) {
    this.limit = limit;
  }

  public void enter(SourceText source, int at) {
    check(++depth, source, at);
  }

  public void leave() {
    depth--;
  }

  /** Accounts for a piece that was measured earlier, perhaps from a shallower place. */
  public void include(int height, SourceText source, int at) {
    check(depth + height, source, at);
  }

  public int depth() {
    return depth;
  }

  public void returnTo(int earlierDepth) {
    depth = earlierDepth;
  }

  /** Starts to measure a piece, and returns what {@link #height} needs. */
  public int measure() {
    int before = deepest;
    deepest = depth;
    return before;
  }

  /** Returns how many levels the piece went down. */
  public int height(int measure) {
    int height = deepest - depth;
    deepest = Math.max(deepest, measure);
    return height;
  }

  private void check(int level, SourceText source, int at) {
    deepest = Math.max(deepest, level);
    if (level > limit) {
      String message = "nested more than " + limit + " levels deep";
      throw new SyntaxErrorException(new SyntaxError(message, source.offset(at), true));
    }
  }
}
