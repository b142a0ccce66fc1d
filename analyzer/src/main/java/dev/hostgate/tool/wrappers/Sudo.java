package dev.hostgate.tool.wrappers;

import dev.hostgate.tool.api.ChildLaunch;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.catalog.ToolTables;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * sudo and doas. Their policy cannot be read, so the command is followed both with the caller's
 * environment and with a fresh one.
 */
public final class Sudo implements ToolModel {
  private static final OptionTable SUDO = ToolTables.options("wrappers/sudo", "sudo");
  private static final OptionTable DOAS = ToolTables.options("wrappers/sudo", "doas");

  @Override
  public void analyse(ToolCall call) {
    OptionTable table = call.program().equals("doas") ? DOAS : SUDO;
    ParsedOptions options = table.parse(call.args());
    if (options.has("-e", "-h", "-K", "-l", "-V", "-v")) {
      return;
    }
    EnvironmentChanges variables = environment(call, options);
    List<PartialString> command = WrappedCommand.find(call, table, options, 0);
    if (!command.isEmpty() && command.get(0).contains("=")) {
      // Options may follow the assignments.
      List<PartialString> rest = WrappedCommand.afterAssignments(call, command, variables);
      command = WrappedCommand.afterAssignments(call, table.parse(rest).operands(), variables);
    }
    boolean shell = options.has("-s", "-i");
    if (command.isEmpty() && !shell) {
      return;
    }
    ChildLaunch launch =
        variables.applyTo(shell ? throughShell(call, command) : call.launch(command));
    PartialString folder = options.value("-D");
    if (folder == null && options.has("-i")) {
      folder = variables.get("HOME");
    }
    if (options.has("-R")) {
      call.opaque();
    }
    (folder == null ? launch : launch.in(call.file(folder))).exec();
  }

  private static EnvironmentChanges environment(ToolCall call, ParsedOptions options) {
    EnvironmentChanges variables = new EnvironmentChanges();
    PartialString user = Objects.requireNonNullElse(options.value("-u"), PartialString.of("root"));
    List<PartialString> kept = options.values("--preserve-env");
    boolean keepsAll = options.has("-E") || (options.has("--preserve-env") && kept.isEmpty());
    boolean fresh = !keepsAll && call.either();
    if (fresh) {
      variables.reset(call);
    }
    if (fresh || options.has("-H", "-i")) {
      variables.becomeUser(call, user);
    }
    for (PartialString names : kept) {
      names.split(',').forEach(name -> variables.keep(call, name.chars()));
    }
    return variables;
  }

  /** sudo escapes every special character for the shell but the dollar sign. */
  private static ChildLaunch throughShell(ToolCall call, List<PartialString> command) {
    if (command.isEmpty()) {
      return call.launch(PartialString.listOf("/bin/sh"));
    }
    if (command.stream().noneMatch(word -> word.contains("$"))) {
      return call.launch(command);
    }
    List<PartialString> escaped = new ArrayList<>();
    for (PartialString word : command) {
      escaped.add(word.derive(word.chars().replaceAll("[\\p{Punct}\\s&&[^_$-]]", "\\\\$0")));
    }
    return call.shell(PartialString.join(" ", escaped));
  }
}
