package dev.hostgate.sandbox.guard.content;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.document.GitConfigEntry;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Judges one entry of git's configuration by the list in {@code git-keys.json}. */
final class HarmlessGitKeys {
  private static final Set<String> TRUE = Set.of("true", "yes", "on", "1");
  private static final Set<String> FALSE = Set.of("false", "no", "off", "0");
  private static final Pattern NEGATIVE_NUMBER = Pattern.compile("-\\d++");
  private static final CharMatcher CONTROL = CharMatcher.javaIsoControl();

  /** From "section.name" or "section.*.name" to the rule for its values. The name may be "*". */
  private static final Map<String, String> RULES = new HashMap<>();

  private static final Set<String> KNOWN_SECTIONS = new HashSet<>();

  static {
    DocumentNode file = RuleFiles.read("git-keys.json");
    KNOWN_SECTIONS.addAll(RuleFiles.words(file.get("held")));
    for (Map.Entry<String, DocumentNode> section : file.get("harmless").entries().entrySet()) {
      KNOWN_SECTIONS.add(StringUtils.substringBefore(section.getKey(), '.'));
      for (String word : RuleFiles.words(section.getValue())) {
        String name = Ascii.toLowerCase(StringUtils.substringBefore(word, '='));
        RULES.put(section.getKey() + "." + name, StringUtils.substringAfter(word, '='));
      }
    }
  }

  private HarmlessGitKeys() {}

  static boolean accepts(GitConfigEntry entry, Predicate<String> isSafeWorkTree) {
    String key = entry.decodedKey();
    String value = entry.decodedValue();
    int first = key.indexOf('.');
    int last = key.lastIndexOf('.');
    if (first <= 0 || CONTROL.matchesAnyOf(key)) {
      return false;
    }
    String section = key.substring(0, first);
    if (!KNOWN_SECTIONS.contains(section)) {
      return ForeignGitKeys.looksHarmless(key, value);
    }
    if (first < last && !isPlainSubsection(section, key.substring(first + 1, last))) {
      return false;
    }
    if (key.equals("core.worktree")) {
      // The predicate must see the very path that git will use.
      boolean exact = entry.value() != null && value.indexOf('\uFFFD') < 0;
      return exact && CONTROL.matchesNoneOf(value) && isSafeWorkTree.test(value);
    }
    String place = first < last ? section + ".*" : section;
    String rule = RULES.getOrDefault(place + key.substring(last), RULES.get(place + ".*"));
    return rule != null && fits(value, rule);
  }

  /** git passes these names to its own commands, and takes a remote's name for its missing URL. */
  private static boolean isPlainSubsection(String section, String name) {
    return section.equals("remote") ? GitUrls.isHarmless(name) : !name.startsWith("-");
  }

  private static boolean fits(String value, String rule) {
    String lower = Ascii.toLowerCase(value);
    return switch (rule) {
      case "" ->
          CONTROL.matchesNoneOf(value)
              && (!value.startsWith("-") || NEGATIVE_NUMBER.matcher(value).matches());
      case "<text>" -> true;
      case "<true>" -> TRUE.contains(lower);
      case "<false>" -> FALSE.contains(lower);
      case "<boolean>" -> TRUE.contains(lower) || FALSE.contains(lower);
      case "<url>" -> GitUrls.isHarmless(value);
      case "<urls>" -> Splitter.on(' ').splitToStream(value).allMatch(GitUrls::isHarmless);
      case "<alias>" -> GitAliases.isHarmless(value);
      default -> Splitter.on('|').splitToList(rule).contains(value);
    };
  }
}
