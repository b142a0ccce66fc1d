package dev.hostgate.tool.filters;

import com.google.common.primitives.Ints;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** grep, egrep and fgrep, on one input and with one plain pattern. */
public final class Grep extends TextFilter {
  private static final OptionTable OPTIONS = ToolTables.options("filters/grep", "common");

  private final String dialect;

  public Grep(DocumentNode entry) {
    super(OPTIONS);
    this.dialect = entry.get("dialect").textOr("");
  }

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions options = parse(call.args());
    if (options.has("-q") && !options.isDoubtful()) {
      call.print(PartialString.EMPTY);
    } else {
      call.print(output(call, options));
    }
  }

  @Override
  int ownOperands(ParsedOptions options) {
    return options.has("-e") ? 0 : 1;
  }

  @Override
  @Nullable String apply(ParsedOptions options, String input) {
    PosixPattern pattern = pattern(options);
    Integer limit = Ints.tryParse(value(options, "-m", String.valueOf(Integer.MAX_VALUE)));
    if (pattern == null
        || limit == null
        || limit < 1
        || (options.has("-o") && options.has("-v", "-c", "-x"))) {
      return null;
    }
    try {
      List<String> selected = new ArrayList<>();
      for (String line : lines(input)) {
        Matcher matcher = pattern.matcher(line);
        boolean found = options.has("-x") ? matcher.matches() : matcher.find();
        if (found != options.has("-v") && selected.size() < limit) {
          selected.add(line);
        }
      }
      if (options.has("-o")) {
        return terminated(
            selected.stream()
                .flatMap(line -> pattern.matcher(line).results().map(match -> match.group()))
                .filter(match -> !match.isEmpty())
                .toList());
      }
      return options.has("-c") ? selected.size() + "\n" : terminated(selected);
    } catch (PosixPattern.TooCostlyException e) {
      return null;
    }
  }

  private @Nullable PosixPattern pattern(ParsedOptions options) {
    List<PartialString> patterns =
        options.has("-e") ? options.values("-e") : options.operands().subList(0, 1);
    String written = patterns.get(0).chars();
    boolean fixed = options.has("-F") || dialect.equals("fixed");
    boolean extended = options.has("-E") || dialect.equals("extended");
    if (patterns.size() > 1 || written.contains("\n") || (fixed && extended)) {
      return null;
    }
    return PosixPattern.compile(
        fixed
            ? Pattern.quote(written)
            : PosixPattern.translate(written, extended, !options.has("-o")),
        options.has("-i"));
  }
}
