export const Hostgate = async ({ directory }) => ({
  "tool.execute.before": async (call, output) => {
    const answer = await check("opencode", call.tool, output.args ?? {}, directory, call.callID);
    if (answer.block) throw new Error(answer.reason);
    // opencode keeps its own reference to the arguments, so they are changed in place.
    if (answer.input) Object.assign(output.args, answer.input);
  },
  "tool.execute.after": async (call, result) => {
    if (call.tool !== "bash") return;
    const report = await checkAfter("opencode", "bash", directory, call.callID, result?.metadata?.exit, result?.output);
    if (report) result.output += `\n${report}`;
  },
});
