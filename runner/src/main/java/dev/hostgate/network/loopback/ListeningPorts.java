package dev.hostgate.network.loopback;

import com.google.common.base.Splitter;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The loopback ports that have a server in one network namespace. It connects to none. */
final class ListeningPorts {
  private static final Splitter FIELDS = Splitter.on(' ').omitEmptyStrings();
  private static final String LISTENING = "0A";
  private static final int INODE = 9;
  private static final int HEX = 16;

  /**
   * The list is cached this long, since the kernel takes milliseconds to produce it and a test
   * suite connects constantly.
   */
  private static final long FRESH_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  /** Any address and loopback, in IPv4, IPv6 and IPv4 in IPv6, as a little-endian kernel writes. */
  private static final Pattern LOCAL =
      Pattern.compile("(0{8}|.{6}7F|0{32}|0{24}01000000|0{16}FFFF0000.{6}7F):(\\p{XDigit}+)");

  private final String table;
  private final boolean streams;
  private final Set<String> sockets = new HashSet<>();
  private Set<Integer> ports = Set.of();
  private long readAt = System.nanoTime() - FRESH_NANOS;

  /** {@code process} is the id of a process in the namespace, or {@code self}. */
  ListeningPorts(String process, boolean streams) {
    table = "/proc/" + process + (streams ? "/net/tcp" : "/net/udp");
    this.streams = streams;
  }

  synchronized boolean has(int port) {
    return System.nanoTime() - readAt >= FRESH_NANOS ? hasNow(port) : ports.contains(port);
  }

  /** Takes the text of a descriptor's link in /proc. */
  synchronized boolean hasSocket(String identity) {
    hasNow(0);
    return sockets.contains(identity);
  }

  synchronized boolean hasNow(int port) {
    sockets.clear();
    Set<Integer> found = new HashSet<>();
    for (String file : List.of(table, table + "6")) {
      try (BufferedReader lines = Files.newBufferedReader(Path.of(file))) {
        lines.readLine();
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
          List<String> fields = FIELDS.splitToList(line);
          if (streams && !fields.get(3).equals(LISTENING)) {
            // The kernel lists those that listen first.
            break;
          }
          Matcher local = LOCAL.matcher(fields.get(1));
          if (local.matches() && fields.get(2).endsWith(":0000")) {
            sockets.add("socket:[" + fields.get(INODE) + "]");
            found.add(Integer.parseInt(local.group(2), HEX));
          }
        }
      } catch (IOException noSuchFamily) {
        // A machine without IPv6 has no second table.
      }
    }
    ports = found;
    readAt = System.nanoTime();
    return found.contains(port);
  }
}
