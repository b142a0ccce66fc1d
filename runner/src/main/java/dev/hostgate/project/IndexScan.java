package dev.hostgate.project;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hostgate.settings.HostgatePaths;
import dev.hostgate.workspace.GitDirectory;
import java.io.IOException;
import java.nio.BufferOverflowException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The nested projects and submodules in one of git's index files, relative to the working tree. The
 * file is streamed and no other name is decoded, since it may list a million.
 */
record IndexScan(Set<String> projects, Set<String> submodules) {
  private static final int SIGNATURE = 0x44495243;
  private static final int MODE_OFFSET = 24;
  private static final int STAT_BYTES = 40;
  private static final int GITLINK = 0xE000;
  private static final int EXTENDED = 0x4000;
  private static final int NAME_LENGTH = 0xFFF;
  private static final int MAX_NAME = 8 << 10;
  private static final int MAX_FOUND = 10_000;
  private static final int MAX_CONFIG_BYTES = 1 << 20;
  private static final Pattern SHA256 = Pattern.compile("(?im)^\\s*objectformat\\s*=\\s*sha256");
  private static final List<byte[]> ENDINGS =
      List.of(ending("settings.json"), ending("settings.local.json"));

  static IndexScan of(Path index) throws IOException {
    Path git = index.resolveSibling("");
    Path common = GitDirectory.at(git).common();
    int hashBytes = SHA256.matcher(text(common.resolve("config"))).find() ? 32 : 20;
    IndexScan scan = new IndexScan(new HashSet<>(), new HashSet<>());
    scan.read(index, hashBytes);
    // A split index keeps most entries in this file. An outdated one only adds folders to look at.
    try (DirectoryStream<Path> parts = Files.newDirectoryStream(git, "sharedindex.*")) {
      for (Path part : parts) {
        if (part.toFile().isFile()) {
          scan.read(part, hashBytes);
        }
      }
    }
    return scan;
  }

  private void read(Path file, int hashBytes) throws IOException {
    ByteBuffer in = ByteBuffer.allocate(8 * MAX_NAME).flip();
    ByteBuffer name = ByteBuffer.allocate(MAX_NAME);
    try (FileChannel channel = FileChannel.open(file)) {
      refill(in, channel);
      int version = in.getInt() == SIGNATURE ? in.getInt() : 0;
      if (version < 2 || version > 4) {
        throw new IOException("its format is unknown");
      }
      for (int left = in.getInt(); left > 0 && !isFull(); left--) {
        refill(in, channel);
        int mode = readEntry(in, name, version, hashBytes);
        collect(name.array(), name.position(), mode);
      }
    } catch (BufferUnderflowException
        | BufferOverflowException
        | IllegalArgumentException
        | IndexOutOfBoundsException e) {
      throw new IOException("it is damaged", e);
    }
    if (isFull()) {
      throw new IOException("it lists more than " + MAX_FOUND + " projects");
    }
  }

  private boolean isFull() {
    return projects.size() + submodules.size() > MAX_FOUND;
  }

  /** Leaves a whole entry in the buffer, unless the file ends first. */
  private static void refill(ByteBuffer in, FileChannel channel) throws IOException {
    if (in.remaining() < 2 * MAX_NAME) {
      in.compact();
      int read = 1;
      while (read > 0) {
        read = channel.read(in);
      }
      in.flip();
    }
  }

  /** Returns the entry's mode. {@code name} holds the previous name, and then this one. */
  private static int readEntry(ByteBuffer in, ByteBuffer name, int version, int hashBytes) {
    int start = in.position();
    int mode = in.getInt(start + MODE_OFFSET);
    in.position(start + STAT_BYTES + hashBytes);
    int flags = in.getShort();
    if ((flags & EXTENDED) != 0) {
      in.position(in.position() + Short.BYTES);
    }
    name.position(version == 4 ? name.position() - varint(in) : 0);
    // The flags give the length of the whole name, up to a maximum.
    int end = in.position() + Math.max(0, (flags & NAME_LENGTH) - name.position());
    while (in.get(end) != 0) {
      end++;
    }
    int length = end - in.position();
    name.put(name.position(), in, in.position(), length).position(name.position() + length);
    in.position(version == 4 ? end + 1 : start + ((end - start + 8) & ~7));
    return mode;
  }

  private static int varint(ByteBuffer in) {
    int next = in.get();
    int value = next & 0x7F;
    while (next < 0) {
      next = in.get();
      value = ((value + 1) << 7) | (next & 0x7F);
    }
    return value;
  }

  private void collect(byte[] name, int length, int mode) {
    if (mode == GITLINK) {
      submodules.add(new String(name, 0, length, UTF_8));
    }
    for (byte[] ending : ENDINGS) {
      int start = length - ending.length;
      if (start > 0 && Arrays.equals(name, start, length, ending, 0, ending.length)) {
        projects.add(new String(name, 0, start, UTF_8));
      }
    }
  }

  private static byte[] ending(String file) {
    return ("/" + HostgatePaths.PROJECT_FOLDER + "/" + file).getBytes(UTF_8);
  }

  private static String text(Path file) throws IOException {
    return file.toFile().isFile() && file.toFile().length() <= MAX_CONFIG_BYTES
        ? Files.readString(file, ISO_8859_1)
        : "";
  }
}
