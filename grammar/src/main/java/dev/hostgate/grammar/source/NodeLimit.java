package dev.hostgate.grammar.source;

/** Counts the nodes that one parse builds, which bounds the memory that it takes. */
public final class NodeLimit {
  /**
   * Ends the parse. It is not a {@link SyntaxErrorException}, because those can be caught and
   * confined to one expansion.
   */
  public static final class SpentException extends RuntimeException {
    private static final long serialVersionUID = 1;

    SpentException() {
      super(null, null, false, false);
    }
  }

  private int left;

  NodeLimit(int nodes) {
    left = nodes;
  }

  public boolean isSpent() {
    return left < 0;
  }

  public void take() {
    left--;
    check();
  }

  public void check() {
    if (isSpent()) {
      throw new SpentException();
    }
  }
}
