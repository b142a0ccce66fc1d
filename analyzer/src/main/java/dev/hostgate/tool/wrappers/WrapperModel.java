package dev.hostgate.tool.wrappers;

import com.google.common.collect.Lists;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.tool.api.ChildLaunch;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.api.ToolModel;
import dev.hostgate.tool.support.ArgumentLists;
import dev.hostgate.tool.support.OptionTable;
import dev.hostgate.tool.support.OptionTable.Style;
import dev.hostgate.tool.support.ParsedOptions;
import dev.hostgate.tool.support.UnknownProgram;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A program that runs the command in its operands. The catalogue's schema describes the keys of its
 * entry.
 */
public final class WrapperModel implements ToolModel {
  private final DocumentNode entry;
  private final OptionTable table;
  private final int ownOperands;
  private final List<String> traits;
  private final List<String> subcommands;

  public WrapperModel(DocumentNode entry) {
    this.entry = entry;
    this.traits = entry.get("traits").texts();
    this.subcommands = entry.get("subcommands").texts();
    this.ownOperands = Integer.parseInt(entry.get("operands").textOr("0"));
    OptionTable own = OptionTable.of("--help --version", Style.ABBREVIATIONS).with(entry);
    this.table = traits.contains("permutes") ? own : own.with("", Style.STOP_AT_OPERAND);
  }

  @Override
  public void analyse(ToolCall call) {
    ParsedOptions options = table.parse(call.args());
    if (!subcommands.isEmpty() && !options.operands().isEmpty()) {
      PartialString subcommand = options.operands().get(0);
      if (subcommand.isKnown() && !subcommands.contains(subcommand.chars())) {
        if (traits.contains("opaque")) {
          call.opaque();
          UnknownProgram.reportArguments(call, call.args());
        }
        return;
      }
      options = table.parse(ArgumentLists.after(1, options.operands()));
    }
    if (options.has("--help", "--version") || has(options, "idle")) {
      return;
    }
    if (traits.contains("opaque")) {
      call.opaque();
    }
    for (PartialString host : values(options, "remote")) {
      call.launch(
              List.of(
                  PartialString.of("ssh"), PartialString.of("--"), host, PartialString.of("true")))
          .delegate();
    }
    for (PartialString log : values(options, "log")) {
      if (log.startsWith("|") || log.startsWith("!")) {
        call.shell(log.substring(1))
            .stdin(PartialString.unknown("the log of " + call.program()))
            .run();
      } else {
        call.file(log).write(PartialString.unknown("the log of " + call.program()));
      }
    }
    run(call, options);
  }

  private void run(ToolCall call, ParsedOptions options) {
    EnvironmentChanges variables = new EnvironmentChanges();
    if (has(options, "clearEnv")) {
      variables.clear();
    } else if (traits.contains("resetsEnv") && call.either()) {
      variables.reset(call);
    }
    values(options, "setEnv").forEach(variables::assign);
    for (List<PartialString> pair : Lists.partition(values(options, "setEnvPair"), 2)) {
      variables.assign(PartialString.join("=", pair));
    }
    List<PartialString> command = WrappedCommand.find(call, table, options, ownOperands);
    if (traits.contains("assignments")) {
      command = WrappedCommand.afterAssignments(call, command, variables);
    }
    ChildLaunch launch = prepare(call, options, command);
    if (launch == null) {
      return;
    }
    for (PartialString folder : values(options, "chdir")) {
      launch.in(call.file(folder));
    }
    if (traits.contains("talks")) {
      variables.applyTo(launch).run();
    } else {
      variables.applyTo(launch).exec();
    }
  }

  private @Nullable ChildLaunch prepare(
      ToolCall call, ParsedOptions options, List<PartialString> operands) {
    List<PartialString> scripts = values(options, "script");
    List<PartialString> command = operands;
    if (!command.isEmpty() && command.get(0).startsWith("-")) {
      // As in flock FILE -c COMMAND.
      ParsedOptions late = table.parse(command);
      scripts.addAll(values(late, "script"));
      command = late.operands();
    }
    if (!scripts.isEmpty()) {
      return call.shell(scripts.get(scripts.size() - 1));
    }
    if (command.isEmpty()) {
      return traits.contains("shell") ? call.launch(PartialString.listOf("/bin/sh")) : null;
    }
    return traits.contains("joins") && !has(options, "direct")
        ? call.shell(PartialString.join(" ", command))
        : call.launch(command);
  }

  private boolean has(ParsedOptions options, String role) {
    for (DocumentNode name : entry.get(role).items()) {
      if (options.has(name.textOr(""))) {
        return true;
      }
    }
    return false;
  }

  private List<PartialString> values(ParsedOptions options, String role) {
    List<PartialString> values = new ArrayList<>();
    for (DocumentNode name : entry.get(role).items()) {
      values.addAll(options.values(name.textOr("")));
    }
    return values;
  }
}
