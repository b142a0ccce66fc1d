package dev.hostgate.sandbox.guard.content;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.hostgate.document.GitConfigEntry;
import dev.hostgate.document.GitConfigText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Gives keys of a git configuration file other values, and keeps the rest of its text. */
final class GitConfigEditor {
  /** An entry, and the file whose text spells it. */
  record Assignment(GitConfigEntry entry, GitConfigText file) {
    String text() {
      return file.text().substring(entry.start(), entry.end());
    }
  }

  private record Edit(int start, int end, String replacement) {}

  private final GitConfigText file;
  private final Map<String, List<Assignment>> present;
  private final List<Edit> edits = new ArrayList<>();
  private final Map<String, StringBuilder> newSections = new LinkedHashMap<>();

  private GitConfigEditor(GitConfigText file) {
    this.file = file;
    this.present = assignments(file);
  }

  /** Returns a file's assignments by key, in the order of the file. */
  static Map<String, List<Assignment>> assignments(GitConfigText file) {
    GitConfigText whole = withFullLastLine(file);
    Map<String, List<Assignment>> byKey = new LinkedHashMap<>();
    for (GitConfigEntry entry : whole.entries()) {
      byKey
          .computeIfAbsent(entry.key(), key -> new ArrayList<>())
          .add(new Assignment(entry, whole));
    }
    return byKey;
  }

  /** Returns the file with exactly these assignments for each of these keys. */
  static byte[] replace(GitConfigText file, Map<String, List<Assignment>> wanted) {
    GitConfigEditor editor = new GitConfigEditor(withFullLastLine(file));
    wanted.forEach(editor::set);
    return editor.result().getBytes(ISO_8859_1);
  }

  /** A final backslash takes the first line feed for a continuation, and needs a second. */
  private static GitConfigText withFullLastLine(GitConfigText file) {
    GitConfigText whole = file;
    while (!whole.endsWithFullLine()) {
      whole = new GitConfigText(whole.text() + "\n");
    }
    return whole;
  }

  private void set(String key, List<Assignment> wanted) {
    List<Assignment> old = present.getOrDefault(key, List.of());
    if (old.isEmpty()) {
      wanted.forEach(this::add);
    }
    for (int i = 0; i < old.size(); i++) {
      GitConfigEntry entry = old.get(i).entry();
      if (i >= wanted.size()) {
        remove(entry);
      } else {
        overwrite(entry, wanted.subList(i, i == old.size() - 1 ? wanted.size() : i + 1));
      }
    }
  }

  private void add(Assignment assignment) {
    GitConfigEntry entry = assignment.entry();
    String line = "\t" + assignment.text() + "\n";
    Integer end = file.endOfSection(entry.prefix());
    if (end != null) {
      edits.add(new Edit(end, end, line));
    } else {
      newSections
          .computeIfAbsent(entry.prefix(), prefix -> new StringBuilder(entry.header() + "\n"))
          .append(line);
    }
  }

  private void overwrite(GitConfigEntry entry, List<Assignment> assignments) {
    String lines = String.join("\n\t", assignments.stream().map(Assignment::text).toList());
    // git allows no comment after a name that has no value.
    boolean needsOwnLine =
        assignments.get(assignments.size() - 1).entry().value() == null
            && !file.text().startsWith("\n", entry.end());
    edits.add(new Edit(entry.start(), entry.end(), needsOwnLine ? lines + "\n" : lines));
  }

  private void remove(GitConfigEntry entry) {
    String text = file.text();
    int start = entry.start();
    while (start > 0 && GitConfigText.isBlank(text.charAt(start - 1))) {
      start--;
    }
    int end = entry.end();
    while (GitConfigText.isBlank(text.charAt(end))) {
      end++;
    }
    boolean fillsLine = (start == 0 || text.charAt(start - 1) == '\n') && text.charAt(end) == '\n';
    edits.add(fillsLine ? new Edit(start, end + 1, "") : new Edit(entry.start(), end, ""));
  }

  private String result() {
    edits.sort(Comparator.comparingInt(Edit::start).thenComparingInt(Edit::end));
    StringBuilder out = new StringBuilder();
    int copied = 0;
    for (Edit edit : edits) {
      out.append(file.text(), copied, edit.start()).append(edit.replacement());
      copied = edit.end();
    }
    out.append(file.text(), copied, file.text().length());
    newSections.values().forEach(out::append);
    return out.toString();
  }
}
