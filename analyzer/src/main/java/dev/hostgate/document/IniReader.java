package dev.hostgate.document;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Streams;
import dev.hostgate.document.DocumentNode.Position;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Reads the lines of an INI file. The constants are its dialects. */
public enum IniReader {
  /** Python's configparser: a line that is indented further than its key continues the value. */
  PYTHON("\\[(.*)].*", "#;", "=:"),

  /** Java's properties, and like files with sections: a backslash continues the value. */
  PROPERTIES("\\[(.*)].*", "#;", "=:"),

  /** npm's .npmrc, where a key may have colons. */
  NPM("\\[(.*)]", "#;", "="),

  /** The files of MySQL, PostgreSQL and Mercurial. */
  PLAIN("\\[([^]]*+).*", "#", "="),

  /** Ansible's inventory, where a line may also start with an IPv6 address or a range. */
  ANSIBLE("\\[([\\w.-]+(?::\\w+)?)](?:\\s.*)?", "#;", "=");

  /** The kinds of line. */
  public enum Kind {
    /** A blank line or a comment. */
    EMPTY,
    HEADER,
    /** A key, with or without a value. */
    ENTRY,
    CONTINUATION
  }

  /**
   * One line.
   *
   * @param start its offset in the file
   * @param section the name in the last header; null before the first
   * @param text without the blanks around it
   * @param delimiter the index in the text of the character after the key, or -1
   */
  public record Line(
      int number, int start, Kind kind, @Nullable String section, String text, int delimiter) {
    public String key() {
      return delimiter < 0 ? text : text.substring(0, delimiter);
    }

    public String value() {
      return delimiter < 0 ? "" : text.substring(delimiter + 1);
    }
  }

  /**
   * A map of sections, each a map of strings, as far as the file is well-formed.
   *
   * @param faultyLine the first line that is no setting of a section, or 0
   */
  public record Sections(DocumentNode root, int faultyLine) {}

  private final Pattern header;
  private final String commentMarks;
  private final String delimiters;

  IniReader(String header, String commentMarks, String delimiters) {
    this.header = Pattern.compile(header, Pattern.DOTALL);
    this.commentMarks = commentMarks;
    this.delimiters = delimiters;
  }

  /** Returns every line, for a caller to which their order matters. They are read on demand. */
  public Iterable<Line> lines(String text) {
    return () -> new LineIterator(text);
  }

  /** {@code spelling} gives the one spelling of a key. Of two equal keys the last counts. */
  public Sections read(String text, String file, UnaryOperator<String> spelling) {
    DocumentSource source = new DocumentSource(file, text);
    Map<String, Map<String, DocumentNode>> sections = new LinkedHashMap<>();
    int faultyLine = 0;
    List<Line> lines =
        Streams.stream(lines(text)).filter(line -> line.kind() != Kind.EMPTY).toList();
    for (int next = 0; faultyLine == 0 && next < lines.size(); ) {
      Line line = lines.get(next++);
      if (line.section() == null || (line.kind() != Kind.HEADER && line.delimiter() < 1)) {
        faultyLine = line.number();
        continue;
      }
      Map<String, DocumentNode> section =
          sections.computeIfAbsent(line.section(), name -> new LinkedHashMap<>());
      if (line.kind() == Kind.ENTRY) {
        StringBuilder value = new StringBuilder(line.value().strip());
        while (next < lines.size() && lines.get(next).kind() == Kind.CONTINUATION) {
          value.append('\n').append(lines.get(next++).text());
        }
        Position at = new Position(source, line.start(), line.start(), line.start());
        section.put(
            spelling.apply(line.key().strip()),
            DocumentNode.scalar(DocumentNode.Type.STRING, value.toString(), at));
      }
    }
    Position top = new Position(source, 0, 0, 0);
    Map<String, DocumentNode> root = new LinkedHashMap<>();
    sections.forEach((name, entries) -> root.put(name, DocumentNode.map(entries, top)));
    return new Sections(DocumentNode.map(root, top), faultyLine);
  }

  private final class LineIterator extends AbstractIterator<Line> {
    private final String text;
    private final Iterator<String> rawLines;
    private int number;
    private int next;
    private @Nullable String section;
    private int keyIndent = Integer.MAX_VALUE;
    private boolean afterBackslash;

    LineIterator(String text) {
      this.text = text;
      rawLines = text.lines().iterator();
    }

    @Override
    protected @Nullable Line computeNext() {
      if (!rawLines.hasNext()) {
        return endOfData();
      }
      String raw = rawLines.next();
      int start = next;
      next += raw.length() + (text.startsWith("\r\n", start + raw.length()) ? 2 : 1);
      String line = raw.strip();
      Kind kind = kindOf(line, raw.length() - raw.stripLeading().length());
      afterBackslash = kind != Kind.EMPTY && line.endsWith("\\");
      return new Line(
          ++number, start, kind, section, line, StringUtils.indexOfAny(line, delimiters));
    }

    private Kind kindOf(String line, int indent) {
      if (line.isEmpty() || commentMarks.indexOf(line.charAt(0)) >= 0) {
        return Kind.EMPTY;
      }
      if (IniReader.this == PYTHON
          ? indent > keyIndent
          : IniReader.this == PROPERTIES && afterBackslash) {
        return Kind.CONTINUATION;
      }
      Matcher name = header.matcher(line);
      boolean isHeader = name.matches();
      section = isHeader ? name.group(1) : section;
      keyIndent = isHeader ? Integer.MAX_VALUE : indent;
      return isHeader ? Kind.HEADER : Kind.ENTRY;
    }
  }
}
