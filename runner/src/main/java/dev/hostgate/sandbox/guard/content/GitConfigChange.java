package dev.hostgate.sandbox.guard.content;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.collect.Iterables;
import dev.hostgate.document.GitConfigEntry;
import dev.hostgate.document.GitConfigText;
import dev.hostgate.sandbox.guard.content.GitConfigEditor.Assignment;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * A change to a git configuration file, split into what is harmless and what is held. A key is held
 * if it gains a value that could make git run or load something, or weaken a check. Removing a
 * value, and setting one that the key already has, are harmless.
 */
public final class GitConfigChange {
  /** Stands in {@link #heldKeys} for a file whose keys cannot be read with certainty. */
  public static final String UNREADABLE = "(not valid git configuration)";

  /** The keys of which every value counts, and not only the last. */
  private static final Pattern LISTS =
      Pattern.compile(
          "include(if\\..*)?\\.path|credential\\.(.*\\.)?helper|url\\..*insteadof|safe\\.directory"
              + "|remote\\..*\\.(url|pushurl|fetch|push)|http\\.(.*\\.)?extraheader|hook\\..*\\.event");

  private final GitConfigText before;
  private final GitConfigText after;
  private final boolean unreadable;

  /** From each held key to its spelling as text. */
  private final Map<String, String> held = new LinkedHashMap<>();

  private GitConfigChange(
      GitConfigText before, GitConfigText after, Predicate<String> isSafeWorkTree) {
    this.before = before;
    this.after = after;
    unreadable = (!after.isReadable() || hasNul(after)) && !after.text().equals(before.text());
    if (!unreadable) {
      Set<String> old = new HashSet<>(meanings(before));
      for (GitConfigEntry entry : after.entries()) {
        if (!old.contains(entry.meaning()) && !HarmlessGitKeys.accepts(entry, isSafeWorkTree)) {
          held.put(entry.key(), entry.decodedKey());
        }
      }
    }
  }

  /**
   * Compares two contents of a file; a missing file is empty.
   *
   * @param isSafeWorkTree judges a new value of {@code core.worktree}
   */
  public static GitConfigChange of(byte[] before, byte[] after, Predicate<String> isSafeWorkTree) {
    return new GitConfigChange(GitConfigText.of(before), GitConfigText.of(after), isSafeWorkTree);
  }

  /** Also holds each changed or removed key that has a say in where a push goes. */
  public GitConfigChange holdPushDestinations() {
    Set<String> unchanged = new HashSet<>(meanings(before));
    unchanged.retainAll(new HashSet<>(meanings(after)));
    for (GitConfigEntry entry : Iterables.concat(after.entries(), before.entries())) {
      if (!unreadable
          && !unchanged.contains(entry.meaning())
          && PushDestinations.dependOn(entry.decodedKey())) {
        held.put(entry.key(), entry.decodedKey());
      }
    }
    return this;
  }

  /**
   * Returns the held keys as {@code git config --list} prints them, or only {@link #UNREADABLE};
   * none if the change is harmless. A subsection may hold control characters.
   */
  public List<String> heldKeys() {
    return unreadable ? List.of(UNREADABLE) : List.copyOf(held.values());
  }

  /**
   * Returns the new content with each held key as it was. That is the old content, byte for byte,
   * if no other entry has changed or the new content is unreadable.
   */
  public byte[] harmlessPart() {
    if (heldKeys().isEmpty()) {
      return bytes(after);
    }
    if (unreadable || hasNul(before)) {
      return bytes(before);
    }
    Map<String, List<Assignment>> old = GitConfigEditor.assignments(before);
    Map<String, List<Assignment>> wanted = new LinkedHashMap<>();
    held.keySet().forEach(key -> wanted.put(key, old.getOrDefault(key, List.of())));
    GitConfigText part = GitConfigText.of(GitConfigEditor.replace(after, wanted));
    return bytes(meanings(part).equals(meanings(before)) ? before : part);
  }

  /**
   * Returns {@code current} with the held keys' new values, and all else as it is. Unreadable
   * content cannot be merged: it replaces a file that is still as it was, and leaves any other
   * alone.
   */
  public byte[] appliedTo(byte[] current) {
    GitConfigText file = GitConfigText.of(current);
    if (held.isEmpty()) {
      return bytes(unreadable && file.text().equals(before.text()) ? after : file);
    }
    Set<String> known = new HashSet<>(meanings(before));
    known.addAll(meanings(after));
    Map<String, List<Assignment>> present = GitConfigEditor.assignments(file);
    Map<String, List<Assignment>> proposed = GitConfigEditor.assignments(after);
    Map<String, List<Assignment>> wanted = new LinkedHashMap<>();
    for (String key : held.keySet()) {
      List<Assignment> values = new ArrayList<>(proposed.getOrDefault(key, List.of()));
      if (LISTS.matcher(key).matches()) {
        // What was added to a list meanwhile is no part of this change.
        present.getOrDefault(key, List.of()).stream()
            .filter(value -> !known.contains(value.entry().meaning()))
            .forEach(values::add);
      }
      wanted.put(key, values);
    }
    return GitConfigEditor.replace(file, wanted);
  }

  /** A NUL in a subsection cuts the key short, so its entries cannot be edited by name. */
  private static boolean hasNul(GitConfigText file) {
    return file.text().indexOf('\0') >= 0;
  }

  private static List<String> meanings(GitConfigText file) {
    return file.entries().stream().map(GitConfigEntry::meaning).toList();
  }

  private static byte[] bytes(GitConfigText file) {
    return file.text().getBytes(ISO_8859_1);
  }
}
