package dev.hostgate.program.code;

/** Ends the evaluation of a program. What was found until then stands. */
final class EvaluationEndedException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  EvaluationEndedException() {
    super(null, null, false, false);
  }
}
