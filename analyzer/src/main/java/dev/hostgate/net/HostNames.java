package dev.hostgate.net;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.net.InetAddresses;
import com.google.common.primitives.Longs;
import com.ibm.icu.text.IDNA;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Brings every spelling of a host to one form. It never resolves a name. */
public final class HostNames {
  private static final int MAX_LENGTH = 1024;

  private HostNames() {}

  /**
   * Returns the name in lower-case ASCII with no trailing dot, or the address in its canonical
   * form, or null if {@code spelling} is neither.
   */
  public static @Nullable String normalise(String spelling) {
    if (spelling.length() > MAX_LENGTH) {
      return null;
    }
    if (spelling.startsWith("[") && spelling.endsWith("]")) {
      return ipv6(spelling.substring(1, spelling.length() - 1));
    }
    if (spelling.indexOf(':') >= 0) {
      return ipv6(spelling);
    }
    String name = percentDecoded(spelling);
    name = CharMatcher.ascii().matchesAllOf(name) ? Ascii.toLowerCase(name) : Unicode.toAscii(name);
    name = CharMatcher.is('.').trimTrailingFrom(name);
    if (hasEmptyLabel(name) || !hasOnlyNameCharacters(name)) {
      return null;
    }
    String address = ipv4(name);
    return address == null ? name : address;
  }

  /** Tells whether a normalised host is an IP address. */
  public static boolean isAddress(String host) {
    return host.indexOf(':') >= 0 || ipv4(host) != null;
  }

  /** Tells whether a normalised host is {@code localhost} or a loopback address. */
  public static boolean isLoopback(String host) {
    return host.equals("localhost")
        || host.equals("::1")
        || (host.startsWith("127.") && isAddress(host));
  }

  /** Tells whether a normalised host leads to the loopback of whoever connects to it. */
  public static boolean leadsToLoopback(String host) {
    return isLoopback(host)
        || host.endsWith(".localhost")
        || host.equals("0.0.0.0")
        || host.equals("::");
  }

  /** Tells whether a label is empty, so that no resolver can ask for the name. */
  public static boolean hasEmptyLabel(String name) {
    String trimmed = CharMatcher.is('.').trimTrailingFrom(name);
    return trimmed.isEmpty() || trimmed.startsWith(".") || trimmed.contains("..");
  }

  private static boolean hasOnlyNameCharacters(String name) {
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      if (!Ascii.isLowerCase(c) && !isDigit(c) && c != '.' && c != '-' && c != '_') {
        return false;
      }
    }
    return true;
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  /** Decodes {@code %41} but not {@code +}. Text with a malformed escape stays as it is. */
  public static String percentDecoded(String name) {
    if (name.indexOf('%') < 0) {
      return name;
    }
    try {
      return URLDecoder.decode(name.replace("+", "%2B"), StandardCharsets.UTF_8);
    } catch (IllegalArgumentException malformed) {
      return name;
    }
  }

  private static @Nullable String ipv6(String spelling) {
    int zone = spelling.indexOf('%');
    String address = zone < 0 ? spelling : spelling.substring(0, zone);
    return address.indexOf(':') >= 0 && InetAddresses.isInetAddress(address)
        ? InetAddresses.toAddrString(InetAddresses.forString(address))
        : null;
  }

  /** Mirrors inet_aton: one to four parts in any C base, the last filling the remaining bytes. */
  private static @Nullable String ipv4(String name) {
    if (name.isEmpty() || !isDigit(name.charAt(0))) {
      return null;
    }
    List<String> parts = Splitter.on('.').splitToList(name);
    if (parts.size() > 4) {
      return null;
    }
    long address = 0;
    for (int i = 0; i < parts.size(); i++) {
      int bits = i == parts.size() - 1 ? 32 - 8 * i : 8;
      Long part = number(parts.get(i));
      if (part == null || part >> bits != 0) {
        return null;
      }
      address = (address << bits) | part;
    }
    return InetAddresses.toAddrString(InetAddresses.fromInteger((int) address));
  }

  private static @Nullable Long number(String part) {
    if (part.contains("-")) {
      return null;
    }
    if (part.startsWith("0x")) {
      return Longs.tryParse("0" + part.substring(2), 16);
    }
    return Longs.tryParse(part, part.startsWith("0") ? 8 : 10);
  }

  /** This is a class of its own so that ICU is loaded only for a name that needs it. */
  private static final class Unicode {
    // This is what curl and browsers do. java.net.IDN would turn ß into ss, which is another
    // domain.
    private static final IDNA UTS46 = IDNA.getUTS46Instance(IDNA.NONTRANSITIONAL_TO_ASCII);

    static String toAscii(String name) {
      IDNA.Info info = new IDNA.Info();
      String ascii = UTS46.nameToASCII(name, new StringBuilder(), info).toString();
      return info.getErrors().contains(IDNA.Error.DISALLOWED) ? name : ascii;
    }
  }
}
