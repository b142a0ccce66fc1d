package dev.hostgate.agent.tool;

import dev.hostgate.Decision;
import dev.hostgate.Verdict.Status;
import dev.hostgate.gate.Gatekeeper;
import dev.hostgate.gate.IgnoredProjectKeys;
import dev.hostgate.net.Endpoint;
import dev.hostgate.net.HostNames;
import dev.hostgate.net.Url;
import dev.hostgate.policy.Entry;
import dev.hostgate.policy.Policy;
import dev.hostgate.policy.Standing;
import dev.hostgate.settings.Origin;
import dev.hostgate.state.LogEntry;
import dev.hostgate.status.Advice;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/** Holds the hosts of one call against the lists. */
record HostChecks(Gatekeeper gate, Objections objections) {
  private static final int HTTPS = 443;

  void fetch(String text) {
    mention(text);
    for (Url url : Urls.readings(text)) {
      Endpoint endpoint = endpointOf(url);
      if (endpoint != null) {
        allowOrAsk(endpoint);
      } else if (!url.isLocal() && gate.sandbox().enabled().value()) {
        objections.deny("the host of a URL cannot be read", "Write the URL out plainly");
        log(Decision.OFF, LogEntry.UNRESOLVED, new Endpoint("", null), null);
      }
    }
  }

  /** Only a denied host counts. */
  void mention(String text) {
    for (Url url : Urls.readings(text)) {
      Endpoint endpoint = endpointOf(url);
      if (endpoint != null) {
        refuseIfDenied(endpoint);
        if (url.scheme().equals("http") && url.writtenPort().isEmpty()) {
          // Some tools turn to HTTPS by themselves.
          refuseIfDenied(new Endpoint(endpoint.host(), HTTPS));
        }
      }
    }
  }

  /** Looks for a denied host among all the words. */
  void code(String text) {
    Endpoint denied = Standing.deniedIn(text, policy());
    if (denied != null) {
      Entry entry = standing(denied).entry();
      refuse(denied, entry == null ? Standing.denialOfEnding(denied, policy()) : entry);
    }
  }

  /** Notes that a command was kept from running where its destinations are not held. */
  void logUnheldCommand() {
    log(Decision.OFF, LogEntry.UNRESOLVED, new Endpoint("", null), null);
  }

  private void refuseIfDenied(Endpoint endpoint) {
    Standing standing = standing(endpoint);
    if (standing.status() == Status.DENIED) {
      refuse(endpoint, standing.entry());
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
    Standing standing = standing(endpoint);
    String status = standing.status().label();
    if (standing.status() == Status.DENIED) {
      return;
    }
    if (standing.status() == Status.ALLOWED
        || policy().isOpen()
        || !gate.sandbox().enabled().value()) {
      log(Decision.ON, status, endpoint, standing.entry());
      return;
    }
    String fact = endpoint + " is not on the allowlist";
    LogEntry entry = log(Decision.OFF, status, endpoint, null);
    Origin untrusted = new IgnoredProjectKeys(gate).allowingOnceTrusted(endpoint);
    String remedy =
        untrusted == null ? Advice.allow(entry, gate, true) : Advice.trust(untrusted, true);
    if (gate.sandbox().allowManagedDomainsOnly().value()) {
      objections.deny(fact, "To have it allowed, " + remedy);
    } else {
      objections.ask(fact, "This is policy, not a network fault. To ask for access: " + remedy);
    }
  }

  private Standing standing(Endpoint endpoint) {
    Standing standing = Standing.ofLoopback(endpoint, policy());
    if (standing.status() != Status.DENIED && endpoint.host().endsWith(".localhost")) {
      Standing machine = Standing.ofLoopback(new Endpoint("localhost", endpoint.port()), policy());
      return machine.status() == Status.DENIED ? machine : standing;
    }
    return standing;
  }

  private Policy policy() {
    return gate.network().policy();
  }

  private static @Nullable Endpoint endpointOf(Url url) {
    String host = url.isLocal() ? null : HostNames.normalise(url.host().chars());
    return host == null ? null : new Endpoint(host, url.port());
  }

  private LogEntry log(Decision decision, String status, Endpoint target, @Nullable Entry entry) {
    LogEntry line =
        new LogEntry(
            Instant.now().truncatedTo(ChronoUnit.SECONDS).toString(),
            gate.places().project().toString(),
            gate.places().session(),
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
