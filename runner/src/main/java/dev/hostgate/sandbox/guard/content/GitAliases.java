package dev.hostgate.sandbox.guard.content;

import com.google.common.base.CharMatcher;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.value.WordSplitter;
import java.util.List;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/**
 * Judges an alias by the commands and options in {@code git-aliases.json}. Too many options run a
 * program or write a file, also when abbreviated, for a list of the harmful ones to be complete.
 */
final class GitAliases {
  private static final DocumentNode RULES = RuleFiles.read("git-aliases.json");
  private static final Set<String> LONG_OPTIONS =
      Set.copyOf(RuleFiles.words(RULES.get("longOptions")));

  private GitAliases() {}

  static boolean isHarmless(String alias) {
    // To git, a leading blank ends an empty first word.
    List<String> words =
        alias.startsWith(" ") ? List.of() : WordSplitter.POSIX.splitWellFormed(alias);
    String letters = words.isEmpty() ? null : RULES.get("commands", words.get(0)).text();
    if (letters == null || CharMatcher.javaIsoControl().matchesAnyOf(alias)) {
      return false;
    }
    CharMatcher shortOptions = CharMatcher.anyOf(letters + "0123456789");
    return words.stream()
        .skip(1)
        .allMatch(word -> word.isEmpty() || isHarmlessArgument(word, shortOptions));
  }

  private static boolean isHarmlessArgument(String word, CharMatcher shortOptions) {
    if (word.startsWith("--")) {
      return word.equals("--")
          || LONG_OPTIONS.contains(StringUtils.substringBefore(word.substring(2), '='));
    }
    return word.startsWith("-")
        ? shortOptions.matchesAllOf(word.substring(1))
        : GitUrls.isHarmless(word);
  }
}
