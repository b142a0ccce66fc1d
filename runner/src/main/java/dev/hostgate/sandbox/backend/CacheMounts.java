package dev.hostgate.sandbox.backend;

import static java.util.Objects.requireNonNull;

import com.google.common.io.Closeables;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.hostgate.protocol.Launcher;
import dev.hostgate.protocol.SandboxProcess;
import dev.hostgate.sandbox.probe.ProbeCache;
import dev.hostgate.sandbox.probe.SandboxProbe;
import dev.hostgate.state.StateFolders;
import java.io.Closeable;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/**
 * Mounts a project's own folder over each cache of the user's, as an overlay where that works.
 *
 * <p>Two overlays cannot write to one folder. So only the first of the runs that overlap mounts
 * them, and each later one gets a copy of a running one's mounts.
 */
public final class CacheMounts implements Closeable {
  private static final Duration PAUSE = Duration.ofMillis(1);
  private static final int PAUSES = 500;
  private static final Executor RELEASERS =
      Executors.newCachedThreadPool(
          new ThreadFactoryBuilder().setNameFormat("hostgate-unmount").setDaemon(true).build());

  private final Bubblewrap bubblewrap;
  private final Launcher launcher;
  private final List<String> warnings = new ArrayList<>();

  /** Where this run has each of the project's folders as an overlay. */
  private final Map<Path, Path> overlays = new LinkedHashMap<>();

  private final List<Path> borrowed = new ArrayList<>();
  private final List<Path> covered = new ArrayList<>();
  private @Nullable OverlayUsers users;
  private @Nullable Runnable release;

  CacheMounts(Bubblewrap bubblewrap, Launcher launcher) {
    this.bubblewrap = bubblewrap;
    this.launcher = launcher;
  }

  /** Returns bubblewrap's options. {@code inner} are the topmost mounts inside the cache. */
  List<String> options(Path cache, Path own, List<Path> inner) {
    try {
      String upper = StateFolders.create(own).toString();
      List<String> plain = List.of("--bind", upper, cache.toString());
      String[] names = cache.toFile().list();
      if (names == null || names.length == 0 || !overlaysWork(cache, own)) {
        return plain;
      }
      if (users == null) {
        users = OverlayUsers.lock(bubblewrap.probe().files(), requireNonNull(own.getParent()));
      }
      boolean shared = borrow(users, own);
      List<String> options = shared ? List.of() : overlay(cache, own);
      overlays.put(own, cache);
      if (shared) {
        borrowed.add(cache);
        covered.addAll(inner);
      }
      return options;
    } catch (IOException e) {
      warnings.add("%s is read-only for this command: %s".formatted(cache, e.getMessage()));
      return List.of("--ro-bind-try", cache.toString(), cache.toString());
    }
  }

  private boolean borrow(OverlayUsers running, Path own) throws IOException {
    for (OverlayUsers.User user : running.all()) {
      Path mounted = user.overlays().get(own);
      if (mounted != null) {
        try {
          launcher.copyMount(user.namespace(), mounted);
          return true;
        } catch (IOException e) {
          if (user.isRunning()) {
            throw e;
          }
        }
      }
    }
    return false;
  }

  public List<String> warnings() {
    return warnings;
  }

  /** Completes the mounts of a sandbox that waits for its command, and offers them to others. */
  public void attach(SandboxProcess process, SandboxProcess.Started started) throws IOException {
    if (!borrowed.isEmpty()) {
      process.attachCopies(borrowed, covered);
    }
    if (users != null && !overlays.isEmpty()) {
      OverlayUsers.User own = users.join(started.mounts(), overlays);
      InputStream namespace = new FileInputStream(started.mounts().toFile());
      release = () -> release(namespace, own, ownFolder());
    }
    unlock();
  }

  private Path ownFolder() {
    return requireNonNull(overlays.keySet().iterator().next().getParent());
  }

  /**
   * Keeps other runs from starting until {@link #follow} is called, since they could not find the
   * mounts.
   */
  public void beforeDetaching() throws IOException {
    if (!overlays.isEmpty()) {
      users = OverlayUsers.lock(bubblewrap.probe().files(), ownFolder());
    }
  }

  /** Offers the mounts through the launcher that has detached. */
  public void follow(SandboxProcess.Started detached) throws IOException {
    if (users != null) {
      users.join(detached.mounts(), overlays);
    }
    unlock();
  }

  /**
   * Releases the mounts. Unmounting an overlay makes the kernel flush the whole file system, which
   * can take seconds. So the server holds the mounts until the launcher has let go, and the caller
   * does not wait.
   */
  private void release(InputStream namespace, OverlayUsers.User own, Path caches) {
    try (OverlayUsers turn = OverlayUsers.lock(bubblewrap.probe().files(), caches);
        namespace) {
      for (int pause = 0; pause < PAUSES && turn.all().size() <= 1 && own.isRunning(); pause++) {
        Uninterruptibles.sleepUninterruptibly(PAUSE);
      }
    } catch (IOException e) {
      Closeables.closeQuietly(namespace);
    }
  }

  @Override
  public void close() throws IOException {
    unlock();
    if (release != null) {
      RELEASERS.execute(release);
    }
  }

  private void unlock() throws IOException {
    if (users != null) {
      users.close();
      users = null;
    }
  }

  private static List<String> overlay(Path cache, Path own) throws IOException {
    String work = StateFolders.create(Path.of(own + ".work")).toString();
    String place = cache.toString();
    return List.of("--overlay-src", place, "--overlay", own.toString(), work, place);
  }

  /**
   * Tests whether overlays work. They need bubblewrap 0.11, Linux 5.11 and suitable file systems.
   */
  private boolean overlaysWork(Path cache, Path own) throws IOException {
    Path probeFolder = own.resolveSibling("../trial").normalize();
    SandboxProbe probe = bubblewrap.probe();
    ProbeCache probeCache =
        probe.cacheFor(bubblewrap.program(), "overlay " + cache + " " + probeFolder);
    Boolean known = probeCache.read();
    if (known != null) {
      return known;
    }
    Path upper = Files.createTempDirectory(StateFolders.create(probeFolder), "");
    List<String> arguments = bubblewrap.plain();
    arguments.addAll(overlay(cache, upper));
    boolean works = probe.starts(arguments);
    for (String left : List.of(".work/work", ".work", "")) {
      Files.deleteIfExists(Path.of(upper + left));
    }
    probeCache.write(works);
    return works;
  }
}
