package dev.hostgate.run;

import dev.hostgate.Decision;
import dev.hostgate.Verdict;
import dev.hostgate.gate.Gatekeeper;
import dev.hostgate.gate.Passage;
import dev.hostgate.report.Printable;
import dev.hostgate.sandbox.Permissions;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The lines for standard error after a sandboxed command. Without them policy looks like a fault,
 * and whoever ran the command tries again.
 *
 * @param always printed whatever the exit status, since a pipeline may hide a failure
 * @param onFailure printed only if the command fails
 * @param guesses printed only if it fails and there is nothing else to say
 */
record Notes(List<String> always, List<String> onFailure, List<String> guesses) {
  static final Notes NONE = new Notes(List.of(), List.of());

  Notes(List<String> always, List<String> onFailure) {
    this(always, onFailure, List.of());
  }

  /** {@code permissions} is null if files are not fenced. */
  static Notes on(
      Planner.Request request,
      Verdict verdict,
      Gatekeeper gate,
      Passage passage,
      @Nullable Permissions permissions) {
    Notes network =
        verdict.decision() == Decision.ON || Crossing.isProxied(gate)
            ? NONE
            : new NetworkNotes(verdict, gate, request.byAgent()).notes();
    List<String> onFailure = new ArrayList<>(network.onFailure());
    List<String> always = new ArrayList<>(network.always());
    List<String> guesses = new ArrayList<>();
    Notes writes = permissions == null ? NONE : WriteNotes.on(passage.view(), permissions);
    boolean seesBlockedWrite = !writes.always().isEmpty() || !writes.onFailure().isEmpty();
    if (permissions != null && !seesBlockedWrite && !verdict.opaque().isEmpty()) {
      // What unread code writes is not known, and one line is enough for two guesses.
      if (network.always().isEmpty() && onFailure.size() == 1) {
        onFailure.set(0, onFailure.get(0) + "; " + WriteNotes.GUESS);
      } else {
        guesses.add(line(WriteNotes.GUESS));
      }
    }
    if (permissions != null && WriteNotes.mayMeetMountPoints(request.command())) {
      guesses.add(0, line(WriteNotes.MOUNT_POINTS));
    }
    always.addAll(writes.always());
    onFailure.addAll(writes.onFailure());
    for (String text : SecretNotes.on(request.command(), verdict, gate, passage.view())) {
      onFailure.add(line(text));
    }
    return new Notes(always, onFailure, guesses);
  }

  static String line(String text) {
    return "hostgate: " + Printable.escape(text);
  }
}
