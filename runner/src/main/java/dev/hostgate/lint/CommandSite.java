package dev.hostgate.lint;

import dev.hostgate.grammar.tree.Span;
import dev.hostgate.value.Snippet;
import org.jspecify.annotations.Nullable;

/**
 * A command in a file.
 *
 * @param label what the file calls it, if a reader has put another command in its place
 * @param choosesTarget whether it supplies the program or the destination of the command that it
 *     starts
 */
record CommandSite(LintedFile file, Span span, @Nullable String label, boolean choosesTarget) {
  CommandSite(LintedFile file, Span span) {
    this(file, span, null, false);
  }

  static CommandSite of(
      LintedFile file, Snippet code, Span inCode, @Nullable String label, boolean choosesTarget) {
    int limit = file.text.length();
    int start = Math.min(limit, code.offset(inCode.start()));
    int end = inCode.end() > inCode.start() ? code.offset(inCode.end() - 1) + 1 : start;
    return new CommandSite(
        file, new Span(start, Math.min(limit, Math.max(start, end))), label, choosesTarget);
  }

  FileLocation location() {
    return file.locate(span);
  }

  String text() {
    return file.text.substring(span.start(), span.end());
  }
}
