package dev.hostgate.network.resolver;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.net.InetAddresses;
import dev.hostgate.net.HostNames;
import dev.hostgate.network.Destinations;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The files by which programs in the sandbox resolve names. */
public final class ResolverFiles {
  /** Programs look for a resolver at this address even on a machine that has no resolv.conf. */
  public static final InetSocketAddress ADDRESS =
      new InetSocketAddress(Destinations.LOOPBACK_4, 53);

  /** A short name is asked as it is written. The machine's search list applies outside. */
  private static final String RESOLV_CONF =
      "# The resolver of hostgate's sandbox.\nnameserver 127.0.0.1\nsearch .\noptions edns0\n";

  private static final Splitter FIELDS = Splitter.on(CharMatcher.whitespace()).omitEmptyStrings();

  private ResolverFiles() {}

  /** Returns the text to show in place of each file that would let a lookup bypass the resolver. */
  public static Map<Path, String> replacements() throws IOException {
    Map<Path, String> files = new LinkedHashMap<>();
    Path resolver = Path.of("/etc/resolv.conf");
    if (resolver.toFile().isFile()) {
      files.put(resolver, RESOLV_CONF);
    }
    Path hosts = Path.of("/etc/hosts");
    String text = hosts.toFile().canRead() ? new String(Files.readAllBytes(hosts), UTF_8) : "";
    String local = localLines(text);
    if (local != null) {
      files.put(hosts, local);
    }
    return files;
  }

  /**
   * Returns the hosts file without the names of other machines, or null if it has none. A program
   * would connect to such a name as a bare address.
   */
  static @Nullable String localLines(String hosts) {
    StringBuilder kept = new StringBuilder();
    boolean dropped = false;
    for (String line : Splitter.on('\n').split(hosts)) {
      String first = FIELDS.splitToStream(line).findFirst().orElse("");
      // Debian lists IPv6's multicast groups and fe00::0, to which nobody connects.
      if (!InetAddresses.isInetAddress(first)
          || HostNames.leadsToLoopback(InetAddresses.toAddrString(InetAddresses.forString(first)))
          || first.startsWith("ff0")
          || first.startsWith("fe00:")) {
        kept.append(line).append('\n');
      } else {
        dropped = true;
      }
    }
    return dropped ? kept.toString() : null;
  }
}
