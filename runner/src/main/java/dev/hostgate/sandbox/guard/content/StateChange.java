package dev.hostgate.sandbox.guard.content;

import com.google.common.base.Ascii;
import com.google.common.collect.Sets;
import dev.hostgate.data.Data;
import dev.hostgate.sandbox.guard.content.StrictDocuments.JsonSyntax;
import dev.hostgate.text.Wildcards;
import java.util.List;

/**
 * Judges a change to a file in which an agent keeps counters, caches or its sign-in, and also some
 * switches. Each version has new counters, so {@code state-keys.json} tells the switches by name.
 */
public final class StateChange {
  /** Claude Code's grows with every project. */
  private static final int MAX_BYTES = 16 << 20;

  private static final Data RULES = RuleFiles.read("state-keys.json");
  private static final List<String> FREE = RuleFiles.words(RULES.get("free"));
  private static final List<String> BY_OWNER = RuleFiles.words(RULES.get("byOwner"));
  private static final List<String> GRANTS = RuleFiles.words(RULES.get("grants"));
  private static final List<String> SWITCHES = RuleFiles.words(RULES.get("switches"));
  private static final List<String> CODE = RuleFiles.words(RULES.get("code"));

  private StateChange() {}

  /** Empty {@code before} stands for a missing file. */
  public static boolean isHarmless(byte[] before, byte[] after) {
    String oldText = StrictDocuments.decode(before, MAX_BYTES);
    String newText = StrictDocuments.decode(after, MAX_BYTES);
    if (oldText == null || newText == null) {
      return false;
    }
    Data old = StrictDocuments.json(oldText, JsonSyntax.COMMENTS);
    // An agent may restore a file that it cannot read from a backup, which is not guarded.
    boolean hadComments = StrictDocuments.json(oldText, JsonSyntax.STRICT) == null;
    Data changed =
        StrictDocuments.json(
            newText, hadComments || oldText.isEmpty() ? JsonSyntax.COMMENTS : JsonSyntax.STRICT);
    return old != null
        && changed != null
        && (changed.isPresent() || !old.isPresent())
        && allows(old, changed, false);
  }

  /** {@code byOwner} tells that the keys are names of projects or providers, and mean nothing. */
  private static boolean allows(Data before, Data after, boolean byOwner) {
    if (SettingsComparison.same(before, after)) {
      return true;
    }
    for (String key : Sets.union(before.entries().keySet(), after.entries().keySet())) {
      String name = byOwner ? "" : Ascii.toLowerCase(key).replaceAll("[-_]", "");
      if (!allowsKey(name, before.get(key), after.get(key))) {
        return false;
      }
    }
    return after.type() == Data.Type.LIST
        ? after.items().stream()
            .allMatch(item -> holds(before, item) || allows(Data.MISSING, item, false))
        : !isAmong(CODE, after.textOr(""));
  }

  private static boolean allowsKey(String name, Data before, Data after) {
    if (SettingsComparison.same(before, after) || isAmong(FREE, name)) {
      return true;
    } else if (isAmong(GRANTS, name)) {
      return shrinks(before, after);
    } else if (isAmong(SWITCHES, name)) {
      return isEmpty(before) && isEmpty(after);
    }
    return allows(before, after, isAmong(BY_OWNER, name));
  }

  private static boolean shrinks(Data before, Data after) {
    return switch (after.type()) {
      case MISSING -> true;
      case BOOLEAN -> !after.isTrue();
      case LIST -> after.items().stream().allMatch(item -> holds(before, item));
      case MAP ->
          after.entries().keySet().stream()
              .allMatch(key -> SettingsComparison.same(before.get(key), after.get(key)));
      default -> false;
    };
  }

  private static boolean holds(Data list, Data item) {
    return list.items().stream().anyMatch(other -> SettingsComparison.same(other, item));
  }

  private static boolean isEmpty(Data value) {
    return switch (value.type()) {
      case MISSING -> true;
      case LIST -> value.items().isEmpty();
      case MAP -> value.entries().isEmpty();
      default -> false;
    };
  }

  private static boolean isAmong(List<String> patterns, String text) {
    return patterns.stream().anyMatch(pattern -> Wildcards.matches(pattern, text));
  }
}
