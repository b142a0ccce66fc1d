package dev.hostgate.sandbox.backend;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.util.concurrent.Striped;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.hostgate.state.LinuxProcess;
import dev.hostgate.state.SandboxFiles;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;

/**
 * Lists the running sandboxes that have one project's overlays. A run locks the file from before
 * its sandbox starts until it has added itself.
 */
final class OverlayUsers implements Closeable {
  private static final int TIMEOUT_SECONDS = 30;
  private static final String STUCK = "another command of the project is stuck at its start";
  private static final Duration PAUSE = Duration.ofMillis(2);

  /** A file lock belongs to the whole process, so its threads need this second lock. */
  private static final Striped<Lock> THREADS = Striped.lock(64);

  /**
   * One sandbox.
   *
   * @param namespace the path in /proc of its launcher's descriptor for its mount namespace
   * @param identity the target of that link
   * @param overlays where it has mounted each of the project's folders
   */
  record User(Path namespace, String identity, Map<Path, Path> overlays) {
    boolean isRunning() {
      return LinuxProcess.leadsTo(namespace, identity);
    }
  }

  private final Lock turn;
  private final RandomAccessFile file;
  private final List<User> users = new ArrayList<>();

  private OverlayUsers(Lock turn, RandomAccessFile file) {
    this.turn = turn;
    this.file = file;
  }

  /** {@code caches} is the folder of the project's own caches. */
  static OverlayUsers lock(SandboxFiles files, Path caches) throws IOException {
    File path = files.lease("overlays " + caches).toFile();
    long due = System.nanoTime() + TimeUnit.SECONDS.toNanos(TIMEOUT_SECONDS);
    Lock turn = THREADS.get(path);
    if (!Uninterruptibles.tryLockUninterruptibly(turn, TIMEOUT_SECONDS, TimeUnit.SECONDS)) {
      throw new IOException(STUCK);
    }
    OverlayUsers opened = null;
    try {
      opened = new OverlayUsers(turn, new RandomAccessFile(path, "rw"));
      while (opened.file.getChannel().tryLock() == null) {
        if (System.nanoTime() > due) {
          throw new IOException(STUCK);
        }
        Uninterruptibles.sleepUninterruptibly(PAUSE);
      }
      opened.read();
      return opened;
    } catch (IOException e) {
      if (opened == null) {
        turn.unlock();
      } else {
        opened.close();
      }
      throw e;
    }
  }

  /** Each sandbox is a row of texts that end with a NUL, and an empty text ends the row. */
  private void read() throws IOException {
    byte[] bytes = new byte[Math.toIntExact(file.length())];
    file.readFully(bytes);
    for (String row : Splitter.on("\0\0").split(new String(bytes, UTF_8))) {
      List<String> fields = Splitter.on('\0').splitToList(row);
      Map<Path, Path> overlays = new HashMap<>();
      for (int at = 2; at + 1 < fields.size(); at += 2) {
        overlays.put(Path.of(fields.get(at)), Path.of(fields.get(at + 1)));
      }
      User user =
          overlays.isEmpty() ? null : new User(Path.of(fields.get(0)), fields.get(1), overlays);
      if (user != null && user.isRunning()) {
        users.add(user);
      }
    }
  }

  List<User> all() {
    return users;
  }

  User join(Path namespace, Map<Path, Path> overlays) throws IOException {
    User joined = new User(namespace, Files.readSymbolicLink(namespace).toString(), overlays);
    users.add(joined);
    StringBuilder text = new StringBuilder();
    for (User user : users) {
      text.append(user.namespace()).append('\0').append(user.identity()).append('\0');
      user.overlays().forEach((own, at) -> text.append(own).append('\0').append(at).append('\0'));
      text.append('\0');
    }
    file.seek(0);
    file.write(text.toString().getBytes(UTF_8));
    file.setLength(file.getFilePointer());
    return joined;
  }

  @Override
  public void close() throws IOException {
    try {
      file.close();
    } finally {
      turn.unlock();
    }
  }
}
