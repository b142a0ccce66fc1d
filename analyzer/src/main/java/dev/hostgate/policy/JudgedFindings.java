package dev.hostgate.policy;

import dev.hostgate.Verdict;
import dev.hostgate.Verdict.Status;
import dev.hostgate.finding.Analysis;
import dev.hostgate.finding.Finding;
import dev.hostgate.grammar.LineIndex;
import dev.hostgate.grammar.tree.Span;
import dev.hostgate.grammar.tree.SyntaxError;
import dev.hostgate.net.Endpoint;
import dev.hostgate.net.UrlRedaction;
import dev.hostgate.policy.entry.Entry;
import dev.hostgate.policy.entry.NetworkPolicy;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The findings on one command, each placed in its text and matched against the allow and deny
 * lists.
 */
final class JudgedFindings {
  final List<Verdict.Host> hosts = new ArrayList<>();
  final List<Verdict.Unresolved> unresolved = new ArrayList<>();
  final List<Verdict.Opaque> opaque = new ArrayList<>();
  final Verdict.@Nullable SyntaxError syntaxError;
  final boolean tooDeep;

  /** A sentence for each match of a deny entry. */
  final List<String> denials = new ArrayList<>();

  private final NetworkPolicy policy;
  private final String command;
  private final LineIndex lines;
  private VerdictRecord.Place last = new VerdictRecord.Place(1, 1, 0, 0);

  JudgedFindings(String command, Analysis analysis, NetworkPolicy policy) {
    this.policy = policy;
    this.command = command;
    this.lines = new LineIndex(command);
    SyntaxError error = analysis.syntaxError();
    tooDeep = error != null && error.tooDeep();
    syntaxError =
        error == null
            ? null
            : new VerdictRecord.InvalidSyntax(
                error.message(), place(new Span(error.offset(), error.offset() + 1)));
    Finding.Unread skipped = null;
    for (Finding finding : analysis.findings()) {
      if (finding instanceof Finding.Host host) {
        add(host);
      } else if (finding instanceof Finding.Unresolved unknown) {
        add(unknown);
      } else if (finding instanceof Finding.Unread unread) {
        search(unread);
        skipped = unread;
      } else if (finding instanceof Finding.Settled settled) {
        add(settled);
      } else {
        opaque.add(new VerdictRecord.UnreadableCode(finding.program(), place(finding.span())));
      }
    }
    if (skipped != null && syntaxError == null && unresolved.isEmpty()) {
      String why = "part of the command was not analysed";
      add(new Finding.Unresolved(skipped.program(), why, null, skipped.span()));
    }
  }

  private void add(Finding.Host found) {
    Endpoint endpoint = found.endpoint();
    Entry denial = policy.denied().match(endpoint);
    Entry entry = denial != null ? denial : policy.allowed().match(endpoint);
    if (denial != null) {
      denials.add(endpoint.host() + " is " + deniedBy(denial));
    }
    add(
        found,
        denial != null ? Status.DENIED : entry != null ? Status.ALLOWED : Status.UNLISTED,
        entry);
  }

  private void add(Finding.Host found, Status status, @Nullable Entry entry) {
    hosts.add(
        new VerdictRecord.JudgedHost(
            found.endpoint().host(),
            found.endpoint().port(),
            status,
            entry == null ? null : entry.toString(),
            entry == null ? null : entry.origin(),
            found.program(),
            found.via(),
            place(found.span())));
  }

  private void add(Finding.Unresolved found) {
    unresolved.add(
        new VerdictRecord.UnknownDestination(found.program(), found.why(), place(found.span())));
    matchEnding(found);
  }

  private void add(Finding.Settled settled) {
    if (settled.original() instanceof Finding.Unresolved unknown) {
      matchEnding(unknown);
    } else if (settled.original() instanceof Finding.Unread unread) {
      search(unread);
      // This code was not analysed, so declaring hosts must not let it pass when strict is set.
      opaque.add(new VerdictRecord.UnreadableCode(unread.program(), place(unread.span())));
    }
  }

  private void matchEnding(Finding.Unresolved found) {
    Endpoint ending = found.ending();
    Entry denial = ending == null ? null : policy.denied().matchEnding(ending);
    if (ending != null && denial != null) {
      denials.add(
          UrlRedaction.clean("a host that ends in " + ending.host()) + " is " + deniedBy(denial));
    }
  }

  private void search(Finding.Unread unread) {
    DeniedNameSearch.Match match = DeniedNameSearch.find(unread.text(), policy.denied());
    if (match != null) {
      List<String> via = List.of("a search of text that could not be analysed");
      Finding.Host host = new Finding.Host(match.endpoint(), unread.program(), via, unread.span());
      add(host, Status.DENIED, match.entry());
      denials.add(match.endpoint().host() + " is " + deniedBy(match.entry()));
    }
  }

  private static String deniedBy(Entry entry) {
    return "denied by the entry " + entry + " (" + entry.origin() + ")";
  }

  /** Counts columns from the last place if it can, or a huge line would take quadratic time. */
  private VerdictRecord.Place place(Span span) {
    int start = Math.min(span.start(), command.length());
    int line = lines.line(start);
    int column;
    if (line != last.line()) {
      column = lines.column(start);
    } else if (start >= last.start()) {
      column = last.column() + command.codePointCount(last.start(), start);
    } else {
      column = last.column() - command.codePointCount(start, last.start());
    }
    last = new VerdictRecord.Place(line, column, start, Math.min(span.end(), command.length()));
    return last;
  }
}
