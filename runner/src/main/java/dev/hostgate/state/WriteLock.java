package dev.hostgate.state;

import dev.hostgate.settings.HostgatePaths;
import dev.hostgate.settings.PrivateFolder;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Lets one of a user's writers at a time read, change and replace a file. Readers need no lock.
 *
 * <p>The lock file lies where no variable moves it, no sandboxed command can open it, and no
 * repository shows it. The kernel frees it when its holder dies. Do not nest two.
 */
public final class WriteLock {
  private static final int PAUSE_MILLIS = 10;
  private static final int TIMEOUT_SECONDS = 30;

  /** A file lock belongs to the process, and closing any channel to the file would drop it. */
  private static final ReentrantLock THREADS = new ReentrantLock();

  /** What is done under the lock. */
  public interface Work<T, E extends Exception> {
    T run() throws IOException, E;
  }

  private WriteLock() {}

  public static <T, E extends Exception> T withLock(HostgatePaths hostgatePaths, Work<T, E> work)
      throws IOException, E {
    Path file = folder(hostgatePaths).resolve("write.lock");
    THREADS.lock();
    try (FileChannel channel =
        FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
      for (int waited = 0; channel.tryLock() == null; waited += PAUSE_MILLIS) {
        if (waited > TIMEOUT_SECONDS * 1000) {
          throw new IOException("another hostgate, perhaps a stopped one, keeps holding " + file);
        }
        pause();
      }
      return work.run();
    } finally {
      THREADS.unlock();
    }
  }

  private static Path folder(HostgatePaths hostgatePaths) throws IOException {
    Path fixed = HostgatePaths.fallbackRuntimeFolder();
    try {
      if (PrivateFolder.fault(StateFolders.create(fixed)) == null) {
        return fixed;
      }
    } catch (IOException noTemporaryFolder) {
      return StateFolders.runtime(hostgatePaths);
    }
    return StateFolders.runtime(hostgatePaths);
  }

  private static void pause() throws InterruptedIOException {
    try {
      Thread.sleep(PAUSE_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted while waiting for another hostgate");
    }
  }
}
