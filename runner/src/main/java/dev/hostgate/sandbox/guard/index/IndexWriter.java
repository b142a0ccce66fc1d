package dev.hostgate.sandbox.guard.index;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.primitives.Ints;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.List;

/** Writes an index in the format that gitformat-index(5) describes. */
final class IndexWriter {
  private IndexWriter() {}

  /**
   * {@code compressNames} asks for version 4. Otherwise the lowest that holds the flags is used.
   */
  static byte[] write(
      List<IndexEntry> entries, byte[] extensions, boolean compressNames, ObjectFormat format) {
    int version = compressNames ? 4 : entries.stream().anyMatch(IndexEntry::isExtended) ? 3 : 2;
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.writeBytes(Ints.toByteArray(IndexReader.SIGNATURE));
    out.writeBytes(Ints.toByteArray(version));
    out.writeBytes(Ints.toByteArray(entries.size()));
    byte[] previous = {};
    for (IndexEntry entry : entries) {
      byte[] head = entry.head();
      byte[] name = entry.name().getBytes(ISO_8859_1);
      out.writeBytes(head);
      if (compressNames) {
        int mismatch = Arrays.mismatch(previous, name);
        int shared = mismatch < 0 ? name.length : mismatch;
        writeNumber(out, previous.length - shared, 0);
        out.write(name, shared, name.length - shared);
        out.write(0);
      } else {
        out.writeBytes(name);
        out.writeBytes(new byte[8 - (head.length + name.length) % 8]);
      }
      previous = name;
    }
    out.writeBytes(extensions);
    out.writeBytes(format.checksum(out.toByteArray(), out.size()));
    return out.toByteArray();
  }

  /** Seven bits to a byte, highest first. Each byte but the last is marked, and counts one more. */
  private static void writeNumber(ByteArrayOutputStream out, int number, int mark) {
    if (number > 0x7F) {
      writeNumber(out, (number >> 7) - 1, 0x80);
    }
    out.write(mark | (number & 0x7F));
  }
}
