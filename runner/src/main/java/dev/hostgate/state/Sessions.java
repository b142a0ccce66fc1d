package dev.hostgate.state;

import dev.hostgate.SettingsException;
import dev.hostgate.settings.Places;
import dev.hostgate.settings.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Changes the caller's session. {@link Session#read} is the other half. */
public final class Sessions {
  private Sessions() {}

  /** Applies a change to the session as it is now, and returns the session as it was before. */
  public static Session change(Places places, UnaryOperator<Session> change)
      throws IOException, SettingsException {
    StateFolders.runtime(places);
    StateFolders.create(places.sessionsFolder());
    String owner = places.session();
    Path file = places.sessionFile(owner);
    return WriteLock.holding(
        places,
        () -> {
          Session before = Files.exists(file) ? Session.read(file, owner) : Session.empty(owner);
          AtomicFile.savePrivate(file, json(change.apply(before)));
          return before;
        });
  }

  /** Ends the session, even one that cannot be read. Tells whether there was one. */
  public static boolean end(Places places) throws IOException {
    StateFolders.runtime(places);
    return WriteLock.holding(
        places, () -> Files.deleteIfExists(places.sessionFile(places.session())));
  }

  private static Json json(Session session) {
    List<Json> once = new ArrayList<>();
    for (Session.Once grant : session.once()) {
      once.add(new Json().with("command", grant.command()).with("folder", grant.folder()));
    }
    return Json.versioned()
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
