package dev.hostgate.state;

import dev.hostgate.settings.HostgatePaths;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/**
 * Records the agent sessions that have run a command outside the sandbox, as one file each with its
 * project.
 */
public final class UnsandboxedSessions {
  private static final int CAPACITY = 64;

  private final HostgatePaths hostgatePaths;
  private final BoundedFolder folder;

  public UnsandboxedSessions(HostgatePaths hostgatePaths) {
    this.hostgatePaths = hostgatePaths;
    folder = new BoundedFolder(hostgatePaths.stateFolder().resolve("unsandboxed"), CAPACITY);
  }

  /**
   * {@code agent} is the agent's name on the command line, and {@code session} is the agent's own
   * id for the session.
   */
  public void add(String agent, String session) throws IOException {
    folder.add(name(agent, session), hostgatePaths.project().toString());
  }

  public boolean contains(String agent, String session) {
    return folder.file(name(agent, session)).exists();
  }

  /** Trusts all of the agent's sessions again, and tells whether there were any. */
  public boolean forget(String agent) {
    return folder.names().stream()
            .filter(name -> agentIn(name).equals(agent) && folder.remove(name))
            .count()
        > 0;
  }

  /** Returns the status line about this project's latest such session. */
  public Optional<String> note() {
    return folder.names().stream()
        .filter(this::isOfProject)
        .max(Comparator.comparing(name -> folder.file(name).lastModified()))
        .map(
            name ->
                "%1$s ran a command outside the sandbox at %2$s. To trust its session again: hostgate install %1$s"
                    .formatted(
                        agentIn(name),
                        Instant.ofEpochMilli(folder.file(name).lastModified())
                            .truncatedTo(ChronoUnit.SECONDS)));
  }

  private boolean isOfProject(String name) {
    try {
      return Files.readString(folder.file(name).toPath())
          .equals(hostgatePaths.project().toString());
    } catch (IOException forgotten) {
      return false;
    }
  }

  private static String name(String agent, String session) {
    return agent + "." + BoundedFolder.digest(session);
  }

  private static String agentIn(String name) {
    return StringUtils.substringBeforeLast(name, ".");
  }
}
