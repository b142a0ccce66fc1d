package dev.hostgate.tool.terraform;

import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/** Reads the blocks and literal attributes of HCL, and passes over other expressions. */
final class HclReader {
  private static final int MAX_DEPTH = 100;
  private static final Pattern HEREDOC = Pattern.compile("<<-?([\\w-]++)\\r?\\n");
  private static final Pattern LITERAL = Pattern.compile("true|false|\\d++");

  private final ToolCall call;
  private final FileRef file;
  private final String source;
  private int at;
  private int line = 1;
  private boolean malformed;

  private HclReader(ToolCall call, FileRef file, String source) {
    this.call = call;
    this.file = file;
    this.source = source;
  }

  /** Reads a file. A missing one is empty, and a malformed one is reported as unresolved. */
  static HclBlock read(ToolCall call, FileRef file) {
    HclBlock root = HclBlock.empty("", List.of());
    HclReader reader = new HclReader(call, file, Objects.requireNonNullElse(file.readConfig(), ""));
    reader.body(root, 0);
    if (reader.malformed || reader.peek() != 0) {
      call.unresolved(file.at(reader.line) + " is not HCL that hostgate can read");
    }
    return root;
  }

  private void body(HclBlock block, int depth) {
    malformed |= depth > MAX_DEPTH;
    while (!malformed) {
      skipBlanks();
      if (peek() == 0 || peek() == '}') {
        return;
      } else if (peek() == '\n' || peek() == ',') {
        advance();
      } else {
        statement(block, depth);
      }
    }
  }

  private void statement(HclBlock block, int depth) {
    String name = name();
    List<String> labels = new ArrayList<>();
    while (!malformed && "={".indexOf(peek()) < 0) {
      labels.add(name());
    }
    boolean assigned = peek() == '=';
    if (assigned) {
      advance();
      skipBlanks();
    }
    if (peek() == '{' && (!assigned || isReadObject(block))) {
      advance();
      HclBlock child = HclBlock.empty(name, labels);
      block.children().add(child);
      body(child, depth + 1);
      malformed |= peek() != '}';
      advance();
    } else {
      String origin = name + " in " + file.at(line);
      PartialString value = expression(origin);
      if (value != null) {
        block.attributes().put(name, value);
      }
    }
  }

  /** Elsewhere an object may be any expression, and bears on no host. */
  private static boolean isReadObject(HclBlock parent) {
    return Set.of("", "required_providers", "backend").contains(parent.type());
  }

  private String name() {
    int start = at;
    String name;
    if (peek() == '"') {
      name = string(0);
    } else {
      while (Character.isLetterOrDigit(peek()) || peek() == '_' || peek() == '-') {
        advance();
      }
      name = source.substring(start, at);
    }
    malformed |= at == start;
    skipBlanks();
    return name;
  }

  /** Passes over an expression, and returns its value; null for {@code null}. */
  private @Nullable PartialString expression(String origin) {
    int start = at;
    String string = peek() == '"' ? string(0) : null;
    skipBlanks();
    int afterString = at;
    skipExpression(",\n", 0);
    if (string != null && at == afterString && !Strings.CS.containsAny(string, "${", "%{", "\\")) {
      return PartialString.of(string).from(origin);
    }
    String written = StringUtils.substringBefore(source.substring(start, at), '#').strip();
    if (written.equals("null")) {
      return null;
    }
    return LITERAL.matcher(written).matches()
        ? PartialString.of(written)
        : PartialString.unknown("the value of " + origin);
  }

  /** Stops before one of {@code ends} or a closing bracket, outside all brackets. */
  private void skipExpression(String ends, int depth) {
    int open = 0;
    for (skipBlanks(); peek() != 0 && !malformed; skipBlanks()) {
      char c = peek();
      boolean closes = ")]}".indexOf(c) >= 0;
      if (open == 0 && (closes || ends.indexOf(c) >= 0)) {
        return;
      }
      if (c == '"') {
        string(depth + 1);
      } else if (c != '<' || !skipHeredoc()) {
        open += closes ? -1 : "([{".indexOf(c) >= 0 ? 1 : 0;
        advance();
      }
    }
    malformed |= open > 0;
  }

  private boolean skipHeredoc() {
    Matcher start = HEREDOC.matcher(source).region(at, source.length());
    if (!start.lookingAt()) {
      return false;
    }
    Matcher end = Pattern.compile("(?m)^[ \\t]*+" + start.group(1) + "[ \\t]*+$").matcher(source);
    malformed |= !end.find(start.end());
    advanceTo(malformed ? source.length() : end.end());
    return true;
  }

  /** Returns what stands between the quotes. */
  private String string(int depth) {
    advance();
    int start = at;
    malformed |= depth > MAX_DEPTH;
    while (peek() != '"' && !malformed) {
      if (source.startsWith("${", at) || source.startsWith("%{", at)) {
        advanceTo(at + 2);
        skipExpression("", depth + 1);
      } else if (peek() == '\\' || source.startsWith("$${", at) || source.startsWith("%%{", at)) {
        advance();
      }
      malformed |= peek() == 0 || peek() == '\n';
      advance();
    }
    String text = source.substring(start, at);
    advance();
    return text;
  }

  private void skipBlanks() {
    while (true) {
      if (peek() == '#' || source.startsWith("//", at)) {
        advanceTo(find("\n"));
      } else if (source.startsWith("/*", at)) {
        advanceTo(find("*/") + 2);
      } else if (" \t\r\uFEFF".indexOf(peek()) >= 0) {
        advance();
      } else {
        return;
      }
    }
  }

  private int find(String part) {
    int index = source.indexOf(part, at);
    return index < 0 ? source.length() : index;
  }

  private char peek() {
    return at < source.length() ? source.charAt(at) : 0;
  }

  private void advance() {
    advanceTo(at + 1);
  }

  private void advanceTo(int end) {
    for (; at < Math.min(end, source.length()); at++) {
      if (source.charAt(at) == '\n' && ++line % 64 == 0) {
        call.step();
      }
    }
  }
}
