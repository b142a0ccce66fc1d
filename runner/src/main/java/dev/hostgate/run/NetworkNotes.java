package dev.hostgate.run;

import static dev.hostgate.Verdict.Status.ALLOWED;
import static dev.hostgate.run.RunNotes.line;

import com.google.common.collect.Iterables;
import dev.hostgate.Reason;
import dev.hostgate.Verdict;
import dev.hostgate.net.Endpoint;
import dev.hostgate.net.HostNames;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.report.AllowAdvice;
import dev.hostgate.report.NextSteps;
import dev.hostgate.sandbox.command.IgnoredProjectKeys;
import dev.hostgate.settings.HostgatePaths;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Explains why a command that names a destination has no network.
 *
 * @param forAgent whether the reader can only ask a person, and not change anything
 */
record NetworkNotes(Verdict verdict, PolicyContext policyContext, boolean forAgent) {
  private static final int MAX_ENTRIES = 20;

  /**
   * Returns the notes. On loopback the command may be talking to its own server, so only a real
   * attempt gets one.
   */
  List<String> lines() {
    boolean blocked = !verdict.unresolved().isEmpty();
    for (Verdict.Host host : verdict.hosts()) {
      blocked |= !HostNames.leadsToLoopback(host.host());
    }
    return blocked ? explain() : List.of();
  }

  private List<String> explain() {
    List<String> lines = new ArrayList<>();
    lines.add(
        line(
            "the network was off: "
                + verdict.message()
                + ". This is policy, not a network fault."));
    ignoredKeys().forEach(sentence -> lines.add(line(sentence)));
    String trust = NextSteps.trust(verdict, policyContext, forAgent);
    if (trust != null) {
      lines.add(line(trust));
    }
    if (policyContext.sandbox().allowManagedDomainsOnly().value()) {
      lines.add(line("only the administrator can allow more, in " + HostgatePaths.MANAGED_FILE));
      return lines;
    }
    AllowAdvice remedy = AllowAdvice.of(verdict.hosts());
    int entries = remedy.entries().size();
    if (entries > MAX_ENTRIES) {
      lines.add(line("hostgate check lists the hosts, and how to allow them"));
    } else if (entries > 0) {
      String hosts = remedy.operands();
      remedy.presetHints().forEach(hint -> lines.add(line(hint)));
      if (!forAgent) {
        lines.add(line("to allow for one command, add " + remedy.flags()));
        lines.add(
            line("to allow from now on: hostgate net allow " + hosts + " (--forever to keep)"));
      }
      lines.add(line("to ask a person: hostgate net request " + hosts + " --reason TEXT"));
    }
    if (!verdict.unresolved().isEmpty()) {
      Verdict.Unresolved first = verdict.unresolved().get(0);
      if (verdict.reason() != Reason.UNRESOLVED) {
        lines.add(line("the destination of " + first.program() + " is unknown: " + first.why()));
      }
      lines.add(line(adviceForUnresolved()));
    }
    if (policyContext.isStrict() && !verdict.opaque().isEmpty()) {
      lines.add(line("under strict, " + NextSteps.underStrict(forAgent)));
    }
    return lines;
  }

  private Set<String> ignoredKeys() {
    IgnoredProjectKeys keys = new IgnoredProjectKeys(policyContext);
    Set<String> sentences = new LinkedHashSet<>();
    boolean blamesHost = verdict.hosts().stream().anyMatch(host -> host.status() != ALLOWED);
    for (Verdict.Host host : Iterables.limit(verdict.hosts(), MAX_ENTRIES)) {
      if (!blamesHost || host.status() != ALLOWED) {
        sentences.addAll(
            keys.forHost(new Endpoint(host.host(), host.port()), host.status(), false));
      }
    }
    return sentences;
  }

  /** Advises declaring the hosts, which only helps if the run's connections are held. */
  private String adviceForUnresolved() {
    if (policyContext.sandbox().holdsConnections()) {
      return "write the destination out, or declare it in front of that command: HOSTGATE_HOSTS=HOST:PORT";
    }
    return "write the destination out, or "
        + (forAgent ? NextSteps.REQUEST_ONE_RUN : "set HOSTGATE_NET=1 to open the whole network");
  }
}
