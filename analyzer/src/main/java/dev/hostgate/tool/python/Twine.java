package dev.hostgate.tool.python;

import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.IniFile;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.PartialString;
import java.util.Objects;

/** The model of twine, which uploads distributions to a package repository. */
public final class Twine implements ToolModel {
  private static final OptionTable OPTIONS = ToolTables.options("python/twine", "common");

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions options = OPTIONS.parse(call.args());
    String command = PythonSettingValues.subcommand(call, options.operands());
    if (options.has("--help", "--version") || command.isEmpty() || command.equals("check")) {
      return;
    }
    options.reportDoubts(call);
    PartialString url =
        PythonSettingValues.option(call, options, "--repository-url", "TWINE_REPOSITORY_URL");
    PartialString file =
        Objects.requireNonNullElse(options.value("--config-file"), PartialString.of("~/.pypirc"));
    PackageUploads.report(
        call,
        url == null
            ? PythonSettingValues.option(call, options, "--repository", "TWINE_REPOSITORY")
            : url,
        name -> IniFile.read(call, call.fileWithTilde(file)).section(name).get("repository"));
  }
}
