package dev.hostgate.state;

import dev.hostgate.SettingsException;
import dev.hostgate.settings.HostgatePaths;
import dev.hostgate.settings.SessionSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Changes the caller's session. {@link SessionSettings#read} reads it. */
public final class SessionStore {
  private SessionStore() {}

  /** Applies a change to the session as it is now, and returns the session as it was before. */
  public static SessionSettings change(
      HostgatePaths hostgatePaths, UnaryOperator<SessionSettings> change)
      throws IOException, SettingsException {
    StateFolders.runtime(hostgatePaths);
    StateFolders.create(hostgatePaths.sessionsFolder());
    String owner = hostgatePaths.session();
    Path file = hostgatePaths.sessionFile(owner);
    return WriteLock.withLock(
        hostgatePaths,
        () -> {
          SessionSettings before =
              Files.exists(file) ? SessionSettings.read(file, owner) : SessionSettings.empty(owner);
          AtomicFile.savePrivate(file, json(change.apply(before)));
          return before;
        });
  }

  /** Ends the session, even one that cannot be read. Tells whether there was one. */
  public static boolean end(HostgatePaths hostgatePaths) throws IOException {
    StateFolders.runtime(hostgatePaths);
    return WriteLock.withLock(
        hostgatePaths,
        () -> Files.deleteIfExists(hostgatePaths.sessionFile(hostgatePaths.session())));
  }

  private static JsonBuilder json(SessionSettings session) {
    List<JsonBuilder> once = new ArrayList<>();
    for (SessionSettings.Once grant : session.once()) {
      once.add(new JsonBuilder().with("command", grant.command()).with("folder", grant.folder()));
    }
    return JsonBuilder.versioned()
        .with("owner", session.owner())
        .with("enabled", session.enabled())
        .with("open", session.open())
        .with("allowed", session.allowed())
        .with("denied", session.denied())
        .with("once", once)
        .with("allowWrite", session.allowWrite())
        .with("allowRead", session.allowRead());
  }
}
