package dev.hostgate.grammar;

/** Counts the nodes that one parse builds, which bounds the memory that it takes. */
final class NodeLimit {
  /** Ends the parse. It is no {@link SyntaxErrorException}, since no expansion may contain it. */
  static final class SpentException extends RuntimeException {
    private static final long serialVersionUID = 1;

    SpentException() {
      super(null, null, false, false);
    }
  }

  private int left;

  NodeLimit(int nodes) {
    left = nodes;
  }

  boolean isSpent() {
    return left < 0;
  }

  void take() {
    left--;
    check();
  }

  void check() {
    if (isSpent()) {
      throw new SpentException();
    }
  }
}
