package dev.hostgate.server;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.common.primitives.Bytes;
import com.google.common.primitives.Ints;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.hostgate.settings.Places;
import dev.hostgate.settings.PrivateFolder;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.RandomAccessFile;
import java.lang.ref.Reference;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Answers launchers until it is idle, out of date or struck off. It keeps nothing of a call, and
 * hands back any that it might answer otherwise than a JVM of the caller's own.
 *
 * <p>A reply is {@code answer}, the exit status and standard error, each ended by NUL, and then
 * standard output; or it is only the kind of a {@link HandBackException} and a NUL.
 */
public final class Server {
  private static final int DEFAULT_IDLE_SECONDS = 30 * 60;
  private static final Duration TICK = Duration.ofMillis(500);

  /** How long calls may go on once it is struck off, and how often it looks for a new build. */
  private static final int LAST_TICKS = 60;

  private static final long ROOMY_HEAP_BYTES = 48L << 20;

  private final ServerFolder folder;
  private final Responder responder;
  private final Freshness freshness;
  private final Peers peers = new Peers();
  private final Alarms alarms = new Alarms();
  private final List<Slot> slots = new ArrayList<>();
  private final ExecutorService workers = Executors.newCachedThreadPool();
  private final RandomAccessFile counter;
  private long calls;

  private Server(ServerFolder folder, Freshness freshness, Responder responder) throws IOException {
    this.folder = folder;
    this.freshness = freshness;
    this.responder = responder;
    counter = new RandomAccessFile(folder.path().resolve("calls").toFile(), "rw");
    counter.write('0');
    for (int number = 0; number < Slot.COUNT; number++) {
      slots.add(new Slot(folder.path(), number));
    }
  }

  /**
   * Serves in a folder that the launcher has prepared, and returns when the JVM is to exit.
   *
   * @param marker keeps other launchers from starting a server until it is deleted
   * @param idle the seconds without a call after which to stop, if it is a number
   */
  public static void serve(Path path, Path marker, String idle, Path launcher, Responder responder)
      throws IOException {
    ServerFolder folder = new ServerFolder(path);
    FileLock lock = null;
    try {
      for (Path own : List.of(Places.fallbackRuntimeFolder(), path.resolve(".."), path)) {
        String fault = PrivateFolder.fault(own);
        if (fault != null) {
          throw new IOException(fault);
        }
      }
      lock = folder.occupy();
      Path jar = Path.of(System.getProperty("java.class.path"));
      Server server =
          new Server(folder, new Freshness(launcher.resolveSibling(""), jar), responder);
      // Open both ways, the bell never ends, and opening it does not wait for a launcher.
      try (RandomAccessFile bell = new RandomAccessFile(path.resolve("bell").toFile(), "rw")) {
        BufferedReader rings =
            new BufferedReader(new InputStreamReader(new FileInputStream(bell.getFD()), US_ASCII));
        server.workers.execute(() -> server.listen(rings));
        folder.announce();
        Files.deleteIfExists(marker);
        System.out.println("ready");
        System.out.close();
        server.removeAbandonedFolders();
        Integer seconds = Ints.tryParse(idle);
        server.tend(Duration.ofSeconds(seconds == null ? DEFAULT_IDLE_SECONDS : seconds));
      }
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
   * Whoever hears a call answers it, and leaves the listening to the thread that has to wake up.
   */
  private void listen(BufferedReader bell) {
    try {
      for (String line = bell.readLine(); line != null; line = bell.readLine()) {
        if (line.startsWith("?")) {
          alarms.set(line.substring(1));
          continue;
        }
        boolean release = line.startsWith("-");
        Slot slot = slots.get(Integer.parseInt(release ? line.substring(1) : line));
        if (release) {
          slot.release();
        } else {
          slot.begin();
          workers.execute(() -> listen(bell));
          slot.reply(reply(slot));
          return;
        }
      }
    } catch (IOException | RuntimeException | Error broken) {
      folder.strikeOff();
    }
  }

  private byte[] reply(Slot slot) {
    try {
      Question question = slot.question();
      alarms.cancel(question.pid());
      InputStream in = question.input(folder.path());
      if (!freshness.holds()) {
        folder.strikeOff();
        throw HandBackException.toOwnProcess();
      }
      if (!peers.hasSameRights(question.pid())) {
        throw HandBackException.toOwnProcess();
      }
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      ByteArrayOutputStream err = new ByteArrayOutputStream();
      byte[] invocation = question.invocation(peers.environment(question.pid()));
      int status = responder.answer(invocation, in, out, err);
      count();
      byte[] head = (field("answer") + field(Integer.toString(status))).getBytes(US_ASCII);
      return Bytes.concat(head, err.toByteArray(), new byte[1], out.toByteArray());
    } catch (HandBackException handBack) {
      return field(handBack.kind()).getBytes(US_ASCII);
    } catch (IOException | RuntimeException | Error fault) {
      return field(HandBackException.toOwnProcess().kind()).getBytes(US_ASCII);
    }
  }

  private static String field(String text) {
    return text + '\0';
  }

  private synchronized void count() {
    calls++;
    try {
      counter.seek(0);
      counter.write(Long.toString(calls).getBytes(US_ASCII));
    } catch (IOException diskFull) {
      // Only `server status` reads it.
    }
  }

  private synchronized long calls() {
    return calls;
  }

  /** A launcher may have found the server just before it was struck off, hence one tick more. */
  private void tend(Duration idle) {
    long seen = 0;
    long quietTicks = 0;
    int lastTicks = 0;
    while (true) {
      boolean leaving = !folder.isReady();
      Uninterruptibles.sleepUninterruptibly(TICK);
      boolean busy = alarms.tend();
      for (Slot slot : slots) {
        slot.tend(System.currentTimeMillis());
        busy |= slot.isBusy();
      }
      if (leaving && (!busy || ++lastTicks > LAST_TICKS)) {
        return;
      }
      quietTicks = busy || calls() != seen ? 0 : quietTicks + 1;
      seen = calls();
      boolean outdated = quietTicks % LAST_TICKS == LAST_TICKS - 1 && !freshness.holds();
      if (outdated || quietTicks >= Math.max(1, idle.dividedBy(TICK))) {
        folder.strikeOff();
      } else if (quietTicks == 2 && Runtime.getRuntime().totalMemory() > ROOMY_HEAP_BYTES) {
        // Only a full collection gives back what one huge command took.
        System.gc();
      }
    }
  }
}
