package dev.hostgate.tool.python;

import com.google.common.collect.Lists;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.PartialString;
import java.util.List;
import java.util.stream.Stream;

/** pip-compile and pip-sync, which use pip's settings and machinery. */
public final class PipTools implements ToolModel {
  private static final OptionTable OPTIONS = ToolTables.options("python/pip-tools", "common");
  private static final List<String> DEFAULT_INPUTS =
      List.of("requirements.in", "setup.py", "pyproject.toml", "setup.cfg");

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions options = OPTIONS.parse(call.args());
    if (options.has("--help", "--version")) {
      return;
    }
    options.reportDoubts(call);
    List<PartialString> argv = PartialString.listOf("pip", "install");
    DocumentNode tool = Pyproject.at(call.cwd()).tool("pip-tools");
    for (String key : List.of("index-url", "extra-index-url", "find-links")) {
      List<PartialString> given = options.values("--" + key);
      for (PartialString value :
          given.isEmpty() ? Lists.transform(tool.get(key).texts(), PartialString::of) : given) {
        argv.add(PartialString.of("--" + key + "=").plus(value));
      }
    }
    if (options.has("--no-index")) {
      argv.add(PartialString.of("--no-index"));
    }
    options.values("-c").forEach(file -> argv.add(PartialString.of("--constraint=").plus(file)));
    options.values("--pip-args").forEach(line -> argv.addAll(PythonSettingValues.arguments(line)));
    for (PartialString input :
        options.operands().isEmpty() ? List.of(defaultInput(call)) : options.operands()) {
      argv.add(PartialString.of("--requirement=").plus(input));
    }
    call.launch(argv).delegate();
  }

  private static PartialString defaultInput(ToolCall call) {
    Stream<String> inputs =
        call.program().equals("pip-sync") ? Stream.empty() : DEFAULT_INPUTS.stream();
    return PartialString.of(
        inputs.filter(name -> call.file(name).exists()).findFirst().orElse("requirements.txt"));
  }
}
