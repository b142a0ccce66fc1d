package dev.hostgate.shell.words;

import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;

/** A piece of a word that has been expanded but not yet split. */
public record WordSegment(PartialString text, Kind kind) {
  /** Separates two elements of {@code $@}. Where no splitting is done, it is a space. */
  public static final WordSegment BREAK = new WordSegment(PartialString.of(" "), Kind.BREAK);

  /** What may still happen to the text. */
  public enum Kind {
    QUOTED,
    /** Written without quotes: its wildcards are active. */
    LITERAL,
    /** The result of an expansion without quotes: it is split too. */
    EXPANDED,
    BREAK
  }

  /** Returns the word as one string. */
  public static PartialString join(List<WordSegment> segments) {
    List<PartialString> texts = new ArrayList<>(segments.size());
    for (WordSegment segment : segments) {
      texts.add(segment.text);
    }
    return PartialString.join("", texts).asOneWord();
  }

  /** Returns the word as a {@link ShellPattern}. */
  public static PartialString pattern(List<WordSegment> segments) {
    List<PartialString> texts = new ArrayList<>(segments.size());
    for (WordSegment segment : segments) {
      PartialString text = segment.text;
      texts.add(segment.kind == Kind.QUOTED ? text.derive(ShellPattern.quote(text.chars())) : text);
    }
    return PartialString.join("", texts);
  }
}
