export default function (pi) {
  pi.on("tool_call", async (event, ctx) => {
    const answer = await check("pi", event.toolName, event.input, ctx.cwd);
    const declined = answer.ask && !(ctx.hasUI && (await ctx.ui.confirm("Allow this call?", answer.ask)));
    if (answer.block || declined) return { block: true, reason: answer.reason };
    Object.assign(event.input, answer.input);
    return undefined;
  });

  pi.registerCommand("sandbox", {
    description: "Show the status of the hostgate sandbox",
    handler: async (_args, ctx) => ctx.ui.notify(await hostgate(["status"], ctx.cwd), "info"),
  });
}
