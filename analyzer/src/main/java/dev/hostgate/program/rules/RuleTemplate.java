package dev.hostgate.program.rules;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.hostgate.program.Call;
import dev.hostgate.text.Text;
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
  List<Text> expand(Call call, Function<String, List<Text>> lookup) {
    List<Text> texts = Text.listOf(parts.get(0));
    for (int i = 1; i < parts.size() && !texts.isEmpty(); i += 2) {
      List<Text> longer = new ArrayList<>();
      for (Text value : lookup.apply(parts.get(i))) {
        for (Text start : texts) {
          call.step();
          longer.add(start.plus(value).plus(parts.get(i + 1)));
        }
      }
      texts = longer;
    }
    return texts;
  }
}
