package dev.hostgate.network.credentials;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.hostgate.gate.Gatekeeper;
import dev.hostgate.sandbox.Confinement;
import dev.hostgate.sandbox.Permissions;
import dev.hostgate.sandbox.TrustedPrograms;
import dev.hostgate.sandbox.UnavailableException;
import dev.hostgate.state.StateFolders;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.StringUtils;

/**
 * Runs the user's OpenSSH, GnuPG and git outside the sandbox, and tells which files they may rely
 * on: none that a sandboxed command can change.
 */
public final class KeyPrograms {
  /** For a program that waits for nobody. */
  public static final Duration BRIEFLY = Duration.ofSeconds(10);

  /** For one that may wait until the user confirms, or touches a hardware key. */
  public static final Duration FOR_A_PERSON = Duration.ofSeconds(30);

  private static final int MAX_COMPLAINT = 200;

  private final Gatekeeper gate;
  private final Permissions permissions;

  /** What a program has printed. */
  public record Result(boolean succeeded, String out, String err) {
    /** Returns its last line of errors, which may be empty. */
    public String complaint() {
      String last = err.strip().lines().reduce("", (earlier, later) -> later);
      return StringUtils.abbreviate(last, MAX_COMPLAINT);
    }
  }

  /** A folder that no sandbox sees. */
  public record Scratch(Path folder) implements AutoCloseable {
    @Override
    public void close() throws IOException {
      MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }

  public KeyPrograms(Gatekeeper gate, Confinement confinement) {
    this.gate = gate;
    permissions = new Permissions(confinement.paths(), confinement.home());
  }

  /** Returns the user's own variables, which no sandboxed command has set. */
  public Map<String, String> environment() {
    return gate.workspace().ownEnvironment();
  }

  /** Tells whether no sandboxed command can change what a path holds. */
  public synchronized boolean isTrusted(Path path) {
    return isDirect(path) && !permissions.canWrite(path);
  }

  /** Tells whether no link that a sandboxed command could have made decides where a path leads. */
  public synchronized boolean isDirect(Path path) {
    return path.isAbsolute() && !permissions.leadsThroughWritableLink(path);
  }

  /** Tells whether the sandbox hides a file that exists. */
  public synchronized boolean isHidden(Path file) {
    return Files.isRegularFile(file) && !permissions.canRead(file);
  }

  public Scratch scratch() throws IOException {
    return new Scratch(Files.createTempDirectory(StateFolders.runtime(gate.places()), "key-"));
  }

  /** Returns the path of a program, given that or its name. */
  public String find(String program) throws UnusableKeyException {
    try {
      String path =
          program.contains("/")
              ? program
              : TrustedPrograms.of(gate, Path.of(gate.workspace().cwd())).helper(program, program);
      if (!isTrusted(Path.of(path))) {
        throw new UnusableKeyException("a sandboxed command could replace " + path);
      }
      return path;
    } catch (UnavailableException e) {
      throw new UnusableKeyException(program + " is not installed outside the project", e);
    }
  }

  /** Prepares a program that has no input, is in no project, and cannot ask on a terminal. */
  public ProcessBuilder command(List<String> words) throws UnusableKeyException {
    List<String> command = new ArrayList<>(words);
    command.set(0, find(words.get(0)));
    ProcessBuilder builder = new ProcessBuilder(command).directory(new File("/"));
    Map<String, String> variables = builder.environment();
    variables.clear();
    variables.putAll(environment());
    List<String> path = new ArrayList<>();
    for (String folder : variables.getOrDefault("PATH", "").split(":", -1)) {
      if (isTrusted(Path.of(folder))) {
        path.add(folder);
      }
    }
    path.addAll(List.of("/usr/bin", "/bin"));
    variables.put("PATH", String.join(":", path));
    variables.remove("GPG_TTY");
    variables.put("SSH_ASKPASS", "false");
    variables.put("SSH_ASKPASS_REQUIRE", "force");
    return builder.redirectInput(new File("/dev/null"));
  }

  public Result run(String... words) throws UnusableKeyException {
    return run(command(List.of(words)), BRIEFLY);
  }

  /** The output goes to files, since a daemon that the program starts would keep a pipe open. */
  public Result run(ProcessBuilder command, Duration patience) throws UnusableKeyException {
    String name = new File(command.command().get(0)).getName();
    try (Scratch scratch = scratch()) {
      Path out = scratch.folder().resolve("out");
      Path err = scratch.folder().resolve("err");
      Process process = command.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
      try {
        if (!process.waitFor(patience.toSeconds(), TimeUnit.SECONDS)) {
          throw new UnusableKeyException(
              "%s did not end in %d seconds; it may be waiting for a passphrase or a confirmation"
                  .formatted(name, patience.toSeconds()));
        }
      } finally {
        if (process.isAlive()) {
          process.descendants().forEach(ProcessHandle::destroyForcibly);
          process.destroyForcibly();
        }
      }
      return new Result(process.exitValue() == 0, read(out), read(err));
    } catch (IOException e) {
      throw new UnusableKeyException(name + " cannot be run: " + e.getMessage(), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new UnusableKeyException("the command ended while " + name + " was still waiting", e);
    }
  }

  private static String read(Path file) throws IOException {
    return new String(Files.readAllBytes(file), UTF_8);
  }
}
