package dev.hostgate.tool.git.repository;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.collect.Lists;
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
import org.apache.commons.lang3.StringUtils;
import org.eclipse.jgit.errors.ConfigInvalidException;
import org.eclipse.jgit.lib.Config;

/**
 * Reads and rewrites one file in git's configuration format. JGit decodes and encodes the values.
 * Its {@link Config} keeps neither lines nor the order across sections, which derivations and
 * includes need, so the file is first cut into statements here.
 */
public final class GitConfigFile {
  /**
   * A hole in a value that the command sets is stored as another noncharacter, this far above its
   * mark. The file then stays known, and only a call that uses that value is unresolved.
   */
  private static final int STORED_HOLE = 16;

  /** Far more than any real file has; it bounds the work that lookups can be made to do. */
  private static final int MAX_SETTINGS = 20_000;

  private static final CharMatcher NAME =
      CharMatcher.inRange('a', 'z')
          .or(CharMatcher.inRange('A', 'Z'))
          .or(CharMatcher.inRange('0', '9'))
          .or(CharMatcher.is('-'))
          .precomputed();

  /** A setting, and the stretch of the file that holds it. */
  private record Statement(GitSetting setting, int start, int end) {}

  private final String text;
  private final String file;
  private final List<Statement> statements = new ArrayList<>();
  private String section = "";
  private PartialString subsection = PartialString.EMPTY;
  private int at;
  private int line = 1;

  private GitConfigFile(String text, String file) throws ConfigInvalidException {
    this.text = text;
    this.file = file;
    at = text.startsWith("\uFEFF") ? 1 : 0;
    while (at < text.length()) {
      char c = text.charAt(at);
      if (c == '#' || c == ';') {
        skipToEndOfLine();
      } else if (c == '[') {
        header();
      } else if (Character.isWhitespace(c)) {
        line += c == '\n' ? 1 : 0;
        at++;
      } else {
        statement();
      }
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

  private void header() throws ConfigInvalidException {
    int start = ++at;
    while (at < text.length() && (NAME.matches(text.charAt(at)) || text.charAt(at) == '.')) {
      at++;
    }
    String name = Ascii.toLowerCase(text.substring(start, at));
    section = StringUtils.substringBefore(name, '.');
    // [remote.origin] is the old spelling of [remote "origin"].
    subsection = PartialString.of(StringUtils.substringAfter(name, '.'));
    while (text.startsWith(" ", at) || text.startsWith("\t", at)) {
      at++;
    }
    if (text.startsWith("\"", at)) {
      StringBuilder quoted = new StringBuilder(subsection.isEmpty() ? "" : subsection + ".");
      for (at++; at < text.length() && "\"\n".indexOf(text.charAt(at)) < 0; at++) {
        boolean escape = text.charAt(at) == '\\' && at + 1 < text.length();
        quoted.append(text.charAt(escape ? ++at : at));
      }
      expect("\"");
      subsection = load(quoted.toString());
    }
    expect("]");
  }

  private void statement() throws ConfigInvalidException {
    int start = at;
    while (at < text.length() && NAME.matches(text.charAt(at))) {
      at++;
    }
    if (at == start) {
      throw malformed();
    }
    if (statements.size() == MAX_SETTINGS) {
      throw new ConfigInvalidException(file + " has more than " + MAX_SETTINGS + " settings");
    }
    String name = text.substring(start, at);
    String place = "in " + file + ":" + line;
    int valueStart = at;
    skipValue();
    PartialString value = decode(text.substring(valueStart, at).stripLeading());
    statements.add(
        new Statement(new GitSetting(section, subsection, name, value, place), start, at));
  }

  private void skipValue() {
    boolean quoted = false;
    while (at < text.length() && text.charAt(at) != '\n') {
      char c = text.charAt(at++);
      if (c == '"') {
        quoted = !quoted;
      } else if (c == '\\' && at < text.length()) {
        at += text.startsWith("\r\n", at) ? 2 : 1;
        line += text.charAt(at - 1) == '\n' ? 1 : 0;
      } else if (!quoted && (c == '#' || c == ';')) {
        skipToEndOfLine();
      }
    }
  }

  private PartialString decode(String assignment) throws ConfigInvalidException {
    if (assignment.isEmpty()) {
      return PartialString.of("true");
    }
    if (!assignment.startsWith("=")) {
      throw malformed();
    }
    Config one = new Config();
    try {
      one.fromText("[s]\nk" + assignment.replace("\r\n", "\n") + "\n");
    } catch (ConfigInvalidException e) {
      // JGit's message may quote the value.
      throw malformed();
    }
    return load(Objects.requireNonNullElse(one.getString("s", null, "k"), ""));
  }

  private void skipToEndOfLine() {
    int end = text.indexOf('\n', at);
    at = end < 0 ? text.length() : end;
  }

  private void expect(String mark) throws ConfigInvalidException {
    if (!text.startsWith(mark, at)) {
      throw malformed();
    }
    at++;
  }

  private ConfigInvalidException malformed() {
    return new ConfigInvalidException(file + ":" + line + " is not valid git configuration");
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
