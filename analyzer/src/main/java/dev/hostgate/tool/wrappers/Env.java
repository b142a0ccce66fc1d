package dev.hostgate.tool.wrappers;

import dev.hostgate.tool.api.ChildLaunch;
import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;

/** env: runs a command in a changed environment, or prints the environment. */
public final class Env implements ToolModel {
  private static final int MAX_SPLITS = 4;
  private static final OptionTable OPTIONS = ToolTables.options("wrappers/env", "common");

  @Override
  public void analyse(ToolCall call) {
    EnvironmentChanges variables = new EnvironmentChanges();
    FileRef folder = null;
    ParsedOptions options;
    List<PartialString> args = call.args();
    int splits = 0;
    do {
      if (splits++ > MAX_SPLITS) {
        call.unresolved("its -S options are nested too deeply");
        return;
      }
      options = OPTIONS.parse(args);
      if (options.has("--help", "--version")) {
        return;
      }
      if (options.has("-i")) {
        variables.clear();
      }
      options.values("-u").forEach(variables::assign);
      PartialString chdir = options.value("-C");
      folder = chdir == null ? folder : call.file(chdir);
      args = new ArrayList<>();
      for (PartialString string : options.values("-S")) {
        args.addAll(SplitString.split(call, string));
      }
      args.addAll(options.operands());
    } while (options.has("-S"));

    if (!args.isEmpty() && args.get(0).is("-")) {
      variables.clear();
      args = ArgumentLists.after(1, args);
    } else if (args.isEmpty() || args.get(0).isKnown()) {
      args = WrappedCommand.find(call, OPTIONS, options, 0);
    }
    List<PartialString> command = WrappedCommand.afterAssignments(call, args, variables);
    if (!command.isEmpty()) {
      ChildLaunch launch = variables.applyTo(call.launch(command));
      (folder == null ? launch : launch.in(folder)).exec();
    }
  }
}
