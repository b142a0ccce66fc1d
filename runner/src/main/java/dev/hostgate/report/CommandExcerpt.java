package dev.hostgate.report;

import dev.hostgate.grammar.LineIndex;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Draws a command with its underlines: all of a short command, and the relevant parts of a long
 * one.
 */
final class CommandExcerpt {
  private static final int SHORT_COMMAND_LINES = 8;
  private static final int COLUMNS = 90;

  /** How many characters are kept before an underline when a line is cut. */
  private static final int LEAD = 30;

  private static final int TAB = 4;
  private static final String CUT = "...";

  private final String command;
  private final BitSet hidden;
  private final boolean colour;
  private final StringBuilder out = new StringBuilder();
  private int gutter;

  CommandExcerpt(String command, BitSet hidden, boolean colour) {
    this.command = command;
    this.hidden = hidden;
    this.colour = colour;
  }

  String draw(List<Underline> underlines) {
    LineIndex lines = new LineIndex(command);
    int count = lines.line(command.length() - 1);
    SortedMap<Integer, List<Underline>> byLineStart = new TreeMap<>();
    int start = 0;
    for (int line = 0; line < (count <= SHORT_COMMAND_LINES ? count : 0); line++) {
      byLineStart.put(start, new ArrayList<>());
      start = lineEnd(start) + 1;
    }
    for (Underline underline : underlines) {
      int lineStart = command.lastIndexOf('\n', underline.start() - 1) + 1;
      byLineStart.computeIfAbsent(lineStart, at -> new ArrayList<>()).add(underline);
    }
    if (byLineStart.isEmpty()) {
      byLineStart.put(0, new ArrayList<>());
    }
    int last = lines.line(byLineStart.lastKey());
    gutter = Math.max(count, last) == 1 ? 0 : String.valueOf(last).length();
    int previous = 0;
    for (var line : byLineStart.entrySet()) {
      int number = lines.line(line.getKey());
      gap(number - previous - 1);
      drawLine(number, line.getKey(), line.getValue());
      previous = number;
    }
    gap(count - previous);
    return out.toString();
  }

  private void gap(int lines) {
    if (lines > 0) {
      row(
          "",
          ReportColour.FAINT.paint(CUT + " " + lines + (lines == 1 ? " line" : " lines"), colour));
    }
  }

  /** Draws a line whole if it fits, and else as many windows on it as its underlines need. */
  private void drawLine(int number, int start, List<Underline> underlines) {
    underlines.sort(Comparator.comparingInt(Underline::start));
    int end = lineEnd(start);
    Window whole = new Window(start, end, underlines);
    if (whole.reached == end || underlines.isEmpty()) {
      whole.draw(number, false);
      return;
    }
    int shown = -1;
    for (Underline underline : underlines) {
      if (Math.min(underline.end(), end) > shown) {
        boolean inFirst = underline.end() <= whole.reached;
        int from = inFirst ? start : Math.max(start, underline.start() - LEAD);
        from -= from > start && Character.isLowSurrogate(command.charAt(from)) ? 1 : 0;
        Window window = new Window(from, end, underlines);
        if (window.reached <= underline.start() && window.reached < end) {
          // The text before the underline, once escaped, filled the whole window.
          from = underline.start();
          window = new Window(from, end, underlines);
        }
        window.draw(number, from > start);
        shown = window.reached;
      }
    }
  }

  private int lineEnd(int start) {
    int end = command.indexOf('\n', start);
    return end < 0 ? command.length() : end;
  }

  private void row(String number, String text) {
    String margin = gutter == 0 ? "" : " ".repeat(gutter - number.length()) + number + " |";
    String separator = gutter == 0 || text.isEmpty() ? "" : " ";
    out.append("  ")
        .append(ReportColour.FAINT.paint(margin, colour))
        .append(separator)
        .append(text);
    out.append('\n');
  }

  /** As much of one line, from some index on, as fits the width, and the strokes below it. */
  private final class Window {
    private final StringBuilder text = new StringBuilder();
    private final List<@Nullable Underline> columns = new ArrayList<>();
    private final int end;
    private int reached;

    Window(int from, int end, List<Underline> underlines) {
      this.end = end;
      reached = from;
      // Combining marks take no room, so the length needs a bound of its own.
      while (reached < end && columns.size() < COLUMNS && text.length() < 4 * COLUMNS) {
        int c = command.codePointAt(reached);
        boolean masked = hidden.get(reached);
        String shown =
            masked
                ? SecretMasking.MASK
                : c == '\t' ? " ".repeat(TAB - columns.size() % TAB) : Printable.escape(c);
        int next =
            masked ? Math.min(end, hidden.nextClearBit(reached)) : reached + Character.charCount(c);
        append(shown, over(reached, next, underlines));
        reached = next;
      }
      for (Underline underline : underlines) {
        if (reached == end && underline.start() == end) {
          columns.add(underline);
        }
      }
    }

    private void append(String shown, @Nullable Underline underline) {
      text.append(shown);
      for (int i = Printable.width(shown); i > 0; i--) {
        columns.add(underline);
      }
    }

    private @Nullable Underline over(int from, int to, List<Underline> underlines) {
      Underline top = null;
      for (Underline underline : underlines) {
        boolean covers = underline.start() < to && from < underline.end();
        if (covers && (top == null || underline.style().compareTo(top.style()) < 0)) {
          top = underline;
        }
      }
      return top;
    }

    void draw(int number, boolean cutBefore) {
      String cut = ReportColour.FAINT.paint(CUT, colour);
      row(String.valueOf(number), (cutBefore ? cut : "") + text + (reached < end ? cut : ""));
      StringBuilder strokes = new StringBuilder(cutBefore ? " ".repeat(CUT.length()) : "");
      int start = 0;
      for (int i = 1; i <= columns.size(); i++) {
        Underline underline = columns.get(start);
        if (i == columns.size() || !Objects.equals(columns.get(i), underline)) {
          String run =
              String.valueOf(underline == null ? ' ' : underline.stroke()).repeat(i - start);
          strokes.append(underline == null ? run : underline.style().paint(run, colour));
          start = i;
        }
      }
      if (!strokes.toString().isBlank()) {
        row("", strokes.toString().stripTrailing());
      }
    }
  }
}
