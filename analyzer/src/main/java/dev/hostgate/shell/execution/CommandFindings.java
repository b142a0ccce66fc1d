package dev.hostgate.shell.execution;

import dev.hostgate.finding.Finding;
import dev.hostgate.grammar.tree.Span;
import dev.hostgate.net.Endpoint;
import dev.hostgate.shell.state.CallFrame;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Collects the findings of a single command, each placed at the part of its text that leads to it.
 */
public final class CommandFindings implements FindingHandler {
  private final boolean held;
  private final Set<Finding> findings = new LinkedHashSet<>();
  private final Set<List<Object>> contacts = new HashSet<>();
  private Span lastStarted = new Span(0, 0);

  /**
   * Starts with no findings.
   *
   * @param held the command's connections will be filtered, so the hosts that it declares can be
   *     believed
   */
  public CommandFindings(boolean held) {
    this.held = held;
  }

  /** Returns the findings in the order in which they were made. */
  public List<Finding> all() {
    return List.copyOf(findings);
  }

  /** Returns the part of the command that the analysis started on last. */
  public Span lastStarted() {
    return lastStarted;
  }

  @Override
  public void starting(CallFrame frame, Span command) {
    if (frame.source().isCommand()) {
      lastStarted = command;
    }
  }

  @Override
  public void add(Finding finding, boolean hostsDeclared) {
    boolean settled =
        held
            && hostsDeclared
            && (finding instanceof Finding.Unresolved || finding instanceof Finding.Unread);
    findings.add(settled ? new Finding.Settled(finding) : finding);
  }

  @Override
  public void host(ExecutionPath execution, String program, Endpoint endpoint, List<String> via) {
    Span span = execution.frame.spanInCommand(execution.span);
    Set<String> steps = execution.frame.stepsTo(execution.span);
    steps.addAll(via);
    // A contact that gets no credential must not hide the same contact by a program that gets one.
    if (contacts.add(
        List.of(endpoint, program, span, ExecutionPath.mayReceiveCredentials(steps)))) {
      findings.add(new Finding.Host(endpoint, program, List.copyOf(steps), span));
    }
  }

  @Override
  public void unresolved(
      ExecutionPath execution, String program, String why, @Nullable Endpoint ending) {
    CallFrame frame = execution.frame;
    if (frame.guessedCalls() > 0) {
      // The script is opaque already, and a guess about it must not take the network away.
      return;
    }
    String place =
        frame.source().isScript() ? " (" + frame.source().locate(execution.span) + ")" : "";
    execution.reportOrDefer(
        new Finding.Unresolved(program, why + place, ending, frame.spanInCommand(execution.span)));
  }
}
