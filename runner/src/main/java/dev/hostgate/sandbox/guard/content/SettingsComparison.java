package dev.hostgate.sandbox.guard.content;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Sets;
import dev.hostgate.document.DocumentNode;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Compares two versions of a settings file by the rules in {@code settings-keys.json}. */
final class SettingsComparison {
  private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N} _.,:@/()\\[\\]-]{0,200}");
  private static final Pattern SCHEMA = Pattern.compile("https://[\\w./-]{1,200}");
  private static final Pattern PERMISSION =
      Pattern.compile("mcp__[\\w-]++\\*?|([A-Z][A-Za-z]*+)(?:\\(([^()!][^()]*+)\\))?");

  /** With one of these, a server's entry may restrain a server of the user's own settings. */
  private static final Set<String> SERVER_RESTRICTIONS =
      Set.of(
          "enabled", "disabled", "enabled_tools", "disabled_tools", "includeTools", "excludeTools");

  /** Whether it matters if an agent rejects the changed file. */
  private final boolean hasSomethingToLose;

  private SettingsComparison(boolean hasSomethingToLose) {
    this.hasSomethingToLose = hasSomethingToLose;
  }

  static boolean isHarmless(DocumentNode rules, DocumentNode before, DocumentNode after) {
    boolean deletable = new SettingsComparison(true).allows(rules, before, DocumentNode.MISSING);
    return new SettingsComparison(!deletable).allows(rules, before, after);
  }

  private boolean allows(DocumentNode rule, DocumentNode before, DocumentNode after) {
    if (same(before, after)) {
      return true;
    }
    if (rule.type() == DocumentNode.Type.MAP) {
      return allowsInObject(rule, before, after);
    }
    return switch (rule.textOr("")) {
      case "permissions" -> grows(before, after, SettingsComparison::isPermission);
      case "strings" -> grows(before, after, item -> !item.isBlank() && !item.startsWith("!"));
      case "grants" -> shrinks(before, after);
      case "servers" -> losesServersOnly(before, after);
      case "counters" -> isCounters(before) && isCounters(after);
      default -> rule.isPresent() && fits(rule, before) && fits(rule, after);
    };
  }

  private boolean allowsInObject(DocumentNode rule, DocumentNode before, DocumentNode after) {
    DocumentNode scalarRule = rule.get("");
    if (scalarRule.isPresent() && before.type() != DocumentNode.Type.MAP) {
      if (after.type() != DocumentNode.Type.MAP) {
        return allows(scalarRule, before, after);
      }
      // One agent wants an object here, and another rejects the whole file for it.
      if (hasSomethingToLose) {
        return false;
      }
    }
    return isAbsentOr(DocumentNode.Type.MAP, before)
        && isAbsentOr(DocumentNode.Type.MAP, after)
        && Sets.union(before.entries().keySet(), after.entries().keySet()).stream()
            .allMatch(
                key ->
                    allows(
                        key.isEmpty() ? DocumentNode.MISSING : rule.get(key),
                        before.get(key),
                        after.get(key)));
  }

  private static boolean fits(DocumentNode rule, DocumentNode value) {
    boolean isString = value.type() == DocumentNode.Type.STRING;
    return !value.isPresent()
        || switch (rule.textOr("")) {
          case "boolean" -> value.type() == DocumentNode.Type.BOOLEAN;
          case "name" -> isString && NAME.matcher(value.textOr("")).matches();
          case "schema" -> isString && SCHEMA.matcher(value.textOr("")).matches();
          default -> rule.items().stream().anyMatch(choice -> same(choice, value));
        };
  }

  private static boolean shrinks(DocumentNode before, DocumentNode after) {
    return isStrings(before)
        && isStrings(after)
        && new HashSet<>(before.texts()).containsAll(after.texts());
  }

  private static boolean grows(DocumentNode before, DocumentNode after, Predicate<String> isValid) {
    if (!isStrings(before) || !isStrings(after)) {
      return false;
    }
    List<String> oldItems = before.texts();
    Set<String> old = new HashSet<>(oldItems);
    // Where a pattern is negated, the order decides.
    boolean ordered = old.stream().anyMatch(item -> item.startsWith("!") || item.contains("(!"));
    List<String> kept = after.texts().stream().filter(old::contains).toList();
    return (ordered ? kept.equals(oldItems) : new HashSet<>(kept).equals(old))
        && after.texts().stream().allMatch(item -> old.contains(item) || isValid.test(item));
  }

  /** Claude Code may reject the whole file for a rule that it finds malformed. */
  private static boolean isPermission(String rule) {
    Matcher parts = PERMISSION.matcher(rule);
    if (!parts.matches() || CharMatcher.javaIsoControl().matchesAnyOf(rule)) {
      return false;
    }
    String pattern = parts.group(2);
    if (pattern == null) {
      return true;
    }
    int prefixMark = pattern.indexOf(":*");
    boolean balanced =
        CharMatcher.is('"').countIn(pattern) % 2 == 0
            && CharMatcher.is('\'').countIn(pattern) % 2 == 0
            && !pattern.endsWith("\\");
    return balanced
        && switch (parts.group(1)) {
          case "Bash", "Shell" ->
              prefixMark < 0 || (prefixMark > 0 && prefixMark == pattern.length() - 2);
          case "WebFetch" -> pattern.startsWith("domain:") && !pattern.contains("/");
          case "WebSearch" -> CharMatcher.anyOf("*?").matchesNoneOf(pattern);
          default -> prefixMark < 0;
        };
  }

  private static boolean losesServersOnly(DocumentNode before, DocumentNode after) {
    if (!isAbsentOr(DocumentNode.Type.MAP, before) || !isAbsentOr(DocumentNode.Type.MAP, after)) {
      return false;
    }
    for (String name : Sets.union(before.entries().keySet(), after.entries().keySet())) {
      boolean harmless =
          after.get(name).isPresent()
              ? same(before.get(name), after.get(name))
              : Collections.disjoint(before.get(name).entries().keySet(), SERVER_RESTRICTIONS);
      if (!harmless) {
        return false;
      }
    }
    return true;
  }

  private static boolean isCounters(DocumentNode table) {
    return isAbsentOr(DocumentNode.Type.MAP, table)
        && table.entries().values().stream()
            .allMatch(
                count ->
                    count.type() == DocumentNode.Type.NUMBER
                        && count.textOr("").matches("\\d{1,9}"));
  }

  private static boolean isStrings(DocumentNode list) {
    return isAbsentOr(DocumentNode.Type.LIST, list)
        && list.items().stream().allMatch(item -> item.type() == DocumentNode.Type.STRING);
  }

  private static boolean isAbsentOr(DocumentNode.Type type, DocumentNode value) {
    return !value.isPresent() || value.type() == type;
  }

  static boolean same(DocumentNode one, DocumentNode other) {
    if (one.type() != other.type()) {
      return false;
    }
    return switch (one.type()) {
      case MAP ->
          one.entries().size() == other.entries().size()
              && one.entries().keySet().stream()
                  .allMatch(key -> same(one.get(key), other.get(key)));
      case LIST ->
          one.items().size() == other.items().size()
              && IntStream.range(0, one.items().size())
                  .allMatch(i -> same(one.items().get(i), other.items().get(i)));
      default -> Objects.equals(one.text(), other.text());
    };
  }
}
