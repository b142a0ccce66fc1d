import { execFile } from "node:child_process";

// Resolves to the launcher's output. `status` has something to say whatever its exit status.
function hostgate(args: string[], cwd: string, input = ""): Promise<string> {
  return new Promise((resolve, reject) => {
    const limits = { cwd, timeout: 120_000, maxBuffer: 64 << 20 };
    const child = execFile(launcher, args, limits, (error, out, err) =>
      error && !out ? reject(new Error(err || error.message)) : resolve(out),
    );
    // A launcher that ends early still answers.
    child.stdin?.on("error", () => {}).end(input);
  });
}

export default function (pi) {
  // pi blocks the call if this throws.
  pi.on("tool_call", async (event, ctx) => {
    const call = JSON.stringify({ tool_name: event.toolName, tool_input: event.input, cwd: ctx.cwd });
    const answer = JSON.parse(await hostgate(["hook", "pi", ...options], ctx.cwd, call));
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
