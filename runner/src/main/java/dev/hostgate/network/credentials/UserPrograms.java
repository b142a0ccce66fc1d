package dev.hostgate.network.credentials;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.io.ByteStreams;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Finds and runs the user's programs that hold credentials or keys. They run outside the sandbox,
 * so nothing that a command can write may affect what runs.
 */
public final class UserPrograms {
  private static final String SYSTEM_PATH = "/usr/local/bin:/usr/bin:/bin";
  private static final int MAX_BYTES = 4 << 20;
  private static final int MAX_COMPLAINT = 200;

  /** A daemon that a program has started may keep its output open for good. */
  private static final Duration LAST_OUTPUT = Duration.ofSeconds(1);

  /** How a program ended. Either output may hold a secret. */
  public record Result(boolean succeeded, String out, String err) {
    /** Returns its last line of errors, which may be empty. */
    public String errorText() {
      String last = err.strip().lines().reduce("", (earlier, later) -> later);
      return StringUtils.abbreviate(last, MAX_COMPLAINT);
    }

    @Override
    public String toString() {
      return succeeded ? "succeeded" : "failed";
    }
  }

  private final WritableLocations writable;
  private final String usersPath;
  private @Nullable List<Path> path;

  public UserPrograms(WritableLocations writable, Map<String, String> usersVariables) {
    this.writable = writable;
    usersPath = usersVariables.getOrDefault("PATH", "");
  }

  private synchronized List<Path> path() {
    if (path == null) {
      path =
          Splitter.on(':')
              .splitToStream(usersPath + ":" + SYSTEM_PATH)
              .map(Path::of)
              .distinct()
              .filter(folder -> !writable.hasProgram(folder))
              .toList();
    }
    return path;
  }

  /**
   * Returns each program of that name on the user's PATH. Any of them may be a link that leads
   * elsewhere.
   */
  public Stream<Path> candidates(String name) {
    return path().stream()
        .map(folder -> folder.resolve(name))
        .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file));
  }

  public @Nullable Path find(String name) {
    return candidates(name).filter(file -> !writable.hasProgram(file)).findFirst().orElse(null);
  }

  /** Prepares a program that is in no project, and has no terminal to prompt on. */
  public ProcessBuilder command(
      Path program, List<String> arguments, Map<String, String> variables) {
    List<String> words = new ArrayList<>();
    Path setsid = find("setsid");
    if (setsid != null) {
      words.add(setsid.toString());
    }
    words.add(program.toString());
    words.addAll(arguments);
    ProcessBuilder builder = new ProcessBuilder(words).directory(new File("/"));
    builder.environment().clear();
    builder.environment().putAll(variables);
    builder.environment().put("PATH", StringUtils.join(path(), ':'));
    return builder;
  }

  /** Returns the name of the program that {@link #command} has prepared. */
  static String nameOf(ProcessBuilder command) {
    List<String> words = command.command();
    return new File(words.get(words.get(0).endsWith("/setsid") ? 1 : 0)).getName();
  }

  /** If the program does not end in time, it is stopped with all that it has started. */
  public static Result run(ProcessBuilder command, String input, Duration timeout)
      throws IOException, InterruptedException, TimeoutException {
    Process process = command.start();
    try {
      Output out = new Output(process.getInputStream());
      Output err = new Output(process.getErrorStream());
      try (OutputStream in = process.getOutputStream()) {
        in.write(input.getBytes(UTF_8));
      } catch (IOException endedWithoutReading) {
        // Its status says how it went.
      }
      if (!process.waitFor(timeout.toMillis(), TimeUnit.MILLISECONDS)) {
        throw new TimeoutException();
      }
      boolean succeeded = process.exitValue() == 0;
      return new Result(succeeded, out.text(), succeeded ? "" : err.text());
    } finally {
      if (process.isAlive()) {
        List<ProcessHandle> descendants = process.descendants().toList();
        process.toHandle().destroyForcibly();
        descendants.forEach(ProcessHandle::destroyForcibly);
      }
    }
  }

  /** Collects one output in memory, since a secret must not reach the disk. */
  private static final class Output {
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private final Thread reader;

    Output(InputStream stream) {
      ByteArrayOutputStream sink = bytes;
      reader = new Thread(() -> copy(stream, sink), "hostgate-helper");
      reader.setDaemon(true);
      reader.start();
    }

    private static void copy(InputStream stream, OutputStream sink) {
      try (stream) {
        ByteStreams.limit(stream, MAX_BYTES).transferTo(sink);
      } catch (IOException closed) {
        // What has been read is all there is.
      }
    }

    String text() throws InterruptedException {
      reader.join(LAST_OUTPUT.toMillis());
      return bytes.toString(UTF_8);
    }
  }
}
