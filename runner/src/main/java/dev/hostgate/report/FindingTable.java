package dev.hostgate.report;

import dev.hostgate.Verdict;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/**
 * The findings of a verdict as the rows of a table, the most serious first, and their underlines.
 */
final class FindingTable {
  private static final int MAX_ROWS = 40;

  /** A longer subject pushes its own details to the right, not those of every row. */
  private static final int MAX_SUBJECT_WIDTH = 44;

  /** Steps of a derivation share a line up to this length. */
  private static final int MAX_CHAIN_WIDTH = 50;

  private record Row(
      ReportColour style,
      String status,
      String subject,
      List<String> details,
      Verdict.Located place) {}

  private record Item(Row row, Supplier<Underline> underline) {}

  private final List<Item> items = new ArrayList<>();
  private final String command;
  private final int omitted;

  FindingTable(String command, BitSet hidden, Verdict verdict) {
    this.command = command;
    Verdict.SyntaxError error = verdict.syntaxError();
    if (error != null) {
      Row row = new Row(ReportColour.BAD, "error", "syntax", List.of(error.message()), error);
      items.add(
          new Item(
              row, () -> new Underline(error.start(), error.start() + 1, '^', ReportColour.BAD)));
    }
    for (Verdict.Host host : verdict.hosts()) {
      Row row = new Row(styleOf(host), host.status().label(), host.endpoint(), origin(host), host);
      items.add(new Item(row, () -> Underline.ofHost(command, hidden, host, row.style())));
    }
    for (Verdict.Unresolved unknown : verdict.unresolved()) {
      List<String> why = List.of(unknown.why());
      addProgram(new Row(ReportColour.WARNING, "unresolved", unknown.program(), why, unknown));
    }
    for (Verdict.Opaque code : verdict.opaque()) {
      List<String> what = List.of("runs code that cannot be read");
      addProgram(new Row(ReportColour.NOTICE, "opaque", code.program(), what, code));
    }
    items.sort(Comparator.comparing(item -> item.row().style()));
    omitted = Math.max(0, items.size() - MAX_ROWS);
    items.subList(items.size() - omitted, items.size()).clear();
  }

  private void addProgram(Row row) {
    items.add(
        new Item(
            row, () -> Underline.ofWord(command, row.place(), row.subject(), '~', row.style())));
  }

  private static ReportColour styleOf(Verdict.Host host) {
    return switch (host.status()) {
      case ALLOWED -> ReportColour.GOOD;
      case UNLISTED -> ReportColour.WARNING;
      case DENIED -> ReportColour.BAD;
    };
  }

  private static List<String> origin(Verdict.Host host) {
    List<String> details = new ArrayList<>();
    for (String step : host.via()) {
      int last = details.size() - 1;
      if (last >= 0 && details.get(last).length() + step.length() <= MAX_CHAIN_WIDTH) {
        details.set(last, details.get(last) + " -> " + step);
      } else {
        details.add((last < 0 ? "via " : "-> ") + step);
      }
    }
    if (host.entry() != null) {
      details.add("matches " + host.entry() + " (" + host.entryOrigin() + ")");
    }
    String first = details.isEmpty() ? "" : ", " + details.remove(0);
    details.add(0, host.program() + first);
    return details;
  }

  /** Returns the underlines, and an empty one wherever a finding starts on an earlier line. */
  List<Underline> underlines() {
    List<Underline> underlines = new ArrayList<>();
    for (Item item : items) {
      Underline underline = item.underline().get();
      underlines.add(underline);
      int start = item.row().place().start();
      if (command.lastIndexOf('\n', underline.start() - 1) >= start) {
        underlines.add(new Underline(start, start, ' ', ReportColour.FAINT));
      }
    }
    return underlines;
  }

  /** Draws the rows, each led by the line of its finding if {@code numbered}. */
  String draw(boolean numbered, boolean colour) {
    int statusWidth = 0;
    int subjectWidth = 0;
    int lineWidth = 0;
    for (Item item : items) {
      Row row = item.row();
      statusWidth = Math.max(statusWidth, row.status().length());
      int width = Printable.width(Printable.escape(row.subject()));
      subjectWidth = Math.max(subjectWidth, width > MAX_SUBJECT_WIDTH ? 0 : width);
      lineWidth = Math.max(lineWidth, lineOf(row).length());
    }
    String indent = " ".repeat(6 + statusWidth + subjectWidth + (numbered ? lineWidth + 2 : 0));
    // A host that is named twice for the same reason makes one row.
    Set<String> rows = new LinkedHashSet<>();
    for (Item item : items) {
      Row row = item.row();
      List<String> details = row.details().stream().map(Printable::escape).toList();
      rows.add(
          "  "
              + (numbered ? cell(lineOf(row), lineWidth, ReportColour.FAINT, colour) : "")
              + cell(row.status(), statusWidth, row.style(), colour)
              + cell(Printable.escape(row.subject()), subjectWidth, ReportColour.STRONG, colour)
              + String.join("\n" + indent, details)
              + "\n");
    }
    String more = omitted == 0 ? "" : "  ... and " + omitted + " more; --json lists them all\n";
    return String.join("", rows) + more;
  }

  private static String lineOf(Row row) {
    return "line " + row.place().line();
  }

  private static String cell(String text, int width, ReportColour style, boolean colour) {
    return style.paint(text, colour) + " ".repeat(Math.max(0, width - Printable.width(text)) + 2);
  }
}
