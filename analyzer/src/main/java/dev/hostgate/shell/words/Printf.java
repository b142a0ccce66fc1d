package dev.hostgate.shell.words;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import com.google.common.primitives.Ints;
import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The output of bash's {@code printf}. Whatever is not reproduced exactly becomes a hole. */
public final class Printf {
  private static final String SOURCE = "the output of printf";
  private static final int MAX_WIDTH = 4096;
  private static final Pattern DIRECTIVE =
      Pattern.compile("%([-+ #0']*+)(\\*|\\d*+)(?:\\.(\\*|\\d*+))?[hjlLtz]*+(\\([^)]*+\\)T|.?)");

  private final List<PartialString> args;
  private final List<PartialString> output = new ArrayList<>();
  private final IntConsumer meter;
  private int next;
  private boolean stopped;

  private Printf(List<PartialString> args, IntConsumer meter) {
    this.args = args;
    this.meter = meter;
  }

  /** Formats the arguments. {@code meter} is told how many characters are made. */
  public static PartialString format(
      PartialString format, List<PartialString> args, IntConsumer meter) {
    Printf printf = new Printf(args, meter);
    int before;
    do {
      before = printf.next;
      printf.once(format);
    } while (printf.next > before && printf.next < args.size() && !printf.stopped);
    // A hole in the format may take arguments, and one that splits repeats the format.
    if ((!format.isKnown() && !args.isEmpty()) || args.stream().anyMatch(PartialString::maySplit)) {
      printf.output.add(PartialString.unknown(SOURCE));
    }
    return PartialString.join("", printf.output).asOneWord();
  }

  private void once(PartialString format) {
    Matcher directive = DIRECTIVE.matcher(format.chars());
    int at = 0;
    while (!stopped) {
      boolean found = directive.find();
      PartialString literal = format.substring(at, found ? directive.start() : format.length());
      add(BackslashEscapes.decode(literal, BackslashEscapes.Dialect.FORMAT).text());
      if (!found) {
        return;
      }
      at = directive.end();
      add(directive.group().equals("%%") ? PartialString.of("%") : convert(directive));
    }
  }

  private void add(PartialString text) {
    meter.accept(16 + text.length());
    output.add(text);
  }

  private PartialString take() {
    return next < args.size() ? args.get(next++) : PartialString.EMPTY;
  }

  private @Nullable Integer count(@Nullable String written, int absent) {
    if (written == null) {
      return absent;
    }
    Integer count = Ints.tryParse(written.equals("*") ? take().chars() : "0" + written);
    return count == null || count < 0 || count > MAX_WIDTH ? null : count;
  }

  private PartialString convert(Matcher directive) {
    String flags = directive.group(1);
    Integer width = count(directive.group(2), 0);
    Integer precision = count(directive.group(3), -1);
    String kind = directive.group(4);
    PartialString arg = take();
    if (width == null || precision == null) {
      return PartialString.unknown(SOURCE);
    }
    boolean numeric = kind.length() == 1 && "diuxXo".contains(kind);
    boolean zeros = numeric && flags.contains("0") && !flags.contains("-") && precision < 0;
    PartialString value =
        numeric
            ? integer(arg, kind.charAt(0), flags, zeros ? width : 0, precision)
            : string(arg, kind, precision);
    if (!value.isKnown()) {
      return width == 0 || zeros ? value : PartialString.unknown(value.source());
    }
    return value.derive(
        flags.contains("-")
            ? Strings.padEnd(value.chars(), width, ' ')
            : Strings.padStart(value.chars(), width, ' '));
  }

  private PartialString string(PartialString arg, String kind, int precision) {
    PartialString value =
        switch (kind) {
          case "s", "c" -> arg;
          case "q", "Q" -> BackslashEscapes.quoteSparingly(arg);
          case "b" -> {
            BackslashEscapes.Decoded decoded =
                BackslashEscapes.decode(arg, BackslashEscapes.Dialect.ARGUMENT);
            stopped = decoded.stopped();
            yield decoded.text();
          }
          default -> PartialString.unknown(SOURCE);
        };
    int limit = kind.equals("c") ? 1 : precision;
    if (limit < 0) {
      return value;
    }
    // The limit counts bytes.
    return value.chars().chars().allMatch(c -> c < 128)
        ? value.substring(0, Math.min(limit, value.length()))
        : PartialString.unknown(value.isKnown() ? SOURCE : value.source());
  }

  private static PartialString integer(
      PartialString arg, char kind, String flags, int zeroWidth, int precision) {
    Long number = parse(arg.chars().strip());
    if (flags.contains(" ")) {
      return PartialString.unknown(SOURCE);
    }
    if (number == null || flags.contains("+") || flags.contains("#") || precision == 0) {
      return PartialString.unknown(kind == 'd' ? Hole.NUMBER : Hole.WORD, SOURCE);
    }
    String digits =
        switch (kind) {
          case 'x' -> Long.toHexString(number);
          case 'X' -> Ascii.toUpperCase(Long.toHexString(number));
          case 'o' -> Long.toOctalString(number);
          case 'u' -> Long.toUnsignedString(number);
          default -> Long.toString(number);
        };
    String sign = digits.startsWith("-") ? "-" : "";
    int length = Math.max(precision, zeroWidth - sign.length());
    return arg.derive(sign + Strings.padStart(digits.substring(sign.length()), length, '0'));
  }

  private static @Nullable Long parse(String number) {
    if (number.length() > 1 && (number.startsWith("'") || number.startsWith("\""))) {
      return number.charAt(1) < 128 ? Long.valueOf(number.charAt(1)) : null;
    }
    try {
      return number.contains("#") ? null : Long.decode(number.isEmpty() ? "0" : number);
    } catch (NumberFormatException notNumeric) {
      return null;
    }
  }
}
