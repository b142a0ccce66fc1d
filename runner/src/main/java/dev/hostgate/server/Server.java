package dev.hostgate.server;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Ints;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.hostgate.call.NeedsOwnJvmException;
import dev.hostgate.protocol.LauncherConnection;
import dev.hostgate.protocol.Message;
import dev.hostgate.protocol.MessageType;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.ref.Reference;
import java.nio.channels.FileLock;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The resident JVM, which answers launchers until it is idle, out of date or retired. It keeps no
 * state between calls, and hands back any call that a separate JVM might answer differently.
 */
public final class Server {
  private static final int DEFAULT_IDLE_SECONDS = 30 * 60;
  private static final Duration TICK = Duration.ofMillis(500);

  /** How often an idle server looks for a new build. */
  private static final int FRESHNESS_TICKS = 60;

  private static final long ROOMY_HEAP_BYTES = 48L << 20;

  /** Answers one call, given the launcher's first message, and returns the exit status. */
  public interface Responder {
    int answer(LauncherConnection connection, Message first) throws IOException;
  }

  private final ServerFolder folder;
  private final Path address;
  private final ServerSocketChannel listener;
  private final Responder responder;
  private final BuildFreshness freshness;
  private final ExecutorService workers = Executors.newCachedThreadPool();
  private final AtomicInteger open = new AtomicInteger();
  private final RandomAccessFile counter;
  private long calls;

  private Server(ServerFolder folder, Path address, Path launcher, Responder responder)
      throws IOException {
    this.folder = folder;
    this.address = address;
    this.responder = responder;
    listener = (ServerSocketChannel) requireNonNull(System.inheritedChannel());
    Path jar = Path.of(System.getProperty("java.class.path"));
    freshness = new BuildFreshness(launcher.resolveSibling(""), jar);
    counter = new RandomAccessFile(folder.path().resolve("calls").toFile(), "rw");
    counter.write('0');
  }

  /**
   * Serves on the socket that is standard input, and returns when the JVM is to exit.
   *
   * @param path the folder that the launcher has prepared
   * @param address where launchers find the socket
   * @param idle the seconds without a call after which to stop, if it is a number
   */
  public static void serve(Path path, Path address, String idle, Path launcher, Responder responder)
      throws IOException {
    ServerFolder folder = new ServerFolder(path);
    FileLock lock = null;
    try {
      lock = folder.lock();
      Server server = new Server(folder, address, launcher, responder);
      server.workers.execute(server::accept);
      server.removeAbandonedFolders();
      Integer seconds = Ints.tryParse(idle);
      server.awaitShutdown(Duration.ofSeconds(seconds == null ? DEFAULT_IDLE_SECONDS : seconds));
    } finally {
      folder.remove();
      Reference.reachabilityFence(lock);
    }
  }

  private void removeAbandonedFolders() throws IOException {
    for (ServerFolder other : ServerFolder.all()) {
      if (!other.equals(folder) && other.isAbandoned()) {
        other.remove();
      }
    }
  }

  /**
   * Accepts and answers one call. Another thread takes over the accepting, so this call does not
   * wait for a thread to wake up.
   */
  private void accept() {
    SocketChannel socket;
    try {
      socket = listener.accept();
    } catch (IOException broken) {
      folder.retire();
      return;
    }
    open.incrementAndGet();
    try (socket) {
      workers.execute(this::accept);
      LauncherConnection connection = LauncherConnection.accepted(socket);
      connection.send(reply(connection, connection.receive()));
    } catch (IOException | RuntimeException | Error fault) {
      // A launcher that is still there finds the connection closed, and starts a JVM of its own.
    } finally {
      open.decrementAndGet();
    }
  }

  private Message reply(LauncherConnection connection, Message first) throws IOException {
    if (!freshness.isCurrent()) {
      folder.retire();
      return Message.of(MessageType.RETRY, false);
    }
    count(1);
    try {
      return Message.of(MessageType.EXIT, responder.answer(connection, first));
    } catch (NeedsOwnJvmException handBack) {
      count(-1);
      return Message.of(MessageType.RETRY, true);
    }
  }

  private synchronized void count(int change) {
    calls += change;
    try {
      counter.seek(0);
      // The space overwrites a digit that is no longer needed.
      counter.write((calls + " ").getBytes(US_ASCII));
    } catch (IOException diskFull) {
      // Only `server status` reads it.
    }
  }

  private synchronized long calls() {
    return calls;
  }

  /**
   * Returns when the server should exit. A running command keeps it alive, since it carries that
   * command's network. It waits one more tick for a launcher that connected just before it was
   * retired.
   */
  private void awaitShutdown(Duration idle) {
    long seen = 0;
    long quietTicks = 0;
    while (true) {
      boolean leaving = !folder.isAt(address);
      Uninterruptibles.sleepUninterruptibly(TICK);
      boolean busy = open.get() > 0;
      if (leaving && !busy) {
        return;
      }
      quietTicks = busy || calls() != seen ? 0 : quietTicks + 1;
      seen = calls();
      boolean outdated =
          quietTicks % FRESHNESS_TICKS == FRESHNESS_TICKS - 1 && !freshness.isCurrent();
      if (outdated || quietTicks >= Math.max(1, idle.dividedBy(TICK))) {
        folder.retire();
      } else if (quietTicks == 2 && Runtime.getRuntime().totalMemory() > ROOMY_HEAP_BYTES) {
        // Only a full collection gives back what one huge command took.
        System.gc();
      }
    }
  }
}
