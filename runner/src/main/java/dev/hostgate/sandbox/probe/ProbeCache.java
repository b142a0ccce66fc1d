package dev.hostgate.sandbox.probe;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hostgate.state.SandboxFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The cached result of one probe of a program. It is valid until the program or the machine
 * changes.
 */
public record ProbeCache(SandboxFiles files, String key) {
  /** This is cached, since a process never changes its boot or its namespaces. */
  private static volatile @Nullable String machine;

  static ProbeCache of(SandboxFiles files, String program, String probeName) throws IOException {
    Map<String, Object> stat = Files.readAttributes(Path.of(program), "unix:ino,ctime");
    long changed = ((FileTime) Objects.requireNonNull(stat.get("ctime"))).to(TimeUnit.NANOSECONDS);
    return new ProbeCache(
        files,
        String.join("\n", probeName, program, stat.get("ino") + " " + changed, machine(), ""));
  }

  /** Returns the cached result, or null if the probe has to be run. */
  public @Nullable Boolean read() throws IOException {
    Path file = file();
    String kept = file.toFile().isFile() ? Files.readString(file) : "";
    return kept.startsWith(key) ? kept.endsWith("true") : null;
  }

  public void write(boolean passed) throws IOException {
    files.write(file(), (key + passed).getBytes(UTF_8));
  }

  private Path file() {
    return files.probeResult(key);
  }

  private static String machine() throws IOException {
    String known = machine;
    if (known == null) {
      known =
          new File("/proc/self/ns/user").exists()
              ? Files.readString(Path.of("/proc/sys/kernel/random/boot_id"))
                  + Files.readSymbolicLink(Path.of("/proc/self/ns/user"))
                  + Files.readSymbolicLink(Path.of("/proc/self/ns/mnt"))
              : "";
      machine = known;
    }
    return known;
  }
}
