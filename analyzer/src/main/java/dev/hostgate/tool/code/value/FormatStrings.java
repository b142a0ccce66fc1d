package dev.hostgate.tool.code.value;

import com.google.common.primitives.Ints;
import dev.hostgate.value.PartialString;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Fills in format strings. A field with a width or precision is unknown, but for zero padding. */
public final class FormatStrings {
  private static final Pattern PERCENT =
      Pattern.compile("%(?:[(<](?<name>\\w++)[)>])?(?<width>[-+#.\\d]{0,8}+)[a-z]|%%");
  private static final Pattern BRACES =
      Pattern.compile("\\{(?<name>\\w++)?(?::(?<width>[^{}]{0,8}+))?}|\\{\\{|}}");
  private static final Pattern ZERO_PADDING = Pattern.compile("0(\\d)d?");
  private static final int MAX_FORMAT = 2048;

  private FormatStrings() {}

  /** As {@code %} in Python and Ruby, and {@code Sprintf} in Go. */
  public static CodeValue percent(PartialString format, CallArguments arguments) {
    return fill(PERCENT, format, arguments);
  }

  /** As Python's {@code str.format}. */
  static CodeValue braces(PartialString format, CallArguments arguments) {
    return fill(BRACES, format, arguments);
  }

  private static CodeValue fill(Pattern fields, PartialString format, CallArguments arguments) {
    if (format.length() > MAX_FORMAT) {
      return CodeValue.UNKNOWN;
    }
    Matcher field = fields.matcher(format.chars());
    CodeValue result = CodeValues.string("");
    int done = 0;
    int next = 0;
    while (field.find()) {
      result = CodeValues.concat(result, CodeValues.string(format.substring(done, field.start())));
      done = field.end();
      String written = field.group();
      if (written.length() == 2 && written.charAt(0) == written.charAt(1)) {
        result = CodeValues.concat(result, CodeValues.string(written.substring(1)));
      } else {
        String name = field.group("name");
        CodeValue value = name == null ? arguments.get(next++) : arguments.select(name);
        String width = field.group("width");
        result = CodeValues.concat(result, CodeValues.map(value, option -> pad(option, width)));
      }
    }
    return CodeValues.concat(result, CodeValues.string(format.substring(done)));
  }

  private static CodeValue pad(CodeValue value, @Nullable String width) {
    if (width == null || width.isEmpty() || width.equals("s") || width.equals("d")) {
      return value;
    }
    Matcher zeros = ZERO_PADDING.matcher(width);
    String digits = CodeValues.known(value);
    Integer length = zeros.matches() ? Ints.tryParse(zeros.group(1)) : null;
    return digits == null || length == null
        ? CodeValue.UNKNOWN
        : CodeValues.string("0".repeat(Math.max(0, length - digits.length())) + digits);
  }
}
