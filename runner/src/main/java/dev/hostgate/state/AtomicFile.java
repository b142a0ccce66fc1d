package dev.hostgate.state;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Replaces a file so that a reader, or a crash, finds either all of the old or all of the new. */
public final class AtomicFile {
  /** How the name of a file that is still being written ends. */
  static final String UNFINISHED = ".tmp";

  private AtomicFile() {}

  /** Saves a person's file. It keeps its mode and owner, and a link to it stays a link. */
  public static void save(Path file, byte[] content) throws IOException {
    try {
      if (!Files.exists(file)) {
        replace(file, content, "rw-rw-rw-", null);
        return;
      }
      Path target = file.toRealPath();
      if (!Files.isWritable(target)) {
        throw new AccessDeniedException(target.toString());
      }
      replace(
          target, content, "rw-------", Files.readAttributes(target, PosixFileAttributes.class));
    } catch (IOException e) {
      throw withCause(file, e);
    }
  }

  /** Saves one of hostgate's own files, for this user alone. A link in its place is replaced. */
  static void savePrivate(Path file, JsonBuilder content) throws IOException {
    savePrivate(file, content.bytes());
  }

  public static void savePrivate(Path file, byte[] content) throws IOException {
    try {
      replace(file, content, "rw-------", null);
    } catch (IOException e) {
      throw withCause(file, e);
    }
  }

  private static void replace(
      Path file, byte[] content, String mode, @Nullable PosixFileAttributes old)
      throws IOException {
    String unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
    Path draft = file.resolveSibling(".hostgate-" + unique + UNFINISHED);
    try {
      try (FileChannel channel =
          FileChannel.open(
              draft,
              Set.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE),
              PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(mode)))) {
        ByteBuffer rest = ByteBuffer.wrap(content);
        while (rest.hasRemaining()) {
          channel.write(rest);
        }
        channel.force(true);
      }
      if (old != null) {
        copyAccess(old, Files.getFileAttributeView(draft, PosixFileAttributeView.class));
      }
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      draft.toFile().delete();
    }
  }

  private static void copyAccess(PosixFileAttributes old, PosixFileAttributeView draft)
      throws IOException {
    draft.setPermissions(old.permissions());
    try {
      draft.setGroup(old.group());
      draft.setOwner(old.owner());
    } catch (FileSystemException onlyRootMay) {
      // As with any editor that saves by renaming, the file then becomes the writer's.
    }
  }

  private static IOException withCause(Path file, IOException e) {
    String cause = e instanceof FileSystemException fault ? fault.getReason() : e.getMessage();
    if (cause == null) {
      cause = e instanceof AccessDeniedException ? "permission denied" : "its folder is gone";
    }
    return new IOException(file + " cannot be written: " + cause, e);
  }
}
