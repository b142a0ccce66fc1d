package dev.hostgate.shell.expansion;

import dev.hostgate.shell.execution.AnalysisBudget;
import dev.hostgate.shell.execution.ExecutionPath;
import dev.hostgate.shell.state.ArrayElements;
import dev.hostgate.shell.words.WordSegment;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** Evaluates {@code [[ text =~ regex ]]} for the expressions on which POSIX and Java agree. */
final class RegexMatch {
  private static final String GROUPS = "BASH_REMATCH";
  private static final int MAX_LENGTH = 256;

  /**
   * Finds what the two read differently: alternation (longest against first), repeated groups, a
   * quantifier on a quantifier, classes, and escapes other than those of punctuation.
   */
  private static final Pattern DIFFERS =
      Pattern.compile("\\||\\)[*+?{]|[*+?}][*+?]|\\(\\?|\\[[^]]*[\\\\\\[&]|\\[\\^?]|\\\\[\\w<>`']");

  private RegexMatch() {}

  static @Nullable Boolean match(
      ExecutionPath execution, PartialString subject, List<WordSegment> expression) {
    StringBuilder regex = new StringBuilder();
    for (WordSegment segment : expression) {
      String chars = segment.text().chars();
      boolean quoted = segment.kind() == WordSegment.Kind.QUOTED;
      regex.append(quoted ? chars.replaceAll("[.*+?^$(){}|\\[\\]\\\\]", "\\\\$0") : chars);
    }
    Pattern pattern = isPlain(subject) && !execution.option("nocasematch") ? compile(regex) : null;
    if (pattern == null) {
      execution
          .variables()
          .makeUnknown(GROUPS, "a part of a text that a regular expression matched");
      return null;
    }
    Matcher matcher = pattern.matcher(new Metered(subject.chars(), execution.context.budget));
    List<PartialString> groups = new ArrayList<>();
    boolean found = matcher.find();
    for (int i = 0; found && i <= matcher.groupCount(); i++) {
      groups.add(subject.substring(matcher.start(i), matcher.end(i)));
    }
    execution.variables().assign(GROUPS, ArrayElements.of(groups));
    return found;
  }

  private static boolean isPlain(PartialString text) {
    return text.length() <= MAX_LENGTH && text.chars().chars().allMatch(c -> c >= ' ' && c < 127);
  }

  private static @Nullable Pattern compile(StringBuilder regex) {
    if (!isPlain(PartialString.of(regex.toString())) || DIFFERS.matcher(regex).find()) {
      return null;
    }
    try {
      return Pattern.compile(regex.toString());
    } catch (PatternSyntaxException invalid) {
      return null;
    }
  }

  /** Charges for each look at a character, which bounds backtracking. */
  private record Metered(String text, AnalysisBudget budget) implements CharSequence {
    @Override
    public int length() {
      return text.length();
    }

    @Override
    public char charAt(int index) {
      budget.characters(8);
      return text.charAt(index);
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.subSequence(start, end);
    }
  }
}
