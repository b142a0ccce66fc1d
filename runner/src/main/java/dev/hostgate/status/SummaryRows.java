package dev.hostgate.status;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import dev.hostgate.report.Printable;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** Labelled rows that never grow wider than a screen, nor longer than their callers allow. */
final class SummaryRows {
  static final int COLUMNS = 80;

  private static final int LABEL_WIDTH = 9;
  private static final int WIDTH = COLUMNS - LABEL_WIDTH;

  private final StringBuilder text = new StringBuilder();

  /** Adds one line. A value that is too long loses its middle. */
  void row(String label, String value) {
    text.append(Strings.padEnd(label, LABEL_WIDTH, ' '))
        .append(StringUtils.abbreviateMiddle(Printable.escape(value), "...", WIDTH))
        .append('\n');
  }

  /** Adds as many items as fit so many lines, and counts the rest. With none it adds nothing. */
  void list(String label, List<String> items, int maxLines) {
    List<String> shown = new ArrayList<>();
    List<String> lines = List.of();
    for (String item : items) {
      shown.add(StringUtils.abbreviateMiddle(Printable.escape(item), "...", WIDTH * 3 / 4));
      List<String> words = new ArrayList<>(shown);
      if (shown.size() < items.size()) {
        words.add("and " + (items.size() - shown.size()) + " more");
      }
      List<String> longer = wrap(words, ", ");
      if (longer.size() <= maxLines) {
        lines = longer;
      } else if (wrap(shown, ", ").size() > maxLines) {
        break;
      }
    }
    rows(label, lines);
  }

  /** Adds text that is wrapped at its spaces, and cut off after so many lines. */
  void paragraph(String label, String sentence, int maxLines) {
    List<String> lines = wrap(Splitter.on(' ').splitToList(Printable.escape(sentence)), " ");
    if (lines.size() > maxLines) {
      String rest = String.join(" ", lines.subList(maxLines - 1, lines.size()));
      lines = new ArrayList<>(lines.subList(0, maxLines - 1));
      lines.add(StringUtils.abbreviate(rest, WIDTH));
    }
    rows(label, lines);
  }

  private void rows(String label, List<String> lines) {
    for (int at = 0; at < lines.size(); at++) {
      row(at == 0 ? label : "", lines.get(at));
    }
  }

  String render() {
    return text.toString();
  }

  static List<String> wrap(List<String> words, String separator) {
    List<String> lines = new ArrayList<>();
    String line = "";
    for (String word : words) {
      if (line.isEmpty()) {
        line = word;
      } else if (line.length() + separator.length() + word.length() < WIDTH) {
        line += separator + word;
      } else {
        lines.add(line + separator.stripTrailing());
        line = word;
      }
    }
    if (!line.isEmpty()) {
      lines.add(line);
    }
    return lines;
  }

  static String count(int number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }
}
