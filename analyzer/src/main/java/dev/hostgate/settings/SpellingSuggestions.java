package dev.hostgate.settings;

import com.google.common.base.CharMatcher;
import dev.hostgate.net.UrlRedaction;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Guesses the key or name that a person meant. */
final class SpellingSuggestions {
  /** What other tools call the lists. Ignoring one of these could lose a deny list. */
  private static final Map<String, SettingKey> SYNONYMS =
      Map.ofEntries(
          Map.entry("allow", SettingKey.ALLOWED_DOMAINS),
          Map.entry("allowed", SettingKey.ALLOWED_DOMAINS),
          Map.entry("allowlist", SettingKey.ALLOWED_DOMAINS),
          Map.entry("allowedhosts", SettingKey.ALLOWED_DOMAINS),
          Map.entry("deny", SettingKey.DENIED_DOMAINS),
          Map.entry("denied", SettingKey.DENIED_DOMAINS),
          Map.entry("denylist", SettingKey.DENIED_DOMAINS),
          Map.entry("denydomains", SettingKey.DENIED_DOMAINS),
          Map.entry("denyhosts", SettingKey.DENIED_DOMAINS),
          Map.entry("deniedhosts", SettingKey.DENIED_DOMAINS),
          Map.entry("blocklist", SettingKey.DENIED_DOMAINS),
          Map.entry("blockeddomains", SettingKey.DENIED_DOMAINS),
          Map.entry("blockedhosts", SettingKey.DENIED_DOMAINS),
          Map.entry("disalloweddomains", SettingKey.DENIED_DOMAINS));

  private SpellingSuggestions() {}

  /** Returns the path of the key or section that a misspelt name stands for, or null. */
  static @Nullable String keyMeant(String name, String section) {
    List<String> near = new ArrayList<>();
    List<String> elsewhere = new ArrayList<>();
    List<String> paths = new ArrayList<>(SettingsSchema.SECTIONS);
    for (SettingKey key : SettingKey.values()) {
      paths.add(key.path());
    }
    for (String path : paths) {
      (path.equals(section + "." + lastPart(path)) ? near : elsewhere).add(path);
    }
    near.addAll(elsewhere);
    String last = lastPart(name);
    SettingKey synonym = SYNONYMS.get(folded(last));
    return synonym != null ? synonym.path() : nearest(last, near);
  }

  /** Returns the first of the candidates whose last part is nearest, if it is near at all. */
  static @Nullable String nearest(String word, Collection<String> candidates) {
    String best = null;
    int bestDistance = Integer.MAX_VALUE;
    for (String candidate : candidates) {
      String name = folded(lastPart(candidate));
      int distance = distance(folded(word), name, name.length() < 4 ? 1 : 2);
      if (!name.isEmpty() && distance >= 0 && distance < bestDistance) {
        best = candidate;
        bestDistance = distance;
      }
    }
    return best;
  }

  /** Returns the end of a sentence that proposes the nearest choice and lists them all. */
  static String choices(String word, Collection<String> choices) {
    String meant = nearest(word, choices);
    for (String choice : choices) {
      if (meant == null && folded(word).startsWith(choice)) {
        meant = choice;
      }
    }
    String guess = meant == null ? "; the" : "; did you mean " + quote(meant) + "? The";
    return guess + " choices are " + String.join(", ", choices);
  }

  static String quote(String text) {
    return "\"" + UrlRedaction.clean(text) + "\"";
  }

  @SuppressWarnings("deprecation") // Its successor would be one more library, for one method.
  private static int distance(String a, String b, int limit) {
    return StringUtils.getLevenshteinDistance(a, b, limit);
  }

  private static String lastPart(String path) {
    return path.substring(path.lastIndexOf('.') + 1);
  }

  private static String folded(String name) {
    return CharMatcher.anyOf("_- ").removeFrom(name).toLowerCase(Locale.ROOT);
  }
}
