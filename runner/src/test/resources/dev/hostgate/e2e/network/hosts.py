"""The servers of the test network. Each appends what reaches it to FOLDER/log.

53        DNS for the names below, with SRV and TXT for any name under allowed.test
80, 443   HTTP: /redirect?URL, /bytes/N, /crowd/N, /reset, a WebSocket, and the files in FOLDER/www
25        speaks first
7         echoes, over TCP and UDP
9         takes all that is sent, slowly, and logs how much it was
11        refuses what is sent with a message, and hangs up
12        reads nothing until FOLDER/release exists, and logs how its input ended
3128      a company's proxy, which tunnels only to port 443
"""

import base64
import hashlib
import http.server
import os
import socket
import socketserver
import ssl
import struct
import sys
import threading
import time
import urllib.parse

FOLDER = sys.argv[1]
ADDRESSES = {
    "allowed.test": "203.0.113.10",
    "neighbour.test": "203.0.113.10",
    "registry.test": "203.0.113.10",
    "proxy.test": "203.0.113.10",
    "denied.test": "203.0.113.20",
    "unlisted.test": "203.0.113.20",
    "silent.test": "203.0.113.3",
    "half-silent.test": "203.0.113.3 203.0.113.10",
    "rebound.test": "127.0.0.1",
    "six.test": "2001:db8::10",
}
A, TXT, AAAA, SRV = 1, 16, 28, 33
BLOCK = bytes(1 << 20)
barriers = {}


def log(line):
    with open(f"{FOLDER}/log", "a", encoding="utf-8") as file:
        file.write(line + "\n")


class TcpServer(socketserver.ThreadingTCPServer):
    address_family = socket.AF_INET6
    request_queue_size = 4096
    # A test may put a server of its own on one of the addresses.
    allow_reuse_port = True
    daemon_threads = True

    def handle_error(self, request, client_address):
        """Clients are cut off on purpose."""


class TlsServer(TcpServer):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(f"{FOLDER}/cert.pem", f"{FOLDER}/key.pem")
    context.sni_callback = lambda connection, name, context: log(f"tls {name}")

    def finish_request(self, request, client_address):
        with self.context.wrap_socket(request, server_side=True) as secured:
            super().finish_request(secured, client_address)


class Dns(socketserver.BaseRequestHandler):
    def handle(self):
        query, server = self.request
        labels, at = [], 12
        while query[at]:
            labels.append(query[at + 1 : at + 1 + query[at]].decode())
            at += 1 + query[at]
        name = ".".join(labels)
        (kind,) = struct.unpack_from("!H", query, at + 1)
        log(f"dns {name}")
        address = ADDRESSES.get(name, "")
        records = []
        if address and kind == (AAAA if ":" in address else A):
            family = socket.AF_INET6 if kind == AAAA else socket.AF_INET
            records = [socket.inet_pton(family, each) for each in address.split()]
        elif name.endswith("allowed.test") and kind == TXT:
            records = [b"\x05hello"]
        elif name.endswith("allowed.test") and kind == SRV:
            records = [struct.pack("!HHH", 1, 2, 7) + b"\x07allowed\x04test\0"]
        flags = 0x8180 if records or address else 0x8183
        answer = b"".join(struct.pack("!HHHIH", 0xC00C, kind, 1, 60, len(r)) + r for r in records)
        head = query[:2] + struct.pack("!HHHHH", flags, 1, len(records), 0, 0)
        server.sendto(head + query[12 : at + 5] + answer, self.client_address)


class Web(http.server.SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def __init__(self, *arguments):
        super().__init__(*arguments, directory=f"{FOLDER}/www")

    def log_message(self, *arguments):
        """Only log() is read."""

    def reply(self, status, size, **headers):
        self.send_response(status)
        for name, value in {"Content-Length": size, **headers}.items():
            self.send_header(name, value)
        self.end_headers()

    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.do_GET()

    def do_GET(self):
        log(f"http {self.headers['Host']} {self.path}")
        action, _, argument = self.path[1:].replace("?", "/", 1).partition("/")
        if self.headers["Upgrade"] == "websocket":
            self.greet_websocket()
        elif action == "redirect":
            self.reply(302, 0, Location=argument)
        elif action == "bytes":
            self.send_zeros(int(argument))
        elif action == "crowd":
            count = int(argument.partition("/")[0])
            barriers.setdefault(count, threading.Barrier(count)).wait(60)
            self.send_zeros(len(BLOCK))
        elif action == "reset":
            self.wfile.write(b"HTTP/1.0 200 OK\r\n\r\nthe first half")
            self.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            socket.close(self.connection.detach())
        elif action == "":
            self.reply(200, 7)
            self.wfile.write(b"served\n")
        else:
            super().do_GET()

    def send_zeros(self, size):
        self.reply(200, size)
        for sent in range(0, size, len(BLOCK)):
            self.wfile.write(memoryview(BLOCK)[: size - sent])

    def greet_websocket(self):
        key = self.headers["Sec-WebSocket-Key"] + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"
        self.send_response(101)
        self.send_header("Upgrade", "websocket")
        self.send_header("Connection", "Upgrade")
        accept = base64.b64encode(hashlib.sha1(key.encode()).digest()).decode()
        self.send_header("Sec-WebSocket-Accept", accept)
        self.end_headers()
        size = self.rfile.read(2)[1] & 0x7F
        mask = self.rfile.read(4)
        text = bytes(byte ^ mask[at % 4] for at, byte in enumerate(self.rfile.read(size)))
        self.wfile.write(bytes([0x81, size]) + text)
        self.close_connection = True


class CompanyProxy(Web):
    def do_CONNECT(self):
        log(f"proxy CONNECT {self.path}")
        self.close_connection = True
        if not self.path.endswith(":443"):
            self.reply(403, 0)
            return
        with socket.create_connection(("127.0.0.1", 443)) as server:
            self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
            threading.Thread(target=copy, args=(server, self.connection), daemon=True).start()
            copy(self.connection, server)

    def do_GET(self):
        log(f"proxy GET {self.path}")
        self.path = urllib.parse.urlsplit(self.path).path
        super().do_GET()


def copy(source, sink):
    while data := source.recv(65536):
        sink.sendall(data)


class Banner(socketserver.BaseRequestHandler):
    def handle(self):
        self.request.sendall(b"220 ready\r\n")


class Echo(socketserver.BaseRequestHandler):
    def handle(self):
        log(f"tcp {self.request.getsockname()[0].removeprefix('::ffff:')}")
        copy(self.request, self.request)


class Sink(socketserver.BaseRequestHandler):
    def handle(self):
        size = 0
        time.sleep(0.3)
        while data := self.request.recv(65536):
            size += len(data)
        log(f"sink {size}")


class Refusal(socketserver.BaseRequestHandler):
    def handle(self):
        self.request.recv(65536)
        self.request.sendall(b"too large")
        socket.close(self.request.detach())


class Stall(socketserver.BaseRequestHandler):
    def handle(self):
        while not os.path.exists(f"{FOLDER}/release"):
            time.sleep(0.05)
        try:
            while self.request.recv(65536):
                pass
            log("stall ended")
        except ConnectionResetError:
            log("stall reset")


class DatagramEcho(socketserver.BaseRequestHandler):
    def handle(self):
        data, server = self.request
        log(f"udp {server.getsockname()[0]} {len(data)}")
        server.sendto(data, self.client_address)


class UdpServer(socketserver.UDPServer):
    max_packet_size = 65535


class Udp6Server(UdpServer):
    address_family = socket.AF_INET6


servers = [
    UdpServer(("203.0.113.53", 53), Dns),
    UdpServer(("203.0.113.10", 7), DatagramEcho),
    UdpServer(("203.0.113.10", 443), DatagramEcho),
    UdpServer(("203.0.113.20", 7), DatagramEcho),
    Udp6Server(("2001:db8::10", 7), DatagramEcho),
    TcpServer(("::", 7), Echo),
    TcpServer(("::", 9), Sink),
    TcpServer(("::", 11), Refusal),
    TcpServer(("::", 12), Stall),
    TcpServer(("::", 25), Banner),
    TcpServer(("::", 80), Web),
    TlsServer(("::", 443), Web),
    TcpServer(("::", 3128), CompanyProxy),
]
for each in servers:
    threading.Thread(target=each.serve_forever).start()
log("started")
print("ready", flush=True)
