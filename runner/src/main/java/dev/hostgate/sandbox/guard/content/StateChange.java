package dev.hostgate.sandbox.guard.content;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.collect.Sets;
import dev.hostgate.document.DocumentEdits;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.document.JsonReader;
import dev.hostgate.value.Wildcards;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Judges a change to a file in which an agent keeps counters, caches or its sign-in, and also some
 * switches. Each version has new counters, so {@code state-keys.json} tells the switches by name.
 */
public final class StateChange {
  /** Claude Code's grows with every project. */
  private static final int MAX_BYTES = 16 << 20;

  private static final DocumentNode RULES = RuleFiles.read("state-keys.json");
  private static final List<String> FREE = RuleFiles.words(RULES.get("free"));
  private static final List<String> BY_OWNER = RuleFiles.words(RULES.get("byOwner"));
  private static final List<String> GRANTS = RuleFiles.words(RULES.get("grants"));
  private static final List<String> SWITCHES = RuleFiles.words(RULES.get("switches"));
  private static final List<String> CODE = RuleFiles.words(RULES.get("code"));

  /** Copilot CLI starts its file with these. */
  private static final Pattern HEADING = Pattern.compile("^(?://[^\\n]*+\\n)*+");

  private final byte[] oldBytes;
  private final DocumentNode old;
  private final DocumentNode changed;
  private final List<List<String>> held = new ArrayList<>();

  private StateChange(byte[] oldBytes, DocumentNode old, DocumentNode changed) {
    this.oldBytes = oldBytes;
    this.old = old;
    this.changed = changed;
    findHeld(List.of(), old, changed, false);
  }

  /**
   * Empty {@code before} stands for a missing file. Returns null if the two cannot be compared key
   * by key, so that the change is held as a whole.
   */
  public static @Nullable StateChange of(byte[] before, byte[] after) {
    DocumentNode old = read(before, JsonReader.COMMENTS);
    // An agent may restore a file that it cannot read from a backup, which is not guarded.
    boolean strict = before.length > 0 && read(before, JsonReader.STRICT) != null;
    DocumentNode changed = read(after, strict ? JsonReader.STRICT : JsonReader.COMMENTS);
    return old != null && changed != null && (changed.isPresent() || !old.isPresent())
        ? new StateChange(before, old, changed)
        : null;
  }

  /** Returns the keys that wait for a person, each with those above it. */
  public List<String> heldKeys() {
    return held.stream().map(path -> String.join(".", path)).toList();
  }

  /** Returns the file with every change but the held ones. */
  public byte[] harmlessPart() {
    byte[] part = splice(oldBytes, changed, old);
    DocumentNode written = read(part, JsonReader.COMMENTS);
    return written == null || SettingsComparison.same(old, written) ? oldBytes : part;
  }

  /** Returns a later version of the file with the held keys, or null if it cannot be read. */
  public byte @Nullable [] appliedTo(byte[] current) {
    DocumentNode now = read(current, JsonReader.COMMENTS);
    if (now == null) {
      return null;
    }
    byte[] applied = splice(current, now, changed);
    DocumentNode written = read(applied, JsonReader.COMMENTS);
    return written != null && SettingsComparison.same(now, written) ? current : applied;
  }

  private byte[] splice(byte[] file, DocumentNode base, DocumentNode source) {
    Matcher heading = HEADING.matcher(new String(file, UTF_8));
    return ((heading.lookingAt() ? heading.group() : "") + DocumentEdits.splice(base, source, held))
        .getBytes(UTF_8);
  }

  private static @Nullable DocumentNode read(byte[] bytes, JsonReader syntax) {
    String text = StrictDocuments.decode(bytes, MAX_BYTES);
    return text == null ? null : StrictDocuments.json(text, syntax);
  }

  private void findHeld(
      List<String> above, DocumentNode before, DocumentNode after, boolean byOwner) {
    for (String key : Sets.union(before.entries().keySet(), after.entries().keySet())) {
      String name = nameOf(key, byOwner);
      if (allowsKey(name, before.get(key), after.get(key))) {
        continue;
      }
      List<String> path = Stream.concat(above.stream(), Stream.of(key)).toList();
      if (after.get(key).type() == DocumentNode.Type.MAP
          && !isAmong(GRANTS, name)
          && !isAmong(SWITCHES, name)
          && !runsCode(after.get(key))) {
        findHeld(path, before.get(key), after.get(key), isAmong(BY_OWNER, name));
      } else {
        held.add(path);
      }
    }
  }

  /** Half of such a provider's entry would be of no use to the agent. */
  private static boolean runsCode(DocumentNode entry) {
    return entry.entries().values().stream().anyMatch(value -> isAmong(CODE, value.textOr("")));
  }

  private static String nameOf(String key, boolean byOwner) {
    return byOwner ? "" : Ascii.toLowerCase(key).replaceAll("[-_]", "");
  }

  /** {@code byOwner} tells that the keys are names of projects or providers, and mean nothing. */
  private static boolean allows(DocumentNode before, DocumentNode after, boolean byOwner) {
    if (SettingsComparison.same(before, after)) {
      return true;
    }
    for (String key : Sets.union(before.entries().keySet(), after.entries().keySet())) {
      if (!allowsKey(nameOf(key, byOwner), before.get(key), after.get(key))) {
        return false;
      }
    }
    return after.type() == DocumentNode.Type.LIST
        ? after.items().stream()
            .allMatch(item -> holds(before, item) || allows(DocumentNode.MISSING, item, false))
        : !isAmong(CODE, after.textOr(""));
  }

  private static boolean allowsKey(String name, DocumentNode before, DocumentNode after) {
    if (SettingsComparison.same(before, after) || isAmong(FREE, name)) {
      return true;
    } else if (isAmong(GRANTS, name)) {
      return shrinks(before, after);
    } else if (isAmong(SWITCHES, name)) {
      return isEmpty(before) && isEmpty(after);
    }
    return allows(before, after, isAmong(BY_OWNER, name));
  }

  private static boolean shrinks(DocumentNode before, DocumentNode after) {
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

  private static boolean holds(DocumentNode list, DocumentNode item) {
    return list.items().stream().anyMatch(other -> SettingsComparison.same(other, item));
  }

  private static boolean isEmpty(DocumentNode value) {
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
