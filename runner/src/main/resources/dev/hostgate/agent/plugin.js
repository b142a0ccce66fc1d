import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";

// To hostgate, a session lasts as long as the agent keeps this plugin loaded.
const session = randomUUID();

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
async function check(agent, tool, input, cwd, id) {
  try {
    const call = JSON.stringify({ session_id: session, tool_use_id: id, tool_name: tool, tool_input: input, cwd });
    return JSON.parse(await hostgate(["hook", agent, ...options], cwd, call));
  } catch (error) {
    return failure(error.message);
  }
}

// Resolves to hostgate's report if a command has run outside the sandbox, or else to nothing. The
// status is the shell's, or undefined if none has ended. The command is left out, since the
// agent's record of it would show the rewrite even if that was not used.
async function checkAfter(agent, tool, cwd, id, status, output) {
  if (options.length > 0 || !Number.isInteger(status)) return undefined;
  const error = `Exit code ${status}\n${output}`;
  const event = { session_id: session, tool_use_id: id, tool_name: tool, tool_input: { command: "" }, cwd, error };
  try {
    return JSON.parse(await hostgate(["hook", `--after=${agent}`], cwd, JSON.stringify(event))).systemMessage;
  } catch {
    return undefined;
  }
}

// Returns the status that ends a failed command's text, or undefined.
function statusIn(text) {
  const status = /exited with code (\d+)\W*$/.exec(text)?.[1];
  return status && Number(status);
}
