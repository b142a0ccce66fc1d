package dev.hostgate.doctor;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.StringUtils;

/** A program that a check starts. It is killed if it takes too long. */
final class CheckProcess {
  private static final Duration TIMEOUT = Duration.ofSeconds(60);
  private static final Duration STEP = Duration.ofMillis(20);
  private static final int MAX_BYTES = 64 << 10;
  private static final int MAX_COMPLAINT_CHARS = 400;

  /** How the program ended. */
  public record Result(int status, String out, String err) {
    /** Returns the program's error message, or else its status. */
    public String errorText() {
      String said = StringUtils.normalizeSpace(err.isBlank() ? out : err);
      return said.isEmpty()
          ? "no output, and the status " + status
          : StringUtils.abbreviate(said, MAX_COMPLAINT_CHARS);
    }
  }

  private final Process process;
  private final CompletableFuture<String> out;
  private final CompletableFuture<String> err;

  CheckProcess(List<String> command, Path folder, Map<String, String> environment)
      throws IOException {
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().clear();
    builder.environment().putAll(environment);
    process = builder.start();
    out = collect(process.getInputStream());
    err = collect(process.getErrorStream());
  }

  /** Runs a program to its end. One that cannot be started has the status 127, as in a shell. */
  static Result run(
      List<String> command, Path folder, Map<String, String> environment, String input) {
    try {
      return new CheckProcess(command, folder, environment).finish(input);
    } catch (IOException e) {
      return new Result(127, "", String.valueOf(e.getMessage()));
    }
  }

  /** Waits until the program has made a file, or has ended. */
  void awaitFile(Path file) {
    long deadline = System.nanoTime() + TIMEOUT.toNanos();
    while (process.isAlive() && !file.toFile().exists() && deadline - System.nanoTime() > 0) {
      Uninterruptibles.sleepUninterruptibly(STEP);
    }
  }

  /** Sends the program a short input, and waits for it to end. */
  Result finish(String input) {
    try (OutputStream in = process.getOutputStream()) {
      in.write(input.getBytes(UTF_8));
    } catch (IOException endedWithoutReading) {
      // The program's status and output explain the failure.
    }
    if (process
        .onExit()
        .completeOnTimeout(process, TIMEOUT.toSeconds(), TimeUnit.SECONDS)
        .join()
        .isAlive()) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
      return new Result(-1, "", "no answer in " + TIMEOUT.toSeconds() + " seconds");
    }
    return new Result(process.exitValue(), text(out), text(err));
  }

  /** Returns the output so far, since a child of the program may keep the pipe open. */
  private static String text(CompletableFuture<String> output) {
    return output.completeOnTimeout("", TIMEOUT.toSeconds(), TimeUnit.SECONDS).join();
  }

  private static CompletableFuture<String> collect(InputStream stream) {
    return CompletableFuture.supplyAsync(
        () -> {
          try (stream) {
            return new String(stream.readNBytes(MAX_BYTES), UTF_8);
          } catch (IOException closed) {
            return "";
          }
        },
        work -> new Thread(work, "hostgate-output").start());
  }
}
