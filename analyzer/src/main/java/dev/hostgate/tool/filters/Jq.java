package dev.hostgate.tool.filters;

import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.document.MalformedDocumentException;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.PathNames;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * jq, and with the entry's {@code yaml} the two programs named yq. The output is known where a
 * {@link JqFilter} picks strings, integers or null from one known document.
 */
public final class Jq implements ToolModel {
  private static final Pattern SHORT_OPTIONS = Pattern.compile("-[a-zA-Z]++");
  private static final Pattern INTEGER = Pattern.compile("0|-?[1-9]\\d{0,14}");
  private static final Pattern PLAIN_STRING = Pattern.compile("[ !#-\\[\\]-~]*+");
  private static final Pattern LATER_DOCUMENT = Pattern.compile("\\n(?:---|\\.\\.\\.)");

  private static final Set<String> HARMLESS = ToolTables.names("filters/jq", "harmless");
  private static final Set<String> IN_PLACE = ToolTables.names("filters/jq", "inPlace");

  /** One command line. */
  private static final class JqCommandLine {
    final List<PartialString> operands = new ArrayList<>();
    final Map<String, String> variables = new HashMap<>();
    boolean raw;
    boolean inPlace;
    boolean plain = true;
  }

  private final boolean yaml;

  public Jq(DocumentNode entry) {
    this.yaml = entry.get("yaml").isTrue();
  }

  @Override
  public void analyse(ToolCall call) {
    JqCommandLine request = parse(call.args());
    List<PartialString> operands = request.operands;
    if (request.inPlace) {
      operands.stream()
          .map(call::file)
          .filter(file -> file.path().isKnown() && file.isFile())
          .forEach(file -> file.write(PartialString.unknown("the output of " + call.program())));
    } else if (request.plain
        // Lint follows a download through a pipe, which it can only if nothing is printed here.
        && (operands.size() == 2 || (operands.size() == 1 && call.knowsMachine()))) {
      FileRef input = operands.size() == 1 ? call.stdin() : PathNames.input(call, operands.get(1));
      DocumentFormat format = yaml ? DocumentFormat.YAML : DocumentFormat.JSON;
      PartialString unknown = PartialString.unknown("the output of " + call.program());
      call.print(
          input.filtered(
              text -> {
                String output = output(request, text, format);
                return output == null ? unknown : text.derive(output);
              }));
    }
  }

  private JqCommandLine parse(List<PartialString> args) {
    JqCommandLine request = new JqCommandLine();
    // The yq in Go prints a string bare. The quotes that the one in Python adds spoil an address.
    request.raw = yaml;
    int next = yaml && !args.isEmpty() && (args.get(0).is("e") || args.get(0).is("eval")) ? 1 : 0;
    while (next < args.size()) {
      PartialString arg = args.get(next++);
      request.plain &= arg.isKnown();
      if (arg.is("--arg") && next + 1 < args.size()) {
        request.plain &= args.get(next).isKnown() && args.get(next + 1).isKnown();
        request.variables.put(args.get(next).chars(), args.get(next + 1).chars());
        next += 2;
      } else if (SHORT_OPTIONS.matcher(arg.chars()).matches()) {
        arg.chars().substring(1).chars().forEach(letter -> option("-" + (char) letter, request));
      } else if (arg.startsWith("-") && !arg.is("-")) {
        option(arg.chars(), request);
      } else {
        request.operands.add(arg);
      }
    }
    return request;
  }

  private void option(String name, JqCommandLine request) {
    if (name.equals("-r") || name.equals("--raw-output")) {
      request.raw = true;
    } else {
      request.inPlace |= yaml && IN_PLACE.contains(name);
      request.plain &= HARMLESS.contains(name);
    }
  }

  private @Nullable String output(
      JqCommandLine request, PartialString input, DocumentFormat format) {
    if (!input.isKnown()
        || input.length() > TextFilter.MAX_TEXT
        || (yaml && LATER_DOCUMENT.matcher(input.chars()).find())) {
      return null;
    }
    List<DocumentNode> results;
    try {
      DocumentNode document = format.parse(input.chars(), "");
      results = JqFilter.apply(request.operands.get(0).chars(), request.variables, document, yaml);
    } catch (MalformedDocumentException malformed) {
      return null;
    }
    if (results == null) {
      return null;
    }
    List<String> lines = new ArrayList<>();
    for (DocumentNode result : results) {
      String line = print(result, request.raw);
      if (line == null) {
        return null;
      }
      lines.add(line);
    }
    return TextFilter.terminated(lines);
  }

  private static @Nullable String print(DocumentNode value, boolean raw) {
    String text = value.textOr("null");
    return switch (value.type()) {
      case MISSING, NULL, BOOLEAN -> text;
      case NUMBER -> INTEGER.matcher(text).matches() ? text : null;
      case STRING -> raw ? text : quoted(text);
      case LIST, MAP -> null;
    };
  }

  private static @Nullable String quoted(String text) {
    return PLAIN_STRING.matcher(text).matches() ? '"' + text + '"' : null;
  }
}
