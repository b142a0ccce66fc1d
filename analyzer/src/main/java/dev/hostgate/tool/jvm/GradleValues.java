package dev.hostgate.tool.jvm;

import com.google.common.base.CharMatcher;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.ScriptToken;
import dev.hostgate.tool.support.ScriptTokens;
import dev.hostgate.tool.support.SettingTexts;
import dev.hostgate.value.PartialString;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Evaluates the few expressions that a Gradle script gives a URL or a path with. */
final class GradleValues {
  private static final Set<String> CONVERSIONS = Set.of("uri", "file", "URI", "url", "new");
  private static final Set<String> FOLDERS = ToolTables.names("jvm/gradle", "folders");
  private static final CharMatcher NAME =
      CharMatcher.forPredicate(Character::isLetterOrDigit).or(CharMatcher.is('_'));
  private static final int MAX_LENGTH = 8192;

  private GradleValues() {}

  /** Reads the value after a setter's name; what is not understood is a hole. */
  static PartialString read(
      ToolCall call, Map<String, PartialString> properties, ScriptTokens tokens, String origin) {
    PartialString unknown = PartialString.unknown("computed by the script in " + origin);
    while (tokens.peek().is("=")
        || tokens.peek().is(":")
        || tokens.peek().is("(")
        || (tokens.peek().isWord() && CONVERSIONS.contains(tokens.peek().text()))) {
      tokens.next();
    }
    PartialString value;
    if (tokens.peek().isString()) {
      ScriptToken string = tokens.next();
      value =
          string.kind() == ScriptToken.ScriptTokenKind.TEMPLATE
              ? interpolate(string.text(), properties, unknown)
              : PartialString.of(string.text());
    } else if (tokens.skip("System", ".", "getenv", "(") && tokens.peek().isString()) {
      value =
          Objects.requireNonNullElse(SettingTexts.variable(call, tokens.next().text()), unknown);
    } else if (tokens.skip("layout", ".")) {
      return PartialString.of(".");
    } else {
      value =
          tokens.peek().isWord() ? properties.getOrDefault(tokens.next().text(), unknown) : unknown;
    }
    while (tokens.peek().is(")")) {
      tokens.next();
    }
    ScriptToken next = tokens.peek();
    if (next.endsStatement() || next.is("{") || next.is(",")) {
      return value;
    }
    return next.is("+") ? value.plus(unknown) : unknown;
  }

  private static PartialString interpolate(
      String raw, Map<String, PartialString> properties, PartialString unknown) {
    PartialString text = PartialString.EMPTY;
    int at = 0;
    for (int dollar = raw.indexOf('$'); dollar >= 0; dollar = raw.indexOf('$', at)) {
      boolean braced = raw.startsWith("{", dollar + 1);
      int end = braced ? raw.indexOf('}', dollar) : NAME.negate().indexIn(raw, dollar + 1);
      end = end < 0 ? raw.length() : end;
      String name = raw.substring(dollar + (braced ? 2 : 1), end);
      PartialString value =
          FOLDERS.contains(name) ? PartialString.of(".") : properties.getOrDefault(name, unknown);
      text = text.plus(raw.substring(at, dollar)).plus(value);
      at = Math.min(raw.length(), braced ? end + 1 : end);
      if (text.length() > MAX_LENGTH) {
        return unknown;
      }
    }
    return text.plus(raw.substring(at));
  }
}
