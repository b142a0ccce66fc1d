package dev.hostgate.tool.wrappers;

import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts the input of xargs into lines of items. */
final class XargsInput {
  private final PartialString input;
  private final boolean wholeLines;
  private final List<List<PartialString>> lines = new ArrayList<>();
  private final StringBuilder item = new StringBuilder();
  private List<PartialString> line = new ArrayList<>();
  private boolean started;

  private XargsInput(PartialString input, boolean wholeLines) {
    this.input = input;
    this.wholeLines = wholeLines;
  }

  /** Returns null if the delimiter is not understood, or a quote is not closed. */
  static @Nullable List<List<PartialString>> lines(
      PartialString input, ParsedOptions options, boolean wholeLines) {
    XargsInput reader = new XargsInput(input, wholeLines);
    PartialString delimiter = options.has("-0") ? PartialString.of("\0") : options.value("-d");
    if (delimiter == null) {
      if (!reader.readQuoted()) {
        return null;
      }
      reader.stopAt(options.has("-E") ? options.value("-E") : options.value("-e"));
    } else {
      Character separator = separator(delimiter);
      if (separator == null) {
        return null;
      }
      for (PartialString piece : items(input, separator)) {
        reader.lines.add(List.of(wholeLines ? piece : piece.asWords()));
      }
    }
    if (wholeLines && mayHoldMoreItems(input)) {
      reader.lines.add(List.of(PartialString.unknown(input.source())));
    }
    return reader.lines;
  }

  /** Splits at a separator that may also end the last item. */
  static List<PartialString> items(PartialString input, char separator) {
    List<PartialString> items = input.asOneWord().split(separator);
    return items.get(items.size() - 1).isEmpty() ? items.subList(0, items.size() - 1) : items;
  }

  /** A hole may hold separators, and so items that share nothing with the text around it. */
  static boolean mayHoldMoreItems(PartialString input) {
    return input.asWords().maySplit() && input.strip().length() > 1;
  }

  static @Nullable Character separator(PartialString written) {
    return switch (written.chars()) {
      case "\\n" -> Character.valueOf('\n');
      case "\\t" -> Character.valueOf('\t');
      case "\\0" -> Character.valueOf('\0');
      default -> written.isKnown() && written.length() == 1 ? written.chars().charAt(0) : null;
    };
  }

  private boolean readQuoted() {
    String chars = input.chars();
    char quote = 0;
    int next = 0;
    while (next < chars.length()) {
      char c = chars.charAt(next++);
      if (quote != 0 && c == '\n') {
        return false;
      } else if (quote != 0 ? c == quote : c == '"' || c == '\'') {
        quote = quote == 0 ? c : 0;
        started = true;
      } else if (quote != 0 || !isSeparator(c)) {
        item.append(quote == 0 && c == '\\' && next < chars.length() ? chars.charAt(next++) : c);
        started = true;
      } else {
        // A line that ends with a blank goes on in the next.
        boolean endsLine = c == '\n' && started;
        endItem();
        if (endsLine) {
          endLine();
        }
      }
    }
    // xargs drops a last item that is empty and not ended.
    if (!item.isEmpty()) {
      endItem();
    }
    endLine();
    return quote == 0;
  }

  private boolean isSeparator(char c) {
    return c == '\n'
        || (started ? !wholeLines && (c == ' ' || c == '\t') : Character.isWhitespace(c));
  }

  private void endItem() {
    if (started) {
      PartialString text = input.derive(item.toString());
      line.add(wholeLines ? text.asOneWord() : text.asWords());
    }
    item.setLength(0);
    started = false;
  }

  private void endLine() {
    if (!line.isEmpty()) {
      lines.add(line);
      line = new ArrayList<>();
    }
  }

  private void stopAt(@Nullable PartialString end) {
    for (int i = 0; end != null && end.isKnown() && !end.isEmpty() && i < lines.size(); i++) {
      int index = lines.get(i).indexOf(end);
      if (index >= 0) {
        lines.set(i, lines.get(i).subList(0, index));
        lines.subList(index == 0 ? i : i + 1, lines.size()).clear();
      }
    }
  }
}
