package dev.hostgate.control;

import dev.hostgate.jobs.Jobs;
import dev.hostgate.settings.HostgatePaths;
import dev.hostgate.state.RequestInbox;
import dev.hostgate.state.SessionStore;
import java.io.IOException;
import java.util.List;

/** Ends a session: its jobs, switches, grants, denies and requests. */
public final class SessionReset {
  private SessionReset() {}

  /** Returns the sentences that report the change. */
  public static List<String> run(HostgatePaths hostgatePaths) throws IOException {
    Jobs jobs = Jobs.of(hostgatePaths);
    jobs.stop();
    boolean any = SessionStore.end(hostgatePaths);
    for (RequestInbox.StoredRequest stored :
        RequestInbox.read(hostgatePaths).of(hostgatePaths.session())) {
      any |= RequestInbox.discard(stored.file());
    }
    String gone =
        any
            ? "This session's switches, grants, denies and requests are gone."
            : "This session has no switches, grants, denies or requests.";
    return jobs.all().isEmpty() ? List.of(gone) : List.of(gone, "Its jobs have been stopped.");
  }
}
