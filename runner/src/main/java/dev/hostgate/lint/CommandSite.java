package dev.hostgate.lint;

import dev.hostgate.grammar.tree.Span;
import dev.hostgate.value.Snippet;
import org.jspecify.annotations.Nullable;

/**
 * A command in a file.
 *
 * @param label what the file calls it, if a reader has put another command in its place
 * @param chooses it has given the command that it leads to its program or its destination
 */
record CommandSite(LintedFile page, Span span, @Nullable String label, boolean chooses) {
  CommandSite(LintedFile page, Span span) {
    this(page, span, null, false);
  }

  static CommandSite of(
      LintedFile page, Snippet code, Span inCode, @Nullable String label, boolean chooses) {
    int limit = page.text.length();
    int start = Math.min(limit, code.offset(inCode.start()));
    int end = inCode.end() > inCode.start() ? code.offset(inCode.end() - 1) + 1 : start;
    return new CommandSite(
        page, new Span(start, Math.min(limit, Math.max(start, end))), label, chooses);
  }

  FileLocation location() {
    return page.locate(span);
  }

  String text() {
    return page.text.substring(span.start(), span.end());
  }
}
