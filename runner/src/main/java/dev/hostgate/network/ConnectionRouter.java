package dev.hostgate.network;

import dev.hostgate.net.Endpoint;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Judges and records each connection of one run, on other threads than those that carry data. */
public final class ConnectionRouter implements Executor, AutoCloseable {
  /** This many lookups can be slow before they delay others. */
  private static final int WORKERS = 64;

  /** A person who may allow a host while its connection waits. */
  public interface Approver {
    /** Runs {@code then}, on any thread, once the answer is in the settings or there is none. */
    void ask(Endpoint target, Runnable then);
  }

  private final ConnectionFilter filter;
  private final ConnectionLog log;
  private final @Nullable Approver approver;
  private final WorkerPool workers = new WorkerPool("hostgate-router", WORKERS);

  public ConnectionRouter(ConnectionFilter filter, ConnectionLog log, @Nullable Approver approver) {
    this.filter = filter;
    this.log = log;
    this.approver = approver;
  }

  public ConnectionFilter filter() {
    return filter;
  }

  public ConnectionLog log() {
    return log;
  }

  /** {@code then} runs on a worker, after the route has been recorded. */
  public void route(Endpoint target, ConnectRequest.Style style, Consumer<ConnectionRoute> then) {
    execute(() -> judge(target, style, approver, then));
  }

  private void judge(
      Endpoint target,
      ConnectRequest.Style style,
      @Nullable Approver person,
      Consumer<ConnectionRoute> then) {
    ConnectionRoute route;
    try {
      route = filter.route(target, style);
    } catch (RuntimeException fault) {
      route =
          new ConnectionRoute.Failed(
              "internal error (" + fault.getClass().getSimpleName() + ")", false);
    }
    if (person != null
        && route instanceof ConnectionRoute.Blocked blocked
        && blocked.cause() == ConnectionRoute.Cause.UNLISTED) {
      person.ask(target, () -> execute(() -> judge(target, style, null, then)));
      return;
    }
    // The note must be recorded before the client can end, and with it the command.
    log.record(target, route);
    then.accept(route);
  }

  @Override
  public void execute(Runnable work) {
    workers.execute(work);
  }

  @Override
  public void close() {
    workers.shutdown();
  }
}
