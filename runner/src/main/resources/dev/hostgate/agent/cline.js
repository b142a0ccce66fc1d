// Cline runs the tool if a plugin throws or takes three seconds, so this one denies before that.
const DEADLINE_MILLIS = 2000;

let folder = process.cwd();

const quote = (word) => `'${word.replaceAll("'", `'"'"'`)}'`;

// run_commands takes one command or a list, bare or under one of three keys. Each command is text,
// or a program with its arguments.
function commandsOf(input) {
  return [input.commands ?? input].flat().map((item) => {
    if (typeof item === "string") return item;
    return item.args ? [item.command, ...item.args].map(quote).join(" ") : (item.command ?? item.cmd);
  });
}

async function decide(tool, input, id) {
  if (tool !== "run_commands") {
    return check("cline", tool, typeof input === "object" && !Array.isArray(input) ? input : { input }, folder);
  }
  const commands = commandsOf(input);
  const answers = await Promise.all(commands.map((command, at) => check("cline", tool, { command }, folder, `${id}/${at}`)));
  // Even where nothing is rewritten, Cline gets the very text that was checked.
  const checked = answers.map((answer, at) => answer.input?.command ?? commands[at]);
  return answers.find((answer) => answer.block) ?? { input: { commands: checked } };
}

export default {
  name: "hostgate",
  manifest: { capabilities: ["hooks"] },
  setup(_api, context) {
    folder = context.cwd ?? context.workspaceInfo?.rootPath ?? folder;
    // This starts hostgate's server, so that the first call need not wait for it.
    hostgate(["status", "--short"], folder).catch(() => {});
  },
  hooks: {
    async beforeTool({ toolCall, input }) {
      let timer;
      const late = new Promise((resolve) => {
        timer = setTimeout(resolve, DEADLINE_MILLIS, {
          block: true,
          reason: "hostgate did not answer in the time that Cline allows, so this call was not run. Try it once more.",
        });
      });
      const answer = await Promise.race([decide(toolCall.toolName, input, toolCall.toolCallId), late]).catch((error) => failure(error.message));
      clearTimeout(timer);
      return answer.block ? { skip: true, reason: answer.reason } : { input: answer.input };
    },
    async afterTool({ toolCall: { toolName, toolCallId }, result }) {
      if (toolName !== "run_commands" || !Array.isArray(result.output)) return undefined;
      const reports = await Promise.all(
        result.output.map((one, at) =>
          checkAfter("cline", toolName, folder, `${toolCallId}/${at}`, one.success ? 0 : statusIn(one.error), JSON.stringify(one)),
        ),
      );
      const report = reports.find(Boolean);
      return report && { appendContext: report };
    },
  },
};
