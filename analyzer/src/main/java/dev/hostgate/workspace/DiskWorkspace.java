package dev.hostgate.workspace;

import java.io.File;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The real file system. It uses java.io, which reports a missing file without an exception. */
public final class DiskWorkspace implements Workspace {
  private static final int SHEBANG_BYTES = 256;

  private final String cwd;
  private final Map<String, String> environment;
  private final Map<String, String> ownEnvironment;

  public DiskWorkspace(Path cwd, Map<String, String> environment) {
    this(cwd, environment, environment);
  }

  /** See {@link #ownEnvironment}. */
  public DiskWorkspace(Path cwd, Map<String, String> environment, Map<String, String> own) {
    String absolute = cwd.toAbsolutePath().toString();
    String real = realPath(absolute);
    this.cwd = real == null ? absolute : real;
    this.environment = Map.copyOf(environment);
    this.ownEnvironment = Map.copyOf(own);
  }

  @Override
  public String cwd() {
    return cwd;
  }

  @Override
  public Map<String, String> environment() {
    return environment;
  }

  @Override
  public Map<String, String> ownEnvironment() {
    return ownEnvironment;
  }

  @Override
  public Kind kind(String path) {
    File file = new File(path);
    if (!file.exists()) {
      return Kind.MISSING;
    }
    if (file.isFile()) {
      return Kind.FILE;
    }
    return file.isDirectory() ? Kind.DIRECTORY : Kind.SPECIAL;
  }

  @Override
  public byte[] read(String path) throws IOException {
    if (new File(path).length() > MAX_FILE_BYTES) {
      throw new IOException("is larger than " + (MAX_FILE_BYTES >> 20) + " MiB");
    }
    return read(new File(path), MAX_FILE_BYTES);
  }

  @Override
  public byte[] head(String path) throws IOException {
    return read(new File(path), SHEBANG_BYTES);
  }

  @Override
  public boolean isWritable(String path) {
    return new File(path).canWrite();
  }

  @Override
  public SeekableByteChannel open(String path) throws IOException {
    File file = new File(path);
    requireRegular(file);
    return Files.newByteChannel(file.toPath());
  }

  private static void requireRegular(File file) throws IOException {
    if (!file.isFile()) {
      throw new IOException("is not a regular file");
    }
    // These would describe this process and not the command's, and some never end.
    String real = file.getCanonicalPath();
    if (real.startsWith("/proc/") || real.startsWith("/sys/")) {
      throw new IOException("is made up by the kernel");
    }
  }

  private static byte[] read(File file, int limit) throws IOException {
    requireRegular(file);
    try (InputStream in = new FileInputStream(file)) {
      return in.readNBytes(limit);
    } catch (FileNotFoundException denied) {
      throw new IOException("cannot be opened", denied);
    }
  }

  @Override
  public List<String> list(String folder) {
    String[] names = new File(folder).list();
    if (names == null) {
      return List.of();
    }
    Arrays.sort(names);
    return List.of(names);
  }

  @Override
  public @Nullable String realPath(String path) {
    try {
      return new File(path).exists() ? Path.of(path).toRealPath().toString() : null;
    } catch (IOException | InvalidPathException gone) {
      return null;
    }
  }

  @Override
  public @Nullable String linkTarget(String path) {
    try {
      Path link = Path.of(path);
      return Files.isSymbolicLink(link) ? Files.readSymbolicLink(link).toString() : null;
    } catch (IOException | InvalidPathException gone) {
      return null;
    }
  }
}
