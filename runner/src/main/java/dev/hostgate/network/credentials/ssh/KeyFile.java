package dev.hostgate.network.credentials.ssh;

import dev.hostgate.network.credentials.KeyPrograms;
import dev.hostgate.network.credentials.UnusableKeyException;
import dev.hostgate.network.credentials.UserPrograms;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** An {@code IdentityFile}. Only OpenSSH reads its private half, which never enters the JVM. */
record KeyFile(KeyPrograms programs, Path file, SshKey key) implements SshIdentity {
  /** Returns null if there is no key, or if a sandboxed command could have chosen it. */
  static @Nullable KeyFile at(KeyPrograms programs, Path file) throws UnusableKeyException {
    Path half = publicHalf(file);
    if (!programs.isTrusted(file) || !programs.isTrusted(half)) {
      return null;
    }
    SshKey key = read(half);
    if (key == null && Files.isRegularFile(file)) {
      key = exported(programs.run("ssh-keygen", "-e", "-P", "", "-f", file.toString()));
    }
    return key == null ? null : new KeyFile(programs, file, key);
  }

  static Path publicHalf(Path file) {
    return Path.of(file + ".pub");
  }

  static @Nullable SshKey read(Path half) {
    try {
      return Files.isRegularFile(half) ? SshKey.parse(Files.readString(half)) : null;
    } catch (IOException unreadable) {
      return null;
    }
  }

  /** Reads the format of RFC 4716. */
  private static @Nullable SshKey exported(UserPrograms.Result result) {
    String body =
        result
            .out()
            .lines()
            .filter(line -> !line.startsWith("-") && !line.contains(":"))
            .collect(Collectors.joining());
    return result.succeeded() ? SshKey.of(Base64.getMimeDecoder().decode(body)) : null;
  }

  @Override
  public String name() {
    return "ssh key " + file;
  }

  /** Loads the key into an agent that lives for this one signature. */
  @Override
  public byte[] sign(SessionBinding binding, byte[] data, int flags) throws UnusableKeyException {
    try (KeyPrograms.Scratch scratch = programs.scratch()) {
      Path socket = scratch.folder().resolve("s");
      Process agent =
          programs
              .command(List.of("ssh-agent", "-D", "-s", "-a", socket.toString()))
              .redirectErrorStream(true)
              .start();
      try (BufferedReader greeting = agent.inputReader()) {
        String first = String.valueOf(greeting.readLine());
        if (!first.startsWith("SSH_AUTH_SOCK=")) {
          throw new UnusableKeyException("ssh-agent did not start: " + first);
        }
        load(socket);
        return new SshAgentClient(socket).sign(binding, key, data, flags);
      } finally {
        agent.destroyForcibly();
      }
    } catch (IOException e) {
      throw new UnusableKeyException("ssh-agent cannot be run: " + e.getMessage(), e);
    }
  }

  /**
   * Loads the key with a limited lifetime, in case hostgate is killed before it can stop the agent.
   */
  private void load(Path socket) throws UnusableKeyException {
    ProcessBuilder add = programs.command(List.of("ssh-add", "-q", "-t", "60", file.toString()));
    add.environment().put("SSH_AUTH_SOCK", socket.toString());
    UserPrograms.Result added = programs.run(add, KeyPrograms.SHORT_TIMEOUT);
    if (!added.succeeded()) {
      throw new UnusableKeyException(
          added.errorText().isEmpty()
              ? "%s has a passphrase and is in no agent; ssh-add %s, outside the sandbox, adds it"
                  .formatted(file, file)
              : "ssh-add cannot load " + file + ": " + added.errorText());
    }
  }
}
