package dev.hostgate.tool.git.repository;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Lists;
import dev.hostgate.document.GitConfigEntry;
import dev.hostgate.document.GitConfigText;
import dev.hostgate.grammar.LineIndex;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.eclipse.jgit.errors.ConfigInvalidException;
import org.eclipse.jgit.lib.Config;

/** The settings in one file of git's configuration, and the changes that a command makes to it. */
public final class GitConfigFile {
  /**
   * A hole in a value that the command sets is stored as another noncharacter, this far above its
   * mark. The file then stays known, and only a call that uses that value is unresolved.
   */
  private static final int STORED_HOLE = 16;

  /** Far more than any real file has; it bounds the work that lookups can be made to do. */
  private static final int MAX_SETTINGS = 20_000;

  /** A setting, and the stretch of the file that holds it. */
  private record Statement(GitSetting setting, int start, int end) {}

  private final String text;
  private final List<Statement> statements = new ArrayList<>();

  private GitConfigFile(String text, String file) throws ConfigInvalidException {
    this.text = text;
    GitConfigText parsed = GitConfigText.ofDecoded(text, MAX_SETTINGS);
    LineIndex lines = new LineIndex(text);
    if (!parsed.isReadable()) {
      throw new ConfigInvalidException(
          parsed.entries().size() > MAX_SETTINGS
              ? file + " has more than " + MAX_SETTINGS + " settings"
              : file + ":" + lines.line(parsed.faultOffset()) + " is not valid git configuration");
    }
    for (GitConfigEntry entry : parsed.entries()) {
      // The key has the name in lower case, and a setting has it as it is written.
      int nameLength =
          Math.min(entry.key().length() - entry.prefix().length(), entry.end() - entry.start());
      String key = entry.prefix() + text.substring(entry.start(), entry.start() + nameLength);
      PartialString value = load(Objects.requireNonNullElse(entry.value(), "true"));
      String place = "in " + file + ":" + lines.line(entry.start());
      statements.add(
          new Statement(GitSetting.of(load(key), value, place), entry.start(), entry.end()));
    }
  }

  /** Returns the settings in their order. The exception's message names the file and line. */
  static List<GitSetting> parse(String text, String file) throws ConfigInvalidException {
    return new GitConfigFile(text, file).statements.stream().map(Statement::setting).toList();
  }

  /** Replaces the file's settings by what {@code change} makes of them. */
  public static void edit(FileRef file, Consumer<List<GitSetting>> change) {
    file.edit(
        old -> {
          try {
            return old.derive(new GitConfigFile(old.chars(), "").edited(change));
          } catch (ConfigInvalidException malformed) {
            // git leaves such a file alone.
            return old;
          }
        });
  }

  /** Gives each key this one value. */
  public static void set(FileRef file, GitSetting... values) {
    edit(file, settings -> Arrays.stream(values).forEach(value -> replace(settings, value)));
  }

  public static void replace(List<GitSetting> settings, GitSetting value) {
    List<GitSetting> old = settings.stream().filter(value::hasKeyOf).toList();
    if (old.size() != 1 || !old.get(0).value().equals(value.value())) {
      settings.removeIf(value::hasKeyOf);
      settings.add(value);
    }
  }

  public static void renameSection(
      List<GitSetting> settings, String section, PartialString from, PartialString to) {
    settings.replaceAll(
        each ->
            each.isIn(section, from.chars())
                ? GitSetting.of(section, to, each.name(), each.value())
                : each);
  }

  public static String format(List<GitSetting> settings) {
    StringBuilder out = new StringBuilder();
    for (GitSetting setting : settings) {
      Config one = new Config();
      String subsection = store(setting.subsection()).replace('\n', ' ');
      one.setString(
          setting.section(),
          subsection.isEmpty() ? null : subsection,
          setting.name(),
          store(setting.value()));
      out.append(one.toText());
    }
    return out.toString();
  }

  /** Settings that stay keep their lines, so that derivations still point into the real file. */
  private String edited(Consumer<List<GitSetting>> change) {
    List<GitSetting> settings = new ArrayList<>(Lists.transform(statements, Statement::setting));
    change.accept(settings);
    Set<GitSetting> staying = new HashSet<>(settings);
    StringBuilder out = new StringBuilder();
    int copied = 0;
    for (Statement statement : statements) {
      if (!staying.contains(statement.setting())) {
        out.append(text, copied, statement.start());
        copied = statement.end();
        out.append(CharMatcher.is('\n').retainFrom(text.substring(statement.start(), copied)));
      }
    }
    out.append(text, copied, text.length());
    settings.removeAll(new HashSet<>(Lists.transform(statements, Statement::setting)));
    if (!settings.isEmpty() && !out.isEmpty() && out.charAt(out.length() - 1) != '\n') {
      out.append('\n');
    }
    return out.append(format(settings)).toString();
  }

  private static String store(PartialString value) {
    String chars = value.chars().replace("\0", "");
    for (Hole hole : Hole.values()) {
      chars = chars.replace(hole.mark(), (char) (hole.mark() + STORED_HOLE));
    }
    return chars;
  }

  private static PartialString load(String stored) {
    String chars = stored;
    for (Hole hole : Hole.values()) {
      chars = chars.replace((char) (hole.mark() + STORED_HOLE), hole.mark());
    }
    return chars.equals(stored)
        ? PartialString.of(chars)
        : PartialString.unknown("a value that the command gives git beforehand").derive(chars);
  }
}
