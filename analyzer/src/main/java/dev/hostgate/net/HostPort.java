package dev.hostgate.net;

import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * {@code host}, {@code host:port}, {@code [address]:port} or a bare IPv6 address.
 *
 * @param host as written, with any brackets
 * @param writtenPort empty if there is none
 */
public record HostPort(PartialString host, PartialString writtenPort) {
  public static HostPort parse(PartialString text) {
    String chars = text.chars();
    int colon = chars.lastIndexOf(':');
    boolean hasPort =
        chars.startsWith("[")
            ? chars.startsWith("]:", colon - 1)
            : colon >= 0 && colon == chars.indexOf(':');
    return hasPort
        ? new HostPort(text.substring(0, colon), text.substring(colon + 1))
        : new HostPort(text, PartialString.EMPTY);
  }

  /** Splits at each colon that is not inside square brackets. */
  public static List<PartialString> fields(PartialString text) {
    List<PartialString> fields = new ArrayList<>();
    boolean bracketed = false;
    int start = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.chars().charAt(i);
      if (c == '[' || c == ']') {
        bracketed = c == '[';
      } else if (c == ':' && !bracketed) {
        fields.add(text.substring(start, i));
        start = i + 1;
      }
    }
    fields.add(text.substring(start));
    return fields;
  }

  /** Reads a port that may be left out; null if it is written but cannot be read. */
  public static @Nullable Integer portOr(
      @Nullable PartialString written, @Nullable Integer fallback) {
    return written == null || written.isEmpty() ? fallback : Ports.parse(written.chars());
  }

  public @Nullable Integer portOr(@Nullable Integer fallback) {
    return portOr(writtenPort, fallback);
  }
}
