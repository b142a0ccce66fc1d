package dev.hostgate.sandbox.probe;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The caller's privileges, as far as they affect the sandbox.
 *
 * @param kept the capabilities that root keeps in the sandbox
 */
public record Privileges(boolean root, List<Capability> kept) {
  /**
   * The capabilities for ordinary work on files, on the command's own processes and on its own
   * loopback. None reaches another namespace. DAC_READ_SEARCH is absent because it permits
   * open_by_handle_at, and DAC_OVERRIDE covers its everyday use.
   */
  public enum Capability {
    CHOWN(0),
    DAC_OVERRIDE(1),
    FOWNER(3),
    FSETID(4),
    KILL(5),
    SETGID(6),
    SETUID(7),
    NET_BIND_SERVICE(10),
    NET_RAW(13),
    SETFCAP(31);

    private final int bit;

    Capability(int bit) {
      this.bit = bit;
    }
  }

  /** Returns those that are kept, as the kernel's set of bits. */
  public int keptBits() {
    int bits = 0;
    for (Capability capability : kept) {
      bits |= 1 << capability.bit;
    }
    return bits;
  }

  private static volatile @Nullable Privileges own;

  /** Returns this JVM's privileges. The server only answers callers that have the same ones. */
  public static Privileges ofThisProcess() throws IOException {
    Privileges known = own;
    if (known == null) {
      known = read();
      own = known;
    }
    return known;
  }

  private static Privileges read() throws IOException {
    boolean root = false;
    long effective = 0;
    for (String line : Files.readAllLines(Path.of("/proc/self/status"), ISO_8859_1)) {
      String[] fields = line.split("\t", -1);
      if (fields[0].equals("Uid:")) {
        root = fields[2].equals("0");
      } else if (fields[0].equals("CapEff:")) {
        effective = Long.parseUnsignedLong(fields[1], 16);
      }
    }
    List<Capability> kept = new ArrayList<>();
    for (Capability capability : Capability.values()) {
      if (root && (effective >>> capability.bit & 1) == 1) {
        kept.add(capability);
      }
    }
    return new Privileges(root, List.copyOf(kept));
  }
}
