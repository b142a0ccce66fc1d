package dev.hostgate.lint.output;

import dev.hostgate.lint.Linter;
import java.io.PrintStream;
import java.util.function.LongSupplier;
import org.apache.commons.lang3.StringUtils;

/** Tells on standard error how a run is going: a counter, once it has taken a second. */
public final class LintProgress implements Linter.Observer {
  private static final long QUIET_NANOS = 1_000_000_000L;
  private static final long INTERVAL_NANOS = 100_000_000L;

  private final PrintStream err;
  private final boolean terminal;
  private final LongSupplier clock;
  private long next;
  private int width;

  /** {@code clock} counts nanoseconds. Without a {@code terminal} there is no counter. */
  public LintProgress(PrintStream err, boolean terminal, LongSupplier clock) {
    this.err = err;
    this.terminal = terminal;
    this.clock = clock;
    this.next = clock.getAsLong() + QUIET_NANOS;
  }

  @Override
  public synchronized void progress(int done, int total) {
    if (terminal && clock.getAsLong() - next >= 0) {
      next = clock.getAsLong() + INTERVAL_NANOS;
      String line = "hostgate: " + done + " of " + total + " files";
      width = Math.max(width, line.length());
      err.print("\r" + StringUtils.rightPad(line, width));
      err.flush();
    }
  }

  @Override
  public void skipped(String file, String why) {
    clear();
    err.println("hostgate: warning: " + LogSafeText.text(file) + " is skipped: " + why);
  }

  /** Takes the counter off the screen. */
  public synchronized void clear() {
    if (width > 0) {
      err.print("\r" + " ".repeat(width) + "\r");
      err.flush();
      width = 0;
    }
  }
}
