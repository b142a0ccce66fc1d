package dev.hostgate.e2e.docs;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.e2e.support.Caller;
import dev.hostgate.e2e.support.NetworkFixture;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Runs the examples of the manual's first pages as they are written, with default settings. */
class ManualExamplesIT extends NetworkFixture {
  private static final Path ROOT = Path.of(System.getProperty("hostgate.root"));

  /** Serves a private repository as github.com, and a version number as api.example.com. */
  private static final String SERVE =
      """
      openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=test \\
        -addext subjectAltName=DNS:github.com,DNS:api.example.com -keyout key.pem -out cert.pem
      git init -q --bare git/app.git
      exec python3 -c '
      import runpy, ssl, threading
      from http.server import BaseHTTPRequestHandler
      from socketserver import TCPServer
      class Api(BaseHTTPRequestHandler):
          def do_GET(self):
              self.wfile.write(b"HTTP/1.0 200 OK\\r\\nContent-Length: 6\\r\\n\\r\\n1.4.2\\n")
      TCPServer.allow_reuse_port = True
      api = TCPServer(("203.0.113.20", 443), Api)
      tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
      tls.load_cert_chain("cert.pem", "key.pem")
      api.socket = tls.wrap_socket(api.socket, server_side=True)
      threading.Thread(target=api.serve_forever, daemon=True).start()
      runpy.run_path("%s")'
      """
          .formatted(
              Path.of("src/test/resources/dev/hostgate/e2e/network/private_forge.py")
                  .toAbsolutePath());

  private static final String MAKE_A_COMMIT_TO_PUSH =
      """
      git config --global credential.helper store; git config --global push.default current
      echo https://me:Hunter2Secretgit0123456789@github.com >~/.git-credentials
      git init -q -b main; git remote add origin https://github.com/git/app.git
      git commit -q --allow-empty -m first
      """;

  /** The manual is written for an ordinary user. */
  protected static List<String> users() {
    return List.of(Caller.ROOT ? "nobody" : "this user");
  }

  @BeforeEach
  void useDefaultSettings() throws Exception {
    given("rm -r ~/.config ./*");
    Files.createSymbolicLink(caller.bin.resolve("hostgate"), Path.of(caller.launcher()));
  }

  @Test
  void theReadmeShowsWhatItsCommandsPrint() throws Exception {
    given("ln -s \"$HOSTGATE\" hostgate; mkdir ~/.claude");
    assertThat(given("./hostgate install")).contains("hostgate install claude");
    for (ConsoleExample example : ConsoleExample.in(ROOT.resolve("README.md"))) {
      assertPrintsWhatIsShown(example);
    }
  }

  @Test
  void thePictureIsWhatItsScriptRecords() throws Exception {
    String script = Files.readString(ROOT.resolve("docs/images/record-session.py"));

    assertThat(given("python3 -c \"$1\" \"$HOSTGATE\"", script))
        .as("stale: run docs/images/record-session.py")
        .isEqualTo(Files.readString(ROOT.resolve("docs/images/session.svg")));
  }

  @Test
  @Tag("full")
  void gettingStartedShowsWhatItsCommandsPrint() throws Exception {
    caller.install("redis-server").install("redis-cli");
    Path folder = Files.createDirectory(caller.scratch.resolve("servers"));
    Process servers = NETWORK.serve(SERVE, folder);
    try {
      NETWORK.addName("github.com");
      Files.writeString(
          NETWORK.folder().resolve("hosts"), "203.0.113.20 api.example.com\n", APPEND);
      caller.environment.put("CURL_CA_BUNDLE", folder + "/cert.pem");
      caller.environment.put("GIT_SSL_CAINFO", folder + "/cert.pem");
      given(MAKE_A_COMMIT_TO_PUSH);
      given("redis-server --bind 127.0.0.1 --save '' --daemonize yes --pidfile ~/redis.pid");
      awaitPort(6379);
      while (!Files.exists(folder.resolve("ready"))) {
        assertThat(servers.waitFor(20, TimeUnit.MILLISECONDS)).as("the server has ended").isFalse();
      }

      for (ConsoleExample example : ConsoleExample.in(ROOT.resolve("docs/getting-started.md"))) {
        assertPrintsWhatIsShown(example);
        if (example.command().contains("http.server 8000")) {
          awaitPort(8000);
        }
      }
      assertThat(folder.resolve("git/app.git/refs/heads/main")).exists();
    } finally {
      caller.script("kill $(<~/redis.pid); hostgate jobs stop");
      servers.destroy();
      servers.waitFor();
    }
  }

  private void assertPrintsWhatIsShown(ConsoleExample example) throws Exception {
    String printed =
        caller
            .script("eval \"$1\" <<<\"$2\" 2>&1", example.command(), example.answer())
            .out()
            .replace(caller.project.toString(), "/home/ada/app")
            .replace(home.toString(), "/home/ada")
            .replace(caller.bin.toString(), "/usr/bin");
    assertThat(withoutJobIdsAndTimes(printed))
        .as(example.command())
        .isEqualTo(withoutJobIdsAndTimes(example.output()));
  }

  private static String withoutJobIdsAndTimes(String text) {
    return text.replaceAll("(?<=job |Stopped )\\d+|\\d{4}-\\d\\d-\\d\\dT[\\d:]+Z", "…");
  }

  private void awaitPort(int port) throws Exception {
    given("until (: <>/dev/tcp/127.0.0.1/$1) 2>/dev/null; do sleep 0.02; done", "" + port);
  }
}
