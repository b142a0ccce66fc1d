package dev.hostgate.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.collect.Streams;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * One process, identified so that it is not confused with a later one that reuses its id.
 *
 * @param start its start time, in ticks since the machine booted
 */
public record LinuxProcess(long pid, String start) {
  /** Field positions in /proc/PID/stat, counted from the field after the name. */
  private static final int STATE = 0;

  private static final int PARENT = 1;
  private static final int START = 19;

  /** Returns null if there is no such process, or it has ended and only waits to be collected. */
  public static @Nullable LinuxProcess of(long pid) {
    List<String> stat = stat(pid);
    return stat.size() <= START || stat.get(STATE).equals("Z")
        ? null
        : new LinuxProcess(pid, stat.get(START));
  }

  private static List<String> stat(long pid) {
    return Splitter.on(' ').splitToList(StringUtils.substringAfterLast(read(pid, "stat"), ") "));
  }

  private static String read(long pid, String name) {
    try {
      return new String(Files.readAllBytes(Path.of("/proc/" + pid + "/" + name)), UTF_8);
    } catch (IOException ended) {
      return "";
    }
  }

  public boolean isRunning() {
    return equals(of(pid));
  }

  public @Nullable LinuxProcess parent() {
    List<String> stat = stat(pid);
    return stat.size() <= PARENT ? null : of(Long.parseLong(stat.get(PARENT)));
  }

  public String name() {
    return StringUtils.removeEnd(read(pid, "comm"), "\n");
  }

  public List<String> arguments() {
    return Splitter.on('\0').splitToList(StringUtils.stripEnd(read(pid, "cmdline"), "\0"));
  }

  /** Returns its process id inside its sandbox, or 0 if it is in none or has ended. */
  public int numberInSandbox() {
    return inSandbox("NSpid");
  }

  /** Returns the same for its process group, which may be outside the sandbox. */
  public int groupInSandbox() {
    return inSandbox("NSpgid");
  }

  private int inSandbox(String label) {
    String line = StringUtils.substringBetween(read(pid, "status"), "\n" + label + ":\t", "\n");
    List<String> numbers = Splitter.on('\t').splitToList(Strings.nullToEmpty(line));
    return numbers.size() < 2 ? 0 : Integer.parseInt(numbers.get(1));
  }

  /** Tells whether its network namespace has this Unix socket, such as {@code socket:[1234]}. */
  public boolean seesUnixSocket(String identity) {
    return read(pid, "net/unix")
        .contains(" " + CharMatcher.inRange('0', '9').retainFrom(identity) + " ");
  }

  /** Tells whether one of its descriptors is this, such as {@code socket:[1234]}. */
  public boolean holds(String identity) {
    try (DirectoryStream<Path> descriptors =
        Files.newDirectoryStream(Path.of("/proc/" + pid + "/fd"))) {
      return Streams.stream(descriptors).anyMatch(link -> leadsTo(link, identity));
    } catch (IOException | DirectoryIteratorException ended) {
      return false;
    }
  }

  /** Tells whether a link in /proc has this text. */
  public static boolean leadsTo(Path link, String identity) {
    try {
      return Files.readSymbolicLink(link).toString().equals(identity);
    } catch (IOException closed) {
      return false;
    }
  }

  public List<LinuxProcess> descendants() {
    return handle().stream()
        .flatMap(ProcessHandle::descendants)
        .map(child -> of(child.pid()))
        .filter(Objects::nonNull)
        .toList();
  }

  public void terminate() {
    handle().ifPresent(ProcessHandle::destroy);
  }

  public void kill() {
    handle().ifPresent(ProcessHandle::destroyForcibly);
  }

  private Optional<ProcessHandle> handle() {
    return ProcessHandle.of(pid).filter(handle -> isRunning());
  }
}
