package dev.hostgate.network;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;

/** Lets the URL of an HTTP/1 request that has been decoded be sent on as it came. */
public final class RequestUris {
  private RequestUris() {}

  /** Netty reads a URL as Latin-1 and writes it as UTF-8. */
  public static String asWritten(String read) {
    byte[] bytes = read.getBytes(ISO_8859_1);
    if (Utf8.isWellFormed(bytes)) {
      return new String(bytes, UTF_8);
    }
    StringBuilder escaped = new StringBuilder();
    read.chars()
        .forEach(c -> escaped.append(c > '~' ? "%%%02X".formatted(c) : Character.toString(c)));
    return escaped.toString();
  }
}
