package dev.hostgate.lint;

import com.google.common.base.Ascii;
import dev.hostgate.grammar.LineIndex;
import dev.hostgate.grammar.tree.Span;
import dev.hostgate.lint.source.AutomationFile;
import dev.hostgate.lint.source.FileKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A file in which findings are placed: one that is linted, or a script that it leads to. */
final class LintedFile {
  final String name;
  final String text;
  final List<Suppression> suppressions;
  private @Nullable LineIndex lines;

  LintedFile(String name, AutomationFile automation, FileKind kind) {
    this.name = name;
    this.text = automation.text();
    this.suppressions = Suppression.in(automation, kind);
  }

  FileLocation locate(Span span) {
    if (lines == null) {
      lines = new LineIndex(text);
    }
    return new FileLocation(
        name,
        lines.line(span.start()),
        lines.column(span.start()),
        lines.line(span.end()),
        lines.column(span.end()));
  }

  /** Returns where a span has a host as a whole name, or null. */
  @Nullable Span findHost(String host, Span within) {
    String lower = Ascii.toLowerCase(text.substring(within.start(), within.end()));
    for (int at = lower.indexOf(host); at >= 0; at = lower.indexOf(host, at + 1)) {
      if (!isInName(lower, at - 1) && !isInName(lower, at + host.length())) {
        return new Span(within.start() + at, within.start() + at + host.length());
      }
    }
    return null;
  }

  private static boolean isInName(String text, int at) {
    return at >= 0
        && at < text.length()
        && (Character.isLetterOrDigit(text.charAt(at)) || text.charAt(at) == '.');
  }

  /** Names one rule of one suppression, across the whole run. */
  String key(Suppression suppression, LintRule rule) {
    return name + ":" + suppression.at().start() + ":" + rule.id();
  }
}
