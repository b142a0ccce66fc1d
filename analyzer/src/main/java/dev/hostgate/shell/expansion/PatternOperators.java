package dev.hostgate.shell.expansion;

import com.google.common.base.CharMatcher;
import dev.hostgate.grammar.tree.ParameterOperator;
import dev.hostgate.shell.execution.AnalysisBudget;
import dev.hostgate.shell.state.StringGeneralisation;
import dev.hostgate.shell.words.ShellPattern;
import dev.hostgate.shell.words.WordSegment;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The operators of parameter expansion that cut or rewrite one value with a pattern. */
public record PatternOperators(AnalysisBudget budget, PartialString value, PartialString pattern) {
  /** Replacing in a longer text, which takes quadratic time, gives an unknown one. */
  private static final int MAX_REPLACED = 4096;

  /** Lengths and offsets count bytes or characters, depending on the locale, except in ASCII. */
  public static boolean isAscii(PartialString text) {
    return CharMatcher.ascii().matchesAllOf(text.chars());
  }

  /** Does <code>${value:offset:length}</code>; null stands for a number that is not known. */
  static PartialString substring(
      PartialString value, @Nullable Long offset, @Nullable Long length) {
    if (offset == null || length == null) {
      return StringGeneralisation.variantOf(value);
    }
    PartialString known = value.derive(value.knownPrefix());
    boolean withinKnown = offset >= 0 && length >= 0 && length <= known.length() - offset;
    if (!isAscii(known) || !(value.isKnown() || withinKnown)) {
      return StringGeneralisation.variantOf(value);
    }
    long start = offset < 0 ? known.length() + offset : offset;
    if (start < 0 || start > known.length()) {
      return PartialString.EMPTY;
    }
    long end =
        length < 0 ? known.length() + length : start + Math.min(length, known.length() - start);
    return end < start ? PartialString.EMPTY : known.substring((int) start, (int) end);
  }

  PartialString apply(ParameterOperator operator, List<WordSegment> replacement) {
    if (!pattern.isKnown()) {
      return unknown(replacement);
    }
    ShellPattern compiled = ShellPattern.compile(pattern.chars(), budget::characters);
    return switch (operator) {
      case TRIM_SHORT_PREFIX, TRIM_LONG_PREFIX ->
          trim(value, compiled, operator == ParameterOperator.TRIM_LONG_PREFIX);
      case TRIM_SHORT_SUFFIX, TRIM_LONG_SUFFIX ->
          reverse(
              trim(
                  reverse(value),
                  compiled.reversed(),
                  operator == ParameterOperator.TRIM_LONG_SUFFIX));
      case REPLACE_FIRST, REPLACE_ALL, REPLACE_PREFIX, REPLACE_SUFFIX ->
          value.isKnown() && value.length() <= MAX_REPLACED
              ? replace(operator, compiled, replacement)
              : unknown(replacement);
      default -> changeCase(operator.symbol(), compiled);
    };
  }

  private PartialString unknown(List<WordSegment> replacement) {
    PartialString ingredients = value.plus(WordSegment.join(replacement));
    PartialString variant = StringGeneralisation.variantOf(ingredients);
    return ingredients.isKnown() ? pattern.derive(variant.chars()) : variant;
  }

  private static PartialString reverse(PartialString text) {
    return text.derive(StringUtils.reverse(text.chars()));
  }

  private PartialString trim(PartialString text, ShellPattern compiled, boolean longest) {
    BitSet lengths = compiled.lengths(text.knownPrefix(), 0);
    if (text.isKnown() || (!longest && !lengths.isEmpty())) {
      return text.substring(Math.max(0, longest ? lengths.length() - 1 : lengths.nextSetBit(0)));
    }
    if (!ShellPattern.hasWildcards(pattern.chars())) {
      // A fixed text can take no more than its own length away.
      int fixedLength = ShellPattern.unquote(pattern.chars()).length();
      if (fixedLength <= text.knownPrefix().length()) {
        return text.substring(lengths.isEmpty() ? 0 : fixedLength);
      }
      String rest = text.knownSuffix();
      return StringGeneralisation.variantOf(text)
          .plus(rest.substring(Math.min(fixedLength, rest.length())));
    }
    return StringGeneralisation.variantOf(text);
  }

  private PartialString replace(
      ParameterOperator operator, ShellPattern compiled, List<WordSegment> replacement) {
    String chars = value.chars();
    boolean anchored =
        operator == ParameterOperator.REPLACE_PREFIX
            || operator == ParameterOperator.REPLACE_SUFFIX;
    List<PartialString> pieces = new ArrayList<>();
    int done = 0;
    int last = operator == ParameterOperator.REPLACE_PREFIX ? 0 : chars.length();
    for (int start = 0; start <= last; start++) {
      int length = compiled.lengths(chars, start).length() - 1;
      boolean fits =
          operator != ParameterOperator.REPLACE_SUFFIX || start + length == chars.length();
      boolean mayBeEmpty = anchored || (chars.isEmpty() && !pattern.isEmpty());
      if (fits && (length > 0 || (length == 0 && mayBeEmpty))) {
        pieces.add(value.substring(done, start));
        pieces.add(withMatch(replacement, chars.substring(start, start + length)));
        done = start + length;
        start = done - 1;
        if (operator != ParameterOperator.REPLACE_ALL || length == 0) {
          break;
        }
      }
    }
    pieces.add(value.substring(done));
    return PartialString.join("", pieces);
  }

  /** Since bash 5.2, an ampersand that is not quoted stands for the match. */
  private PartialString withMatch(List<WordSegment> replacement, String match) {
    List<PartialString> pieces = new ArrayList<>();
    for (WordSegment segment : replacement) {
      PartialString text = segment.text();
      budget.characters(
          text.length() + match.length() * StringUtils.countMatches(text.chars(), '&'));
      String[] written = {"\\&", "\\\\", "&"};
      String[] meant = {"&", "\\", match};
      pieces.add(
          segment.kind() == WordSegment.Kind.QUOTED
              ? text
              : text.derive(StringUtils.replaceEach(text.chars(), written, meant)));
    }
    return PartialString.join("", pieces).asOneWord();
  }

  private PartialString changeCase(String symbol, ShellPattern compiled) {
    StringBuilder chars = new StringBuilder(value.chars());
    int end = symbol.length() == 2 ? chars.length() : Math.min(1, chars.length());
    for (int i = 0; i < end; i++) {
      char c = chars.charAt(i);
      if (pattern.isEmpty() || compiled.matches(String.valueOf(c))) {
        boolean lower =
            symbol.startsWith(",") || (symbol.startsWith("~") && Character.isUpperCase(c));
        chars.setCharAt(i, lower ? Character.toLowerCase(c) : Character.toUpperCase(c));
      }
    }
    return value.derive(chars.toString());
  }
}
