package dev.hostgate.sandbox.guard.index;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Set;
import java.util.function.Consumer;

/** Reads an index from its start, in the format that gitformat-index(5) describes. */
final class IndexReader {
  static final int SIGNATURE = 0x44495243;

  /** These describe names and blobs, which no edit changes. Other optional ones are dropped. */
  private static final Set<String> KEPT_EXTENSIONS = Set.of("TREE", "REUC", "UNTR", "sdir");

  /** The skip-worktree and intent-to-add bits. */
  private static final int KNOWN_EXTENDED_FLAGS = 0x6000;

  /** Version 4 can repeat a long name in a few bytes, which would take quadratic space. */
  private static final int MAX_EXPANSION = 16;

  private final byte[] bytes;
  private final ByteBuffer in;
  private final ObjectFormat format;
  private long nameBytesLeft;
  private int version;

  IndexReader(byte[] bytes, ObjectFormat format) {
    this.bytes = bytes;
    this.in = ByteBuffer.wrap(bytes);
    this.format = format;
    nameBytesLeft = (long) MAX_EXPANSION * bytes.length;
  }

  int version() {
    return version;
  }

  /** Reads the header and hands on each entry, up to any fault. */
  void readEntries(Consumer<IndexEntry> entries) throws IOException {
    if (in.remaining() < 3 * Integer.BYTES || in.getInt() != SIGNATURE) {
      throw new IOException("the file is not a git index");
    }
    version = in.getInt();
    if (version < 2 || version > 4) {
      throw new IOException("the index has the unknown version " + version);
    }
    String previous = "";
    for (long left = Integer.toUnsignedLong(in.getInt()); left > 0; left--) {
      IndexEntry entry = readEntry(previous);
      entries.accept(entry);
      previous = entry.name();
    }
  }

  /** Reads what follows the entries, and returns the extensions that stay true after an edit. */
  byte[] readExtensions() throws IOException {
    require(format.length());
    int end = bytes.length - format.length();
    byte[] checksum = Arrays.copyOfRange(bytes, end, bytes.length);
    // With index.skipHash git writes zeros.
    if (!Arrays.equals(checksum, new byte[checksum.length])
        && !Arrays.equals(checksum, format.checksum(bytes, end))) {
      throw new IOException("the index has a wrong checksum");
    }
    in.limit(end);
    ByteArrayOutputStream kept = new ByteArrayOutputStream();
    while (in.hasRemaining()) {
      int start = in.position();
      skip(2 * Integer.BYTES);
      skip(Integer.toUnsignedLong(in.getInt(start + Integer.BYTES)));
      String name = new String(bytes, start, Integer.BYTES, ISO_8859_1);
      if (KEPT_EXTENSIONS.contains(name)) {
        kept.write(bytes, start, in.position() - start);
      } else if (name.equals("link")) {
        throw new IOException("the index is split (core.splitIndex)");
      } else if (name.charAt(0) < 'A' || name.charAt(0) > 'Z') {
        throw new IOException("the index needs an extension that hostgate does not know");
      }
    }
    return kept.toByteArray();
  }

  private IndexEntry readEntry(String previous) throws IOException {
    int start = in.position();
    skip(IndexEntry.STAT_BYTES + format.length());
    byte[] statAndId = Arrays.copyOfRange(bytes, start, in.position());
    int flags = readShort();
    int extendedFlags = (flags & IndexEntry.EXTENDED) == 0 ? 0 : readShort();
    if ((extendedFlags & ~KNOWN_EXTENDED_FLAGS) != 0) {
      throw new IOException("the index has an entry with unknown flags");
    }
    String name = version == 4 ? readSharedPart(previous) + readString() : readString();
    // git goes by the recorded length, so it would read another name.
    if ((flags & IndexEntry.NAME_LENGTH) != Math.min(name.length(), IndexEntry.NAME_LENGTH)) {
      throw new IOException("the index has a name of the wrong length");
    }
    nameBytesLeft -= name.length();
    if (nameBytesLeft < 0) {
      throw new IOException("the names in the index are too long");
    }
    if (version != 4) {
      skip((start - in.position()) & 7);
    }
    return new IndexEntry(statAndId, flags, extendedFlags, name);
  }

  /** Reads how many bytes to drop from the end of the previous name, and returns the others. */
  private String readSharedPart(String previous) throws IOException {
    long dropped = -1;
    int part;
    do {
      require(1);
      part = in.get();
      dropped = ((dropped + 1) << 7) | (part & 0x7F);
      if (dropped > previous.length()) {
        throw new IOException("the index has a damaged name");
      }
    } while (part < 0);
    return previous.substring(0, previous.length() - (int) dropped);
  }

  private String readString() throws IOException {
    int start = in.position();
    do {
      require(1);
    } while (in.get() != 0);
    return new String(bytes, start, in.position() - start - 1, ISO_8859_1);
  }

  private int readShort() throws IOException {
    require(Short.BYTES);
    return Short.toUnsignedInt(in.getShort());
  }

  private void skip(long count) throws IOException {
    require(count);
    in.position(in.position() + (int) count);
  }

  private void require(long count) throws IOException {
    if (count > in.remaining()) {
      throw new IOException("the index is cut short");
    }
  }
}
