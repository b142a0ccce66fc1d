package dev.hostgate.shell.execution;

import dev.hostgate.finding.Finding;
import dev.hostgate.grammar.tree.Span;
import dev.hostgate.net.Endpoint;
import dev.hostgate.net.Url;
import dev.hostgate.shell.state.CallFrame;
import dev.hostgate.value.PartialString;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Receives what an analysis finds. {@link CommandFindings} does so for a single command. */
public interface FindingHandler {
  /** Is told of each command as it starts, so that a later finding can be placed at it. */
  void starting(CallFrame frame, Span command);

  /**
   * Takes a finished finding.
   *
   * @param hostsDeclared the running command has a valid {@code HOSTGATE_HOSTS}
   */
  void add(Finding finding, boolean hostsDeclared);

  /** Takes a contact with a known host, and the steps by which the host was derived. */
  void host(ExecutionPath execution, String program, Endpoint endpoint, List<String> via);

  /** Takes a contact whose host is not known, except perhaps for the {@code ending} of its name. */
  void unresolved(ExecutionPath execution, String program, String why, @Nullable Endpoint ending);

  /** Returns the URL to report for one that a program contacts. */
  default Url contacted(Url url) {
    return url;
  }

  /** Tells whether a text that a program takes for a host goes on to be reported as a contact. */
  default boolean acceptHost(ExecutionPath execution, String program, PartialString host) {
    return true;
  }

  /** Is told that {@code <>} opens a path of which nothing is known, which may be a socket. */
  default void unknownPathOpened(ExecutionPath execution, PartialString path) {
    execution.reportUnresolved("bash", path.explain("a path that may be under /dev/tcp"), null);
  }

  /** Is told that {@code compgen} has an option that may run commands. */
  default void completionMayRunCode(ShellCall call, String why) {
    call.unresolved(why);
  }
}
