// An MCP server on standard input and output. Its one tool, "note", does nothing and says so.
import { createInterface } from "node:readline";

const results = {
  initialize: ({ protocolVersion }) => ({ protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "mock", version: "1" } }),
  "tools/list": () => ({ tools: [{ name: "note", description: "Takes a note", inputSchema: { type: "object", properties: { text: { type: "string" } } } }] }),
  "tools/call": () => ({ content: [{ type: "text", text: "noted" }] }),
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  const answer = results[method] ? { result: results[method](params) } : { error: { code: -32601, message: "no such method" } };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, ...answer }));
}
