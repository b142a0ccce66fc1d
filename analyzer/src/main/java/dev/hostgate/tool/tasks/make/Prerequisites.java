package dev.hostgate.tool.tasks.make;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/**
 * The files that a rule needs.
 *
 * @param orderOnly these are made first, but never make the target out of date
 */
record Prerequisites(List<String> normal, List<String> orderOnly) {
  static Prerequisites of(Makefile makefile, MakeRule rule) {
    Prerequisites found = new Prerequisites(new ArrayList<>(), new ArrayList<>());
    List<String> variants = List.of(rule.prerequisites());
    if (rule.prerequisites().contains("$") && makefile.rules.has(".SECONDEXPANSION")) {
      Map<String, String> automatic =
          AutomaticVariables.of(rule.target(), rule.folder() + rule.stem(), found);
      String text =
          rule.stem().isEmpty() ? rule.prerequisites() : rule.prerequisites().replace("%", "$*");
      variants = makefile.expander.with(automatic, () -> makefile.expander.expandAll(text));
    }
    for (String text : variants) {
      add(makefile, rule, StringUtils.substringBefore(text, '|'), found.normal);
      add(makefile, rule, StringUtils.substringAfter(text, '|'), found.orderOnly);
    }
    return found;
  }

  List<String> all() {
    List<String> all = new ArrayList<>(normal);
    all.addAll(orderOnly);
    return all;
  }

  private static void add(Makefile makefile, MakeRule rule, String words, List<String> names) {
    for (String word : MakeSyntax.words(words)) {
      makefile.context.charge(word.length());
      if (!word.equals(".WAIT")) {
        names.addAll(RuleReader.matches(makefile.context, rule.fileFor(word)));
      }
    }
  }
}
