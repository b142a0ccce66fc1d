package dev.hostgate.status;

import dev.hostgate.Verdict;
import dev.hostgate.net.Endpoint;
import dev.hostgate.policy.HostMatch;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.report.NextSteps;
import dev.hostgate.report.Printable;
import dev.hostgate.settings.HostgatePaths;
import dev.hostgate.state.DecisionLog;
import dev.hostgate.state.InsideSandbox;
import dev.hostgate.state.JsonBuilder;
import dev.hostgate.state.LogEntry;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The parts of the decision log that the caller is shown. */
public record DecisionHistory(PolicyContext policyContext) {
  private static final int DENIALS = 5;
  private static final int SUMMARISED = 3;

  /** Returns the last entries of this project and this session, or of all. */
  public List<LogEntry> recent(boolean all, int limit) throws IOException {
    return DecisionLog.recent(policyContext.hostgatePaths(), entry -> all || isOwn(entry), limit);
  }

  /** Returns the hosts that the log shows as unlisted, and that no entry allows by now. */
  public Set<Endpoint> stillUnlisted(boolean all) throws IOException {
    Set<Endpoint> wanted = new LinkedHashSet<>();
    for (LogEntry entry : recent(all, Integer.MAX_VALUE)) {
      Endpoint host = new Endpoint(entry.host(), entry.port());
      // A host with a grant for the session is left out, and so is a denied host.
      if (entry.status().equals(Verdict.Status.UNLISTED.label())
          && HostMatch.of(host, policyContext.network().policy()).status()
              == Verdict.Status.UNLISTED) {
        wanted.add(host);
      }
    }
    return wanted;
  }

  /** Returns the last few different denials of hosts, and as many of paths. */
  List<LogEntry> denials() throws IOException {
    Set<String> seen = new HashSet<>();
    return DecisionLog.recentOfEachKind(
        policyContext.hostgatePaths(),
        entry ->
            entry.isDenial() && isOwn(entry) && seen.add(target(entry) + " " + entry.program()),
        DENIALS);
  }

  /** Returns the section of the last few denials, a line each. */
  String summary() throws IOException {
    List<LogEntry> denials = denials();
    TextTable table = new TextTable();
    for (LogEntry entry :
        denials.subList(Math.max(0, denials.size() - SUMMARISED), denials.size())) {
      String what = entry.status().equals(LogEntry.UNRESOLVED) ? "unresolved" : target(entry);
      String line = entry.program().isEmpty() ? what : what + " (" + entry.program() + ")";
      String remedy = remedy(entry);
      // A command that is cut short would grant something else.
      String whole = Printable.escape(remedy == null ? line : line + ": " + remedy);
      table.row(
          whole.length() <= SummaryRows.COLUMNS - 2
              ? whole
              : StringUtils.abbreviateMiddle(
                  Printable.escape(line), "...", SummaryRows.COLUMNS - 2));
    }
    return table.section("Recent denials (all, with remedies: hostgate net log)");
  }

  private static String target(LogEntry entry) {
    LogEntry.BlockedPath blocked = entry.blockedPath();
    return blocked == null ? entry.endpoint() : blocked.access() + " " + blocked.path();
  }

  /** Returns why decisions go unrecorded, or null if they do not. */
  public @Nullable String fault() {
    for (Path log :
        List.of(
            policyContext.hostgatePaths().logFile(), policyContext.hostgatePaths().pathLogFile())) {
      if (!InsideSandbox.isInside() && !DecisionLog.isWritable(log)) {
        return "decisions are not recorded, since " + log + " cannot be written";
      }
    }
    return null;
  }

  public void addTo(TextTable table, LogEntry entry) {
    String remedy = remedy(entry);
    LogEntry.BlockedPath blocked = entry.blockedPath();
    if (blocked != null) {
      table.row(
          entry.time(),
          "-",
          blocked.path(),
          entry.status() + " " + blocked.access(),
          entry.program(),
          remedy == null ? "no grant can allow it" : "to allow: " + remedy);
      return;
    }
    table.row(
        entry.time(),
        entry.decision(),
        entry.host().isEmpty() ? "?" : entry.endpoint(),
        entry.status(),
        entry.program(),
        remark(entry, remedy));
  }

  private static String remark(LogEntry entry, @Nullable String remedy) {
    StringJoiner remarks = new StringJoiner("; ");
    if (entry.status().equals(LogEntry.LENT)) {
      remarks.add(entry.entry());
    }
    LogEntry.Connection connection = entry.connection();
    if (connection != null && connection.filterBlocks() && remedy == null) {
      remarks.add("filter would block it");
    }
    if (connection != null && !connection.predicted()) {
      remarks.add("not predicted");
    }
    return (remedy == null ? remarks : remarks.add("to allow: " + remedy)).toString();
  }

  public JsonBuilder json(LogEntry entry) {
    return entry.json().with("remedy", remedy(entry));
  }

  private @Nullable String remedy(LogEntry entry) {
    LogEntry.BlockedPath blocked = entry.blockedPath();
    if (blocked != null) {
      String session =
          entry.session().equals(policyContext.hostgatePaths().session()) ? "" : entry.session();
      return blocked.grantable()
          ? NextSteps.allowPath(blocked.path(), blocked.write(), session)
          : null;
    }
    return entry.isDenial() ? NextSteps.allow(entry, policyContext, false) : null;
  }

  private boolean isOwn(LogEntry entry) {
    HostgatePaths hostgatePaths = policyContext.hostgatePaths();
    return entry.session().equals(hostgatePaths.session())
        || entry.project().equals(hostgatePaths.project().toString());
  }
}
