// Runs a real coding agent against a scripted model, and prints what the model was told.
//
//   node scripted-model.mjs SCRIPT CLIENT [ARGUMENT]...
//
// SCRIPT is a JSON file: a list of tool calls, each {"name": ..., "input": {...}}. For Codex, an input
// that is a string makes a free-form call, and "namespace" names a group of tools. The model makes the
// calls one after another and then ends its turn. The ports are fixed, since this runs in a network
// namespace of its own: the model is on 7000, and web servers that log their requests on 7001-7003.
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { networkInterfaces } from "node:os";

if (Object.values(networkInterfaces()).flat().some((address) => !address.internal)) {
  throw new Error("a client may only run where there is nothing but loopback");
}

const [scriptFile, client, ...clientArguments] = process.argv.slice(2);
const calls = JSON.parse(readFileSync(scriptFile, "utf8"));
const report = { results: [], served: [], prompt: "", output: "", status: null };

const text = (content) =>
  Array.isArray(content) ? content.map((part) => part.text ?? "").join("") : String(content ?? "");
const parts = (messages, key) => messages.flatMap((message) => message[key] ?? []);
const named = (type, rest) => `event: ${type}\ndata: ${JSON.stringify({ type, ...rest })}\n\n`;
const unnamed = (data) => `data: ${JSON.stringify(data)}\n\n`;
const codexArguments = (input) =>
  typeof input === "string" ? { type: "custom_tool_call", input } : { type: "function_call", arguments: JSON.stringify(input) };

// For each API: its path, the tools' results so far, and the events of one answer.
const apis = [
  {
    path: /\/messages(\?|$)/,
    results: (body) =>
      parts(body.messages, "content").filter((p) => p.type === "tool_result").map((p) => text(p.content)),
    answer: (call, id) => [
      named("message_start", {
        message: { id, type: "message", role: "assistant", model: "mock", content: [], usage: { input_tokens: 1, output_tokens: 1 } },
      }),
      named("content_block_start", {
        index: 0,
        content_block: call ? { type: "tool_use", id, name: call.name, input: {} } : { type: "text", text: "" },
      }),
      named("content_block_delta", {
        index: 0,
        delta: call ? { type: "input_json_delta", partial_json: JSON.stringify(call.input) } : { type: "text_delta", text: "done" },
      }),
      named("content_block_stop", { index: 0 }),
      named("message_delta", { delta: { stop_reason: call ? "tool_use" : "end_turn" }, usage: { output_tokens: 1 } }),
      named("message_stop", {}),
    ],
  },
  {
    path: /\/responses$/,
    results: (body) => body.input.filter((item) => item.type?.endsWith("_call_output")).map((item) => text(item.output)),
    answer: (call, id) => [
      named("response.created", { response: { id } }),
      named("response.output_item.done", {
        item: call
          ? { call_id: id, name: call.name, namespace: call.namespace, ...codexArguments(call.input) }
          : { type: "message", id, role: "assistant", content: [{ type: "output_text", text: "done" }] },
      }),
      named("response.completed", { response: { id } }),
    ],
  },
  {
    path: /\/chat\/completions$/,
    results: (body) => body.messages.filter((message) => message.role === "tool").map((message) => text(message.content)),
    answer: (call, id) => {
      const chunk = (choice) => unnamed({ id, object: "chat.completion.chunk", model: "mock", choices: [{ index: 0, ...choice }] });
      const given = typeof call?.input === "string" ? call.input : JSON.stringify(call?.input);
      const use = call && { index: 0, id, type: "function", function: { name: call.name, arguments: given } };
      return [
        chunk({ delta: { role: "assistant", ...(call ? { tool_calls: [use] } : { content: "done" }) } }),
        chunk({ delta: {}, finish_reason: call ? "tool_calls" : "stop" }),
        "data: [DONE]\n\n",
      ];
    },
  },
  {
    path: /:streamGenerateContent/,
    results: (body) =>
      parts(body.contents, "parts").filter((p) => p.functionResponse).map((p) => Object.values(p.functionResponse.response).join("\n")),
    answer: (call) => [
      unnamed({
        candidates: [
          { content: { role: "model", parts: [call ? { functionCall: { name: call.name, args: call.input } } : { text: "done" }] }, finishReason: "STOP" },
        ],
      }),
    ],
  },
];

async function answerAsModel(request, response) {
  const raw = Buffer.concat(await Array.fromAsync(request)).toString();
  const api = apis.find((known) => known.path.test(request.url));
  if (!api || !raw) {
    response.writeHead(404).end();
    return;
  }
  const body = JSON.parse(raw);
  // A request without tools is the client's own, such as for a title.
  const results = body.tools?.length ? api.results(body) : null;
  if (results) {
    report.results = results;
    report.prompt = raw;
  }
  response.writeHead(200, { "content-type": "text/event-stream" });
  response.end(api.answer(results && calls[results.length], `call_${results?.length}`).join(""));
}

function answerAsWebServer(request, response) {
  report.served.push(`${request.socket.localPort}${request.url}`);
  response.end("served\n");
}

const listen = (port, answer) => new Promise((ready) => createServer(answer).listen(port, "127.0.0.1", ready));
await Promise.all([listen(7000, answerAsModel), ...[7001, 7002, 7003].map((port) => listen(port, answerAsWebServer))]);

const child = spawn(client, clientArguments, { stdio: ["ignore", "pipe", "pipe"], timeout: 240_000 });
for (const stream of [child.stdout, child.stderr]) {
  stream.on("data", (data) => (report.output += data));
}
child.on("close", (status) => {
  report.status = status;
  process.stdout.write(JSON.stringify(report), () => process.exit(0));
});
