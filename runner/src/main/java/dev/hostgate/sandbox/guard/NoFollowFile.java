package dev.hostgate.sandbox.guard;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import dev.hostgate.settings.PrivateFolder;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SecureDirectoryStream;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.EnumSet;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * A file in a folder that commands can change. No link is followed on the way to it, even if
 * another command puts one there meanwhile.
 */
final class NoFollowFile implements Closeable {
  static final int MAX_BYTES = 32 << 20;

  /** From the highest bit of a mode to the lowest. */
  private static final PosixFilePermission[] BITS = PosixFilePermission.values();

  private static final Set<PosixFilePermission> PRIVATE =
      Set.of(PosixFilePermission.OWNER_READ, PosixFilePermission.OWNER_WRITE);

  private final Path path;
  private final Path name;
  private final SecureDirectoryStream<Path> folder;

  private NoFollowFile(Path path, SecureDirectoryStream<Path> folder) {
    this.path = path;
    this.name = requireNonNull(path.getFileName());
    this.folder = folder;
  }

  /** Takes a real path. Its folder must exist. */
  @SuppressWarnings("StreamResourceLeak") // The result closes the last folder.
  static NoFollowFile at(Path path) throws IOException {
    Path parent = requireNonNull(path.getParent());
    Path start = requireNonNull(parent.getRoot());
    // The folders above the user's own need not be readable, and no command can change them.
    while (!start.equals(parent) && !Files.isWritable(start) && !PrivateFolder.isOwn(start)) {
      start = start.resolve(parent.getName(start.getNameCount()));
    }
    SecureDirectoryStream<Path> folder =
        (SecureDirectoryStream<Path>) Files.newDirectoryStream(start);
    for (int at = start.getNameCount(); at < parent.getNameCount(); at++) {
      try (SecureDirectoryStream<Path> above = folder) {
        // Opening a FIFO would wait for a writer.
        if (!view(above, parent.getName(at)).readAttributes().isDirectory()) {
          throw new IOException(
              start.resolve(parent.subpath(start.getNameCount(), at + 1)) + " is not a folder");
        }
        folder = above.newDirectoryStream(parent.getName(at), NOFOLLOW_LINKS);
      }
    }
    return new NoFollowFile(path, folder);
  }

  static boolean isReadable(Path file) {
    return Files.isSymbolicLink(file)
        || (Files.isRegularFile(file)
            && Files.isReadable(file)
            && file.toFile().length() <= MAX_BYTES);
  }

  /** Returns null if the file or its folder is missing. */
  static @Nullable FileContent read(Path path) throws IOException {
    try (NoFollowFile file = at(path)) {
      return file.read();
    } catch (NoSuchFileException e) {
      return null;
    }
  }

  private static PosixFileAttributeView view(SecureDirectoryStream<Path> folder, Path name) {
    return folder.getFileAttributeView(name, PosixFileAttributeView.class, NOFOLLOW_LINKS);
  }

  @Nullable PosixFileAttributes attributes() throws IOException {
    try {
      return view(folder, name).readAttributes();
    } catch (NoSuchFileException e) {
      return null;
    }
  }

  /** Returns a text that changes whenever the file does. It is empty if there is none. */
  String version() throws IOException {
    PosixFileAttributes file = attributes();
    return file == null ? "" : file.fileKey() + " " + file.size() + " " + file.lastModifiedTime();
  }

  @Nullable FileContent read() throws IOException {
    PosixFileAttributes file = attributes();
    if (file == null) {
      return null;
    } else if (file.isSymbolicLink()) {
      return FileContent.linkTo(Files.readSymbolicLink(path).toString());
    } else if (!file.isRegularFile()) {
      throw new IOException("it is not a regular file");
    }
    try (SeekableByteChannel in =
        folder.newByteChannel(name, Set.of(StandardOpenOption.READ, NOFOLLOW_LINKS))) {
      byte[] bytes = Channels.newInputStream(in).readNBytes(MAX_BYTES + 1);
      if (bytes.length > MAX_BYTES) {
        throw new IOException("it is larger than " + (MAX_BYTES >> 20) + " MiB");
      }
      int mode = 0;
      for (PosixFilePermission bit : BITS) {
        mode = mode << 1 | (file.permissions().contains(bit) ? 1 : 0);
      }
      return new FileContent(false, bytes, mode);
    }
  }

  /** Makes the file, which must be missing. */
  void create(FileContent content) throws IOException {
    write(name, content, null);
  }

  /**
   * Writes into the regular file that is there, or makes one. Unlike {@link #replace}, this shows
   * no other name in the folder even for a moment.
   *
   * @param modified null for now
   */
  void overwrite(FileContent content, @Nullable FileTime modified) throws IOException {
    PosixFileAttributeView view = view(folder, name);
    PosixFileAttributes old = attributes();
    if (old == null) {
      create(content);
    } else {
      view.setPermissions(Sets.union(old.permissions(), PRIVATE));
      try (OutputStream out =
          Channels.newOutputStream(
              folder.newByteChannel(
                  name,
                  Set.of(
                      StandardOpenOption.WRITE,
                      StandardOpenOption.TRUNCATE_EXISTING,
                      NOFOLLOW_LINKS)))) {
        out.write(content.bytes());
      }
    }
    view.setTimes(modified, null, null);
    view.setPermissions(permissionsOf(content));
  }

  /**
   * Puts a new file in its place at once. No descriptor or hard link of a command's leads to it.
   */
  void replace(FileContent content) throws IOException {
    Path fresh =
        Path.of(
            GuardedNames.REPLACEMENT + Long.toHexString(ThreadLocalRandom.current().nextLong()));
    try {
      write(fresh, content, attributes());
      folder.move(fresh, folder, name);
    } catch (IOException e) {
      try {
        folder.deleteFile(fresh);
      } catch (IOException neverMade) {
        e.addSuppressed(neverMade);
      }
      throw e;
    }
  }

  private void write(Path target, FileContent content, @Nullable PosixFileAttributes old)
      throws IOException {
    if (content.link()) {
      Files.createSymbolicLink(path.resolveSibling(target), Path.of(content.text()));
      return;
    }
    try (OutputStream out =
        Channels.newOutputStream(
            folder.newByteChannel(
                target,
                Set.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE),
                PosixFilePermissions.asFileAttribute(PRIVATE)))) {
      out.write(content.bytes());
    }
    PosixFileAttributeView view = view(folder, target);
    if (PrivateFolder.userId() == 0) {
      // Root may be working in another user's project.
      PosixFileAttributes model = old == null ? view(folder, Path.of(".")).readAttributes() : old;
      view.setGroup(model.group());
      view.setOwner(model.owner());
    }
    view.setPermissions(permissionsOf(content));
  }

  private static Set<PosixFilePermission> permissionsOf(FileContent content) {
    Set<PosixFilePermission> permissions = EnumSet.noneOf(PosixFilePermission.class);
    for (int at = 0; at < BITS.length; at++) {
      if ((content.mode() >> (BITS.length - 1 - at) & 1) == 1) {
        permissions.add(BITS[at]);
      }
    }
    return permissions;
  }

  /** Renames the file within its folder. */
  void moveTo(String other) throws IOException {
    folder.move(name, folder, Path.of(other));
  }

  void delete() throws IOException {
    if (attributes() != null) {
      folder.deleteFile(name);
    }
  }

  @Override
  public void close() throws IOException {
    folder.close();
  }
}
