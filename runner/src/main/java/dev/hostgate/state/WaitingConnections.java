package dev.hostgate.state;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import com.google.common.io.MoreFiles;
import com.google.common.primitives.Ints;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.hostgate.SettingsException;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.net.Endpoint;
import dev.hostgate.settings.HostgatePaths;
import dev.hostgate.settings.PrivateFolder;
import dev.hostgate.settings.StateFile;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * The connections that wait for a session's {@code review --watch}, one file each. The watcher
 * holds a lock beside them for as long as it lives, and removes a file once it has been answered.
 *
 * <p>The folder is in the part of the runtime folder that no sandboxed command can see. A removal
 * grants nothing in any case: the connection is then judged by the settings again.
 */
public final class WaitingConnections {
  /** How long a connection waits. */
  public static final Duration TIMEOUT = Duration.ofSeconds(30);

  private static final String ENDING = ".json";
  private static final int LOCK_ATTEMPTS = 50;
  private static final Duration LOCK_PAUSE = Duration.ofMillis(10);

  /** A JVM cannot lock one file twice, even to share it. */
  private static final Object PROBING = new Object();

  /** {@code program} is empty if it is not known. */
  public record Waiting(Path file, Endpoint target, String program) {
    /** Tells whether it has neither been answered nor given up. */
    public boolean isOpen() {
      // A server that was killed leaves its files behind.
      return System.currentTimeMillis() - file.toFile().lastModified() < 2 * TIMEOUT.toMillis();
    }

    public void release() throws IOException {
      Files.deleteIfExists(file);
    }
  }

  private final HostgatePaths hostgatePaths;
  private final Path folder;
  private final Path lock;

  public WaitingConnections(HostgatePaths hostgatePaths) {
    this.hostgatePaths = hostgatePaths;
    String session =
        MoreFiles.getNameWithoutExtension(hostgatePaths.sessionFile(hostgatePaths.session()));
    folder = hostgatePaths.runtimeFolder().resolve("watchers").resolve(session);
    lock = folder.resolve("lock");
  }

  /** Makes this process the watcher until the result is closed. Returns null if there is one. */
  public @Nullable Closeable watch() throws IOException {
    StateFolders.runtime(hostgatePaths);
    StateFolders.create(folder);
    FileChannel channel = FileChannel.open(lock, CREATE, WRITE);
    // A run that looks for a watcher has the lock for a moment.
    for (int attempt = 0; attempt < LOCK_ATTEMPTS; attempt++) {
      if (channel.tryLock() != null) {
        return channel;
      }
      Uninterruptibles.sleepUninterruptibly(LOCK_PAUSE);
    }
    channel.close();
    return null;
  }

  /**
   * Tells whether a watcher is running. Never call this in the watcher's own process: closing the
   * channel would drop its lock.
   */
  public boolean isWatched() {
    if (!lock.toFile().exists()) {
      return false;
    }
    synchronized (PROBING) {
      try (FileChannel channel = FileChannel.open(lock, READ)) {
        return PrivateFolder.fault(hostgatePaths.runtimeFolder()) == null
            && channel.tryLock(0, Long.MAX_VALUE, true) == null;
      } catch (IOException gone) {
        return false;
      }
    }
  }

  public Waiting add(Endpoint target, String program) throws IOException {
    long random = ThreadLocalRandom.current().nextLong();
    Path file =
        folder.resolve("%013d-%016x".formatted(System.currentTimeMillis(), random) + ENDING);
    JsonBuilder json =
        JsonBuilder.versioned().with("host", target.host()).with("port", target.port());
    AtomicFile.savePrivate(file, json.with("program", program));
    return new Waiting(file, target, program);
  }

  /** Returns those that are open, oldest first, and removes the rest. */
  public List<Waiting> list() throws IOException {
    List<Waiting> all = new ArrayList<>();
    for (Path file : MoreFiles.listFiles(folder).stream().sorted().toList()) {
      Waiting waiting = file.toString().endsWith(ENDING) ? read(file) : null;
      if (waiting != null && waiting.isOpen()) {
        all.add(waiting);
      } else if (waiting != null) {
        waiting.release();
      }
    }
    return all;
  }

  private static @Nullable Waiting read(Path file) {
    try {
      DocumentNode root = StateFile.parse(Files.readString(file), "a waiting connection");
      Endpoint target = new Endpoint(root.textOf("host"), Ints.tryParse(root.textOf("port")));
      return new Waiting(file, target, root.textOf("program"));
    } catch (IOException | SettingsException goneOrOfAnotherVersion) {
      return null;
    }
  }
}
