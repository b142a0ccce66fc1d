package dev.hostgate.run;

import dev.hostgate.sandbox.policy.WrappedPath;
import dev.hostgate.state.WrapRecord;
import java.util.List;

/** How a run relates to {@code hostgate wrap}. */
public sealed interface RunKind {
  /** A command from the user, or from an agent that is not wrapped. */
  record Command() implements RunKind {}

  /**
   * The wrapped program itself. It is not analysed, and is held to the lists. Other commands
   * neither see it nor reach its ports, and it leaves no job.
   */
  record WholeProgram(WrapRecord wrap, List<WrappedPath> ownPaths, List<String> signIn)
      implements RunKind {}

  /**
   * A command that a wrapped program has passed out to hostgate. It always runs in the sandbox, and
   * its environment cannot change what the sandbox allows.
   */
  record FromInside(WrapRecord wrap) implements RunKind {}
}
