package dev.hostgate.network.credentials.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Runs the user's programs that give out credentials. That happens outside the sandbox, so nothing
 * that a command can write may choose what runs.
 */
final class HelperPrograms {
  static final Duration DEADLINE = Duration.ofSeconds(10);

  private static final int MAX_BYTES = 64 << 10;
  private static final String SYSTEM_PATH = "/usr/local/bin:/usr/bin:/bin";

  private static final List<String> PLAIN_VARIABLES =
      List.of(
          "USER",
          "LOGNAME",
          "DBUS_SESSION_BUS_ADDRESS",
          "GIT_CONFIG_NOSYSTEM",
          "GCM_CREDENTIAL_STORE",
          "https_proxy",
          "HTTPS_PROXY",
          "no_proxy",
          "NO_PROXY");

  private static final List<String> PATH_VARIABLES =
      List.of(
          "XDG_CONFIG_HOME",
          "XDG_DATA_HOME",
          "XDG_CACHE_HOME",
          "XDG_RUNTIME_DIR",
          "GIT_CONFIG_GLOBAL",
          "GIT_CONFIG_SYSTEM",
          "GH_CONFIG_DIR",
          "GNUPGHOME",
          "PASSWORD_STORE_DIR",
          "SSL_CERT_FILE");

  /** An empty GIT_ASKPASS overrides core.askPass, and that GIT_DIR is no repository. */
  private static final Map<String, String> UNATTENDED =
      Map.of(
          "GIT_TERMINAL_PROMPT", "0",
          "GIT_ASKPASS", "",
          "GIT_DIR", "/dev/null",
          "SSH_ASKPASS_REQUIRE", "never",
          "GCM_INTERACTIVE", "never",
          "GH_PROMPT_DISABLED", "1",
          "GH_NO_UPDATE_NOTIFIER", "1",
          "LC_ALL", "C");

  /** How a program ended. Either output may hold a secret. */
  record Answer(int status, String out, String err) {
    @Override
    public String toString() {
      return "status " + status;
    }
  }

  private final UserFiles user;
  private final Duration deadline;
  private final List<String> timeouts = new ArrayList<>();
  private final Set<String> hanging = new HashSet<>();
  private @Nullable List<Path> path;

  HelperPrograms(UserFiles user, Duration deadline) {
    this.user = user;
    this.deadline = deadline;
  }

  private List<Path> path() {
    if (path == null) {
      path =
          Splitter.on(':')
              .splitToStream(user.variable("PATH") + ":" + SYSTEM_PATH)
              .filter(folder -> folder.startsWith("/"))
              .map(Path::of)
              .distinct()
              .filter(folder -> !user.writable().hasProgram(folder))
              .toList();
    }
    return path;
  }

  /**
   * Returns each program of that name on the helpers' PATH. A link among them may lead anywhere.
   */
  Stream<Path> candidates(String name) {
    return path().stream()
        .map(folder -> folder.resolve(name))
        .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file));
  }

  private @Nullable Path find(String name) {
    return candidates(name)
        .filter(file -> !user.writable().hasProgram(file))
        .findFirst()
        .orElse(null);
  }

  /**
   * Returns null if the program is not installed or gives no answer.
   *
   * @param what is being asked, for a note
   */
  @Nullable Answer run(String what, String input, String name, String... arguments) {
    Path program = find(name);
    if (program == null || hanging.contains(what)) {
      return null;
    }
    List<String> command = new ArrayList<>();
    // In a session of its own it has no terminal to prompt on.
    Path setsid = find("setsid");
    if (setsid != null) {
      command.add(setsid.toString());
    }
    command.add(program.toString());
    command.addAll(List.of(arguments));
    ProcessBuilder builder = new ProcessBuilder(command).directory(new File("/"));
    builder.environment().clear();
    builder.environment().putAll(environment());
    try {
      return await(builder.start(), input);
    } catch (TimeoutException e) {
      hanging.add(what);
      timeouts.add(
          "%s gave no answer in %d s and was stopped. If it waits to be unlocked or for a sign-in, do that outside the sandbox"
              .formatted(what, deadline.toSeconds()));
    } catch (IOException | ExecutionException e) {
      user.fault(program + " could not be run to look for a credential");
    }
    return null;
  }

  /** Returns a sentence for each program that had to be stopped. */
  List<String> timeouts() {
    return timeouts;
  }

  private Map<String, String> environment() {
    Map<String, String> variables = new HashMap<>(UNATTENDED);
    variables.put("HOME", user.home().toString());
    variables.put("PATH", StringUtils.join(path(), ':'));
    for (String name : Iterables.concat(PLAIN_VARIABLES, PATH_VARIABLES)) {
      String value = user.variable(name);
      if (!value.isEmpty()
          && (PLAIN_VARIABLES.contains(name)
              || (value.startsWith("/") && !user.writable().has(Path.of(value))))) {
        variables.put(name, value);
      }
    }
    return variables;
  }

  private Answer await(Process process, String input) throws ExecutionException, TimeoutException {
    long end = System.nanoTime() + deadline.toNanos();
    Future<String> out = collect(process.getInputStream());
    Future<String> err = collect(process.getErrorStream());
    try (OutputStream in = process.getOutputStream()) {
      in.write(input.getBytes(UTF_8));
    } catch (IOException endedWithoutReading) {
      // Its status says how it went.
    }
    try {
      int status = before(end, process.onExit()).exitValue();
      // A daemon that a helper has started may keep standard error open.
      return new Answer(status, before(end, out), status == 0 ? "" : before(end, err));
    } finally {
      if (process.isAlive()) {
        List<ProcessHandle> descendants = process.descendants().toList();
        process.toHandle().destroyForcibly();
        descendants.forEach(ProcessHandle::destroyForcibly);
      }
    }
  }

  private static <T> T before(long end, Future<T> result)
      throws ExecutionException, TimeoutException {
    return Uninterruptibles.getUninterruptibly(
        result, end - System.nanoTime(), TimeUnit.NANOSECONDS);
  }

  private static Future<String> collect(InputStream stream) {
    FutureTask<String> task =
        new FutureTask<>(
            () -> {
              try (stream) {
                return new String(stream.readNBytes(MAX_BYTES), UTF_8);
              }
            });
    Thread reader = new Thread(task, "hostgate-helper");
    reader.setDaemon(true);
    reader.start();
    return task;
  }
}
