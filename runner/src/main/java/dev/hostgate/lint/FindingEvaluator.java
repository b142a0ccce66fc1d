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

/** Checks what the analysis has found against the policy, and writes the message. */
final class FindingEvaluator {
  private static final int MAX_RELATED = 6;

  private record Evaluation(
      @Nullable LintRule rule,
      String message,
      @Nullable Endpoint endpoint,
      @Nullable Entry entry,
      boolean guessed) {
    Evaluation(
        @Nullable LintRule rule, String message, @Nullable Endpoint host, @Nullable Entry entry) {
      this(rule, message, host, entry, false);
    }
  }

  private final NetworkPolicy policy;
  private final String rootPrefix;

  FindingEvaluator(NetworkPolicy policy, Path root) {
    this.policy = policy;
    this.rootPrefix = root + "/";
  }

  /**
   * Returns the lint finding for a result of the analysis, or null if there is nothing to report.
   *
   * @param sites the command that does it, then each that leads to it
   * @param guessed its host may be mere data to the program
   */
  @Nullable LintFinding evaluate(
      ScriptFinding scriptFinding, List<CommandSite> sites, boolean guessed) {
    String label = sites.get(0).label();
    String program = clean(label != null ? label : scriptFinding.program());
    Endpoint endpoint = scriptFinding.endpoint();
    Evaluation evaluation =
        switch (scriptFinding.kind()) {
          case HOST -> contact(program, Objects.requireNonNull(endpoint), guessed);
          case UNRESOLVED -> unresolved(program, scriptFinding.detail(), endpoint);
          case DOWNLOAD_RUN ->
              plain(LintRule.PIPED_DOWNLOAD, program + " runs " + scriptFinding.detail());
          case SYNTAX_ERROR -> plain(LintRule.SYNTAX_ERROR, scriptFinding.detail());
          case UNREAD -> unread(scriptFinding.detail());
        };
    if (evaluation == null) {
      return null;
    }
    List<String> via =
        scriptFinding.derivation().steps().stream().map(FindingEvaluator::clean).toList();
    return finding(
        evaluation, program, via, sites, scriptFinding.kind() == ScriptFinding.Kind.UNREAD);
  }

  /** Returns the finding for a line in a language that is not read, or null. */
  @Nullable LintFinding evaluateNonShell(CommandSite line) {
    Evaluation evaluation = unread(line.text());
    if (evaluation == null && line.text().contains("://")) {
      evaluation = plain(LintRule.UNRESOLVED, "a URL stands in code that is not for a POSIX shell");
    }
    return evaluation == null ? null : finding(evaluation, "", List.of(), List.of(line), false);
  }

  LintFinding unusedSuppression(CommandSite comment, String message) {
    return finding(
        plain(LintRule.UNUSED_SUPPRESSION, message), "", List.of(), List.of(comment), false);
  }

  private Evaluation contact(String program, Endpoint endpoint, boolean guessed) {
    String system = SystemMirrors.systemOf(endpoint.host());
    if (system != null) {
      return new Evaluation(null, program + " uses the mirrors of " + system, null, null);
    }
    Evaluation evaluation = host(program + (guessed ? " may contact " : " contacts "), endpoint);
    return guessed && evaluation.rule() == LintRule.UNLISTED_HOST
        ? new Evaluation(evaluation.rule(), evaluation.message(), endpoint, null, true)
        : evaluation;
  }

  private Evaluation host(String subject, Endpoint endpoint) {
    HostMatch hostMatch = HostMatch.of(endpoint, policy);
    Entry entry = hostMatch.entry();
    if (entry == null) {
      String message = subject + endpoint + ", which is not on the allowlist";
      return new Evaluation(LintRule.UNLISTED_HOST, message, endpoint, null);
    }
    return hostMatch.status() == Verdict.Status.DENIED
        ? new Evaluation(
            LintRule.DENIED_HOST, subject + endpoint + deniedBy(entry), endpoint, entry)
        : new Evaluation(null, "", endpoint, entry);
  }

  private Evaluation unresolved(String program, String why, @Nullable Endpoint ending) {
    Entry denial = ending == null ? null : HostMatch.denialOfEnding(ending, policy);
    if (ending == null || denial == null) {
      return plain(LintRule.UNRESOLVED, program + " has an unknown destination: " + why);
    }
    String message = program + " contacts a host that ends in " + ending.host() + deniedBy(denial);
    return new Evaluation(LintRule.DENIED_HOST, message, null, denial);
  }

  private @Nullable Evaluation unread(String text) {
    Endpoint denied = HostMatch.deniedIn(text, policy);
    return denied == null ? null : host("text that cannot be analysed names ", denied);
  }

  private static Evaluation plain(LintRule rule, String message) {
    return new Evaluation(rule, clean(message), null, null);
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
      Evaluation evaluation,
      String program,
      List<String> via,
      List<CommandSite> sites,
      boolean atName) {
    Endpoint endpoint = evaluation.endpoint();
    CommandSite site = sites.get(0);
    Span name = null;
    for (int i = 0; endpoint != null && name == null && i < sites.size(); i++) {
      name = sites.get(i).file().findHost(endpoint.host(), sites.get(i).span());
      site = name == null ? site : sites.get(i);
    }
    if (atName && name != null) {
      site = new CommandSite(site.file(), name);
    }
    CommandSite contact = site;
    for (int i = 1; name == null && i < sites.size() && sites.get(i).choosesTarget(); i++) {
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
    LintRule rule = evaluation.rule();
    return new LintFinding(
        rule,
        location,
        program,
        evaluation.message(),
        endpoint,
        evaluation.entry(),
        via,
        related,
        rule == null
            ? List.of()
            : SourceLine.of(site.file().text, location.line(), site.span(), name),
        rule == null ? "" : Fingerprints.of(rule, site, endpoint),
        rule == null
            ? List.of()
            : otherFingerprints(rule, endpoint, contact, name == null ? sites.get(0) : null),
        evaluation.guessed(),
        null);
  }

  /**
   * A stored baseline may name the wrapper that connects and not its caller. It may also have
   * accepted as unknown what has turned out to be a well-known registry.
   *
   * @param innermost the innermost command; null if a command spells the host, which was then never
   *     unknown
   */
  private static List<String> otherFingerprints(
      LintRule rule,
      @Nullable Endpoint endpoint,
      CommandSite contact,
      @Nullable CommandSite innermost) {
    String atContact = Fingerprints.of(rule, contact, endpoint);
    return rule == LintRule.UNLISTED_HOST
            && innermost != null
            && endpoint != null
            && Presets.ofHost(endpoint.host()) != null
        ? List.of(atContact, Fingerprints.of(LintRule.UNRESOLVED, innermost, null))
        : List.of(atContact);
  }
}
