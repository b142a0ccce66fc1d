package dev.hostgate.tool.wrappers;

import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The replacement strings of parallel and fd: {@code {}}, {@code {2}}, {@code {/.}} and so on. */
final class ReplacementStrings {
  private static final Pattern PLACEHOLDER =
      Pattern.compile("(?<!\\$)\\{(-?\\d{1,4})?(\\.|/|//|/\\.|#|%|=[^\\n]{0,200}?=)?\\}");

  private ReplacementStrings() {}

  /** Returns null if the template has no placeholder. */
  static @Nullable PartialString fill(
      PartialString template, List<PartialString> values, UnaryOperator<PartialString> quote) {
    Matcher matcher = PLACEHOLDER.matcher(template.chars());
    List<PartialString> pieces = new ArrayList<>();
    int copied = 0;
    int length = 0;
    while (matcher.find()) {
      List<PartialString> words = new ArrayList<>();
      for (PartialString value : pick(values, matcher.group(1))) {
        words.add(quote.apply(part(value, Objects.requireNonNullElse(matcher.group(2), ""))));
      }
      pieces.add(template.substring(copied, matcher.start()));
      pieces.add(PartialString.join(" ", words));
      copied = matcher.end();
      length += pieces.get(pieces.size() - 1).length();
      if (length > ArgumentMarkers.MAX_FILLED) {
        return ArgumentMarkers.TOO_LONG;
      }
    }
    return pieces.isEmpty()
        ? null
        : PartialString.join("", pieces).plus(template.substring(copied));
  }

  private static List<PartialString> pick(List<PartialString> values, @Nullable String position) {
    if (position == null) {
      return values;
    }
    int index = Integer.parseInt(position) - 1;
    return List.of(
        index >= 0 && index < values.size()
            ? values.get(index)
            : PartialString.unknown("an argument of parallel"));
  }

  private static PartialString part(PartialString value, String modifier) {
    if (modifier.isEmpty()) {
      return value;
    }
    if (modifier.equals("#") || modifier.equals("%")) {
      return PartialString.unknown(Hole.NUMBER, "the number of a job");
    }
    if (!value.isKnown() || modifier.startsWith("=")) {
      return PartialString.unknown(value.source());
    }
    int slash = value.chars().lastIndexOf('/');
    if (modifier.equals("//")) {
      return slash < 0 ? PartialString.of(".") : value.substring(0, Math.max(1, slash));
    }
    int dot = value.chars().lastIndexOf('.');
    return value.substring(
        modifier.startsWith("/") ? slash + 1 : 0,
        modifier.endsWith(".") && dot > slash ? dot : value.length());
  }
}
