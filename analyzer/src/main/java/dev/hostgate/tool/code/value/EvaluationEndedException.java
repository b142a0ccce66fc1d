package dev.hostgate.tool.code.value;

/** Ends the evaluation of a program. What was found until then stands. */
public final class EvaluationEndedException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public EvaluationEndedException() {
    super(null, null, false, false);
  }
}
