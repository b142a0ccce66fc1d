package dev.hostgate.agent;

import dev.hostgate.SettingsException;
import dev.hostgate.agent.tool.ToolAnswer;
import dev.hostgate.agent.tool.ToolCall;
import dev.hostgate.agent.tool.ToolPolicy;
import dev.hostgate.cli.BadInputException;
import dev.hostgate.cli.Call;
import java.io.IOException;
import java.nio.file.Path;

/** Tells an agent what {@link ToolPolicy} decides about a call of a tool other than its shell. */
record ToolHook(Agent agent, Call call, boolean checkOnly) {
  JsonObject answer(ToolCall tool, JsonObject event)
      throws BadInputException, IOException, SettingsException {
    Replies replies = new Replies(agent);
    if (tool.touchesNothing()) {
      return replies.pass();
    }
    Path folder = HookCommand.in(tool.folder(), call).folder();
    ToolAnswer answer =
        ToolPolicy.decide(HookCommand.in(tool.origin(), call).open(), tool, folder, checkOnly);
    if (answer instanceof ToolAnswer.Deny deny) {
      return replies.deny(deny.reason());
    } else if (answer instanceof ToolAnswer.Ask ask) {
      return replies.ask(ask.question(), ask.denial());
    } else if (answer instanceof ToolAnswer.Narrow narrow) {
      JsonObject input = event.object(event.has("toolName") ? "toolArgs" : "tool_input");
      return replies.proceed(input.with(narrow.field(), narrow.value()), false);
    }
    return replies.pass();
  }

  /** Returns the event as it would be if the model had given the command to its shell tool. */
  JsonObject asShellCall(JsonObject event) {
    return event.with(event.has("toolName") ? "toolName" : "tool_name", agent.shellTool());
  }
}
