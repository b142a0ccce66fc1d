package dev.hostgate.run;

import dev.hostgate.sandbox.policy.WrappedPath;
import dev.hostgate.state.WrapRecord;
import java.util.List;

/** How a run stands to {@code hostgate wrap}. */
public sealed interface RunKind {
  /** A command of the user's, or of an agent that is not wrapped. */
  record Command() implements RunKind {}

  /**
   * The wrapped program itself. It is not analysed, and is held to the lists. Other commands
   * neither see it nor reach its ports, and it leaves no job.
   */
  record WholeProgram(WrapRecord wrap, List<WrappedPath> places, List<String> signIn)
      implements RunKind {}

  /**
   * A command that a wrapped program has passed out. It never leaves the sandbox, and its
   * environment has no say in what that allows.
   */
  record FromInside(WrapRecord wrap) implements RunKind {}
}
