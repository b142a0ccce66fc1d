package dev.hostgate.lint;

import dev.hostgate.Verdict;
import dev.hostgate.finding.Sighting;
import dev.hostgate.grammar.tree.Span;
import dev.hostgate.lint.read.Document;
import dev.hostgate.lint.read.SystemMirrors;
import dev.hostgate.net.Endpoint;
import dev.hostgate.policy.Entry;
import dev.hostgate.policy.Policy;
import dev.hostgate.policy.Redaction;
import dev.hostgate.policy.Standing;
import dev.hostgate.registry.Presets;
import dev.hostgate.report.SourceLine;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Holds what the analysis has met against the policy, and puts it into words. */
final class Judge {
  private static final int MAX_RELATED = 6;

  private record Ruling(
      @Nullable Rule rule,
      String message,
      @Nullable Endpoint endpoint,
      @Nullable Entry entry,
      boolean guessed) {
    Ruling(@Nullable Rule rule, String message, @Nullable Endpoint host, @Nullable Entry entry) {
      this(rule, message, host, entry, false);
    }
  }

  private final Policy policy;
  private final String rootPrefix;

  Judge(Policy policy, Path root) {
    this.policy = policy;
    this.rootPrefix = root + "/";
  }

  /**
   * Returns the finding for a sighting, or null if it is none.
   *
   * @param sites the command that does it, then each that leads to it
   * @param guessed its host may be mere data to the program
   */
  @Nullable Finding judge(Sighting sighting, List<Site> sites, boolean guessed) {
    String label = sites.get(0).label();
    String program = clean(label != null ? label : sighting.program());
    Endpoint endpoint = sighting.endpoint();
    Ruling ruling =
        switch (sighting.kind()) {
          case HOST -> contact(program, Objects.requireNonNull(endpoint), guessed);
          case UNRESOLVED -> unresolved(program, sighting.detail(), endpoint);
          case DOWNLOAD_RUN -> plain(Rule.PIPED_DOWNLOAD, program + " runs " + sighting.detail());
          case SYNTAX_ERROR -> plain(Rule.SYNTAX_ERROR, sighting.detail());
          case UNREAD -> unread(sighting.detail());
        };
    if (ruling == null) {
      return null;
    }
    List<String> via = sighting.via().stream().map(Judge::clean).toList();
    return finding(ruling, program, via, sites, sighting.kind() == Sighting.Kind.UNREAD);
  }

  /** Returns the finding for a line in a language that is not read, or null. */
  @Nullable Finding foreign(Site line) {
    Ruling ruling = unread(line.text());
    if (ruling == null && line.text().contains("://")) {
      ruling = plain(Rule.UNRESOLVED, "a URL stands in code that is not for a POSIX shell");
    }
    return ruling == null ? null : finding(ruling, "", List.of(), List.of(line), false);
  }

  Finding unusedSuppression(Site comment, String message) {
    return finding(plain(Rule.UNUSED_SUPPRESSION, message), "", List.of(), List.of(comment), false);
  }

  private Ruling contact(String program, Endpoint endpoint, boolean guessed) {
    String system = SystemMirrors.systemOf(endpoint.host());
    if (system != null) {
      return new Ruling(null, program + " uses the mirrors of " + system, null, null);
    }
    Ruling ruling = host(program + (guessed ? " may contact " : " contacts "), endpoint);
    return guessed && ruling.rule() == Rule.UNLISTED_HOST
        ? new Ruling(ruling.rule(), ruling.message(), endpoint, null, true)
        : ruling;
  }

  private Ruling host(String subject, Endpoint endpoint) {
    Standing standing = Standing.of(endpoint, policy);
    Entry entry = standing.entry();
    if (entry == null) {
      String message = subject + endpoint + ", which is not on the allowlist";
      return new Ruling(Rule.UNLISTED_HOST, message, endpoint, null);
    }
    return standing.status() == Verdict.Status.DENIED
        ? new Ruling(Rule.DENIED_HOST, subject + endpoint + deniedBy(entry), endpoint, entry)
        : new Ruling(null, "", endpoint, entry);
  }

  private Ruling unresolved(String program, String why, @Nullable Endpoint ending) {
    Entry denial = ending == null ? null : Standing.denialOfEnding(ending, policy);
    if (ending == null || denial == null) {
      return plain(Rule.UNRESOLVED, program + " has an unknown destination: " + why);
    }
    String message = program + " contacts a host that ends in " + ending.host() + deniedBy(denial);
    return new Ruling(Rule.DENIED_HOST, message, null, denial);
  }

  private @Nullable Ruling unread(String text) {
    Endpoint denied = Standing.deniedIn(text, policy);
    return denied == null ? null : host("text that cannot be analysed names ", denied);
  }

  private static Ruling plain(Rule rule, String message) {
    return new Ruling(rule, clean(message), null, null);
  }

  private String deniedBy(Entry entry) {
    return ", which is denied by " + entry + " (" + entry.origin().replace(rootPrefix, "") + ")";
  }

  private static String clean(String text) {
    return Redaction.clean(text).replace(Document.ROOT + "/", "");
  }

  /**
   * A finding is placed at the command that spells its host, or else at the one that chooses what
   * runs, so that the caller of a wrapper is blamed and not the wrapper. With {@code atName} it is
   * placed at the host's name itself.
   */
  private static Finding finding(
      Ruling ruling, String program, List<String> via, List<Site> sites, boolean atName) {
    Endpoint endpoint = ruling.endpoint();
    Site site = sites.get(0);
    Span name = null;
    for (int i = 0; endpoint != null && name == null && i < sites.size(); i++) {
      name = sites.get(i).page().spelling(endpoint.host(), sites.get(i).span());
      site = name == null ? site : sites.get(i);
    }
    if (atName && name != null) {
      site = new Site(site.page(), name);
    }
    Site contact = site;
    for (int i = 1; name == null && i < sites.size() && sites.get(i).chooses(); i++) {
      site = sites.get(i);
    }
    Location location = site.location();
    List<Location> related =
        sites.stream()
            .map(Site::location)
            .filter(
                other -> other.line() != location.line() || !other.file().equals(location.file()))
            .distinct()
            .limit(MAX_RELATED)
            .toList();
    Rule rule = ruling.rule();
    return new Finding(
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
      Rule rule, @Nullable Endpoint endpoint, Site contact, @Nullable Site unspelled) {
    String atContact = Fingerprints.of(rule, contact, endpoint);
    return rule == Rule.UNLISTED_HOST
            && unspelled != null
            && endpoint != null
            && Presets.ofHost(endpoint.host()) != null
        ? List.of(atContact, Fingerprints.of(Rule.UNRESOLVED, unspelled, null))
        : List.of(atContact);
  }
}
