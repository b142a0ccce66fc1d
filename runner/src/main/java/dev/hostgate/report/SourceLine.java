package dev.hostgate.report;

import dev.hostgate.grammar.tree.Span;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * One line of a file as it may be shown, with credentials masked and control characters escaped.
 *
 * @param marks what goes below {@code text}: a caret, and tildes under a name
 */
public record SourceLine(int number, String text, String marks) {
  private static final int COLUMNS = 110;
  private static final int LEAD = 40;
  private static final int TAB = 4;
  private static final String CUT = "...";

  /** How far around a command the search for credentials looks. */
  private static final int CONTEXT = 4096;

  /** Returns the line on which a command starts, and that of {@code name} if it is further on. */
  public static List<SourceLine> of(String file, int line, Span command, @Nullable Span name) {
    int caret = command.start();
    Span marked = name == null ? new Span(caret, caret) : name;
    int from = Math.max(file.lastIndexOf('\n', caret - 1) + 1, caret - CONTEXT);
    int end = file.indexOf('\n', marked.end());
    String text =
        file.substring(from, Math.min(end < 0 ? file.length() : end, marked.end() + CONTEXT));
    Span tildes = new Span(marked.start() - from, marked.end() - from);
    BitSet hidden = SecretMasking.find(text);
    List<SourceLine> lines = new ArrayList<>();
    lines.add(draw(text, hidden, line, caret - from, caret - from, tildes));
    if (name != null && !lines.get(0).marks.contains("~") && name.start() > caret) {
      int below = StringUtils.countMatches(file.substring(caret, name.start()), '\n');
      lines.add(draw(text, hidden, line + below, tildes.start(), -1, tildes));
    }
    return lines;
  }

  private static SourceLine draw(
      String text, BitSet hidden, int number, int focus, int caret, Span tildes) {
    int start = text.lastIndexOf('\n', focus - 1) + 1;
    int end = text.indexOf('\n', focus) < 0 ? text.length() : text.indexOf('\n', focus);
    int at = end - start <= COLUMNS ? start : Math.max(start, focus - LEAD);
    at -= at > start && at < end && Character.isLowSurrogate(text.charAt(at)) ? 1 : 0;
    StringBuilder shown = new StringBuilder(at > start ? CUT : "");
    StringBuilder marks = new StringBuilder(" ".repeat(shown.length()));
    while (at < end && (at <= focus || shown.length() < COLUMNS)) {
      int c = text.codePointAt(at);
      boolean masked = hidden.get(at);
      int next = masked ? Math.min(end, hidden.nextClearBit(at)) : at + Character.charCount(c);
      String part =
          masked
              ? SecretMasking.MASK
              : c == '\t' ? " ".repeat(TAB - marks.length() % TAB) : Printable.escape(c);
      String mark = at < tildes.end() && tildes.start() < next ? "~" : " ";
      marks.append((at <= caret && caret < next ? "^" : mark).repeat(Printable.width(part)));
      shown.append(part);
      at = next;
    }
    marks.append(caret == end ? "^" : "");
    return new SourceLine(number, shown + (at < end ? CUT : ""), marks.toString().stripTrailing());
  }
}
