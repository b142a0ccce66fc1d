package dev.hostgate.tool.wrappers;

import dev.hostgate.tool.api.ChildLaunch;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** su and runuser: start another user's shell, or with {@code runuser -u} a command. */
public final class SwitchUser implements ToolModel {
  private static final OptionTable OPTIONS = ToolTables.options("wrappers/su", "common");
  private static final OptionTable LEADING = ToolTables.options("wrappers/su", "leading");

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions options = LEADING.parse(call.args());
    options = options.has("-u") ? options : OPTIONS.parse(call.args());
    if (options.has("-h", "-V")) {
      return;
    }
    List<PartialString> operands = options.operands();
    boolean dash = !operands.isEmpty() && operands.get(0).is("-");
    operands = ArgumentLists.after(dash ? 1 : 0, operands);
    PartialString user = options.value("-u");
    List<PartialString> command = operands;
    if (user == null) {
      user = operands.isEmpty() ? PartialString.of("root") : operands.get(0);
      command = shell(options, ArgumentLists.after(1, operands));
    }
    if (command.isEmpty()) {
      return;
    }
    boolean login = dash || options.has("-l");
    EnvironmentChanges variables = new EnvironmentChanges();
    if (login) {
      variables.reset(call);
      for (PartialString names : options.values("-w")) {
        names.split(',').forEach(name -> variables.keep(call, name.chars()));
      }
    }
    if (login || !options.has("-m")) {
      variables.becomeUser(call, user);
    }
    ChildLaunch launch = variables.applyTo(call.launch(command));
    PartialString home = variables.get("HOME");
    (login && home != null ? launch.in(call.file(home)) : launch).exec();
  }

  private static List<PartialString> shell(ParsedOptions options, List<PartialString> args) {
    List<PartialString> command = new ArrayList<>();
    command.add(Objects.requireNonNullElse(options.value("-s"), PartialString.of("/bin/bash")));
    PartialString script = options.value("-c");
    if (script != null) {
      command.add(PartialString.of("-c"));
      command.add(script);
    }
    command.addAll(args);
    return command;
  }
}
