package dev.hostgate.network.credentials;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.hostgate.network.credentials.UserPrograms.Result;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.state.StateFolders;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeoutException;

/**
 * Runs the user's OpenSSH, GnuPG and git outside the sandbox, and tells which files they may rely
 * on: none that a sandboxed command can change.
 */
public final class KeyPrograms {
  /** The timeout for a program that needs no input from a person. */
  public static final Duration SHORT_TIMEOUT = Duration.ofSeconds(10);

  /** The timeout for a program that may wait until the user confirms, or touches a hardware key. */
  public static final Duration INTERACTIVE_TIMEOUT = Duration.ofSeconds(30);

  private final PolicyContext policyContext;
  private final WritableLocations writable;
  private final UserPrograms programs;

  /** A folder that no sandbox sees. */
  public record Scratch(Path folder) implements AutoCloseable {
    @Override
    public void close() throws IOException {
      MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }

  public KeyPrograms(PolicyContext policyContext) {
    this(policyContext, new WritableLocations(policyContext));
  }

  KeyPrograms(PolicyContext policyContext, WritableLocations writable) {
    this.policyContext = policyContext;
    this.writable = writable;
    programs = new UserPrograms(writable, policyContext.workspace().ownEnvironment());
  }

  /** Returns the user's own variables, which no sandboxed command has set. */
  public Map<String, String> environment() {
    return policyContext.workspace().ownEnvironment();
  }

  /** Tells whether no sandboxed command can change what a path holds. */
  public boolean isTrusted(Path path) {
    return !writable.canBeChanged(path);
  }

  public WritableLocations writableLocations() {
    return writable;
  }

  public Scratch scratch() throws IOException {
    return new Scratch(
        Files.createTempDirectory(StateFolders.runtime(policyContext.hostgatePaths()), "key-"));
  }

  /** Returns the path of a program, given that or its name. */
  public Path find(String program) throws UnusableKeyException {
    Path path = program.contains("/") ? Path.of(program) : programs.find(program);
    if (path == null) {
      throw new UnusableKeyException(program + " is not installed outside the project");
    } else if (writable.hasProgram(path)) {
      throw new UnusableKeyException("a sandboxed command could replace " + path);
    }
    return path;
  }

  /** Prepares a program that has no input, is in no project, and cannot ask on a terminal. */
  public ProcessBuilder command(List<String> words) throws UnusableKeyException {
    Map<String, String> variables = new HashMap<>(environment());
    variables.remove("GPG_TTY");
    variables.put("SSH_ASKPASS", "false");
    variables.put("SSH_ASKPASS_REQUIRE", "force");
    return programs
        .command(find(words.get(0)), words.subList(1, words.size()), variables)
        .redirectInput(new File("/dev/null"));
  }

  public Result run(String... words) throws UnusableKeyException {
    return run(command(List.of(words)), SHORT_TIMEOUT);
  }

  public Result run(ProcessBuilder command, Duration timeout) throws UnusableKeyException {
    String name = UserPrograms.nameOf(command);
    try {
      return UserPrograms.run(command, "", timeout);
    } catch (TimeoutException e) {
      throw new UnusableKeyException(
          "%s did not end in %d seconds; it may be waiting for a passphrase or a confirmation"
              .formatted(name, timeout.toSeconds()),
          e);
    } catch (IOException e) {
      throw new UnusableKeyException(name + " cannot be run: " + e.getMessage(), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new UnusableKeyException("the command ended while " + name + " was still waiting", e);
    }
  }
}
