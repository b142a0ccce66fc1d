package dev.hostgate.e2e.network;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.e2e.support.NetworkFixture;
import dev.hostgate.e2e.support.Outcome;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Real clients on the held network, with no proxy variable and no wrapper. */
@Tag("full")
class NetworkClientsIT extends NetworkFixture {
  private Process server;

  @AfterEach
  void stopServer() throws Exception {
    if (server != null) {
      server.destroy();
      server.waitFor();
    }
  }

  private void serve(String script, int port) throws Exception {
    Path folder = Files.createDirectory(caller.scratch.resolve("server"));
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwxrwx"));
    server = NETWORK.serve(script, folder);
    given(
        "until nc -z allowed.test $1; do [[ -e /proc/$2 ]] || { cat ../server/server.log >&2; exit 1; }; sleep 0.05; done",
        Integer.toString(port),
        Long.toString(server.pid()));
  }

  /** The command reaches both allowed hosts, and with the same words not the unlisted one. */
  private void assertHeld(String command, String output, int port) throws Exception {
    for (String host : List.of("allowed.test", "six.test")) {
      assertThat(quietly("export HOSTGATE_HOSTS=" + host + "; " + command.replace("HOST", host)))
          .isEqualTo(output);
    }
    Outcome blocked =
        run(
            "export HOSTGATE_HOSTS=allowed.test; host=$(python3 -c 'print(open(\"unlisted\").read())'); "
                + command.replace("HOST", "$host"));
    assertThat(blocked.out()).isNotEqualTo(output);
    assertThat(blocked.err()).contains("hostgate: blocked unlisted.test:" + port);
    assertThat(NETWORK.log()).noneMatch(line -> line.contains("unlisted"));
  }

  @Test
  void theCommandsEnvironmentNamesNoProxy() throws Exception {
    assertThat(quietly("curl -sS allowed.test; env").toLowerCase(Locale.ROOT))
        .contains("served")
        .doesNotContain("proxy");
  }

  @Test
  void curlAndWget() throws Exception {
    caller.install("wget");
    assertHeld("curl -sSL http://HOST && wget -qO- http://HOST", "served\nserved\n", 80);
  }

  @Test
  void gitOverHttps() throws Exception {
    given("git init -q -b main made; cd made; echo text >file; git add file; git commit -qm first");
    given("git clone -q --bare made bare; git -C bare update-server-info");
    Path served = NETWORK.folder().resolve("www/" + user + ".git");
    assertThat(
            new ProcessBuilder("cp", "-r", caller.project + "/bare", served.toString())
                .start()
                .waitFor())
        .isZero();

    assertHeld(
        "rm -rf copy; git clone -q \"https://HOST/" + user + ".git\" copy && cat copy/file",
        "text\n",
        443);
  }

  @Test
  void gitOverSshWithAConfigurationOfItsOwn() throws Exception {
    caller.install("ssh").install("sshd");
    given(
        """
        ssh-keygen -q -t ed25519 -N '' -f key; chmod a+r key.pub
        printf 'User %s\\nIdentityFile key\\nStrictHostKeyChecking no\\nUserKnownHostsFile /dev/null\\nLogLevel ERROR\\n' "$1" >config
        """,
        System.getProperty("user.name"));
    serve(
        """
        mkdir -p /run/sshd 2>/dev/null; ssh-keygen -q -t ed25519 -N '' -f host
        git init -q -b main repository; git -C repository -c user.name=a -c user.email=a@a.test commit -q --allow-empty -m first
        exec "$(type -P sshd)" -D -e -f /dev/null -h "$PWD/host" -o PidFile=none -o StrictModes=no \\
          -o "AuthorizedKeysFile=${PWD%/*}/project/key.pub"
        """,
        22);

    assertHeld(
        "GIT_SSH_COMMAND='ssh -F config' git ls-remote --heads ssh://HOST"
            + caller.scratch
            + "/server/repository | cut -f2",
        "refs/heads/main\n",
        22);
  }

  @Test
  void psql() throws Exception {
    caller.install("psql");
    serve(
        """
        bin=$(ls -d /usr/lib/postgresql/*/bin | tail -1); as=()
        ((EUID != 0)) || as=(setpriv --reuid=65534 --regid=65534 --clear-groups)
        "${as[@]}" "$bin/initdb" -D data -U test -A trust --no-sync && echo 'host all all all trust' >data/pg_hba.conf
        exec "${as[@]}" "$bin/postgres" -D data -h '*' -k ''
        """,
        5432);
    given("until pg_isready -q -h allowed.test; do sleep 0.05; done");

    assertHeld("psql -h HOST -U test -d postgres -Atc 'select 6 * 7'", "42\n", 5432);
  }

  @Test
  void redisCli() throws Exception {
    caller.install("redis-cli").install("redis-server");
    serve("exec redis-server --protected-mode no --save ''", 6379);

    assertHeld("redis-cli -h HOST ping", "PONG\n", 6379);
  }

  @Test
  void aRawPythonSocket() throws Exception {
    write(
        "echo.py",
        """
        import socket, sys
        raw = socket.create_connection((sys.argv[1], 7))
        raw.sendall(b"raw")
        raw.shutdown(socket.SHUT_WR)
        print(raw.makefile().read())
        """);

    assertHeld("python3 echo.py HOST", "raw\n", 7);
  }

  @Test
  void nodesNetFetchAndWebSocket() throws Exception {
    caller.install("node");
    write(
        "client.mjs",
        """
        import {once} from 'node:events';
        import net from 'node:net';
        const host = process.argv[2];
        console.log(String(await once(net.connect(7, host).end('net'), 'data')));
        console.log((await (await fetch(`https://${host}`)).text()).trim());
        const socket = new WebSocket(`ws://${host}`);
        await once(socket, 'open');
        socket.send('websocket');
        console.log((await once(socket, 'message'))[0].data);
        process.exit();
        """);
    boolean flagged = given("node --help").contains(" --experimental-websocket");

    assertHeld(
        "node --no-warnings " + (flagged ? "--experimental-websocket " : "") + "client.mjs HOST",
        "net\nserved\nwebsocket\n",
        7);
  }

  @Test
  void plainJava() throws Exception {
    write(
        "Fetch.java",
        """
        class Fetch {
          public static void main(String[] args) throws Exception {
            java.net.URI.create("http://" + args[0]).toURL().openStream().transferTo(System.out);
          }
        }
        """);
    given("$JAVA_HOME/bin/javac -J-XX:-UsePerfData -J-XX:TieredStopAtLevel=1 Fetch.java");

    assertHeld("$JAVA_HOME/bin/java -XX:-UsePerfData Fetch HOST", "served\n", 80);
  }

  @Test
  void aStaticGoProgram() throws Exception {
    caller.install("go");
    write(
        "main.go",
        """
        package main

        import ("io"; "net"; "os")

        func main() {
        \tif connection, err := net.Dial("tcp", os.Args[1]+":25"); err == nil {
        \t\tio.Copy(os.Stdout, connection)
        \t}
        }
        """);
    given("CGO_ENABLED=0 go build -o client main.go");

    assertHeld("./client HOST", "220 ready\r\n", 25);
  }
}
