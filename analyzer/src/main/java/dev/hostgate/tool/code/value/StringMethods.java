package dev.hostgate.tool.code.value;

import static dev.hostgate.tool.code.value.CodeValue.UNKNOWN;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.hostgate.tool.code.syntax.CodeLanguage;
import dev.hostgate.value.PartialString;
import java.util.List;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/** The methods of strings that code uses to build an address, under each language's names. */
public final class StringMethods {
  private static final int MAX_TEXT = 8192;
  private static final int MAX_PIECES = 256;
  private static final Set<String> TRAILING_SLASH = Set.of("/\\/$/", "/\\/+$/", "/\\/*$/");

  private StringMethods() {}

  public static CodeValue call(
      CodeValue.Scalar self, String name, CallArguments arguments, CodeLanguage language) {
    PartialString text = self.text();
    return switch (name) {
      case "toString", "to_s", "String", "freeze", "dup", "encode", "decode", "geturl" -> self;
      case "resolve", "absolute", "prepare", "WithContext", "get_secret_value" -> self;
      case "to_i" -> new CodeValue.Scalar(text, true);
      case "format" -> FormatStrings.braces(text, arguments);
      case "concat" -> arguments.positional().stream().reduce(self, CodeValues::concat);
      case "join" -> join(arguments.get(0), self);
      case "joinpath", "JoinPath" ->
          PathValues.join(List.of(self, PathValues.join(arguments.positional())));
      case "with_name" -> PathValues.join(List.of(PathValues.parent(self), arguments.get(0)));
      case "lower", "toLowerCase", "downcase" -> derived(text, Ascii.toLowerCase(text.chars()));
      case "upper", "toUpperCase", "upcase" -> derived(text, Ascii.toUpperCase(text.chars()));
      case "strip", "trim" -> derived(text, trimmed(arguments).trimFrom(text.chars()));
      case "lstrip", "trimStart" -> derived(text, trimmed(arguments).trimLeadingFrom(text.chars()));
      case "rstrip", "trimEnd", "chomp" ->
          derived(text, trimmed(arguments).trimTrailingFrom(text.chars()));
      case "removesuffix", "delete_suffix", "TrimSuffix" ->
          derived(text, Strings.CS.removeEnd(text.chars(), CodeValues.known(arguments.get(0))));
      case "removeprefix", "delete_prefix", "TrimPrefix" ->
          derived(text, Strings.CS.removeStart(text.chars(), CodeValues.known(arguments.get(0))));
      case "replace" -> replace(text, arguments, language == CodeLanguage.JAVASCRIPT);
      case "replaceAll", "gsub" -> replace(text, arguments, false);
      case "sub" -> replace(text, arguments, true);
      case "split" -> split(text, arguments.get(0));
      case "splitlines", "readlines", "lines" -> split(text, CodeValues.string("\n"));
      case "slice", "substring" -> slice(text, arguments);
      default -> PathValues.property(self, name);
    };
  }

  private static CodeValue derived(PartialString original, String chars) {
    return CodeValues.string(original.derive(chars));
  }

  private static CharMatcher trimmed(CallArguments arguments) {
    String set = CodeValues.known(arguments.get(0));
    return set == null ? CharMatcher.whitespace() : CharMatcher.anyOf(set);
  }

  public static CodeValue join(CodeValue items, CodeValue separator) {
    return CodeValues.map(
        items,
        option -> {
          if (!(option instanceof SequenceValue list) || list.items().size() > MAX_PIECES) {
            return UNKNOWN;
          }
          return list.items().stream()
              .reduce((start, item) -> CodeValues.concat(CodeValues.concat(start, separator), item))
              .orElse(UNKNOWN);
        });
  }

  private static CodeValue replace(PartialString text, CallArguments arguments, boolean once) {
    if (arguments.get(0) instanceof CodeValue.Regex regex
        && TRAILING_SLASH.contains(regex.source())) {
      return derived(text, StringUtils.stripEnd(text.chars(), "/"));
    }
    String old = CodeValues.known(arguments.get(0));
    return CodeValues.map(
        arguments.get(1),
        option -> {
          String replacement = CodeValues.text(option).chars();
          return old == null || (long) text.length() * (replacement.length() + 1) > MAX_TEXT * 8L
              ? UNKNOWN
              : derived(text, Strings.CS.replace(text.chars(), old, replacement, once ? 1 : -1));
        });
  }

  private static CodeValue split(PartialString text, CodeValue separator) {
    String written = separator instanceof CodeValue.Constant ? " " : CodeValues.known(separator);
    if (written == null || written.isEmpty() || !text.isKnown()) {
      return UNKNOWN;
    }
    Splitter splitter =
        separator instanceof CodeValue.Constant
            ? Splitter.on(CharMatcher.whitespace()).omitEmptyStrings()
            : Splitter.on(written);
    return CodeValues.strings(
        splitter.splitToStream(text.chars()).limit(MAX_PIECES).map(text::derive).toList());
  }

  private static CodeValue slice(PartialString text, CallArguments arguments) {
    int start = bound(arguments.get(0), 0, text.length());
    int end = bound(arguments.get(1), text.length(), text.length());
    return start < 0 || end < start || !text.isKnown()
        ? UNKNOWN
        : CodeValues.string(text.substring(start, end));
  }

  /** Returns one end of a slice, or -1 if it is unknown. */
  public static int bound(CodeValue written, int fallback, int length) {
    Integer index = CodeValues.integer(written);
    if (index == null) {
      return written == CodeValue.Constant.NULL ? fallback : -1;
    }
    return index < 0 ? Math.max(0, length + index) : Math.min(index, length);
  }
}
