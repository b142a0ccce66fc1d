package dev.hostgate.shell.words;

import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;

/**
 * Splits an expanded word into fields at the characters of IFS. Each field is a list of segments,
 * so that it still knows what was quoted.
 */
public final class FieldSplitter {
  /** The value of IFS when it is not set. */
  public static final PartialString BLANKS = PartialString.of(" \t\n");

  private final PartialString separators;
  private final List<List<WordSegment>> fields = new ArrayList<>();
  private List<WordSegment> field = new ArrayList<>();

  /** A blank ended the last field, so a separator such as {@code :} only belongs to that blank. */
  private boolean afterBlank;

  private FieldSplitter(PartialString separators) {
    this.separators = separators;
  }

  public static List<List<WordSegment>> split(
      List<WordSegment> segments, PartialString separators) {
    FieldSplitter splitter = new FieldSplitter(separators);
    for (WordSegment segment : segments) {
      switch (segment.kind()) {
        case BREAK -> splitter.endField();
        case EXPANDED -> splitter.split(segment.text());
        case LITERAL -> splitter.add(segment.text().asWords(), WordSegment.Kind.LITERAL);
        case QUOTED -> splitter.field.add(segment);
      }
    }
    splitter.endField();
    return splitter.fields;
  }

  public static boolean isBlank(char c) {
    return c == ' ' || c == '\t' || c == '\n';
  }

  private void split(PartialString text) {
    if (!separators.isKnown() && !text.isEmpty()) {
      add(
          PartialString.unknown(Hole.WORDS, "text split by an IFS that is not known"),
          WordSegment.Kind.EXPANDED);
      return;
    }
    PartialString words = separators.isEmpty() ? text : withSplitHoles(text);
    int start = 0;
    for (int i = 0; i < words.length(); i++) {
      char c = words.chars().charAt(i);
      if (separators.indexOf(c) >= 0) {
        add(words.substring(start, i), WordSegment.Kind.EXPANDED);
        start = i + 1;
        if (!isBlank(c) && field.isEmpty() && !afterBlank) {
          fields.add(List.of());
        }
        afterBlank = isBlank(c) && (afterBlank || !field.isEmpty());
        endField();
      }
    }
    add(words.substring(start), WordSegment.Kind.EXPANDED);
  }

  private PartialString withSplitHoles(PartialString text) {
    if (text.isKnown() || separators.chars().chars().allMatch(c -> isBlank((char) c))) {
      return text.asWords();
    }
    return text.derive(text.chars().replace(Hole.WORD.mark(), Hole.WORDS.mark())).asWords();
  }

  private void add(PartialString text, WordSegment.Kind kind) {
    if (!text.isEmpty()) {
      field.add(new WordSegment(text, kind));
    }
  }

  private void endField() {
    if (!field.isEmpty()) {
      fields.add(field);
      field = new ArrayList<>();
    }
  }
}
