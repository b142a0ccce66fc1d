package dev.hostgate.status;

import dev.hostgate.report.Printable;
import java.util.ArrayList;
import java.util.List;

/** Rows of text in aligned columns. Every cell is made safe for a terminal. */
public final class TextTable {
  /** A longer cell pushes the rest of its own row aside, and not every row. */
  private static final int MAX_WIDTH = 44;

  private final List<List<String>> rows = new ArrayList<>();
  private final List<Integer> widths = new ArrayList<>();

  public TextTable row(String... cells) {
    List<String> row = new ArrayList<>();
    for (int i = 0; i < cells.length; i++) {
      row.add(Printable.escape(cells[i]));
      if (i == widths.size()) {
        widths.add(0);
      }
      int width = row.get(i).length();
      if (i < cells.length - 1 && width <= MAX_WIDTH) {
        widths.set(i, Math.max(widths.get(i), width));
      }
    }
    rows.add(row);
    return this;
  }

  public String render(String indent) {
    StringBuilder out = new StringBuilder();
    for (List<String> row : rows) {
      StringBuilder line = new StringBuilder(indent);
      for (int i = 0; i < row.size(); i++) {
        String cell = row.get(i);
        line.append(cell).append(" ".repeat(2 + Math.max(0, widths.get(i) - cell.length())));
      }
      out.append(line.toString().stripTrailing()).append('\n');
    }
    return out.toString();
  }

  /** Returns the rows under a heading, after an empty line; nothing if there are none. */
  String section(String heading) {
    return rows.isEmpty() ? "" : "\n" + heading + "\n" + render("  ");
  }
}
