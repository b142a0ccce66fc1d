export default function (pi) {
  pi.on("tool_call", async (event, ctx) => {
    const answer = await check("pi", event.toolName, event.input, ctx.cwd, event.toolCallId);
    const declined = answer.ask && !(ctx.hasUI && (await ctx.ui.confirm("Allow this call?", answer.ask)));
    if (answer.block || declined) return { block: true, reason: answer.reason };
    Object.assign(event.input, answer.input);
    return undefined;
  });

  pi.on("tool_result", async (event, ctx) => {
    if (event.toolName !== "bash") return undefined;
    const output = event.content.map((part) => part.text ?? "").join("");
    const report = await checkAfter("pi", "bash", ctx.cwd, event.toolCallId, event.isError ? statusIn(output) : 0, output);
    if (!report) return undefined;
    if (ctx.hasUI) ctx.ui.notify(report, "error");
    return { content: [...event.content, { type: "text", text: report }] };
  });

  pi.registerCommand("sandbox", {
    description: "Show the status of the hostgate sandbox",
    handler: async (_args, ctx) => ctx.ui.notify(await hostgate(["status"], ctx.cwd), "info"),
  });
}
