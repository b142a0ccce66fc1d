package dev.hostgate.sandbox.guard.content;

import com.google.common.base.CharMatcher;
import dev.hostgate.document.DocumentNode;
import java.util.ArrayList;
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
    List<String> words = split(alias);
    String letters = words.isEmpty() ? null : RULES.get("commands", words.get(0)).text();
    if (letters == null || CharMatcher.javaIsoControl().matchesAnyOf(alias)) {
      return false;
    }
    CharMatcher shortOptions = CharMatcher.anyOf(letters + "0123456789");
    return words.stream().skip(1).allMatch(word -> isHarmlessArgument(word, shortOptions));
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

  /** Returns the words as git splits them; none if a quote or an escape is left open. */
  private static List<String> split(String alias) {
    List<String> words = new ArrayList<>();
    StringBuilder word = new StringBuilder();
    char quote = 0;
    boolean escaped = false;
    for (int i = 0; i < alias.length(); i++) {
      char c = alias.charAt(i);
      if (escaped) {
        word.append(c);
        escaped = false;
      } else if (c == '\\' && quote != '\'') {
        escaped = true;
      } else if (quote == 0 ? c == '\'' || c == '"' : c == quote) {
        quote = quote == 0 ? c : 0;
      } else if (quote != 0 || c != ' ') {
        word.append(c);
      } else if (i == 0 || !word.isEmpty()) {
        words.add(word.toString());
        word.setLength(0);
      }
    }
    if (!word.isEmpty()) {
      words.add(word.toString());
    }
    return quote != 0 || escaped ? List.of() : words;
  }
}
