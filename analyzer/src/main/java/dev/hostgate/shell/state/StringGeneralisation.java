package dev.hostgate.shell.state;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import java.util.List;

/**
 * Replaces a set of strings with one that stands for them all: their common prefix, followed by the
 * narrowest hole that fits the rest.
 */
public final class StringGeneralisation {
  private static final CharMatcher DIGIT =
      CharMatcher.inRange('0', '9').or(CharMatcher.is(Hole.NUMBER.mark()));
  private static final CharMatcher BLANK =
      CharMatcher.anyOf(" \t\n" + Hole.ANY.mark() + Hole.WORDS.mark());

  private StringGeneralisation() {}

  public static List<PartialString> ofTexts(List<PartialString> texts) {
    return List.of(cover(texts));
  }

  /**
   * Returns one string that stands for all of these. Covering the result together with any of them
   * gives the same result again, so loops reach a fixed point.
   */
  public static PartialString cover(List<PartialString> texts) {
    PartialString first = texts.get(0);
    if (texts.stream().allMatch(first::equals)) {
      return first;
    }
    String prefix = first.knownPrefix();
    String source = "a value with too many possibilities";
    for (PartialString text : texts) {
      prefix = Strings.commonPrefix(prefix, text.knownPrefix());
      source = text.isKnown() ? source : text.source();
    }
    prefix = DIGIT.trimTrailingFrom(prefix);
    Hole hole = Hole.NUMBER;
    for (PartialString text : texts) {
      String rest = text.chars().substring(prefix.length());
      if (BLANK.matchesAnyOf(rest)) {
        hole = Hole.ANY;
      } else if (hole == Hole.NUMBER && (rest.isEmpty() || !DIGIT.matchesAllOf(rest))) {
        hole = Hole.WORD;
      }
    }
    return PartialString.of(prefix).plus(PartialString.unknown(hole, source));
  }

  /** Returns a hole for some part or variant of {@code text}. */
  public static PartialString variantOf(PartialString text) {
    return PartialString.unknown(
        BLANK.matchesAnyOf(text.chars()) ? Hole.ANY : Hole.WORD, text.source());
  }
}
