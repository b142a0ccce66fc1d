// An API that tells what it was sent, over HTTP/1 and HTTP/2 on port 8443, and over plain HTTP on 8080.
// On port 8444 it wants a client certificate.
// It appends each request's host, path, Authorization and X-Key to ./requests.
//
//   node api.mjs FOLDER     (FOLDER has key.pem and cert.pem)
import { createHash } from "node:crypto";
import { appendFileSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { createSecureServer } from "node:http2";
import { Readable } from "node:stream";
import { gzipSync } from "node:zlib";

const [key, cert] = ["key", "cert"].map((name) => readFileSync(`${process.argv[2]}/${name}.pem`));
const block = Buffer.alloc(1 << 20, "0123456789abcdefghijklmnopqrstuvwxyz_");

function credentialOf(request) {
  const sent = [request.headers.authorization, request.headers["x-key"]].filter(Boolean).join(" ");
  appendFileSync("requests", `${request.headers.host ?? request.headers[":authority"]} ${request.url} ${sent}\n`);
  return sent;
}

async function answer(request, response) {
  const sent = credentialOf(request);
  const [, action, argument] = request.url.match(/^\/(\w*)[/?]?(.*)/);
  if (action === "redirect") {
    response.writeHead(302, { location: argument }).end();
  } else if (action === "bytes") {
    Readable.from(Array(Number(argument)).fill(block)).pipe(response);
  } else if (action === "upload") {
    let size = 0;
    request.on("data", (data) => (size += data.length)).on("end", () => response.end(`${size}\n`));
  } else if (action === "compressed") {
    response.writeHead(200, { "content-encoding": "gzip" }).end(gzipSync(argument || sent));
  } else if (action === "slowly") {
    for (const letter of `${sent}\n`) {
      await new Promise((written) => response.write(letter, written));
    }
    response.end();
  } else if (action === "stream") {
    // It never ends, so the client must get its first part at once.
    response.write(`first ${argument}`);
  } else if (action === "broken") {
    response.write("the first half", () => (request.stream ?? request.socket).destroy(new Error()));
  } else if (action === "refuse") {
    response.writeHead(401).end();
  } else {
    const login = sent.startsWith("Basic ") ? ` ${Buffer.from(sent.slice(6), "base64")}` : "";
    response.writeHead(200, { "x-echo": sent }).end(`${request.httpVersion} ${sent}${login}\n`);
  }
}

function greetWebSocket(request, socket) {
  const sent = Buffer.from(credentialOf(request));
  const proof = `${request.headers["sec-websocket-key"]}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`;
  socket.write("HTTP/1.1 101 Switching\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n");
  socket.write(`Sec-WebSocket-Accept: ${createHash("sha1").update(proof).digest("base64")}\r\n\r\n`);
  socket.once("data", () => socket.write(Buffer.concat([Buffer.of(0x81, sent.length), sent])));
}

process.on("uncaughtException", () => {});
createServer(answer).listen(8080);
createSecureServer({ key, cert, requestCert: true }, answer).listen(8444);
createSecureServer({ key, cert, allowHTTP1: true }, answer)
  .on("upgrade", greetWebSocket)
  .listen(8443, () => appendFileSync("requests", ""));
