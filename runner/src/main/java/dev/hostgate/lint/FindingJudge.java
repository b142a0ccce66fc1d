package dev.hostgate.lint;

import dev.hostgate.Verdict;
import dev.hostgate.finding.ScriptFinding;
import dev.hostgate.grammar.tree.Span;
import dev.hostgate.lint.read.SystemMirrors;
import dev.hostgate.lint.source.AutomationFile;
import dev.hostgate.net.Endpoint;
import dev.hostgate.net.UrlRedaction;
import dev.hostgate.policy.HostMatch;
import dev.hostgate.policy.entry.Entry;
import dev.hostgate.policy.entry.NetworkPolicy;
import dev.hostgate.registry.Presets;
import dev.hostgate.report.SourceLine;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Holds what the analysis has met against the policy, and puts it into words. */
final class FindingJudge {
  private static final int MAX_RELATED = 6;

  private record Ruling(
      @Nullable LintRule rule,
      String message,
      @Nullable Endpoint endpoint,
      @Nullable Entry entry,
      boolean guessed) {
    Ruling(
        @Nullable LintRule rule, String message, @Nullable Endpoint host, @Nullable Entry entry) {
      this(rule, message, host, entry, false);
    }
  }

  private final NetworkPolicy policy;
  private final String rootPrefix;

  FindingJudge(NetworkPolicy policy, Path root) {
    this.policy = policy;
    this.rootPrefix = root + "/";
  }

  /**
   * Returns the finding for a sighting, or null if it is none.
   *
   * @param sites the command that does it, then each that leads to it
   * @param guessed its host may be mere data to the program
   */
  @Nullable LintFinding judge(ScriptFinding sighting, List<CommandSite> sites, boolean guessed) {
    String label = sites.get(0).label();
    String program = clean(label != null ? label : sighting.program());
    Endpoint endpoint = sighting.endpoint();
    Ruling ruling =
        switch (sighting.kind()) {
          case HOST -> contact(program, Objects.requireNonNull(endpoint), guessed);
          case UNRESOLVED -> unresolved(program, sighting.detail(), endpoint);
          case DOWNLOAD_RUN ->
              plain(LintRule.PIPED_DOWNLOAD, program + " runs " + sighting.detail());
          case SYNTAX_ERROR -> plain(LintRule.SYNTAX_ERROR, sighting.detail());
          case UNREAD -> unread(sighting.detail());
        };
    if (ruling == null) {
      return null;
    }
    List<String> via = sighting.derivation().steps().stream().map(FindingJudge::clean).toList();
    return finding(ruling, program, via, sites, sighting.kind() == ScriptFinding.Kind.UNREAD);
  }

  /** Returns the finding for a line in a language that is not read, or null. */
  @Nullable LintFinding foreign(CommandSite line) {
    Ruling ruling = unread(line.text());
    if (ruling == null && line.text().contains("://")) {
      ruling = plain(LintRule.UNRESOLVED, "a URL stands in code that is not for a POSIX shell");
    }
    return ruling == null ? null : finding(ruling, "", List.of(), List.of(line), false);
  }

  LintFinding unusedSuppression(CommandSite comment, String message) {
    return finding(
        plain(LintRule.UNUSED_SUPPRESSION, message), "", List.of(), List.of(comment), false);
  }

  private Ruling contact(String program, Endpoint endpoint, boolean guessed) {
    String system = SystemMirrors.systemOf(endpoint.host());
    if (system != null) {
      return new Ruling(null, program + " uses the mirrors of " + system, null, null);
    }
    Ruling ruling = host(program + (guessed ? " may contact " : " contacts "), endpoint);
    return guessed && ruling.rule() == LintRule.UNLISTED_HOST
        ? new Ruling(ruling.rule(), ruling.message(), endpoint, null, true)
        : ruling;
  }

  private Ruling host(String subject, Endpoint endpoint) {
    HostMatch hostMatch = HostMatch.of(endpoint, policy);
    Entry entry = hostMatch.entry();
    if (entry == null) {
      String message = subject + endpoint + ", which is not on the allowlist";
      return new Ruling(LintRule.UNLISTED_HOST, message, endpoint, null);
    }
    return hostMatch.status() == Verdict.Status.DENIED
        ? new Ruling(LintRule.DENIED_HOST, subject + endpoint + deniedBy(entry), endpoint, entry)
        : new Ruling(null, "", endpoint, entry);
  }

  private Ruling unresolved(String program, String why, @Nullable Endpoint ending) {
    Entry denial = ending == null ? null : HostMatch.denialOfEnding(ending, policy);
    if (ending == null || denial == null) {
      return plain(LintRule.UNRESOLVED, program + " has an unknown destination: " + why);
    }
    String message = program + " contacts a host that ends in " + ending.host() + deniedBy(denial);
    return new Ruling(LintRule.DENIED_HOST, message, null, denial);
  }

  private @Nullable Ruling unread(String text) {
    Endpoint denied = HostMatch.deniedIn(text, policy);
    return denied == null ? null : host("text that cannot be analysed names ", denied);
  }

  private static Ruling plain(LintRule rule, String message) {
    return new Ruling(rule, clean(message), null, null);
  }

  private String deniedBy(Entry entry) {
    return ", which is denied by " + entry + " (" + entry.origin().replace(rootPrefix, "") + ")";
  }

  private static String clean(String text) {
    return UrlRedaction.clean(text).replace(AutomationFile.ROOT + "/", "");
  }

  /**
   * A finding is placed at the command that spells its host, or else at the one that chooses what
   * runs, so that the caller of a wrapper is blamed and not the wrapper. With {@code atName} it is
   * placed at the host's name itself.
   */
  private static LintFinding finding(
      Ruling ruling, String program, List<String> via, List<CommandSite> sites, boolean atName) {
    Endpoint endpoint = ruling.endpoint();
    CommandSite site = sites.get(0);
    Span name = null;
    for (int i = 0; endpoint != null && name == null && i < sites.size(); i++) {
      name = sites.get(i).page().spelling(endpoint.host(), sites.get(i).span());
      site = name == null ? site : sites.get(i);
    }
    if (atName && name != null) {
      site = new CommandSite(site.page(), name);
    }
    CommandSite contact = site;
    for (int i = 1; name == null && i < sites.size() && sites.get(i).chooses(); i++) {
      site = sites.get(i);
    }
    FileLocation location = site.location();
    List<FileLocation> related =
        sites.stream()
            .map(CommandSite::location)
            .filter(
                other -> other.line() != location.line() || !other.file().equals(location.file()))
            .distinct()
            .limit(MAX_RELATED)
            .toList();
    LintRule rule = ruling.rule();
    return new LintFinding(
        rule,
        location,
        program,
        ruling.message(),
        endpoint,
        ruling.entry(),
        via,
        related,
        rule == null
            ? List.of()
            : SourceLine.of(site.page().text, location.line(), site.span(), name),
        rule == null ? "" : Fingerprints.of(rule, site, endpoint),
        rule == null
            ? List.of()
            : otherPrints(rule, endpoint, contact, name == null ? sites.get(0) : null),
        ruling.guessed(),
        null);
  }

  /**
   * A stored baseline may name the wrapper that connects and not its caller. It may also have
   * accepted as unknown what has turned out to be a well-known registry.
   *
   * @param unspelled the innermost command; null if a command spells the host, which was then never
   *     unknown
   */
  private static List<String> otherPrints(
      LintRule rule,
      @Nullable Endpoint endpoint,
      CommandSite contact,
      @Nullable CommandSite unspelled) {
    String atContact = Fingerprints.of(rule, contact, endpoint);
    return rule == LintRule.UNLISTED_HOST
            && unspelled != null
            && endpoint != null
            && Presets.ofHost(endpoint.host()) != null
        ? List.of(atContact, Fingerprints.of(LintRule.UNRESOLVED, unspelled, null))
        : List.of(atContact);
  }
}
