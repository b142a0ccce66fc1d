package dev.hostgate.shell.files;

import dev.hostgate.net.Ports;
import dev.hostgate.shell.execution.ContactFindings;
import dev.hostgate.shell.execution.ExecutionPath;
import dev.hostgate.value.PartialString;
import java.util.List;

/** The paths under {@code /dev/tcp} and {@code /dev/udp}, for which bash opens a socket. */
public final class SocketPaths {
  private SocketPaths() {}

  /** Reports the contact if a path is one of bash's own for a socket. */
  public static boolean connects(ExecutionPath execution, PartialString path) {
    if (!path.startsWith("/dev/tcp/") && !path.startsWith("/dev/udp/")) {
      String start = path.knownPrefix();
      boolean may =
          !path.isKnown()
              && start.startsWith("/dev/")
              && ("/dev/tcp/".startsWith(start) || "/dev/udp/".startsWith(start));
      if (may) {
        execution.reportUnresolved("bash", path.explain("a path that may be under /dev/tcp"), null);
      }
      return may;
    }
    PartialString address = path.substring("/dev/tcp/".length());
    int slash = address.indexOf('/');
    if (slash >= 0 || !address.isKnown()) {
      Integer port = Ports.parse(address.chars().substring(slash + 1));
      PartialString host = slash < 0 ? address : address.substring(0, slash);
      ContactFindings.report(
          execution,
          "bash",
          host,
          port,
          List.of("a redirection to " + path.chars().substring(0, 8)));
    }
    return true;
  }
}
