package dev.hostgate.e2e.credentials;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.e2e.support.NetworkFixture;
import dev.hostgate.e2e.support.Outcome;
import dev.hostgate.redaction.SecretPlaceholders;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** {@code credentials.env}, and with it how TLS is opened, against an API that echoes. */
@Tag("full")
class LentVariablesIT extends NetworkFixture {
  private static final String SECRET = "acme_9fK2mQ7xLp4Zr8Tv1Wn6Yb3Hd5Js0GcE";
  private static final String PLACEHOLDER = SecretPlaceholders.of(SECRET);
  private static final String API = "https://allowed.test:8443";
  private static final String CURL = "curl -sS -H \"Authorization: Bearer $ACME\" ";
  private static final List<String> VERSIONS = List.of("1.1", "2");

  private Process server;
  private Path serverFolder;

  @BeforeEach
  void startApi() throws Exception {
    caller.install("node").environment.put("ACME", SECRET);
    serverFolder = Files.createDirectory(caller.scratch.resolve("server"));
    Path script = Path.of("src/test/resources/dev/hostgate/e2e/network/api.mjs").toAbsolutePath();
    server = NETWORK.serve("exec node " + script + " " + NETWORK.folder(), serverFolder);
    given("until [[ -e ../server/requests ]]; do sleep 0.05; done");
    settings(
        "'network': {'allowedDomains': ['allowed.test', 'neighbour.test', 'localhost:8080', 'proxy.test']}");
    given("\"$HOSTGATE\" auth allow --env ACME allowed.test localhost");
  }

  @AfterEach
  void stopApi() throws Exception {
    server.destroy();
    server.waitFor();
  }

  private List<String> requests() throws Exception {
    return Files.readAllLines(serverFolder.resolve("requests"));
  }

  @Test
  void theHostGetsTheSecretAndAnEchoComesBackAsThePlaceholder() throws Exception {
    String login = Base64.getEncoder().encodeToString(("me:" + SECRET).getBytes(UTF_8));
    for (String version : VERSIONS) {
      Outcome outcome =
          run(
              ("curl() { command curl --http%s \"$@\"; }; %s -i %s; %2$s %3$s/slowly;"
                      + " curl -sS -u \"me:$ACME\" -H \"X-Key: $ACME\" %3$s/slowly; curl -sS -u \"me:$ACME\" %3$s")
                  .formatted(version, CURL, API));

      assertThat(outcome.out())
          .as(outcome.err())
          .contains(
              "HTTP/" + version + " 200",
              "x-echo: Bearer " + PLACEHOLDER,
              "\nBearer " + PLACEHOLDER + "\n",
              " me:" + PLACEHOLDER)
          .doesNotContain(SECRET.substring(5, 12), login);
      assertThat(outcome.err()).contains("held the lent credential");
    }
    assertThat(requests())
        .contains(
            "allowed.test:8443 / Bearer " + SECRET,
            "allowed.test:8443 /slowly Basic " + login + " " + SECRET)
        .noneMatch(line -> line.contains(PLACEHOLDER));
  }

  @Test
  void noOtherHostOrWayGetsIt() throws Exception {
    String key = "curl -sS -H \"X-Key: $ACME\" ";
    for (String version : VERSIONS) {
      String curl = key + "--http" + version + " ";
      run(
          String.join(
              "; ",
              curl + "https://neighbour.test:8443/other",
              curl + "-L " + API + "/redirect?https://neighbour.test:8443/redirected",
              curl + "-H 'Host: neighbour.test:8443' " + API + "/fronted",
              curl + "--connect-to ::allowed.test: https://neighbour.test:8443/renamed",
              curl + "--path-as-is " + API + "/a/../dotted",
              key + "http://allowed.test:8080/plain"));
    }

    assertThat(requests())
        .hasSize(14)
        .allMatch(line -> line.endsWith(line.contains("/redirect?") ? SECRET : PLACEHOLDER));
  }

  @Test
  void onlyARunThatNamesTheHostIsLentIt() throws Exception {
    write("unread.py", "import os; os.system('curl -sS -H \"X-Key: $ACME\" " + API + "/unread')");
    quietly("curl -sS https://neighbour.test:8443; python3 unread.py");
    caller.hostgate("run", "--mode", "filter", "python3 unread.py");
    run("HOSTGATE_HOSTS=allowed.test:8443 python3 unread.py");

    assertThat(requests().stream().filter(line -> line.contains("/unread")))
        .containsExactly(
            "allowed.test:8443 /unread " + PLACEHOLDER,
            "allowed.test:8443 /unread " + PLACEHOLDER,
            "allowed.test:8443 /unread " + SECRET);
  }

  @Test
  void theSecretIsNowhereInTheSandboxOrTheLog() throws Exception {
    Outcome outcome =
        run(
            CURL
                + API
                + "; env; cat /proc/[0-9]*/{environ,cmdline}; grep -rah acme_ ~ . ${SSL_CERT_FILE%/*}; echo; grep -c PRIVATE $SSL_CERT_FILE");
    String shown =
        given(
            "\"$HOSTGATE\" auth; \"$HOSTGATE\" auth --json; \"$HOSTGATE\" status; \"$HOSTGATE\" net log");

    assertThat(outcome.out() + outcome.err()).contains(PLACEHOLDER).doesNotContain(SECRET);
    assertThat(outcome.out()).endsWith("\n0\n");
    assertThat(shown)
        .containsPattern("allowed.test:8443 +curl +\\$ACME")
        .containsPattern("Lent +\\$ACME")
        .doesNotContain(SECRET);
    assertThat(caller.script("grep -rl " + SECRET + " ~; ls ~/run/hostgate | grep lent").out())
        .isEmpty();
  }

  @Test
  void aServerThatTheUserDoesNotTrustGetsNothing() throws Exception {
    caller.environment.values().removeIf(value -> value.endsWith("cert.pem"));
    Outcome untrusted = run(CURL + "-k " + API);
    assertThat(requests()).isEmpty();
    caller.environment.put("SSL_CERT_FILE", NETWORK.folder() + "/cert.pem");

    assertThat(untrusted.status()).isNotZero();
    assertThat(untrusted.err()).contains("its certificate is not trusted", "SSL_CERT_FILE");
    assertThat(quietly(CURL + API + "/bytes/0")).isEmpty();
    assertThat(requests()).hasSize(1);
  }

  @Test
  void aServerWithAnotherNamesCertificateGetsNothing() throws Exception {
    settings(
        "'network': {'allowedDomains': ['registry.test']}, 'credentials': {'env': [{'name': 'ACME', 'hosts': ['registry.test']}]}");

    assertThat(run(CURL + "https://registry.test:8443").err())
        .contains("its certificate is not trusted");
    assertThat(requests()).isEmpty();
  }

  @Test
  void eachRuntimeTrustsTheSandboxsAuthority() throws Exception {
    caller.install("go").install("wget");
    write(
        "get.py",
        "import os, sys, urllib.request as r\nr.urlopen(r.Request(sys.argv[1], headers={'X-Key': os.environ['ACME']})).read()");
    write(
        "get.mjs",
        "await (await fetch(process.argv[2], {headers: {'X-Key': process.env.ACME}})).text()");
    write(
        "main.go",
        """
        package main
        import ("net/http"; "os")
        func main() {
        \trequest, _ := http.NewRequest("GET", os.Args[1], nil)
        \trequest.Header.Set("X-Key", os.Getenv("ACME"))
        \tif _, err := http.DefaultClient.Do(request); err != nil { panic(err) }
        }
        """);
    write(
        "Get.java",
        """
        import java.net.http.*;
        class Get {
          public static void main(String[] args) throws Exception {
            var request = HttpRequest.newBuilder(java.net.URI.create(args[0])).header("X-Key", System.getenv("ACME"));
            HttpClient.newHttpClient().send(request.build(), HttpResponse.BodyHandlers.ofString());
          }
        }
        """);
    given("CGO_ENABLED=0 go build -o get main.go");
    List<String> clients =
        List.of(
            "python3 get.py",
            "node get.mjs",
            "./get",
            "$JAVA_HOME/bin/java -XX:-UsePerfData -XX:TieredStopAtLevel=1 Get.java",
            "wget -qO- --header=\"X-Key: $ACME\"");
    for (String client : clients) {
      quietly("HOSTGATE_HOSTS=allowed.test:8443 " + client + " " + API + "/bytes/0");
    }

    assertThat(requests()).hasSameSizeAs(clients).allMatch(line -> line.endsWith(SECRET));
  }

  @Test
  void largeAndEndlessBodiesPassAsTheyAre() throws Exception {
    String sum = given("curl -sS " + API + "/bytes/300 | cksum");
    for (String version : VERSIONS) {
      String curl = CURL + "--http" + version + " ";
      assertThat(
              quietly(
                  String.join(
                      "; ",
                      curl + API + "/bytes/300 | { sleep 1; cksum; }",
                      "head -c 300M /dev/zero | " + curl + "-T - " + API + "/upload",
                      "read -rN 7 start < <("
                          + curl
                          + "-N "
                          + API
                          + "/stream/a); kill $!; echo \"$start\"",
                      curl
                          + "-I -o /dev/null "
                          + API
                          + "/bytes/0 --next -sS --compressed "
                          + API
                          + "/compressed/packed")))
          .isEqualTo(sum + "314572800\nfirst a\npacked");
    }
  }

  @Test
  void aReplyThatIsCutShortOrHidesTheSecretFails() throws Exception {
    for (String version : VERSIONS) {
      String curl = CURL + "--http" + version + " ";
      Outcome compressed = run(curl + "--compressed " + API + "/compressed");

      assertThat(run(curl + API + "/broken").status()).isNotZero();
      assertThat(compressed.status()).isNotZero();
      assertThat(compressed.out()).isEmpty();
      assertThat(compressed.err()).contains("a compressed reply holds the credential");
      assertThat(run(curl + "-f " + API + "/refuse").err())
          .contains("refused the credential from $ACME");
    }
  }

  @Test
  void aWebSocketIsLentItAndItsEchoIsReplaced() throws Exception {
    write(
        "socket.mjs",
        """
        import {once} from 'node:events';
        import https from 'node:https';
        const headers = {Connection: 'Upgrade', Upgrade: 'websocket', 'Sec-WebSocket-Key': 'a2V5', 'X-Key': process.env.ACME};
        const [, socket] = await once(https.get(process.argv[2], {headers}), 'upgrade');
        socket.write(Buffer.of(0x81, 0x80, 0, 0, 0, 0));
        console.log(String((await once(socket, 'data'))[0].subarray(2)));
        socket.destroy();
        """);

    assertThat(run("HOSTGATE_HOSTS=allowed.test:8443 node socket.mjs " + API).out())
        .isEqualTo(PLACEHOLDER + "\n");
    assertThat(requests()).singleElement().asString().endsWith(SECRET);
  }

  @Test
  void loopbackIsLentItOverPlainHttpAndSoIsAHostBehindAProxy() throws Exception {
    String script =
        Path.of("src/test/resources/dev/hostgate/e2e/network/api.mjs").toAbsolutePath().toString();
    Files.copy(Path.of(script), caller.project.resolve("api.mjs"));
    String echoed =
        given(
            """
            openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=a -keyout key.pem -out cert.pem 2>/dev/null
            node api.mjs . & trap 'kill $!' EXIT; until [[ -e requests ]]; do sleep 0.05; done
            "$HOSTGATE" run "$1 127.0.0.1:8080"; cat requests
            https_proxy=http://proxy.test:3128 "$HOSTGATE" run "$1 https://allowed.test"
            """,
            CURL);

    assertThat(echoed)
        .isEqualTo("1.1 Bearer %s\n127.0.0.1:8080 / Bearer %s\nserved\n", PLACEHOLDER, SECRET);
    assertThat(NETWORK.log()).contains("proxy CONNECT allowed.test:443");
    assertThat(given("\"$HOSTGATE\" auth")).containsPattern("allowed.test:443 +curl");
  }

  @Test
  void onlyAPersonLendsAndRevokingEndsIt() throws Exception {
    given(
        "mkdir .hostgate; echo \"$1\" >.hostgate/settings.json; \"$HOSTGATE\" trust --yes || true",
        "{\"sandbox\": {\"credentials\": {\"env\": [{\"name\": \"ACME\", \"hosts\": [\"neighbour.test\"]}]}}}");
    Outcome inside = run("\"$HOSTGATE\" auth allow --env ACME neighbour.test");
    run(CURL + "https://neighbour.test:8443");
    given("\"$HOSTGATE\" auth revoke allowed.test");
    run(CURL + API);

    assertThat(inside.err()).contains("a person must run it outside");
    assertThat(requests()).hasSize(2).allMatch(line -> line.endsWith(PLACEHOLDER));
  }

  @Test
  void aWrappedAgentGetsAPlaceholderForItsKeyAndItsCommandsNeither() throws Exception {
    caller.mock(caller.bin.resolve("claude"), "exec bash -c \"$@\"");
    caller.environment.put("ANTHROPIC_API_KEY", caller.environment.remove("ACME"));
    caller.environment.put("ANTHROPIC_BASE_URL", API);
    String send = "curl -sS -H \"X-Key: $ANTHROPIC_API_KEY\" ";
    Outcome outcome =
        caller.hostgate(
            "wrap",
            "claude",
            "env; cat /proc/[0-9]*/environ; %s %s/agent; %1$s https://neighbour.test:8443/other; \"$HOSTGATE\" run \"curl -sS -H 'X-Key: $ANTHROPIC_API_KEY' %2$s/command\""
                .formatted(send, API));

    assertThat(outcome.out()).contains("ANTHROPIC_API_KEY=" + PLACEHOLDER).doesNotContain(SECRET);
    assertThat(requests())
        .as(outcome.err())
        .containsExactly(
            "allowed.test:8443 /agent " + SECRET,
            "neighbour.test:8443 /other " + PLACEHOLDER,
            "allowed.test:8443 /command " + PLACEHOLDER);
  }

  @Test
  void aLookUpOfTheHostKeepsTheMachinesNetwork() throws Exception {
    caller.install("dig");

    assertThat(quietly("dig +short allowed.test")).isEqualTo("203.0.113.10\n");
  }

  @Test
  void whatCannotWorkWithALoanGetsANote() throws Exception {
    write("unread.py", "import os; exit(os.system('curl -sf " + API + "/refuse') != 0)");

    assertThat(run("curl -s " + API + "/?key=$ACME").err()).contains("$ACME in its URL");
    assertThat(run("curl -s --capath . --cacert " + NETWORK.folder() + "/cert.pem " + API).err())
        .contains("broke off TLS with allowed.test:8443");
    assertThat(run("curl -s https://allowed.test:8444").err()).contains("a client certificate");
    assertThat(run("curl -s https://neighbour.test:8443; python3 unread.py").err())
        .contains("$ACME stayed a placeholder", "HOSTGATE_HOSTS=allowed.test:8443 in front");
    assertThat(run("HOSTGATE_HOSTS=allowed.test:8443 python3 unread.py").err()).isEmpty();
    caller.environment.remove("ACME");
    assertThat(run("curl -sfL " + API + "/refuse").err()).contains("$ACME is lent", "not set");
  }
}
