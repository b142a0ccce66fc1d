package dev.hostgate.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hostgate.settings.HostgatePaths;
import dev.hostgate.settings.PrivateFolder;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.zip.CRC32;

/**
 * The helper files that sandboxes are built from, in a folder that no sandboxed command can see.
 */
public final class SandboxFiles {
  private static final int MAX_FILES = 200;
  private static final long KEPT_MILLIS = TimeUnit.HOURS.toMillis(1);

  private final Path folder;

  public SandboxFiles(Path folder) throws IOException {
    this.folder = StateFolders.create(folder);
  }

  /**
   * Opens the folder. No variable moves it, so that all of a user's runs share their lock files.
   */
  public static SandboxFiles in(HostgatePaths hostgatePaths) throws IOException {
    String faults = "";
    // A hostgate inside the sandbox gets the second folder, which no other sandbox shares.
    Path shared = Path.of("/dev/shm/hostgate-" + PrivateFolder.userId());
    for (Path base :
        List.of(HostgatePaths.fallbackRuntimeFolder(), shared, hostgatePaths.runtimeFolder())) {
      try {
        String fault = PrivateFolder.fault(StateFolders.create(base));
        if (fault == null && base.toFile().canWrite()) {
          return new SandboxFiles(base.resolve("fence"));
        }
        faults += "; " + (fault == null ? base + " is read-only" : fault);
      } catch (IOException e) {
        faults += "; " + base + " cannot be made";
      }
    }
    throw new IOException("there is no private folder to build the sandbox in" + faults);
  }

  public Path folder() {
    return folder;
  }

  public Path withContent(String text) throws IOException {
    return withContent(text.getBytes(UTF_8));
  }

  /** Returns a file with these bytes. Equal runs share it, so that most of them write nothing. */
  public Path withContent(byte[] bytes) throws IOException {
    Path texts = StateFolders.create(folder.resolve("texts"));
    for (int attempt = 0; ; attempt++) {
      Path file = texts.resolve(digest(bytes) + "-" + attempt);
      if (!file.toFile().setLastModified(System.currentTimeMillis())) {
        prune(texts);
        write(file, bytes);
      }
      if (Arrays.equals(Files.readAllBytes(file), bytes)) {
        return file;
      }
    }
  }

  /**
   * Returns a blank file that only root can open. It is neither empty nor recent, since git
   * compares such files by content.
   */
  public Path unreadable() throws IOException {
    Path file = folder.resolve("mask");
    if (!file.toFile().exists()) {
      Path draft = Files.writeString(fresh("draft"), "\n");
      Files.setLastModifiedTime(draft, FileTime.from(Instant.EPOCH.plusSeconds(1)));
      Files.setPosixFilePermissions(draft, Set.of());
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    }
    return file;
  }

  /** Returns a private folder that holds nothing but empty folders of these names. */
  public Path withEmptyFolders(List<String> names) throws IOException {
    Path skeleton = StateFolders.create(folder.resolve("empty-" + String.join("-", names)));
    for (String name : names) {
      StateFolders.create(skeleton.resolve(name));
    }
    return skeleton;
  }

  /** Returns the file that launchers lock while they use something that has this name. */
  public Path lease(String name) throws IOException {
    return StateFolders.create(folder.resolve("leases")).resolve(digest(name.getBytes(UTF_8)));
  }

  /** Returns the file that records a passed probe. The file holds the whole key. */
  public Path probeResult(String key) {
    return folder.resolve("proof-" + digest(key.getBytes(UTF_8)));
  }

  public void write(Path file, byte[] bytes) throws IOException {
    Path draft = fresh("draft");
    Files.write(draft, bytes);
    Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
  }

  /** Returns an unused name. The folder is private, so the cost of SecureRandom can be saved. */
  public Path fresh(String prefix) {
    return folder.resolve(prefix + "-" + Long.toHexString(ThreadLocalRandom.current().nextLong()));
  }

  public static String digest(byte[] bytes) {
    CRC32 crc = new CRC32();
    crc.update(bytes);
    return Long.toHexString(crc.getValue() << Integer.SIZE ^ Arrays.hashCode(bytes));
  }

  /**
   * Removes old files. A mount keeps its source alive, so a file is needed only until the command
   * has started.
   */
  private static void prune(Path texts) throws IOException {
    File[] all = texts.toFile().listFiles();
    if (all != null && all.length > MAX_FILES) {
      for (File file : all) {
        if (System.currentTimeMillis() - file.lastModified() > KEPT_MILLIS) {
          Files.deleteIfExists(file.toPath());
        }
      }
    }
  }
}
