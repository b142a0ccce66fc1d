package dev.hostgate.run;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.hostgate.net.HostNames;
import dev.hostgate.network.ConnectionLog;
import dev.hostgate.network.ConnectionRoute;
import dev.hostgate.network.RunPolicy;
import dev.hostgate.registry.AgentBaseline;
import dev.hostgate.report.AllowAdvice;
import dev.hostgate.report.NextSteps;
import dev.hostgate.report.Printable;
import dev.hostgate.sandbox.command.IgnoredProjectKeys;
import dev.hostgate.settings.SandboxSettings;
import dev.hostgate.settings.SettingOrigin;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Reports the connections that were seen to be blocked, each with the step that allows it.
 *
 * @param forAgent whether the reader can only ask a person, and not change anything
 */
record ConnectionNotes(RunPolicy run, boolean forAgent) {
  private static final int MAX_NOTES = 20;

  /** {@code explained} tells whether another note already says how to allow the predicted hosts. */
  List<String> lines(ConnectionLog log, boolean explained) {
    List<String> lines =
        new ArrayList<>(Lists.newArrayList(Iterables.limit(log.faults(), MAX_NOTES)));
    List<ConnectionLog.Block> blocks =
        log.blocks().stream()
            .filter(
                block -> !(run.wholeProgram() && AgentBaseline.isTelemetry(block.target().host())))
            .toList();
    IgnoredProjectKeys keys = new IgnoredProjectKeys(run.policyContext());
    Set<String> ignoredKeys = new LinkedHashSet<>();
    List<String> unexplained = new ArrayList<>();
    String firstUnlisted = null;
    for (ConnectionLog.Block block : Iterables.limit(blocks, MAX_NOTES)) {
      String program = block.entry().program();
      String line =
          ("blocked " + kind(block) + block.target())
              + (program.isEmpty() ? "" : " (" + program + ")")
              + (": " + block.route().why() + ".");
      lines.add(explained && block.predicted() ? line : line + " To allow it: " + remedy(block));
      if (!explained || !block.predicted()) {
        ignoredKeys.addAll(
            keys.forHost(block.target(), block.route().hostMatch().status(), run.held()));
        if (block.route().cause() == ConnectionRoute.Cause.UNLISTED && !isManaged()) {
          unexplained.add(block.target().host());
        }
      }
      if (firstUnlisted == null && block.route().cause() == ConnectionRoute.Cause.UNLISTED) {
        firstUnlisted = Printable.shellQuote(block.target().toString());
      }
    }
    if (blocks.size() > MAX_NOTES) {
      lines.add("hostgate net log lists " + (blocks.size() - MAX_NOTES) + " more");
    }
    lines.addAll(AllowAdvice.presetHints(unexplained));
    lines.addAll(ignoredKeys);
    if (!blocks.isEmpty() && !explained) {
      boolean offers = firstUnlisted != null && !forAgent && !isManaged();
      lines.add(
          "This is policy, not a network fault"
              + (offers ? "; to ask a person: " + request(requireNonNull(firstUnlisted)) : "."));
    }
    return Lists.transform(lines, RunNotes::line);
  }

  /** Only lookups and pings have no port. */
  private static String kind(ConnectionLog.Block block) {
    if (block.target().port() != null) {
      return "";
    }
    return block.entry().program().startsWith("ping") ? "a ping of " : "a lookup of ";
  }

  private String remedy(ConnectionLog.Block block) {
    ConnectionRoute.Cause cause = block.route().cause();
    SettingOrigin untrusted =
        cause == ConnectionRoute.Cause.UNLISTED
            ? new IgnoredProjectKeys(run.policyContext()).allowingOnceTrusted(block.target())
            : null;
    String allow =
        untrusted == null
            ? NextSteps.allow(block.entry(), run.policyContext(), forAgent)
            : NextSteps.trust(untrusted, forAgent);
    // A command with no network, or one that is held to its own hosts, must also name this one.
    boolean mustName =
        cause == ConnectionRoute.Cause.UNLISTED
            && !block.predicted()
            && !HostNames.leadsToLoopback(block.target().host())
            && (!run.held() || run.mode() == SandboxSettings.Mode.EXACT);
    return mustName
        ? allow + ", then " + NextSteps.declareHost(block.entry(), run.policyContext(), forAgent)
        : allow;
  }

  private boolean isManaged() {
    return run.policyContext().sandbox().allowManagedDomainsOnly().value();
  }

  private static String request(String entry) {
    return "hostgate net request " + entry + " --reason TEXT";
  }
}
