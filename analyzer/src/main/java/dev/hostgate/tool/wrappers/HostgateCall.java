package dev.hostgate.tool.wrappers;

import dev.hostgate.tool.api.ChildLaunch;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.PartialString;
import java.util.List;

/** hostgate itself: only {@code run} starts anything. A host that is merely named is no contact. */
public final class HostgateCall implements ToolModel {
  private static final OptionTable RUN = ToolTables.options("wrappers/hostgate", "run");

  @Override
  public void analyse(ToolCall call) {
    List<PartialString> args = call.args();
    if (!args.isEmpty() && !args.get(0).isKnown()) {
      call.opaque();
    }
    if (args.isEmpty() || !args.get(0).is("run")) {
      return;
    }
    ParsedOptions options = RUN.parse(args.subList(1, args.size()));
    if (options.has("-h")) {
      return;
    }
    for (PartialString command : options.operands()) {
      ChildLaunch bash =
          command.is("-") ? call.launch(PartialString.listOf("/bin/bash")) : call.shell(command);
      for (PartialString folder : options.values("--cwd")) {
        bash.in(call.file(folder));
      }
      bash.exec();
    }
  }
}
