package dev.hostgate.sandbox.guard;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What is at a path: a regular file, or a symbolic link whose text is the bytes.
 *
 * @param mode the nine bits of permission
 */
@SuppressWarnings("ArrayRecordComponent") // equals compares the bytes, and nothing changes them.
public record FileContent(boolean link, byte[] bytes, int mode) {
  private static final int EXECUTABLE = 0111;
  private static final int ALL = 0777;

  public FileContent {
    mode &= ALL;
  }

  static FileContent empty(int mode) {
    return new FileContent(false, new byte[0], mode);
  }

  static FileContent linkTo(String target) {
    return new FileContent(true, target.getBytes(UTF_8), ALL);
  }

  /** A missing file counts as an empty one. */
  public static byte[] bytesOf(@Nullable FileContent content) {
    return content == null ? new byte[0] : content.bytes;
  }

  public boolean isExecutable() {
    return !link && (mode & EXECUTABLE) != 0;
  }

  public String text() {
    return new String(bytes, UTF_8);
  }

  FileContent withBytes(byte[] other) {
    return new FileContent(link, other, mode);
  }

  FileContent withMode(int other) {
    return new FileContent(link, bytes, other);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof FileContent that
        && link == that.link
        && mode == that.mode
        && Arrays.equals(bytes, that.bytes);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(bytes);
  }
}
