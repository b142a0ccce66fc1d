package dev.hostgate.policy;

import dev.hostgate.Verdict;
import dev.hostgate.net.Endpoint;
import dev.hostgate.policy.entry.Entry;
import dev.hostgate.policy.entry.EntryList;
import dev.hostgate.policy.entry.NetworkPolicy;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Whether a policy allows a destination, denies it or does not list it.
 *
 * @param entry the entry that allows or denies it
 */
public record HostMatch(Verdict.Status status, @Nullable Entry entry) {
  /** A connection to any of these arrives at the same server. The usual ones come first. */
  private static final List<String> LOOPBACK =
      List.of("localhost", "127.0.0.1", "::1", "0.0.0.0", "::");

  public static HostMatch of(Endpoint endpoint, NetworkPolicy policy) {
    Entry denial = policy.denied().match(endpoint);
    if (denial != null) {
      return new HostMatch(Verdict.Status.DENIED, denial);
    }
    Entry entry = policy.allowed().match(endpoint);
    return new HostMatch(entry == null ? Verdict.Status.UNLISTED : Verdict.Status.ALLOWED, entry);
  }

  /**
   * Judges a port of the machine's loopback when the name that the client used is not known. So an
   * entry for any spelling counts, and an allow entry for a name below {@code localhost} does too.
   * Any other address, such as 127.0.0.2, is judged as itself.
   */
  public static HostMatch ofLoopback(Endpoint target, NetworkPolicy policy) {
    if (!LOOPBACK.contains(target.host())) {
      return of(target, policy);
    }
    Entry denial = matchLoopback(policy.denied(), target.port());
    if (denial != null) {
      return new HostMatch(Verdict.Status.DENIED, denial);
    }
    Entry entry = matchLoopback(policy.allowed(), target.port());
    if (entry == null) {
      entry = allowedBelowLocalhost(policy, target.port());
    }
    return new HostMatch(entry == null ? Verdict.Status.UNLISTED : Verdict.Status.ALLOWED, entry);
  }

  /** An entry that names a spelling is preferred to a range or a wildcard. */
  private static @Nullable Entry matchLoopback(EntryList list, @Nullable Integer port) {
    Entry broad = null;
    for (String spelling : LOOPBACK) {
      Entry entry = list.match(new Endpoint(spelling, port));
      if (entry != null && entry.endpoint() != null) {
        return entry;
      }
      broad = broad == null ? entry : broad;
    }
    return broad;
  }

  /** An entry whose names are all denied on the port allows nothing there. */
  private static @Nullable Entry allowedBelowLocalhost(
      NetworkPolicy policy, @Nullable Integer port) {
    for (Entry entry : policy.allowed().belowLocalhost(port)) {
      Entry onPort = new Entry(entry.kind(), entry.host(), null, port, entry.origin());
      if (policy.denied().covering(onPort) == null) {
        return entry;
      }
    }
    return null;
  }

  /** Returns the deny entry that matches every host whose name has this ending, or null. */
  public static @Nullable Entry denialOfEnding(Endpoint ending, NetworkPolicy policy) {
    return policy.denied().matchEnding(ending);
  }

  /** Returns a denied host that is named in text which could not be analysed, or null. */
  public static @Nullable Endpoint deniedIn(String text, NetworkPolicy policy) {
    DeniedNameSearch.Match match = DeniedNameSearch.find(text, policy.denied());
    return match == null ? null : match.endpoint();
  }
}
