package dev.hostgate.state;

import com.google.common.primitives.Ints;
import dev.hostgate.Decision;
import dev.hostgate.SettingsException;
import dev.hostgate.Verdict;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.net.Endpoint;
import dev.hostgate.settings.HostgatePaths;
import dev.hostgate.settings.StateFile;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What became of one destination or one blocked path. It holds no text of the command but the
 * program's name.
 *
 * @param time in UTC, to the second, as ISO 8601 writes it
 * @param decision the network that the command got: on, off or refused; empty for a path
 * @param status allowed, denied or unlisted; or {@link #UNRESOLVED}, and then the host is empty;
 *     for a path {@link #BLOCKED}, and the host is empty too
 * @param entry the one that allows or denies the host, or empty
 * @param source where that entry comes from
 * @param connection what is added if this is a connection that was seen, and not a prediction
 * @param blockedPath what is added if this is a path, and not a destination
 */
public record LogEntry(
    String time,
    String project,
    String session,
    String decision,
    String status,
    String host,
    @Nullable Integer port,
    String program,
    String entry,
    String source,
    @Nullable Connection connection,
    @Nullable BlockedPath blockedPath) {
  public static final String UNRESOLVED = "unresolved";

  /** The status of an allowed name that leads to this machine. The entry is then that address. */
  public static final String LOCAL_ADDRESS = "local-address";

  /** The status of an allowed host that cannot be reached in the way that a program tried. */
  public static final String UNSUPPORTED = "unsupported";

  /** The status of a command that an agent ran outside the sandbox. The program is the agent. */
  static final String UNSANDBOXED = "unsandboxed";

  /**
   * The status of a host to which a credential was sent. The entry is then where that comes from.
   */
  public static final String LENT = "lent";

  /** The status of every path. */
  public static final String BLOCKED = "blocked";

  /**
   * How a connection relates to the analysis and to the mode filter.
   *
   * @param mode the run's mode
   */
  public record Connection(String mode, boolean predicted, boolean filterBlocks) {}

  /**
   * A write that the sandbox stopped, or a read of a hidden path.
   *
   * @param grantable whether {@code hostgate path allow} can open it
   */
  public record BlockedPath(String path, boolean write, boolean grantable) {
    public String access() {
      return write ? "write" : "read";
    }
  }

  private static final int MAX_PER_COMMAND = 50;
  private static final int MAX_TEXT = 255;
  private static final int MAX_PATH = 4096;

  /** Returns the entries for a command that gets what its verdict says. */
  public static List<LogEntry> of(Verdict verdict, HostgatePaths hostgatePaths) {
    return of(verdict, verdict.decision(), hostgatePaths);
  }

  /**
   * Returns an entry for each different destination; of very many, the denials come first.
   *
   * @param network what the command gets, which outside the sandbox is never off
   */
  public static List<LogEntry> of(Verdict verdict, Decision network, HostgatePaths hostgatePaths) {
    if (verdict.hosts().isEmpty() && verdict.unresolved().isEmpty()) {
      return List.of();
    }
    String now = now();
    String project = hostgatePaths.project().toString();
    String decision = network.label();
    Set<String> seen = new LinkedHashSet<>();
    List<LogEntry> denials = new ArrayList<>();
    List<LogEntry> others = new ArrayList<>();
    for (Verdict.Host host : verdict.hosts()) {
      if (seen.add(host.endpoint() + " " + host.program())) {
        (host.status() == Verdict.Status.ALLOWED ? others : denials)
            .add(
                new LogEntry(
                    now,
                    project,
                    hostgatePaths.session(),
                    decision,
                    host.status().label(),
                    bounded(host.host(), MAX_TEXT),
                    host.port(),
                    name(host.program()),
                    host.entry() == null ? "" : host.entry(),
                    host.entryOrigin() == null ? "" : host.entryOrigin(),
                    null,
                    null));
      }
    }
    for (Verdict.Unresolved unknown : verdict.unresolved()) {
      String program = name(unknown.program());
      if (seen.add(program)) {
        denials.add(
            new LogEntry(
                now,
                project,
                hostgatePaths.session(),
                decision,
                UNRESOLVED,
                "",
                null,
                program,
                "",
                "",
                null,
                null));
      }
    }
    denials.addAll(others);
    return denials.subList(0, Math.min(denials.size(), MAX_PER_COMMAND));
  }

  /** Returns the entry for a connection that was made, "on", or blocked, "off". */
  public static LogEntry ofConnection(
      HostgatePaths hostgatePaths,
      String decision,
      String status,
      Endpoint target,
      String program,
      String entry,
      String source,
      Connection connection) {
    return new LogEntry(
        now(),
        hostgatePaths.project().toString(),
        hostgatePaths.session(),
        decision,
        status,
        target.host(),
        target.port(),
        name(program),
        entry,
        source,
        connection,
        null);
  }

  /** Returns the entry for the use of a lent credential, which is named but never shown. */
  public static LogEntry ofCredential(
      HostgatePaths hostgatePaths, Endpoint target, String program, String credential) {
    return new LogEntry(
        now(),
        hostgatePaths.project().toString(),
        hostgatePaths.session(),
        Decision.ON.label(),
        LENT,
        target.host(),
        target.port(),
        name(program),
        credential,
        "",
        null,
        null);
  }

  /**
   * Returns the entry for a blocked write, or a read of a hidden path.
   *
   * @param path absolute
   * @param grantable false for what no grant can open
   */
  public static LogEntry ofPath(
      HostgatePaths hostgatePaths, String program, Path path, boolean write, boolean grantable) {
    String text = path.toString();
    // A name that is cut short, or is not UTF-8, would have the remedy grant another path.
    boolean exact = text.length() <= MAX_PATH && text.indexOf('\uFFFD') < 0;
    return new LogEntry(
        now(),
        hostgatePaths.project().toString(),
        hostgatePaths.session(),
        "",
        BLOCKED,
        "",
        null,
        bounded(program, MAX_TEXT),
        "",
        "",
        null,
        new BlockedPath(bounded(text, MAX_PATH), write, grantable && exact));
  }

  /**
   * Returns the entry for a command that ran outside the sandbox, so that its destinations are
   * unknown.
   */
  public static LogEntry ofUnsandboxed(HostgatePaths hostgatePaths, String agent) {
    return new LogEntry(
        now(),
        hostgatePaths.project().toString(),
        hostgatePaths.session(),
        Decision.ON.label(),
        UNSANDBOXED,
        "",
        null,
        agent,
        "",
        "",
        null,
        null);
  }

  private static String now() {
    return Instant.ofEpochSecond(System.currentTimeMillis() / 1000).toString();
  }

  /**
   * Tells whether this path or destination was blocked, or is a reason for which its command had no
   * network.
   */
  public boolean isDenial() {
    return !decision.equals("on")
        && (connection != null || !status.equals(Verdict.Status.ALLOWED.label()));
  }

  /** Returns host and port as an entry; empty for a path or an unresolved destination. */
  public String endpoint() {
    return new Endpoint(host, port == null || port == 0 ? null : port).toString();
  }

  public JsonBuilder json() {
    JsonBuilder json =
        JsonBuilder.versioned()
            .with("time", time)
            .with("project", project)
            .with("session", session)
            .with("decision", decision.isEmpty() ? null : decision)
            .with("status", status)
            .with("host", host.isEmpty() ? null : host)
            .with("port", port)
            .with("program", program)
            .with("entry", entry.isEmpty() ? null : entry)
            .with("source", source.isEmpty() ? null : source);
    if (blockedPath != null) {
      return json.with("mode", null)
          .with("predicted", false)
          .with("filterBlocks", null)
          .with("path", blockedPath.path())
          .with("access", blockedPath.access())
          .with("grantable", blockedPath.grantable());
    }
    return json.with("mode", connection == null ? "preflight" : connection.mode())
        .with("predicted", connection == null || connection.predicted())
        .with("filterBlocks", connection == null ? null : connection.filterBlocks());
  }

  static LogEntry parse(String line) throws SettingsException {
    DocumentNode root = StateFile.parse(line, "a line of the log");
    String mode = root.textOf("mode");
    return new LogEntry(
        root.textOf("time"),
        root.textOf("project"),
        root.textOf("session"),
        root.textOf("decision"),
        root.textOf("status"),
        root.textOf("host"),
        Ints.tryParse(root.textOf("port")),
        root.textOf("program"),
        root.textOf("entry"),
        root.textOf("source"),
        !root.textOf("filterBlocks").matches("true|false")
            ? null
            : new Connection(
                mode,
                root.textOf("predicted").equals("true"),
                root.textOf("filterBlocks").equals("true")),
        root.textOf("path").isEmpty()
            ? null
            : new BlockedPath(
                root.textOf("path"),
                root.textOf("access").equals("write"),
                root.textOf("grantable").equals("true")));
  }

  /**
   * Returns a program name that is safe to log. If the name is computed, the finding has more of
   * the command instead.
   */
  private static String name(String program) {
    return program.indexOf(' ') < 0 ? bounded(program, MAX_TEXT) : "?";
  }

  private static String bounded(String text, int max) {
    return text.length() <= max ? text : text.substring(0, max) + "…";
  }
}
