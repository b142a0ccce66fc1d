package dev.hostgate.shell.execution;

import com.google.common.util.concurrent.Futures;
import java.util.Objects;
import java.util.concurrent.FutureTask;
import java.util.function.Function;

/**
 * The Java stack on which an analysis runs. Nearly every command fits on the calling thread's
 * stack. A deeper one is analysed again on a thread with a large stack, so that the result never
 * depends on the caller.
 */
public enum AnalysisStack {
  CALLERS,
  LARGE;

  private static final int DEPTH_ON_CALLERS = 32;
  private static final long LARGE_BYTES = 64L << 20;

  /** Thrown when an analysis has to start again on a large stack. */
  public static final class TooSmallException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    TooSmallException() {
      super(null, null, false, false);
    }
  }

  /** A thread on which no analysis has to start again. */
  public static final class LargeThread extends Thread {
    public LargeThread(Runnable task, String name) {
      super(null, task, name, LARGE_BYTES);
    }
  }

  /** Does the work on this thread, and again on a larger stack if it turns out to need one. */
  public static <T> T withEnough(Function<AnalysisStack, T> work) {
    if (Thread.currentThread() instanceof LargeThread) {
      return work.apply(LARGE);
    }
    try {
      return work.apply(CALLERS);
    } catch (TooSmallException tooSmall) {
      FutureTask<T> task = new FutureTask<>(() -> work.apply(LARGE));
      Thread thread = new LargeThread(task, "hostgate-deep-analysis");
      thread.setDaemon(true);
      thread.start();
      return Objects.requireNonNull(Futures.getUnchecked(task));
    }
  }

  /** Makes sure that there is room for commands nested {@code depth} deep. */
  public void require(int depth) {
    if (this == CALLERS && depth > DEPTH_ON_CALLERS) {
      throw new TooSmallException();
    }
  }
}
