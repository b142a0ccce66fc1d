package dev.hostgate.agent.tool;

import dev.hostgate.Decision;
import dev.hostgate.Verdict.Status;
import dev.hostgate.net.Endpoint;
import dev.hostgate.net.HostNames;
import dev.hostgate.net.Url;
import dev.hostgate.policy.HostMatch;
import dev.hostgate.policy.PolicyContext;
import dev.hostgate.policy.entry.Entry;
import dev.hostgate.policy.entry.NetworkPolicy;
import dev.hostgate.report.NextSteps;
import dev.hostgate.sandbox.command.IgnoredProjectKeys;
import dev.hostgate.settings.SettingOrigin;
import dev.hostgate.state.LogEntry;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/** Checks the hosts of one tool call against the allowlist and the deny list. */
record HostChecks(PolicyContext policyContext, ToolObjections objections) {
  private static final int HTTPS = 443;

  void checkFetch(String text) {
    checkMentionedUrl(text);
    for (Url url : ToolUrls.readings(text)) {
      Endpoint endpoint = endpointOf(url);
      if (endpoint != null) {
        allowOrAsk(endpoint);
      } else if (!url.isLocal() && policyContext.sandbox().enabled().value()) {
        objections.deny("the host of a URL cannot be read", "Write the URL out plainly");
        log(Decision.OFF, LogEntry.UNRESOLVED, new Endpoint("", null), null);
      }
    }
  }

  /** Checks a URL that may never be fetched, so only a denied host is an objection. */
  void checkMentionedUrl(String text) {
    for (Url url : ToolUrls.readings(text)) {
      Endpoint endpoint = endpointOf(url);
      if (endpoint != null) {
        refuseIfDenied(endpoint);
        if (url.scheme().equals("http") && url.writtenPort().isEmpty()) {
          // Some tools switch to HTTPS by themselves.
          refuseIfDenied(new Endpoint(endpoint.host(), HTTPS));
        }
      }
    }
  }

  /** Looks for a denied host among all the words. */
  void checkCode(String text) {
    Endpoint denied = HostMatch.deniedIn(text, policy());
    if (denied != null) {
      Entry entry = hostMatch(denied).entry();
      refuse(denied, entry == null ? HostMatch.denialOfEnding(denied, policy()) : entry);
    }
  }

  /** Logs that a command was not run, because nothing would have filtered its connections. */
  void logUnheldCommand() {
    log(Decision.OFF, LogEntry.UNRESOLVED, new Endpoint("", null), null);
  }

  private void refuseIfDenied(Endpoint endpoint) {
    HostMatch hostMatch = hostMatch(endpoint);
    if (hostMatch.status() == Status.DENIED) {
      refuse(endpoint, hostMatch.entry());
    }
  }

  private void refuse(Endpoint endpoint, @Nullable Entry entry) {
    String source = entry == null ? "" : " by the entry " + entry + " (" + entry.origin() + ")";
    objections.deny(
        endpoint.host() + " is denied" + source,
        "This is policy. Do not try another way to that host: go on without it, or tell the user");
    log(Decision.REFUSED, Status.DENIED.label(), endpoint, entry);
  }

  private void allowOrAsk(Endpoint endpoint) {
    HostMatch hostMatch = hostMatch(endpoint);
    String status = hostMatch.status().label();
    if (hostMatch.status() == Status.DENIED) {
      return;
    }
    if (hostMatch.status() == Status.ALLOWED
        || policy().isOpen()
        || !policyContext.sandbox().enabled().value()) {
      log(Decision.ON, status, endpoint, hostMatch.entry());
      return;
    }
    String fact = endpoint + " is not on the allowlist";
    LogEntry entry = log(Decision.OFF, status, endpoint, null);
    SettingOrigin untrusted = new IgnoredProjectKeys(policyContext).allowingOnceTrusted(endpoint);
    String remedy =
        untrusted == null
            ? NextSteps.allow(entry, policyContext, true)
            : NextSteps.trust(untrusted, true);
    if (policyContext.sandbox().allowManagedDomainsOnly().value()) {
      objections.deny(fact, "To have it allowed, " + remedy);
    } else {
      objections.ask(fact, "This is policy, not a network fault. To ask for access: " + remedy);
    }
  }

  private HostMatch hostMatch(Endpoint endpoint) {
    HostMatch hostMatch = HostMatch.ofLoopback(endpoint, policy());
    if (hostMatch.status() != Status.DENIED && endpoint.host().endsWith(".localhost")) {
      HostMatch machine =
          HostMatch.ofLoopback(new Endpoint("localhost", endpoint.port()), policy());
      return machine.status() == Status.DENIED ? machine : hostMatch;
    }
    return hostMatch;
  }

  private NetworkPolicy policy() {
    return policyContext.network().policy();
  }

  private static @Nullable Endpoint endpointOf(Url url) {
    String host = url.isLocal() ? null : HostNames.normalise(url.host().chars());
    return host == null ? null : new Endpoint(host, url.port());
  }

  private LogEntry log(Decision decision, String status, Endpoint target, @Nullable Entry entry) {
    LogEntry line =
        new LogEntry(
            Instant.now().truncatedTo(ChronoUnit.SECONDS).toString(),
            policyContext.hostgatePaths().project().toString(),
            policyContext.hostgatePaths().session(),
            decision.label(),
            status,
            target.host(),
            target.port(),
            objections.tool(),
            entry == null ? "" : entry.toString(),
            entry == null ? "" : entry.origin(),
            null,
            null);
    objections.log(line);
    return line;
  }
}
