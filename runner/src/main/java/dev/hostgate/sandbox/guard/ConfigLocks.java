package dev.hostgate.sandbox.guard;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.hostgate.protocol.FileCall;
import dev.hostgate.protocol.FileCall.Operation;
import dev.hostgate.protocol.FileCall.Trait;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;

/**
 * Keeps a command from the config.lock of a git that runs outside. That git renames it to its
 * configuration, and no one judges what is in it then.
 */
final class ConfigLocks {
  private static final Duration STALE = Duration.ofSeconds(10);

  private final Set<Path> own = new HashSet<>();

  /** Returns false if the call must be refused. {@code lock} is one of the paths that it names. */
  boolean permit(FileCall call, Path lock) {
    boolean isTarget = lock.toString().equals(call.path());
    if (call.operation() == Operation.OPEN) {
      boolean missing = !Files.exists(lock, NOFOLLOW_LINKS);
      if (missing && call.is(Trait.EXCLUSIVE)) {
        own.add(lock);
      }
      return call.is(Trait.EXCLUSIVE) || own.contains(lock);
    }
    if (call.operation() == Operation.UNLINK
        || (call.operation() == Operation.RENAME && !isTarget)) {
      long age = System.currentTimeMillis() - lock.toFile().lastModified();
      return !call.is(Trait.EXCHANGES) && (own.remove(lock) || age > STALE.toMillis());
    }
    return call.operation() == Operation.SET_MODE;
  }
}
