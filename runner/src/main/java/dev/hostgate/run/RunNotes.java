package dev.hostgate.run;

import dev.hostgate.Decision;
import dev.hostgate.Verdict;
import dev.hostgate.network.RunPolicy;
import dev.hostgate.report.Printable;
import dev.hostgate.sandbox.backend.PreparedSandbox;
import dev.hostgate.sandbox.command.CommandContext;
import dev.hostgate.sandbox.policy.PathPermissions;
import java.util.ArrayList;
import java.util.List;

/**
 * The notes that the analysis has for a sandboxed command, which go to standard error. Without them
 * a block looks like a random failure, and whoever ran the command just tries again.
 *
 * @param always printed whatever the exit status, since a pipeline may hide a failure
 * @param onFailure printed only if the command fails
 * @param lastResort printed only if it fails and there is no other note
 * @param explainsNetwork whether they say why the network was off, and how to turn it on
 */
public record RunNotes(
    List<String> always, List<String> onFailure, List<String> lastResort, boolean explainsNetwork) {
  static final RunNotes NONE = new RunNotes(List.of(), List.of());

  RunNotes(List<String> always, List<String> onFailure) {
    this(always, onFailure, List.of(), false);
  }

  /**
   * Works out the notes. If the launcher sees the command's file calls, nothing is predicted about
   * files.
   */
  static RunNotes on(
      CommandRunner.Request request,
      RunPolicy run,
      CommandContext commandContext,
      PreparedSandbox prepared) {
    PathPermissions permissions = prepared.supervised() == null ? prepared.permissions() : null;
    Verdict verdict = run.verdict();
    List<String> network =
        verdict.decision() == Decision.ON || run.held()
            ? List.of()
            : new NetworkNotes(verdict, run.policyContext(), request.byAgent()).lines();
    RunNotes writes =
        permissions == null
            ? NONE
            : WriteNotes.on(run.policyContext(), commandContext.view(), permissions);
    List<String> always = new ArrayList<>(network);
    always.addAll(writes.always());
    List<String> onFailure = new ArrayList<>(writes.onFailure());
    for (String text :
        SecretNotes.on(
            request,
            verdict,
            run.policyContext(),
            commandContext.view(),
            prepared.supervised() == null)) {
      onFailure.add(line(text));
    }
    boolean crowded = permissions != null && WriteNotes.mayMeetMountPoints(request.command());
    List<String> lastResort = crowded ? List.of(line(WriteNotes.MOUNT_POINTS)) : List.of();
    return new RunNotes(always, onFailure, lastResort, !network.isEmpty());
  }

  /**
   * Returns the notes to print for this status. {@code alone} tells whether there is no other note.
   */
  List<String> after(int status, boolean alone) {
    List<String> lines = new ArrayList<>(always);
    if (status != 0) {
      lines.addAll(onFailure);
    }
    return status != 0 && alone && lines.isEmpty() ? lastResort : lines;
  }

  public static String line(String text) {
    return "hostgate: " + Printable.escape(text);
  }
}
