package dev.hostgate.control;

import dev.hostgate.SettingsException;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.report.NextSteps;
import dev.hostgate.settings.HostgatePaths;
import dev.hostgate.state.RequestInbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Takes a person through all of the requests that wait in this session. */
public final class InboxReview {
  private InboxReview() {}

  /** Returns false if an answer could not be carried out. */
  public static boolean run(PolicyContext policyContext, TerminalDialogue dialogue)
      throws IOException {
    HostgatePaths hostgatePaths = policyContext.hostgatePaths();
    RequestInbox.Content content = RequestInbox.read(hostgatePaths);
    List<RequestInbox.StoredRequest> storedRequests = content.of(hostgatePaths.session());
    if (storedRequests.isEmpty()) {
      dialogue.say("No request is waiting in this session.");
    }
    boolean settled = true;
    for (int i = 0; i < storedRequests.size(); i++) {
      dialogue.say("Request " + (i + 1) + " of " + storedRequests.size());
      try {
        new RequestReview(dialogue, dialogue).review(storedRequests.get(i), policyContext);
      } catch (SettingsException e) {
        String.valueOf(e.getMessage()).lines().forEach(dialogue::sayError);
        settled = false;
      }
    }
    dialogue.say(removeOtherFiles(content, hostgatePaths));
    return settled;
  }

  /**
   * Removes files that are not requests, and returns the lines to print about the rest of the
   * inbox.
   */
  private static List<String> removeOtherFiles(
      RequestInbox.Content content, HostgatePaths hostgatePaths) {
    Set<String> lines = new LinkedHashSet<>();
    for (RequestInbox.StoredRequest stored : content.storedRequests()) {
      String session = stored.request().session();
      if (!session.equals(hostgatePaths.session())) {
        lines.add("Another session has requests: " + NextSteps.inSession(session, "net review"));
      }
    }
    int removed = 0;
    for (Path junk : content.otherFiles()) {
      removed += RequestInbox.discard(junk) ? 1 : 0;
    }
    if (removed > 0) {
      lines.add("Files discarded, since they were not requests: " + removed + ".");
    }
    if (removed < content.otherFiles().size()) {
      lines.add("Folders were left in " + hostgatePaths.inbox() + "; they can be deleted.");
    }
    if (content.overflows()) {
      lines.add("More is waiting. Review again, or discard it all: hostgate net review --clear");
    }
    return List.copyOf(lines);
  }
}
