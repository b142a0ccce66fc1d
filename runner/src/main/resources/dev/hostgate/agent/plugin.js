import { execFile } from "node:child_process";

// Resolves to the launcher's output. `status` has something to say whatever its exit status.
function hostgate(args, cwd, input = "") {
  return new Promise((resolve, reject) => {
    const limits = { cwd, timeout: 120_000, maxBuffer: 64 << 20 };
    const child = execFile(launcher, args, limits, (error, out, err) =>
      error && !out ? reject(new Error(err || error.message)) : resolve(out),
    );
    // A launcher that ends early still answers.
    child.stdin?.on("error", () => {}).end(input);
  });
}

function failure(cause) {
  return { block: true, reason: `hostgate could not check this call, so it was not run: ${cause}. Tell the user.` };
}

// Resolves to the hook's answer about one call of a tool. Whatever goes wrong is a denial.
async function check(agent, tool, input, cwd) {
  try {
    const call = JSON.stringify({ tool_name: tool, tool_input: input, cwd });
    return JSON.parse(await hostgate(["hook", agent, ...options], cwd, call));
  } catch (error) {
    return failure(error.message);
  }
}
