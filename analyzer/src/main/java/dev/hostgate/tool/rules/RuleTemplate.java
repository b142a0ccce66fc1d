package dev.hostgate.tool.rules;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Text with placeholders in braces. It gives one text for each combination of their values. */
final class RuleTemplate {
  private static final Splitter BRACES = Splitter.on(CharMatcher.anyOf("{}"));

  /** Literal text and placeholders take turns, beginning and ending with literal text. */
  private final List<String> parts;

  RuleTemplate(String written) {
    parts = BRACES.splitToList(written);
    if (parts.size() % 2 == 0) {
      throw new IllegalArgumentException("unbalanced braces in " + written);
    }
  }

  List<String> placeholders() {
    List<String> names = new ArrayList<>();
    for (int i = 1; i < parts.size(); i += 2) {
      names.add(parts.get(i));
    }
    return names;
  }

  /** Gives nothing if any placeholder has no value. */
  List<PartialString> expand(ToolCall call, Function<String, List<PartialString>> lookup) {
    List<PartialString> texts = PartialString.listOf(parts.get(0));
    for (int i = 1; i < parts.size() && !texts.isEmpty(); i += 2) {
      List<PartialString> longer = new ArrayList<>();
      for (PartialString value : lookup.apply(parts.get(i))) {
        for (PartialString start : texts) {
          call.step();
          longer.add(start.plus(value).plus(parts.get(i + 1)));
        }
      }
      texts = longer;
    }
    return texts;
  }
}
