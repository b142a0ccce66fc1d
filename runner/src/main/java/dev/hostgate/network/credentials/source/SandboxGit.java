package dev.hostgate.network.credentials.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import com.google.common.base.Ascii;
import dev.hostgate.net.Endpoint;
import dev.hostgate.net.HostNames;
import dev.hostgate.net.Ports;
import dev.hostgate.network.credentials.PlaceholderLogin;
import dev.hostgate.value.ShellQuoting;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Sets up the git in the sandbox, so that it neither prompts for a lent host nor fails unexplained.
 */
final class SandboxGit implements AutoCloseable {
  /**
   * How git hands {@code -c} down. Unlike GIT_CONFIG_COUNT, a command is unlikely to replace it.
   */
  private static final String SETTINGS = "GIT_CONFIG_PARAMETERS";

  private static final String ANSWER =
      "!f() { test \"$1\" != get || printf 'username=%%s\\npassword=%%s\\n' %s %s; }; f";
  private static final String WATCH =
      "!f() { test \"$1\" != get || while read -r l; do case $l in"
          + " host=*) echo \"${l#host=}\" >>%s;; esac; done; } 2>/dev/null; f";
  private static final int MAX_BYTES = 4096;

  private final List<String> settings = new ArrayList<>();
  private @Nullable Path credentialRequests;

  /**
   * Drops the helpers for a lent host, since they would fail in the sandbox or store a placeholder.
   * git gets the placeholders if there are any, as Git LFS wants them before its first request.
   */
  void lend(Endpoint target, @Nullable PlaceholderLogin login) {
    for (String scheme :
        HostNames.leadsToLoopback(target.host()) ? List.of("https", "http") : List.of("https")) {
      String key = "credential.%s://%s.helper=".formatted(scheme, target);
      settings.add(key);
      if (login != null) {
        settings.add(
            key
                + ANSWER.formatted(
                    ShellQuoting.quote(login.user()), ShellQuoting.quote(login.password())));
      }
    }
  }

  /** Adds a last helper, which answers nothing and writes down the hosts that no other knew. */
  void watch() {
    if (credentialRequests == null) {
      credentialRequests =
          Path.of(
              "/tmp", "hostgate-git-" + Long.toHexString(ThreadLocalRandom.current().nextLong()));
    }
  }

  /** Tells whether git has wanted a credential for a host, and no helper had one. */
  boolean hasAskedFor(Endpoint target) {
    if (credentialRequests == null || !Files.isRegularFile(credentialRequests, NOFOLLOW_LINKS)) {
      return false;
    }
    // A command may have put a pipe there by now, which does not block if it is opened both ways.
    try (FileChannel file =
        FileChannel.open(
            credentialRequests,
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            NOFOLLOW_LINKS)) {
      ByteBuffer bytes = ByteBuffer.allocate(MAX_BYTES);
      file.read(bytes, 0);
      List<String> hosts = Ascii.toLowerCase(UTF_8.decode(bytes.flip())).lines().toList();
      return hosts.contains(target.toString())
          || (hosts.contains(new Endpoint(target.host(), null).toString())
              && Objects.equals(target.port(), Ports.ofScheme("https")));
    } catch (IOException unreadable) {
      return false;
    }
  }

  /** Returns the variables to set on top of the command's own. */
  Map<String, String> variables(Map<String, String> command) {
    Map<String, String> variables = new TreeMap<>();
    StringJoiner added = new StringJoiner(" ");
    settings.forEach(setting -> added.add(ShellQuoting.quote(setting)));
    if (!settings.isEmpty()) {
      variables.putAll(Map.of("GIT_TERMINAL_PROMPT", "0", "GIT_ASKPASS", ""));
    }
    if (credentialRequests != null) {
      added.add(ShellQuoting.quote("credential.helper=" + WATCH.formatted(credentialRequests)));
    }
    if (added.length() > 0) {
      variables.put(SETTINGS, (command.getOrDefault(SETTINGS, "") + " " + added).strip());
    }
    return variables;
  }

  @Override
  public void close() {
    if (credentialRequests != null) {
      try {
        Files.deleteIfExists(credentialRequests);
      } catch (IOException e) {
        // The command has put something else there, which is left alone.
      }
    }
  }
}
