package dev.hostgate.run;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.hostgate.SettingsException;
import dev.hostgate.net.Endpoint;
import dev.hostgate.net.HostNames;
import dev.hostgate.network.ConnectionFilter;
import dev.hostgate.network.ConnectionLog;
import dev.hostgate.network.ConnectionRoute;
import dev.hostgate.network.ConnectionRouter;
import dev.hostgate.network.RunPolicy;
import dev.hostgate.settings.SandboxSettings;
import dev.hostgate.state.WaitingConnections;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/**
 * Has a blocked connection wait for the session's {@code review --watch}, if one is running. A run
 * waits only once for each destination.
 */
final class WatcherApprover implements ConnectionRouter.Approver, AutoCloseable {
  private static final Duration STEP = Duration.ofMillis(100);

  /**
   * Beyond these limits, a program that tries host after host, or floods one, is refused at once.
   */
  private static final int MAX_DESTINATIONS = 16;

  private static final int MAX_CONNECTIONS = 256;

  private final RunPolicy policy;
  private final ConnectionFilter filter;
  private final ConnectionLog log;
  private final ConnectionRouter.@Nullable Approver otherwise;
  private final Set<Endpoint> asked = new HashSet<>();
  private final Map<Endpoint, List<Runnable>> waiting = new HashMap<>();
  private final List<Thread> threads = new ArrayList<>();
  private final CountDownLatch ended = new CountDownLatch(1);

  /** {@code otherwise} is asked while there is no watcher. */
  WatcherApprover(
      RunPolicy policy,
      ConnectionFilter filter,
      ConnectionLog log,
      ConnectionRouter.@Nullable Approver otherwise) {
    this.policy = policy;
    this.filter = filter;
    this.log = log;
    this.otherwise = otherwise;
  }

  @Override
  public void ask(Endpoint target, Runnable then) {
    WaitingConnections connections = new WaitingConnections(policy.policyContext().hostgatePaths());
    if (grantWouldHelp(target) && connections.isWatched()) {
      if (!enqueue(connections, target, then)) {
        then.run();
      }
    } else if (otherwise != null) {
      otherwise.ask(target, then);
    } else {
      then.run();
    }
  }

  private boolean grantWouldHelp(Endpoint target) {
    if (policy.policyContext().sandbox().allowManagedDomainsOnly().value()) {
      return false;
    }
    return HostNames.leadsToLoopback(target.host())
        ? policy.held() || !policy.policyContext().isStrict()
        : policy.held() && policy.mode() != SandboxSettings.Mode.EXACT;
  }

  private synchronized boolean enqueue(
      WaitingConnections connections, Endpoint target, Runnable then) {
    List<Runnable> others = waiting.get(target);
    if (others != null) {
      return others.size() < MAX_CONNECTIONS && others.add(then);
    }
    if (ended.getCount() == 0 || waiting.size() == MAX_DESTINATIONS || !asked.add(target)) {
      return false;
    }
    waiting.put(target, new ArrayList<>(List.of(then)));
    Thread thread = new Thread(() -> await(connections, target), "hostgate-watched");
    thread.setDaemon(true);
    thread.start();
    threads.removeIf(other -> !other.isAlive());
    threads.add(thread);
    return true;
  }

  private void await(WaitingConnections connections, Endpoint target) {
    try {
      WaitingConnections.Waiting posted = connections.add(target, log.programOf(target));
      try {
        awaitAnswer(connections, posted);
      } finally {
        posted.release();
      }
    } catch (IOException | SettingsException e) {
      log.fault("there is no answer about " + target + ": " + e.getMessage());
    } finally {
      takeWaiting(target).forEach(Runnable::run);
    }
  }

  /** The answer may also come as a grant or a deny from any other terminal. */
  private void awaitAnswer(WaitingConnections connections, WaitingConnections.Waiting posted)
      throws SettingsException {
    long deadline = System.nanoTime() + WaitingConnections.TIMEOUT.toNanos();
    while (posted.isOpen() && connections.isWatched() && deadline - System.nanoTime() > 0) {
      boolean over = Uninterruptibles.awaitUninterruptibly(ended, STEP);
      filter.refresh();
      ConnectionRoute.Blocked blocked = filter.check(posted.target());
      if (blocked == null || blocked.cause() != ConnectionRoute.Cause.UNLISTED) {
        return;
      } else if (over) {
        // The notes are written next, and the router's workers might record this too late for them.
        log.record(posted.target(), blocked);
        return;
      }
    }
  }

  private synchronized List<Runnable> takeWaiting(Endpoint target) {
    return Objects.requireNonNull(waiting.remove(target));
  }

  /** Ends every wait, and returns once each connection has been dealt with. */
  @Override
  public void close() {
    List<Thread> running;
    synchronized (this) {
      ended.countDown();
      running = List.copyOf(threads);
    }
    running.forEach(Uninterruptibles::joinUninterruptibly);
  }
}
