package dev.hostgate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * One call of hostgate as the launcher saw it. Nothing is taken from the JVM's own process.
 *
 * <p>The launcher writes these fields, each ended by NUL: the working folder; the numbers of the
 * standard streams that are terminals, as in {@code 12}; the number of arguments; the arguments;
 * and the environment's entries.
 */
public final class Invocation {
  private static final int HEADER_FIELDS = 3;
  private static final List<String> SERVED = List.of("hook", "check", "run", "status");

  private final List<byte[]> fields;
  private final int environmentStart;
  private final Path launcher;
  private final boolean shared;

  private Invocation(List<byte[]> fields, Path launcher, boolean shared) {
    this.fields = fields;
    this.launcher = launcher;
    this.shared = shared;
    this.environmentStart = HEADER_FIELDS + Integer.parseInt(lenient(2));
  }

  /** Reads a call that has this JVM to itself. */
  static Invocation read(InputStream description) throws IOException {
    return parse(description.readAllBytes(), ownLauncher(), false);
  }

  /** Returns the real path of the launcher that started this JVM. */
  static Path ownLauncher() throws IOException {
    String path = System.getProperty("hostgate.launcher");
    return path == null ? Path.of("hostgate").toAbsolutePath() : Path.of(path).toRealPath();
  }

  /** {@code shared} tells whether the JVM is the server. */
  static Invocation parse(byte[] bytes, Path launcher, boolean shared) throws IOException {
    List<byte[]> fields = new ArrayList<>();
    int start = 0;
    for (int at = 0; at < bytes.length; at++) {
      if (bytes[at] == 0) {
        fields.add(Arrays.copyOfRange(bytes, start, at));
        start = at + 1;
      }
    }
    if (fields.size() < HEADER_FIELDS) {
      throw new IOException("the launcher's request is incomplete");
    }
    return new Invocation(fields, launcher, shared);
  }

  /** Returns the real path of the script named hostgate. */
  public Path launcher() {
    return launcher;
  }

  boolean isShared() {
    return shared;
  }

  /**
   * Tells whether the call is one that changes no settings, and no argument may name a file that
   * differs from process to process.
   */
  boolean suitsServer() {
    for (int field = HEADER_FIELDS; field < environmentStart; field++) {
      String argument = lenient(field);
      if (argument.startsWith("/dev/")
          || argument.startsWith("--settings=/dev/")
          || argument.startsWith("--answer")
          || argument.contains("/proc/self")) {
        return false;
      }
    }
    return environmentStart > HEADER_FIELDS && SERVED.contains(lenient(HEADER_FIELDS));
  }

  /** Tells whether the launcher expects a plan on standard output. */
  boolean isRun() {
    return environmentStart > HEADER_FIELDS && lenient(HEADER_FIELDS).equals("run");
  }

  public Path folder() throws BadInputException {
    return Path.of(Utf8.decode(fields.get(0), "the working folder's name"));
  }

  List<String> arguments() throws BadInputException {
    List<String> arguments = new ArrayList<>();
    for (byte[] argument : fields.subList(HEADER_FIELDS, environmentStart)) {
      arguments.add(Utf8.decode(argument, "argument " + (arguments.size() + 1)));
    }
    return arguments;
  }

  /**
   * Returns the environment for analysis, in which bytes that are not UTF-8 become U+FFFD. The
   * command itself gets the original from the launcher.
   */
  public Map<String, String> environment() {
    Map<String, String> environment = new HashMap<>();
    for (int field = environmentStart; field < fields.size(); field++) {
      String entry = lenient(field);
      int equals = entry.indexOf('=');
      if (equals > 0) {
        // Of two entries with one name, bash keeps the last.
        environment.put(entry.substring(0, equals), entry.substring(equals + 1));
      }
    }
    return environment;
  }

  /** Returns the environment's entries as the caller has them. */
  List<byte[]> entries() {
    return fields.subList(environmentStart, fields.size());
  }

  /** Tells whether the caller's descriptor 0, 1 or 2 is a terminal. */
  public boolean isTerminal(int descriptor) {
    return lenient(1).contains(Integer.toString(descriptor));
  }

  /** Tells whether standard output is a terminal on which colour is wanted. */
  public boolean wantsColour() {
    Map<String, String> environment = environment();
    return isTerminal(1)
        && environment.getOrDefault("NO_COLOR", "").isEmpty()
        && !environment.getOrDefault("TERM", "").equals("dumb");
  }

  private String lenient(int field) {
    return new String(fields.get(field), UTF_8);
  }
}
