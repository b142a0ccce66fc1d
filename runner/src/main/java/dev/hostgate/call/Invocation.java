package dev.hostgate.call;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hostgate.network.credentials.TrustStore;
import dev.hostgate.protocol.Message;
import dev.hostgate.protocol.MessageType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** One call of hostgate as the launcher saw it. Nothing is taken from the JVM's own process. */
public final class Invocation {
  private static final List<String> SERVED = List.of("hook", "check", "run", "status");

  private final byte[] folder;
  private final int terminals;
  private final int umask;
  private final List<byte[]> arguments;
  private final List<byte[]> entries;
  private final boolean wrapped;
  private final String agent;
  private final List<byte[]> agentsEntries;
  private final Path launcher;
  private final boolean shared;

  /** Takes a {@link MessageType#CALL}. {@code shared} tells whether the JVM is the server. */
  public Invocation(Message call, Path launcher, boolean shared) {
    folder = call.bytes(1);
    terminals = call.number(2);
    umask = call.number(3);
    arguments = call.list(4);
    wrapped = call.type() == MessageType.WRAPPED_CALL;
    agent = new String(call.bytes(6), UTF_8);
    agentsEntries = call.list(7);
    entries = wrapped ? withUsersCertificates(call.list(5), agentsEntries) : call.list(5);
    this.launcher = launcher;
    this.shared = shared;
  }

  /**
   * Restores the user's own certificate variables. A wrapped agent's point into a folder that its
   * commands cannot see.
   */
  private static List<byte[]> withUsersCertificates(List<byte[]> agents, List<byte[]> users) {
    Predicate<byte[]> namesTrust =
        entry -> TrustStore.isVariable(StringUtils.substringBefore(new String(entry, UTF_8), '='));
    return Stream.concat(
            agents.stream().filter(namesTrust.negate()), users.stream().filter(namesTrust))
        .toList();
  }

  /** Returns the real path of the launcher that started this JVM. */
  public static Path ownLauncher() {
    return Path.of(System.getProperty("hostgate.launcher", "hostgate")).toAbsolutePath();
  }

  /** Returns the real path of the file named hostgate that users call. */
  public Path launcher() {
    return launcher;
  }

  public boolean isShared() {
    return shared;
  }

  /**
   * Tells whether the server may answer the call: it changes no settings, and no argument names a
   * file that differs from process to process.
   */
  public boolean serverMayAnswer() {
    for (byte[] bytes : arguments) {
      String argument = new String(bytes, UTF_8);
      if (argument.startsWith("/dev/")
          || argument.startsWith("--settings=/dev/")
          || argument.contains("/proc/self")) {
        return false;
      }
    }
    return isPerCommandCall();
  }

  public boolean isPerCommandCall() {
    return SERVED.contains(subcommand());
  }

  /** Tells whether the call comes from inside {@code hostgate wrap}, and so cannot be trusted. */
  public boolean isWrapped() {
    return wrapped;
  }

  public boolean isRun() {
    return subcommand().equals("run") || subcommand().equals("wrap");
  }

  private String subcommand() {
    return arguments.isEmpty() ? "" : new String(arguments.get(0), UTF_8);
  }

  public Path folder() throws BadInputException {
    return Path.of(Utf8.decode(folder, "the working folder's name"));
  }

  public List<String> arguments() throws BadInputException {
    List<String> decoded = new ArrayList<>();
    for (byte[] argument : arguments) {
      decoded.add(Utf8.decode(argument, "argument " + (decoded.size() + 1)));
    }
    return decoded;
  }

  /**
   * Returns the environment for analysis, in which bytes that are not UTF-8 become U+FFFD. The
   * command itself gets the original {@link #entries}.
   */
  public Map<String, String> environment() {
    return decode(entries);
  }

  /** Returns {@link #environment} together with the environment that hostgate itself uses. */
  AgentEnvironment environments() {
    Map<String, String> called = environment();
    AgentEnvironment both =
        new AgentEnvironment(
            agent, agent.isEmpty() && !wrapped ? called : decode(agentsEntries), called);
    both.dropFirstSessionsSwitches();
    if (isRun()) {
      both.takePinnedProject();
    }
    return both;
  }

  private static Map<String, String> decode(List<byte[]> entries) {
    Map<String, String> environment = new HashMap<>();
    for (byte[] bytes : entries) {
      String entry = new String(bytes, UTF_8);
      int equals = entry.indexOf('=');
      if (equals > 0) {
        // Of two entries with one name, bash keeps the last.
        environment.put(entry.substring(0, equals), entry.substring(equals + 1));
      }
    }
    return environment;
  }

  /** Returns the environment's entries as the caller has them. */
  public List<byte[]> entries() {
    return entries;
  }

  public int umask() {
    return umask;
  }

  /** Tells whether the caller's descriptor 0, 1 or 2 is a terminal. */
  public boolean isTerminal(int descriptor) {
    return (terminals >> descriptor & 1) == 1;
  }

  /** Tells whether standard output is a terminal on which colour is wanted. */
  public boolean wantsColour() {
    if (!isTerminal(1)) {
      return false;
    }
    Map<String, String> environment = environment();
    return environment.getOrDefault("NO_COLOR", "").isEmpty()
        && !environment.getOrDefault("TERM", "").equals("dumb");
  }
}
