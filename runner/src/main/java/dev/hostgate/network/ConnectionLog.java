package dev.hostgate.network;

import static java.util.Objects.requireNonNull;

import dev.hostgate.Verdict;
import dev.hostgate.net.Endpoint;
import dev.hostgate.net.HostNames;
import dev.hostgate.policy.HostMatch;
import dev.hostgate.policy.entry.Entry;
import dev.hostgate.state.DecisionLog;
import dev.hostgate.state.LogEntry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Records each distinct destination of one run in the log, and keeps the blocked ones for the
 * notes.
 */
public final class ConnectionLog {
  private static final int MAX_DESTINATIONS = 2_000;

  /**
   * A destination that the command was kept from.
   *
   * @param predicted whether analysis had found it
   */
  public record Block(
      Endpoint target, ConnectionRoute.Blocked route, LogEntry entry, boolean predicted) {}

  private record Hint(Endpoint target, ConnectionRoute.Blocked route, boolean onlyOnFailure) {}

  private final RunPolicy run;
  private final Set<String> seen = new HashSet<>();
  private final Set<String> hostsSeen = new HashSet<>();
  private final Map<Endpoint, String> programs = new HashMap<>();
  private final Map<String, Hint> hints = new LinkedHashMap<>();
  private final List<Block> blocks = new ArrayList<>();
  private final Set<String> faults = new LinkedHashSet<>();
  private final Set<Endpoint> reached = new LinkedHashSet<>();
  private String lastProgram = "";

  public ConnectionLog(RunPolicy run) {
    this.run = run;
  }

  public synchronized List<Block> blocks() {
    return List.copyOf(blocks);
  }

  /** Returns the destinations that the command was let through to, and that have not failed. */
  public synchronized List<Endpoint> reached() {
    return List.copyOf(reached);
  }

  /**
   * Returns a sentence for each failure that hostgate caused and that was not due to the policy.
   */
  public synchronized List<String> faults() {
    return List.copyOf(faults);
  }

  public synchronized void fault(String sentence) {
    if (faults.size() < MAX_DESTINATIONS) {
      faults.add(sentence);
    }
  }

  /** Notes which program is about to use a destination. */
  public synchronized void attribute(Endpoint target, String program) {
    if (programs.size() < MAX_DESTINATIONS) {
      programs.put(target, program);
    }
  }

  /**
   * Notes which program is about to use the resolver or the proxy, where its host is not yet known.
   */
  public synchronized void attributeNext(String program) {
    lastProgram = program;
  }

  /** Attributes a destination to the program that last used the resolver or the proxy. */
  public synchronized void attributeToLast(Endpoint target) {
    attribute(target, lastProgram);
  }

  /** Tells whether a connection to a destination has been let through. */
  public synchronized boolean hasAllowed(Endpoint target) {
    return seen.contains(target + " " + ConnectionRoute.Allowed.class);
  }

  /** Returns the program that has been seen to use a destination, or nothing. */
  public synchronized String programOf(Endpoint target) {
    return programs.getOrDefault(target, "");
  }

  /**
   * Notes a lookup, or another step that usually comes before a connection. It is recorded at the
   * end, and only if no connection followed.
   */
  public synchronized void hint(
      Endpoint target, ConnectionRoute.Blocked route, boolean onlyOnFailure) {
    if (hints.size() < MAX_DESTINATIONS) {
      hints.putIfAbsent(target.host(), new Hint(target, route, onlyOnFailure));
    }
  }

  public synchronized void recordHints(boolean commandFailed) {
    for (Hint hint : hints.values()) {
      if (!hostsSeen.contains(hint.target().host()) && (commandFailed || !hint.onlyOnFailure())) {
        record(hint.target(), hint.route());
      }
    }
    hints.clear();
  }

  public synchronized void record(Endpoint attempted, ConnectionRoute route) {
    if (seen.size() >= MAX_DESTINATIONS || !seen.add(attempted + " " + route.getClass())) {
      return;
    }
    hostsSeen.add(attempted.host());
    Verdict.Host prediction = predictionOf(attempted);
    Endpoint target =
        prediction == null ? attempted : new Endpoint(prediction.host(), attempted.port());
    String program = programOf(attempted);
    if (program.isEmpty() && prediction != null) {
      program = prediction.program();
    }
    reached.remove(target);
    if (route instanceof ConnectionRoute.Allowed allowed) {
      reached.add(target);
      log(entry(target, program, allowed.hostMatch(), null, prediction, allowed.filterBlocks()));
    } else if (route instanceof ConnectionRoute.Blocked blocked) {
      LogEntry entry = entry(target, program, blocked.hostMatch(), blocked, prediction, true);
      blocks.add(new Block(target, blocked, entry, prediction != null));
      log(entry);
    } else if (route instanceof ConnectionRoute.Failed failed && !failed.ordinary()) {
      fault("cannot reach " + target + ": " + failed.why());
    }
  }

  private Verdict.@Nullable Host predictionOf(Endpoint target) {
    for (Verdict.Host host : run.verdict().hosts()) {
      boolean same =
          host.host().equals(target.host())
              || (target.host().equals("localhost") && HostNames.leadsToLoopback(host.host()));
      if (same
          && (host.port() == null || target.port() == null || host.port().equals(target.port()))) {
        return host;
      }
    }
    return null;
  }

  private LogEntry entry(
      Endpoint target,
      String program,
      HostMatch hostMatch,
      ConnectionRoute.@Nullable Blocked blocked,
      Verdict.@Nullable Host prediction,
      boolean filterBlocks) {
    String address = blocked == null ? null : blocked.address();
    Entry entry = hostMatch.entry();
    String status = hostMatch.status().label();
    if (blocked != null && blocked.cause() == ConnectionRoute.Cause.UNSUPPORTED) {
      status = LogEntry.UNSUPPORTED;
    }
    return LogEntry.ofConnection(
        run.policyContext().hostgatePaths(),
        blocked == null ? "on" : "off",
        address == null ? status : LogEntry.LOCAL_ADDRESS,
        target,
        program,
        address != null ? address : entry == null ? "" : entry.toString(),
        address != null || entry == null ? "" : entry.origin(),
        new LogEntry.Connection(
            run.mode().label(),
            prediction != null,
            filterBlocks
                && (blocked == null || blocked.cause() != ConnectionRoute.Cause.UNDECLARED)));
  }

  /**
   * Writes to the log. If the command was decided as a whole, its predicted hosts are there
   * already.
   */
  private void log(LogEntry entry) {
    boolean known =
        !RunPolicy.holdsEveryCommand(run.policyContext())
            && requireNonNull(entry.connection()).predicted()
            && entry.decision().equals(run.verdict().decision().label());
    if (!known) {
      DecisionLog.append(run.policyContext().hostgatePaths(), List.of(entry));
    }
  }
}
