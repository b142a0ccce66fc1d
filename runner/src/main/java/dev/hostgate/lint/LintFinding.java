package dev.hostgate.lint;

import dev.hostgate.net.Endpoint;
import dev.hostgate.policy.entry.Entry;
import dev.hostgate.report.SourceLine;
import dev.hostgate.settings.HostgatePaths;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One thing to report at one place. No text in it holds a credential, but none is escaped yet.
 *
 * @param rule null for a host that is allowed, and for a system's mirrors that have no name
 * @param endpoint the host, if the finding is about one
 * @param entry the one that allows or denies the host
 * @param via the steps by which the host was derived
 * @param related the other commands on the way to the contact, innermost first
 * @param source the lines to show
 * @param fingerprint the same for as long as the file, the rule, the host and the command's text
 *     are
 * @param otherFingerprints the fingerprints by which a baseline may also know it
 * @param guessed the host is only an argument of a program that hostgate does not know
 * @param excuse why the finding does not count; null if it does
 */
public record LintFinding(
    @Nullable LintRule rule,
    FileLocation location,
    String program,
    String message,
    @Nullable Endpoint endpoint,
    @Nullable Entry entry,
    List<String> via,
    List<FileLocation> related,
    List<SourceLine> source,
    String fingerprint,
    List<String> otherFingerprints,
    boolean guessed,
    @Nullable Excuse excuse) {

  /** A suppression with its reason, or the baseline. */
  public record Excuse(boolean inSource, String reason) {}

  /** Returns the rule of a finding that has one. */
  public LintRule requireRule() {
    return Objects.requireNonNull(rule);
  }

  /** Returns {@code allowed}, {@code denied} or {@code unlisted}, for a host. */
  public String status() {
    return rule == null ? "allowed" : rule == LintRule.DENIED_HOST ? "denied" : "unlisted";
  }

  /** A repository cannot excuse a host that the managed file denies. */
  boolean isExcusable() {
    return rule != null
        && (entry == null || !entry.origin().startsWith(HostgatePaths.MANAGED_FILE));
  }

  LintFinding excused(@Nullable Excuse why) {
    return new LintFinding(
        rule,
        location,
        program,
        message,
        endpoint,
        entry,
        via,
        related,
        source,
        fingerprint,
        otherFingerprints,
        guessed,
        why);
  }
}
