package dev.hostgate.e2e.tools;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.e2e.support.NetworkFixture;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A real Vite dev server, started as a job, serves a real browser on the machine. */
@Tag("full")
class ViteIT extends NetworkFixture {
  private static final String VITE = "vite@5.4.21";

  /** The list of texts starts afresh if the page is loaded again, as it is not by a hot update. */
  private static final String MAIN =
      """
      import greeting from './greeting.js';
      const shown = [];
      function show(text) {
        document.body.textContent = text;
        shown.push(document.body.textContent);
        console.log(`shown: ${shown}.`);
      }
      show(greeting);
      import.meta.hot.accept('./greeting.js', module => show(module.default));
      """;

  @TempDir static Path packages;

  /** Uses the builder's own npm settings and network, which the test's user does not have. */
  @BeforeAll
  static void installVite() throws Exception {
    Files.setPosixFilePermissions(packages, PosixFilePermissions.fromString("rwxr-xr-x"));
    String install =
        "umask 022; npm install --prefix . --ignore-scripts --no-package-lock --no-audit --no-fund"
            + " --prefer-offline ";
    Process npm =
        new ProcessBuilder("bash", "-c", install + VITE)
            .directory(packages.toFile())
            .redirectErrorStream(true)
            .start();
    String output = new String(npm.getInputStream().readAllBytes(), UTF_8);
    assertThat(npm.waitFor()).as(output).isZero();
  }

  @AfterEach
  void stopBrowserAndJobs() throws Exception {
    caller.script(
        """
        "$HOSTGATE" jobs stop
        group=$(cat ~/browser.pid) || exit
        kill -KILL -- "-$group"
        while pgrep -g "$group" -r D,R,S; do sleep 0.05; done
        """);
  }

  @Test
  void theBrowserGetsThePageAndThenAHotUpdate() throws Exception {
    caller.install("npm").install("node").install("chromium");
    given("rm -r ~/.config/hostgate; cp -R \"$1/node_modules\" .", packages.toString());
    write("package.json", "{\"type\": \"module\", \"scripts\": {\"dev\": \"vite\"}}");
    write("index.html", "<!DOCTYPE html><body><script type=module src=/main.js></script>");
    write("main.js", MAIN);
    given("echo \"export default 'first';\" >greeting.js");

    assertThat(run("nohup npm run dev >dev.log 2>&1 &").err()).contains("runs on as job");
    await("curl -s 127.0.0.1:5173");
    given(
        """
        TMPDIR=~ setsid chromium --headless --no-sandbox --disable-gpu --disable-crash-reporter \\
          --remote-debugging-port=0 --enable-logging=stderr --user-data-dir="$HOME/browser" \\
          http://localhost:5173 >~/browser.log 2>&1 &
        echo $! >~/browser.pid
        """);
    awaitInConsole("shown: first.");
    awaitInConsole("[vite] connected.");

    quietly("sed -i s/first/second/ greeting.js");

    awaitInConsole("shown: first,second.");
    assertThat(quietly("cat dev.log")).contains("hmr update");

    quietly("pkill -f 'bin/[v]ite'");

    awaitInConsole("[vite] server connection lost.");
  }

  private void awaitInConsole(String text) throws Exception {
    await("grep -F '" + text + "' ~/browser.log");
  }

  private void await(String condition) throws Exception {
    given(
        """
        until eval "$1"; do
          ((SECONDS < 90)) || { echo "never true: $1"; cat dev.log ~/browser.log; exit 1; } >&2
          sleep 0.05
        done
        """,
        condition);
  }
}
