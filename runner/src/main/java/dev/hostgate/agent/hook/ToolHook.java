package dev.hostgate.agent.hook;

import dev.hostgate.SettingsException;
import dev.hostgate.agent.Agent;
import dev.hostgate.agent.format.RawJsonObject;
import dev.hostgate.agent.tool.AgentToolCall;
import dev.hostgate.agent.tool.ToolAnswer;
import dev.hostgate.agent.tool.ToolPolicy;
import dev.hostgate.call.BadInputException;
import dev.hostgate.call.CallScope;
import dev.hostgate.call.CliCall;
import java.io.IOException;
import java.nio.file.Path;

/** Tells an agent what {@link ToolPolicy} decides about a call of a tool other than its shell. */
record ToolHook(Agent agent, CliCall call, boolean checkOnly) {
  RawJsonObject answer(AgentToolCall tool, RawJsonObject event)
      throws BadInputException, IOException, SettingsException {
    HookReplies replies = new HookReplies(agent);
    if (tool.touchesNothing()) {
      return replies.pass();
    }
    Path folder = CallScope.in(tool.folder(), call).folder();
    CallScope scope = CallScope.in(tool.origin(), call);
    scope.useAgent(agent.cliName());
    ToolAnswer answer = ToolPolicy.decide(scope.open(), tool, folder, checkOnly);
    if (answer instanceof ToolAnswer.Deny deny) {
      return replies.deny(deny.reason());
    } else if (answer instanceof ToolAnswer.Ask ask) {
      return replies.ask(ask.question(), ask.denial());
    } else if (answer instanceof ToolAnswer.Narrow narrow) {
      RawJsonObject input = event.object(event.has("toolName") ? "toolArgs" : "tool_input");
      return replies.proceed(input.with(narrow.field(), narrow.value()), false);
    }
    return replies.pass();
  }

  /** Returns the event as it would be if the model had given the command to its shell tool. */
  RawJsonObject asShellCall(RawJsonObject event) {
    return event.with(event.has("toolName") ? "toolName" : "tool_name", agent.shellTool());
  }
}
