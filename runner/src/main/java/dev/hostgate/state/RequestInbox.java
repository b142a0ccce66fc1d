package dev.hostgate.state;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import com.google.common.hash.Hashing;
import dev.hostgate.SettingsException;
import dev.hostgate.settings.HostgatePaths;
import dev.hostgate.settings.PrivateFolder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The requests that wait for a person, one file each. Sandboxed commands can write to the folder,
 * even while it is being read, so nothing in it is followed, waited for or read without a bound.
 */
public final class RequestInbox {
  private static final int MAX_WAITING = 100;
  private static final int MAX_LISTED = 2 * MAX_WAITING;
  private static final int MAX_BYTES = 64 << 10;

  /** A request as it was when it was read. Its file may have changed since. */
  public record Letter(Path file, FileTime time, AccessRequest request) {}

  /**
   * What is in the folder.
   *
   * @param letters oldest first
   * @param junk what is not a request of this version
   * @param overflows whether there is more, which was not looked at
   */
  public record Content(List<Letter> letters, List<Path> junk, boolean overflows) {
    /** Returns the letters of one session. */
    public List<Letter> of(String session) {
      return letters.stream().filter(letter -> letter.request().session().equals(session)).toList();
    }
  }

  private RequestInbox() {}

  /** Leaves a request. It replaces an earlier one for the same thing. */
  public static void post(HostgatePaths hostgatePaths, AccessRequest request) throws IOException {
    Path folder =
        InsideSandbox.isInside()
            ? openThroughFence(hostgatePaths)
            : StateFolders.inbox(hostgatePaths);
    String name = Hashing.farmHashFingerprint64().hashString(request.subject(), UTF_8) + ".json";
    Path file = folder.resolve(name);
    if (!Files.exists(file) && list(folder).size() >= MAX_WAITING) {
      throw new IOException(
          MAX_WAITING + " requests are waiting already; a person must run 'hostgate net review'");
    }
    AtomicFile.savePrivate(file, request.json());
  }

  /** A command that has changed XDG_RUNTIME_DIR would otherwise write where nobody looks. */
  private static Path openThroughFence(HostgatePaths hostgatePaths) throws IOException {
    for (Path runtime : hostgatePaths.hiddenPaths()) {
      Path inbox = runtime.resolve(hostgatePaths.inbox().getFileName());
      if (InsideSandbox.isSealed(runtime) && Files.isWritable(inbox)) {
        return inbox;
      }
    }
    throw new IOException(
        "no request can leave this sandbox; XDG_RUNTIME_DIR must be as it was at its start");
  }

  /** Reads the folder, and changes nothing. */
  public static Content read(HostgatePaths hostgatePaths) throws IOException {
    List<Letter> letters = new ArrayList<>();
    List<Path> junk = new ArrayList<>();
    boolean believed =
        Files.isDirectory(hostgatePaths.inbox(), NOFOLLOW_LINKS)
            && Files.isReadable(hostgatePaths.inbox())
            && PrivateFolder.fault(hostgatePaths.runtimeFolder()) == null;
    List<Path> files = believed ? list(hostgatePaths.inbox()) : List.of();
    for (Path file : files) {
      Letter letter = letter(file);
      if (letter != null) {
        letters.add(letter);
      } else if (!isBeingWritten(file)) {
        junk.add(file);
      }
    }
    letters.sort(Comparator.comparing(Letter::time).thenComparing(Letter::file));
    return new Content(letters, junk, files.size() == MAX_LISTED);
  }

  /** Makes the folder usable again if a command has changed its mode. */
  public static void repair(HostgatePaths hostgatePaths) throws IOException {
    Files.setPosixFilePermissions(
        StateFolders.inbox(hostgatePaths), PosixFilePermissions.fromString("rwx------"));
  }

  /** Removes a file, a link or an empty folder, and tells whether it could. It never descends. */
  public static boolean discard(Path file) {
    try {
      return Files.deleteIfExists(file);
    } catch (IOException notEmpty) {
      return false;
    }
  }

  /** Discards everything, and returns the count. */
  public static int clear(HostgatePaths hostgatePaths) throws IOException {
    int count = 0;
    try (DirectoryStream<Path> files =
        Files.newDirectoryStream(StateFolders.inbox(hostgatePaths))) {
      for (Path file : files) {
        count += discard(file) ? 1 : 0;
      }
    }
    return count;
  }

  private static List<Path> list(Path folder) throws IOException {
    List<Path> files = new ArrayList<>();
    try (DirectoryStream<Path> all = Files.newDirectoryStream(folder)) {
      for (Path file : all) {
        files.add(file);
        if (files.size() == MAX_LISTED) {
          break;
        }
      }
    }
    return files;
  }

  private static boolean isBeingWritten(Path file) {
    long age = System.currentTimeMillis() - file.toFile().lastModified();
    return file.toString().endsWith(AtomicFile.UNFINISHED) && Math.abs(age) < 60_000;
  }

  private static @Nullable Letter letter(Path file) {
    try {
      BasicFileAttributes stat =
          Files.readAttributes(file, BasicFileAttributes.class, NOFOLLOW_LINKS);
      if (!stat.isRegularFile() || stat.size() > MAX_BYTES || !file.toString().endsWith(".json")) {
        return null;
      }
      // It may be a FIFO by now. Opened both ways that does not block, and it cannot be read at 0.
      try (FileChannel channel = FileChannel.open(file, READ, WRITE, NOFOLLOW_LINKS)) {
        ByteBuffer bytes = ByteBuffer.allocate((int) stat.size());
        channel.read(bytes, 0);
        String text = UTF_8.newDecoder().decode(bytes.flip()).toString();
        return new Letter(file, stat.lastModifiedTime(), AccessRequest.parse(text));
      }
    } catch (IOException | SettingsException notARequest) {
      return null;
    }
  }
}
