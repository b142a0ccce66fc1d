package dev.hostgate.tool.javascript;

import com.google.common.base.CharMatcher;
import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.document.IniReader;
import dev.hostgate.document.MalformedDocumentException;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The .npmrc files: where they are, how they are read, and how {@code config set} changes them. */
public final class Npmrc {
  private static final Set<String> ROUTING_KEYS = ToolTables.names("javascript/npm", "routingKeys");

  /** One setting, without quotes and with its variables not yet expanded. */
  public record NpmrcLine(int number, String key, String value) {}

  private Npmrc() {}

  /** Adds npm's layers below the command line. {@code project} is null for a global command. */
  static void load(ToolCall call, NpmSettings settings, @Nullable FileRef project) {
    if (project != null) {
      read(call, project.resolve(".npmrc"), settings);
    }
    read(call, userFile(call, settings), settings);
    for (FileRef file : globalFiles(call, settings)) {
      read(call, file, settings);
    }
  }

  /** Returns the settings of the command line and the {@code npm_config_*} variables. */
  static NpmSettings fromOptionsAndEnvironment(ToolCall call, NoptArguments arguments) {
    NpmSettings settings = new NpmSettings(arguments);
    NpmSettings.inEnvironment(call, "npm_config_").forEach(settings::setIfAbsent);
    return settings;
  }

  static FileRef userFile(ToolCall call, NpmSettings settings) {
    PartialString named = settings.get("userconfig");
    return named == null ? call.home().resolve(".npmrc") : call.fileWithTilde(named);
  }

  static List<FileRef> globalFiles(ToolCall call, NpmSettings settings) {
    PartialString named = settings.get("globalconfig");
    if (named != null) {
      return List.of(call.fileWithTilde(named));
    }
    PartialString prefix = settings.get("prefix");
    prefix = prefix == null ? call.firstEnv("PREFIX") : prefix;
    if (prefix != null) {
      return List.of(call.fileWithTilde(prefix).resolve("etc/npmrc"));
    }
    // Debian's npm moves the file from beside Node to /etc.
    FileRef debian = call.file("/etc/npmrc");
    FileRef node = call.which("node");
    List<FileRef> above = node == null ? List.of() : node.upward();
    return above.size() < 3 ? List.of(debian) : List.of(above.get(2).resolve("etc/npmrc"), debian);
  }

  static void read(ToolCall call, FileRef file, NpmSettings settings) {
    String text = file.readConfig();
    if (text == null) {
      return;
    }
    Map<String, PartialString> found = new HashMap<>();
    for (NpmrcLine line : lines(text)) {
      String key = expand(call, line.key()).chars();
      if (!key.isEmpty() && !key.startsWith("//")) {
        call.step();
        found.put(key, expand(call, line.value()).from(key + " in " + file.at(line.number())));
      }
    }
    found.forEach(settings::setIfAbsent);
  }

  /** Returns the settings in a file's text. */
  public static List<NpmrcLine> lines(String text) {
    List<NpmrcLine> lines = new ArrayList<>();
    // npm trims a byte order mark as it does a blank, wherever it is.
    for (IniReader.Line line : IniReader.NPM.lines(text.replace('\uFEFF', ' '))) {
      if (line.section() != null) {
        break; // Keys in a section are not settings.
      }
      String key = unquote(line.key());
      if (!key.isEmpty()) {
        lines.add(
            new NpmrcLine(
                line.number(), key, line.delimiter() < 0 ? "true" : unquote(line.value())));
      }
    }
    return lines;
  }

  /** Carries out {@code config set} or {@code config delete} on {@code file}. */
  static void change(ToolCall call, FileRef file, String action, List<PartialString> operands) {
    call.successConfirmsWrites();
    if (action.equals("delete") || action.equals("del") || action.equals("rm")) {
      operands.forEach(key -> set(file, key, null));
    } else if (action.equals("set")) {
      for (int i = 0; i < operands.size(); i++) {
        PartialString operand = operands.get(i);
        int equals = operand.indexOf('=');
        if (equals >= 0) {
          set(file, operand.substring(0, equals), operand.substring(equals + 1));
        } else {
          set(file, operand, ++i < operands.size() ? operands.get(i) : PartialString.EMPTY);
        }
      }
    }
  }

  /** Tells whether a setting bears on where requests go. */
  static boolean isRoutingKey(String key) {
    return key.endsWith("registry") || ROUTING_KEYS.contains(key);
  }

  private static void set(FileRef file, PartialString key, @Nullable PartialString value) {
    if (key.startsWith("//") || (key.isKnown() && !isRoutingKey(key.chars()))) {
      return;
    }
    file.edit(
        old -> {
          List<PartialString> lines = new ArrayList<>(old.lines());
          lines.removeIf(line -> line.split('=').get(0).strip().equals(key));
          if (value != null) {
            lines.add(0, key.plus("=").plus(value));
          }
          return PartialString.join("\n", lines).plus("\n");
        });
  }

  /** Returns a value of a YAML file, with its variables expanded. */
  static PartialString setting(ToolCall call, String name, DocumentNode value) {
    return expand(call, value.textOr("")).from(name + " in " + value.origin());
  }

  private static String unquote(String written) {
    String text = written.strip();
    if (text.length() > 1 && text.startsWith("'") && text.endsWith("'")) {
      return text.substring(1, text.length() - 1);
    }
    if (text.length() > 1 && text.startsWith("\"") && text.endsWith("\"")) {
      try {
        return DocumentFormat.JSON.parse(text, "").textOr(text);
      } catch (MalformedDocumentException notJson) {
        return text;
      }
    }
    StringBuilder plain = new StringBuilder();
    for (int i = 0; i < text.length() && ";#".indexOf(text.charAt(i)) < 0; i++) {
      boolean escape = text.charAt(i) == '\\' && i + 1 < text.length();
      plain.append(text.charAt(escape && ";#\\".indexOf(text.charAt(i + 1)) >= 0 ? ++i : i));
    }
    return plain.toString().strip();
  }

  /** Replaces {@code ${NAME}}, npm's {@code ${NAME?}} and Yarn's {@code ${NAME:-default}}. */
  private static PartialString expand(ToolCall call, String text) {
    List<PartialString> pieces = new ArrayList<>();
    int done = 0;
    for (int start = text.indexOf("${"); start >= 0; start = text.indexOf("${", done)) {
      int end = text.indexOf('}', start);
      if (end < 0) {
        break;
      }
      call.step();
      String body = text.substring(start + 2, end);
      int mark = CharMatcher.anyOf("?:-").indexIn(body);
      String name = mark < 0 ? body : body.substring(0, mark);
      PartialString value = body.startsWith(":", mark) ? call.firstEnv(name) : call.env(name);
      if (value == null) {
        value =
            PartialString.of(mark < 0 ? "${" + body + "}" : StringUtils.substringAfter(body, "-"));
      }
      pieces.add(PartialString.of(text.substring(done, start)).plus(value));
      done = end + 1;
    }
    pieces.add(PartialString.of(text.substring(done)));
    return PartialString.join("", pieces);
  }
}
