package dev.hostgate.network.credentials.source;

import dev.hostgate.net.Endpoint;
import dev.hostgate.network.ConnectionLog;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What was seen of a run that has ended.
 *
 * @param byAgent whether the caller cannot lend anything, and must ask a person
 * @param connections null if the command had the machine's network
 * @param readNetrc whether a program tried to read .netrc
 */
public record RunObservations(
    String command,
    int status,
    boolean byAgent,
    @Nullable ConnectionLog connections,
    boolean readNetrc) {
  /** From here on, a status says that a program could not start or was stopped by a signal. */
  private static final int CANNOT_EXECUTE = 126;

  /** git gives this for any fatal error. */
  private static final int GIT_FATAL = 128;

  /** Tells whether the command has failed in a way that a refused request could cause. */
  boolean failed() {
    return status != 0 && (status < CANNOT_EXECUTE || status == GIT_FATAL);
  }

  boolean mayHaveReached(Endpoint target) {
    return connections == null || reached().contains(target);
  }

  List<Endpoint> reached() {
    return connections == null ? List.of() : connections.reached();
  }
}
