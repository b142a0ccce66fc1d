package dev.hostgate.tool.filters;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** base64, in both directions. */
public final class Base64Coder extends TextFilter {
  private static final OptionTable OPTIONS = ToolTables.options("filters/base64", "common");

  public Base64Coder() {
    super(OPTIONS);
  }

  @Override
  @Nullable String apply(ParsedOptions options, String input) {
    if (options.has("-d")) {
      return decode(input.replace("\n", ""));
    }
    Integer width = Ints.tryParse(value(options, "-w", "76"));
    if (width == null || width < 0) {
      return null;
    }
    String encoded = Base64.getEncoder().encodeToString(input.getBytes(StandardCharsets.US_ASCII));
    return width == 0 || encoded.isEmpty()
        ? encoded
        : terminated(Splitter.fixedLength(width).splitToList(encoded));
  }

  private static @Nullable String decode(String encoded) {
    try {
      String decoded = new String(Base64.getDecoder().decode(encoded), StandardCharsets.ISO_8859_1);
      return encoded.length() % 4 == 0 && CharMatcher.ascii().matchesAllOf(decoded)
          ? decoded
          : null;
    } catch (IllegalArgumentException malformed) {
      return null;
    }
  }
}
