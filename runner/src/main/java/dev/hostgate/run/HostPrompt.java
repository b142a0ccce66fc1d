package dev.hostgate.run;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.hostgate.SettingsException;
import dev.hostgate.control.GrantDuration;
import dev.hostgate.control.Grants;
import dev.hostgate.net.Endpoint;
import dev.hostgate.network.ConnectionFilter;
import dev.hostgate.network.ConnectionLog;
import dev.hostgate.network.ConnectionRoute;
import dev.hostgate.network.ConnectionRouter;
import dev.hostgate.protocol.SandboxProcess;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Asks the person at the terminal about one host at a time, while connections wait. */
final class HostPrompt implements ConnectionRouter.Approver, AutoCloseable {
  private static final String ERASE_LINE = "\r\u001b[K";
  private static final long STEP_MILLIS = 100;

  private final Grants grants;
  private final ConnectionFilter filter;
  private final ConnectionLog log;
  private final ExecutorService turns = Executors.newSingleThreadExecutor();
  private final Set<Endpoint> asked = new HashSet<>();
  private volatile @Nullable SandboxProcess terminal;
  private volatile @Nullable Endpoint unanswered;

  HostPrompt(Grants grants, ConnectionFilter filter, ConnectionLog log) {
    this.grants = grants;
    this.filter = filter;
    this.log = log;
  }

  void useTerminalOf(SandboxProcess process) {
    terminal = process;
  }

  @Override
  public void ask(Endpoint target, Runnable then) {
    try {
      turns.execute(() -> takeTurn(target, then));
    } catch (RejectedExecutionException commandEnded) {
      then.run();
    }
  }

  private void takeTurn(Endpoint target, Runnable then) {
    try {
      if (!turns.isShutdown() && stillNeedsAnswer(target) && asked.add(target)) {
        askAndApply(requireNonNull(terminal), target);
      }
    } catch (IOException | SettingsException e) {
      log.fault("there is no answer about " + target + ": " + e.getMessage());
    }
    then.run();
  }

  private boolean stillNeedsAnswer(Endpoint target) throws SettingsException {
    filter.refresh();
    ConnectionRoute.Blocked blocked = filter.check(target);
    return blocked != null && blocked.cause() == ConnectionRoute.Cause.UNLISTED;
  }

  private void askAndApply(SandboxProcess process, Endpoint target)
      throws IOException, SettingsException {
    unanswered = target;
    CompletableFuture<String> typed =
        process.ask(ERASE_LINE + "hostgate: allow " + target + "? [s]ession, [f]orever, [d]eny: ");
    // The answer may also come as a grant or a deny from another terminal.
    while (!typed.isDone() && stillNeedsAnswer(target)) {
      Uninterruptibles.sleepUninterruptibly(STEP_MILLIS, TimeUnit.MILLISECONDS);
    }
    process.withdrawQuestion();
    String answer = typed.join().strip().toLowerCase(Locale.ROOT);
    unanswered = null;
    List<String> entry = List.of(target.toString());
    String outcome;
    if (Grants.isOneOf(answer, "session", "forever")) {
      GrantDuration duration =
          answer.startsWith("f") ? GrantDuration.FOREVER : GrantDuration.SESSION;
      outcome = "a person decided: " + String.join(" ", grants.allow(entry, duration));
    } else if (Grants.isOneOf(answer, "deny")) {
      outcome = "a person decided: " + String.join(" ", grants.deny(entry, GrantDuration.SESSION));
    } else if (!stillNeedsAnswer(target)) {
      outcome = "the settings have changed";
    } else if (process.hasEnded() || turns.isShutdown()) {
      noteUnanswered(target);
      return;
    } else {
      outcome = "no answer about " + target + " was s, f or d, which means no";
    }
    process.print(RunNotes.line(outcome) + "\n");
  }

  private void noteUnanswered(Endpoint target) {
    log.fault("the command ended while its connection to " + target + " waited for an answer");
  }

  /** Asks no more, since the command has ended and a job has no terminal. It does not wait. */
  void stopAsking() {
    turns.shutdown();
    Endpoint target = unanswered;
    if (target != null) {
      noteUnanswered(target);
      requireNonNull(terminal).withdrawQuestion();
    }
  }

  /** Waits until each connection that was waiting has been dealt with. */
  @Override
  public void close() {
    turns.shutdown();
    Uninterruptibles.awaitTerminationUninterruptibly(turns);
  }
}
