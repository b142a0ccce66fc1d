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
 * The requests that wait for a person, one file each. Sandboxed commands can write to the folder
 * even while it is being read, so this follows no link, never blocks, and reads only a bounded
 * amount.
 */
public final class RequestInbox {
  private static final int MAX_WAITING = 100;
  private static final int MAX_LISTED = 2 * MAX_WAITING;
  private static final int MAX_BYTES = 64 << 10;

  /** A request as it was when it was read. Its file may have changed since. */
  public record StoredRequest(Path file, FileTime time, AccessRequest request) {}

  /**
   * What is in the folder.
   *
   * @param storedRequests the requests, oldest first
   * @param otherFiles the files that are not requests of this version
   * @param overflows whether there are more files, which were not looked at
   */
  public record Content(
      List<StoredRequest> storedRequests, List<Path> otherFiles, boolean overflows) {
    /** Returns the requests of one session. */
    public List<StoredRequest> of(String session) {
      return storedRequests.stream()
          .filter(stored -> stored.request().session().equals(session))
          .toList();
    }
  }

  private RequestInbox() {}

  /** Stores a request, replacing an earlier one for the same thing. */
  public static void post(HostgatePaths hostgatePaths, AccessRequest request) throws IOException {
    Path folder =
        InsideSandbox.isInside() ? mountedInbox(hostgatePaths) : StateFolders.inbox(hostgatePaths);
    String name = Hashing.farmHashFingerprint64().hashString(request.subject(), UTF_8) + ".json";
    Path file = folder.resolve(name);
    if (!Files.exists(file) && list(folder).size() >= MAX_WAITING) {
      throw new IOException(
          MAX_WAITING + " requests are waiting already; a person must run 'hostgate net review'");
    }
    AtomicFile.savePrivate(file, request.json());
  }

  /**
   * Finds the inbox that the sandbox has mounted. A command that changed XDG_RUNTIME_DIR would
   * otherwise write where nobody looks.
   */
  private static Path mountedInbox(HostgatePaths hostgatePaths) throws IOException {
    for (Path runtime : hostgatePaths.hiddenPaths()) {
      Path inbox = runtime.resolve(hostgatePaths.inbox().getFileName());
      if (InsideSandbox.isOwnButReadOnly(runtime) && Files.isWritable(inbox)) {
        return inbox;
      }
    }
    throw new IOException(
        "no request can leave this sandbox; XDG_RUNTIME_DIR must be as it was at its start");
  }

  /** Reads the folder, and changes nothing. */
  public static Content read(HostgatePaths hostgatePaths) throws IOException {
    List<StoredRequest> storedRequests = new ArrayList<>();
    List<Path> junk = new ArrayList<>();
    boolean believed =
        Files.isDirectory(hostgatePaths.inbox(), NOFOLLOW_LINKS)
            && Files.isReadable(hostgatePaths.inbox())
            && PrivateFolder.fault(hostgatePaths.runtimeFolder()) == null;
    List<Path> files = believed ? list(hostgatePaths.inbox()) : List.of();
    for (Path file : files) {
      StoredRequest stored = stored(file);
      if (stored != null) {
        storedRequests.add(stored);
      } else if (!isBeingWritten(file)) {
        junk.add(file);
      }
    }
    storedRequests.sort(
        Comparator.comparing(StoredRequest::time).thenComparing(StoredRequest::file));
    return new Content(storedRequests, junk, files.size() == MAX_LISTED);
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

  private static @Nullable StoredRequest stored(Path file) {
    try {
      BasicFileAttributes stat =
          Files.readAttributes(file, BasicFileAttributes.class, NOFOLLOW_LINKS);
      if (!stat.isRegularFile() || stat.size() > MAX_BYTES || !file.toString().endsWith(".json")) {
        return null;
      }
      // The file may be a FIFO by now. Opening one for both reading and writing does not block, and
      // a read at a position fails on it.
      try (FileChannel channel = FileChannel.open(file, READ, WRITE, NOFOLLOW_LINKS)) {
        ByteBuffer bytes = ByteBuffer.allocate((int) stat.size());
        channel.read(bytes, 0);
        String text = UTF_8.newDecoder().decode(bytes.flip()).toString();
        return new StoredRequest(file, stat.lastModifiedTime(), AccessRequest.parse(text));
      }
    } catch (IOException | SettingsException notARequest) {
      return null;
    }
  }
}
