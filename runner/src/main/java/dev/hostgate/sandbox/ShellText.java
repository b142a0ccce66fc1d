package dev.hostgate.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;

/**
 * Assignments and calls for the launcher to evaluate, which bash does far faster than it reads
 * records. Names are the launcher's own; every value is quoted, and so stays text.
 */
public final class ShellText {
  private final ByteArrayOutputStream text = new ByteArrayOutputStream();

  public ShellText assign(String variable, String value) {
    start(variable + "=");
    quote(value.getBytes(UTF_8));
    return this;
  }

  public ShellText append(String array, List<String> values) {
    return appendBytes(array, encoded(values));
  }

  /** For values that need not be UTF-8. */
  public ShellText appendBytes(String array, List<byte[]> values) {
    if (!values.isEmpty()) {
      start(array + "+=(");
      words(values);
      text.write(')');
    }
    return this;
  }

  /** If the function fails, nothing after it is done. */
  public ShellText call(String function, List<String> arguments) {
    start(function);
    words(encoded(arguments));
    return this;
  }

  public byte[] bytes() {
    return text.toByteArray();
  }

  private void start(String head) {
    text.writeBytes(((text.size() == 0 ? "" : " && ") + head).getBytes(UTF_8));
  }

  private void words(List<byte[]> values) {
    for (byte[] value : values) {
      text.write(' ');
      quote(value);
    }
  }

  private void quote(byte[] value) {
    text.write('\'');
    int start = 0;
    for (int at = 0; at < value.length; at++) {
      if (value[at] == '\'') {
        text.write(value, start, at - start);
        text.writeBytes("'\\'".getBytes(UTF_8));
        text.write('\'');
        start = at + 1;
      }
    }
    text.write(value, start, value.length - start);
    text.write('\'');
  }

  private static List<byte[]> encoded(List<String> values) {
    List<byte[]> encoded = new ArrayList<>();
    for (String value : values) {
      encoded.add(value.getBytes(UTF_8));
    }
    return encoded;
  }
}
