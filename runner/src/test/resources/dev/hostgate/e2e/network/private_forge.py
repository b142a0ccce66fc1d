"""A forge with package registries, over HTTPS. Each of its parts wants a secret of its own.

Run it in a folder that has cert.pem, key.pem, git/ and www/. It makes the file "ready", and appends
to "requests" the method, the path, the part whose secret was sent, and whether that was right.
"""

import base64
import http.server
import json
import os
import pathlib
import ssl
import subprocess
import urllib.parse

PARTS = {
    "/git/": "git",
    "/api/v3/": "gh",
    "/user": "gh",
    "/npm/": "npm",
    "/simple/": "index",
    "/tiny-1": "index",
    "/legacy/": "upload",
    "/cargo/": "cargo",
    "/crates/": "cargo",
    "/maven/": "maven",
}


def authorizations(part):
    secret = f"Hunter2Secret{part}0123456789"

    def basic(user):
        return "Basic " + base64.b64encode(f"{user}:{secret}".encode()).decode()

    return {
        "gh": [f"token {secret}", basic("x-access-token")],
        "npm": [f"Bearer {secret}"],
        "cargo": [secret],
    }.get(part, [basic("me")])


class Forge(http.server.BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def log_message(self, *arguments):
        """Requests go to their own file."""

    def read_body(self):
        if self.headers.get("Transfer-Encoding") != "chunked":
            return self.rfile.read(int(self.headers.get("Content-Length", 0)))
        body = b""
        while size := int(self.rfile.readline(), 16):
            body += self.rfile.read(size + 2)[:size]
        self.rfile.readline()
        return body

    def reply(self, status, body=b"", kind="application/json"):
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", len(body))
        if status == 401:
            self.send_header("WWW-Authenticate", 'Basic realm="forge"')
        self.end_headers()
        self.wfile.write(b"" if self.command == "HEAD" else body)

    def do_GET(self):
        body = self.read_body()
        url = urllib.parse.urlsplit(self.path)
        part = next((name for start, name in PARTS.items() if url.path.startswith(start)), "")
        header = self.headers.get("Authorization")
        sent = next((name for name in PARTS.values() if header in authorizations(name)), "none")
        right = sent == part or (sent, part) == ("gh", "git")
        with open("requests", "a", encoding="utf-8") as log:
            log.write(f"{self.command} {self.path} {sent} {'accepted' if right else 'refused'}\n")
        if not right:
            self.reply(401, {"message": "sign in"})
        elif "/info/lfs/" in url.path:
            self.lfs(url.path, body)
        elif part == "git":
            self.git(url, body)
        elif part == "gh" or url.path.endswith("/whoami"):
            self.reply(200, {"login": "me", "username": "me"})
        elif url.path == "/cargo/config.json":
            site = "https://forge.test"
            self.reply(200, {"dl": site + "/crates", "api": site + "/cargo", "auth-required": True})
        elif self.command in ("GET", "HEAD"):
            self.file(url.path)
        else:
            self.reply(200, {})

    do_HEAD = do_POST = do_PUT = do_GET

    def file(self, path):
        page = path.endswith("/")
        file = pathlib.Path("www" + path + ("index.html" if page else ""))
        if file.is_file():
            text = file.read_bytes().replace(b"http://forge.test", b"https://forge.test")
            self.reply(200, text, "text/html" if page else "application/octet-stream")
        else:
            self.reply(404, {})

    def git(self, url, body):
        variables = {
            "PATH": os.environ["PATH"],
            "GIT_PROJECT_ROOT": os.getcwd(),
            "GIT_HTTP_EXPORT_ALL": "1",
            "REMOTE_USER": "me",
            "REQUEST_METHOD": self.command,
            "PATH_INFO": url.path,
            "QUERY_STRING": url.query,
            "CONTENT_TYPE": self.headers.get("Content-Type", ""),
            "HTTP_CONTENT_ENCODING": self.headers.get("Content-Encoding", ""),
        }
        answer = subprocess.run(["git", "http-backend"], input=body, env=variables, stdout=subprocess.PIPE)
        head, _, content = answer.stdout.partition(b"\r\n\r\n")
        fields = dict(line.split(": ", 1) for line in head.decode().splitlines())
        self.reply(int(fields.get("Status", "200")[:3]), content, fields.get("Content-Type", "text/plain"))

    def lfs(self, path, body):
        folder, _, name = path.rpartition("/")
        if name == "batch":
            batch = json.loads(body)
            for item in batch["objects"]:
                address = f"https://{self.headers['Host']}{folder}/{item['oid']}"
                item["actions"] = {batch["operation"]: {"href": address}}
            self.reply(200, {"objects": batch["objects"]}, "application/vnd.git-lfs+json")
        elif self.command == "GET":
            self.file("/" + name)
        else:
            pathlib.Path("www", name).write_bytes(body)
            self.reply(200, {})


class Server(http.server.ThreadingHTTPServer):
    allow_reuse_port = True

    def server_bind(self):
        """Leaves out the lookup of the server's own name."""
        http.server.socketserver.TCPServer.server_bind(self)


context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
context.load_cert_chain("cert.pem", "key.pem")
server = Server(("203.0.113.10", 443), Forge)
server.socket = context.wrap_socket(server.socket, server_side=True, do_handshake_on_connect=False)
pathlib.Path("ready").touch()
server.serve_forever()
