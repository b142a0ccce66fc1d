package dev.hostgate.e2e.support;

import java.io.IOException;
import java.net.BindException;
import java.net.ServerSocket;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Ports for a server that a test starts later. Nothing takes one in the meantime: they lie below
 * those that the kernel hands out, and each JVM of the tests has a range of its own.
 */
public final class FreePorts {
  private static final int RANGE = 500;
  private static final int FIRST = 10_000 + RANGE * Integer.getInteger("hostgate.fork", 0);

  private FreePorts() {}

  public static int next() throws IOException {
    while (true) {
      try (ServerSocket free =
          new ServerSocket(FIRST + ThreadLocalRandom.current().nextInt(RANGE))) {
        return free.getLocalPort();
      } catch (BindException taken) {
        // Try another.
      }
    }
  }
}
