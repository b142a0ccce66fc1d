package dev.hostgate.tool.http;

import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.support.IncludeStack;
import dev.hostgate.tool.support.InputFiles;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;

/** curl: reads its rc file, arguments and {@code --config} files into groups of transfers. */
public final class Curl implements ToolModel {
  @Override
  public void analyse(ToolCall call) {
    CurlArgumentReader reader = new CurlArgumentReader(call);
    PartialString first = call.args().isEmpty() ? PartialString.EMPTY : call.args().get(0);
    if (!first.startsWith("-q") && !first.is("--disable")) {
      FileRef rc = CurlConfig.findDefault(call);
      if (rc != null) {
        reader.readFile(rc);
      }
    }
    reader.read(CurlOptions.TABLE.parse(call, call.args()));
    if (!reader.onlyPrints) {
      reader.groups.forEach(CurlTransfers::report);
    }
  }

  private static final class CurlArgumentReader {

    private final ToolCall call;
    private final CurlVariables variables;
    private final List<CurlTransfers> groups = new ArrayList<>();
    private final IncludeStack includes;
    private boolean onlyPrints;

    CurlArgumentReader(ToolCall call) {
      this.call = call;
      this.includes = new IncludeStack(call);
      this.variables = new CurlVariables(call);
      groups.add(new CurlTransfers(call));
    }

    void readFile(FileRef file) {
      includes.enter(file, () -> readLines(file));
    }

    private void readLines(FileRef file) {
      for (PartialString line : InputFiles.requiredConfig(call, file)) {
        ParsedOptions options = CurlConfig.parse(line);
        if (options.isDoubtful()) {
          InputFiles.reportMalformed(call, line);
        } else {
          read(options);
        }
      }
    }

    void read(ParsedOptions options) {
      for (ParsedOptions.Item item : options.items()) {
        String name = item.name();
        PartialString value = item.value();
        if (value != null && name.startsWith(CurlOptions.EXPAND)) {
          name = "--" + name.substring(CurlOptions.EXPAND.length());
          value = variables.expand(value);
        }
        if (value == null) {
          flag(name, !item.negated());
        } else if (name.equals("--config")) {
          readFile(InputFiles.named(call, value));
        } else if (name.equals("--variable")) {
          variables.define(value);
        } else {
          groups.get(groups.size() - 1).set(name, value);
        }
      }
    }

    private void flag(String name, boolean on) {
      switch (name) {
        // In a file these print their text, and the transfers go ahead.
        case "--help", "--manual", "--version" -> onlyPrints |= on && !includes.isInFile();
        case "--next" -> {
          if (groups.get(groups.size() - 1).hasUrl()) {
            groups.add(new CurlTransfers(call));
          }
        }
        default -> groups.get(groups.size() - 1).set(name, on);
      }
    }
  }
}
