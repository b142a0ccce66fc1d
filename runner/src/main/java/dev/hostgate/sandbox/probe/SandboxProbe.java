package dev.hostgate.sandbox.probe;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.net.InetAddresses;
import dev.hostgate.state.SandboxFiles;
import java.io.File;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Tests a sandbox program, which may be installed and still fail, or isolate nothing. */
public record SandboxProbe(String bash, SandboxFiles files) {
  private static final int TIMEOUT_SECONDS = 20;
  private static final int MAX_COMPLAINT_BYTES = 400;
  private static final String DONE = "tried";
  private static final String SCRIPT =
      "{ : >\"$1\"; : <>\"/dev/tcp/127.0.0.1/$2\"; } 2>/dev/null; echo " + DONE;

  /**
   * Has bash in the sandbox try to connect to a port of this process and to write a file.
   *
   * @param input the sandbox program's standard input, if it needs one
   * @param restrictsFiles whether the write must fail too
   */
  public void check(
      String name, List<String> sandboxCommand, @Nullable Path input, boolean restrictsFiles)
      throws SandboxUnavailableException, IOException {
    Path file = files.fresh("probe");
    try (ServerSocketChannel server = ServerSocketChannel.open()) {
      server
          .bind(new InetSocketAddress(InetAddresses.forString("127.0.0.1"), 0))
          .configureBlocking(false);
      String port = Integer.toString(server.socket().getLocalPort());
      List<String> command = new ArrayList<>(sandboxCommand);
      Collections.addAll(command, bash, "-p", "-c", SCRIPT, "probe", file.toString(), port);
      String errorText = errorText(command, input);
      if (errorText != null) {
        throw new SandboxUnavailableException(
            name + " does not work (" + errorText + ")", SandboxRemedies.of(errorText));
      }
      try (SocketChannel reached = server.accept()) {
        if (reached != null || (restrictsFiles && Files.exists(file))) {
          throw new SandboxUnavailableException(
              name + " let a " + (reached != null ? "connection" : "write") + " through",
              "Check that " + sandboxCommand.get(0) + " is the real program, and reinstall it");
        }
      }
    } finally {
      Files.deleteIfExists(file);
    }
  }

  /** Tells whether a command starts in the sandbox at all. */
  public boolean starts(List<String> sandboxCommand) {
    List<String> command = new ArrayList<>(sandboxCommand);
    Collections.addAll(command, bash, "-p", "-c", "echo " + DONE);
    return errorText(command, null) == null;
  }

  /** Returns the cache for the result of a probe of this program. */
  public ProbeCache cacheFor(String program, String probeName) throws IOException {
    return ProbeCache.of(files, program, probeName);
  }

  private static @Nullable String errorText(List<String> command, @Nullable Path input) {
    try {
      ProcessBuilder builder = new ProcessBuilder(command).directory(new File("/"));
      builder.redirectInput(input == null ? new File("/dev/null") : input.toFile());
      Process process = builder.redirectErrorStream(true).start();
      if (!process.waitFor(TIMEOUT_SECONDS, TimeUnit.SECONDS)) {
        process.destroyForcibly();
        return "no answer in " + TIMEOUT_SECONDS + " seconds";
      }
      String output = new String(process.getInputStream().readNBytes(MAX_COMPLAINT_BYTES), UTF_8);
      if (process.exitValue() == 0 && output.endsWith(DONE + "\n")) {
        return null;
      }
      String silent = process.exitValue() == 0 ? "it ran nothing" : "status " + process.exitValue();
      return output.strip().lines().findFirst().orElse(silent);
    } catch (IOException e) {
      return String.valueOf(e.getMessage());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return "interrupted";
    }
  }
}
