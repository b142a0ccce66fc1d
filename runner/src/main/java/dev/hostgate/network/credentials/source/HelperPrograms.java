package dev.hostgate.network.credentials.source;

import com.google.common.collect.Iterables;
import dev.hostgate.network.credentials.UserPrograms;
import dev.hostgate.network.credentials.UserPrograms.Result;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks git's helpers and gh for a credential. They see little of the user's environment. */
final class HelperPrograms {
  static final Duration DEADLINE = Duration.ofSeconds(10);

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

  private final UserFiles user;
  private final Duration deadline;
  private final List<String> timeouts = new ArrayList<>();
  private final Set<String> hanging = new HashSet<>();
  private final UserPrograms programs;

  HelperPrograms(UserFiles user, Duration deadline) {
    this.user = user;
    this.deadline = deadline;
    programs = new UserPrograms(user.writable(), user.variables());
  }

  Stream<Path> candidates(String name) {
    return programs.candidates(name);
  }

  /**
   * Returns null if the program is not installed or gives no answer.
   *
   * @param what is being asked, for a note
   */
  @Nullable Result run(String what, String input, String name, String... arguments) {
    Path program = programs.find(name);
    if (program == null || hanging.contains(what)) {
      return null;
    }
    try {
      return UserPrograms.run(
          programs.command(program, List.of(arguments), environment()), input, deadline);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (TimeoutException e) {
      hanging.add(what);
      timeouts.add(
          "%s gave no answer in %d s and was stopped. If it waits to be unlocked or for a sign-in, do that outside the sandbox"
              .formatted(what, deadline.toSeconds()));
    } catch (IOException e) {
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
}
