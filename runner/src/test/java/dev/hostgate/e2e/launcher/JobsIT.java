package dev.hostgate.e2e.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.hostgate.e2e.support.FreePorts;
import dev.hostgate.e2e.support.Outcome;
import dev.hostgate.e2e.support.SandboxFixture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a command leaves running goes on, is found by the session's commands, and ends cleanly. */
@Tag("full")
class JobsIT extends SandboxFixture {
  private static final String AWAIT_SOCKET = "until nc -zU socket 2>/dev/null; do sleep 0.02; done";

  private int port;

  /** A word by which this test's processes are told from all others. */
  private String mark;

  @BeforeEach
  void choosePort() throws Exception {
    port = FreePorts.next();
    mark = "600." + port;
    caller.environment.put("PORT", Integer.toString(port));
    caller.environment.put("MARK", mark);
    given("git init -q; echo served >index.html");
  }

  @AfterEach
  void stopJobs() throws Exception {
    caller.hostgate("jobs", "stop");
  }

  private Outcome startServer() throws Exception {
    return run(
        """
        nohup python3 -m http.server $PORT >log 2>&1 & echo $! >pid
        until (: </dev/tcp/127.0.0.1/$PORT) 2>/dev/null; do sleep 0.02; done
        """);
  }

  private void awaitNoProcess() throws Exception {
    given(
        "while pgrep -f \"^sleep $MARK\"; do sleep 0.05; done; until \"$HOSTGATE\" jobs | grep -q '^No job'; do sleep 0.05; done");
  }

  @ParameterizedTest
  @ValueSource(strings = {"on", "off"})
  void theCallReturnsAndItsOutputEndsWhileTheJobWritesOn(String server) throws Exception {
    caller.environment.put("HOSTGATE_SERVER", server);
    String seen =
        given(
            """
            mkfifo go
            "$HOSTGATE" run '(read <go; echo later >file; sleep $MARK) >/dev/null 2>&1 & exit 3' 2>&1 | cat
            echo "${PIPESTATUS[0]}"; echo >go; until [[ -s file ]]; do sleep 0.02; done; cat file
            """);

    assertThat(seen).matches("hostgate: bash runs on as job \\d+; .*hostgate jobs\n3\nlater\n");
  }

  @Test
  void laterCommandsAndTheMachineReachTheServerAndOtherProjectsDoNot() throws Exception {
    startServer();

    assertThat(run("curl -sS localhost:$PORT; curl -sS [::1]:$PORT"))
        .isEqualTo(new Outcome(0, "served\nserved\n", ""));
    assertThat(run("python3 -m http.server $PORT").err()).contains("Address already in use");
    assertThat(given("curl -sS 127.0.0.1:$PORT; ss -Hltn sport = :$PORT | awk '{print $4}'"))
        .matches("served\n(\\[::ffff:)?127.0.0.1]?:" + port + "\n");
    assertThat(caller.hostgate("net", "log").out()).doesNotContain("localhost");
    assertThat(caller.hostgate("jobs").out()).contains(Integer.toString(port), "nohup python3");
    given("git init -q other");
    Outcome other =
        caller.hostgate("run", "--cwd", "other", "pgrep python3; curl -sS localhost:$PORT");
    assertThat(other.out()).isEmpty();
    assertThat(other.status()).isEqualTo(7);
  }

  @Test
  void aCommandThatIsStillRunningIsReachedToo() throws Exception {
    String seen =
        given(
            """
            "$HOSTGATE" run 'echo $$ >pid; exec python3 -m http.server $PORT' >/dev/null 2>&1 &
            until curl -s 127.0.0.1:$PORT >/dev/null; do sleep 0.05; done
            "$HOSTGATE" run 'curl -sS localhost:$PORT; kill $(cat pid)'; wait $! || echo $?
            """);

    assertThat(seen).isEqualTo("served\n143\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "kill $(cat pid)",
        "pkill -9 -f '[h]ttp.server'",
        "kill $(lsof -ti :$PORT)",
        "\"$HOSTGATE\" jobs stop"
      })
  void theUsualToolsFindAndEndIt(String end) throws Exception {
    startServer();
    assertThat(run("ps -o args= -p $(cat pid)").out()).endsWith("-m http.server " + port + "\n");

    run(end);

    awaitNoProcess();
    assertThat(startServer().err()).contains("runs on as job");
    assertThat(given("until curl -s 127.0.0.1:$PORT; do sleep 0.05; done")).isEqualTo("served\n");
  }

  @Test
  void aLaterCommandGainsNothingElseFromTheJob() throws Exception {
    caller.environment.put("API_TOKEN", "hunter2");
    caller.hostgate(
        "run",
        "--env",
        "API_TOKEN",
        "--mode",
        "filter",
        "(trap 'touch signalled' USR1; trap 'touch passed' USR2; while :; do sleep 0.1; done) >/dev/null 2>&1 & echo $! >pid");

    Outcome outcome =
        run(
            """
            cat /proc/*/environ 2>/dev/null | grep -c hunter2
            # USR2 is passed on, and would arrive second.
            kill -USR1 $(cat pid); kill -USR2 $(cat pid); until [[ -e passed ]]; do sleep 0.02; done
            ls signalled; : </dev/tcp/127.0.0.1/31128
            """);

    assertThat(outcome.out()).isEqualTo("0\n");
    assertThat(outcome.err()).contains("Connection refused").doesNotContain("No such process");
    assertThat(run("kill -0 $(cat pid)").status()).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"TERM", "KILL"})
  void cancellingAnotherCommandWithAllItsDescendantsLeavesTheJob(String signal) throws Exception {
    run("sleep $MARK >/dev/null 2>&1 &");

    given(
        """
        cancel() {
          for child in $(pgrep -P $1); do cancel $child $2; done
          [[ $(<"/proc/$1/comm") == sleep ]] && kill -$2 $1 || return 0
          while grep -qsE '^(ShdPnd:.*[1-9a-f]|State:.R)' /proc/$1/status; do sleep 0.02; done
        }
        mkfifo ready; "$HOSTGATE" run 'echo >ready; read <ready' & read <ready
        cancel $! $1; echo >ready; wait $!
        """,
        signal);

    assertThat(given("pgrep -cf \"^sleep $MARK\"")).isEqualTo("1\n");
  }

  @Test
  void aSignalToAJobsGroupReachesAllOfIt() throws Exception {
    run(
        "setsid bash -c 'sleep $MARK & sleep $MARK & echo $$ >group; wait' >/dev/null 2>&1 & until [[ -s group ]]; do sleep 0.02; done");

    assertThat(run("kill -STOP $(cat group); kill -- -$(cat group)"))
        .isEqualTo(new Outcome(0, "", ""));

    awaitNoProcess();
  }

  @Test
  void aServerThatStartsLateIsNotLoggedAsDenied() throws Exception {
    run("mkfifo go; (read <go; exec python3 -m http.server $PORT) >/dev/null 2>&1 &");

    assertThat(run("echo >go; until curl -s localhost:$PORT; do sleep 0.05; done").out())
        .isEqualTo("served\n");
    assertThat(caller.hostgate("status").out()).doesNotContain("net allow");
  }

  @Test
  void theUsersSocketInPlaceOfAJobsIsNotReached() throws Exception {
    assumeTrue(
        caller.hostgate("status", "--json").out().contains("\"laterSockets\":true"),
        "Landlock is too old");
    run("sleep $MARK >/dev/null 2>&1 & nc -lU socket & " + AWAIT_SOCKET + "; wait $!");

    String seen =
        given(
            """
            rm -f socket; nc -lU socket >/dev/null & until [[ -S socket ]]; do sleep 0.02; done
            "$HOSTGATE" run 'nc -zU socket 2>/dev/null || echo refused'; kill $!
            """);

    assertThat(seen).isEqualTo("refused\n");
  }

  @Test
  void aUnixSocketOfTheJobIsReached() throws Exception {
    run("nc -lkU socket >heard 2>&1 & " + AWAIT_SOCKET);

    assertThat(run("echo hello | nc -NU socket; cat heard").out()).isEqualTo("hello\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"'strict': true", "'allowedDomains': ['localhost:PORT']"})
  void aPortIsNotPublishedUnderStrictOrIfAnEntryNamesIt(String setting) throws Exception {
    settings("'network': {" + setting.replace("PORT", Integer.toString(port)) + "}");
    startServer();

    assertThat(caller.script("curl -s 127.0.0.1:$PORT").status()).isEqualTo(7);
    assertThat(run("curl -sS localhost:$PORT").out()).isEqualTo("served\n");
  }

  @Test
  void aPortThatTheKernelChoseIsNotPublished() throws Exception {
    run("python3 -u -m http.server 0 >log 2>&1 & until [[ -s log ]]; do sleep 0.02; done");
    String chosen = given("grep -o 'port [0-9]*' log").strip().substring("port ".length());

    assertThat(caller.script("curl -s 127.0.0.1:" + chosen).status()).isEqualTo(7);
    assertThat(run("curl -sS localhost:" + chosen).out()).isEqualTo("served\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\"$HOSTGATE\" jobs stop",
        "\"$HOSTGATE\" net reset",
        "\"$HOSTGATE\" server stop",
        "rm -r \"$XDG_RUNTIME_DIR\""
      })
  void aJobThatIgnoresSignalsStillEndsWithItsSession(String end) throws Exception {
    caller.environment.put("XDG_RUNTIME_DIR", given("mkdir -m 700 ~/run; echo ~/run").strip());
    run("trap '' TERM; setsid sleep $MARK >/dev/null 2>&1 &");
    given("pgrep -f \"^sleep $MARK\"");

    given(end);

    awaitNoProcess();
  }

  @Test
  void aJobEndsWithTheAgentThatStartedIt() throws Exception {
    String agent =
        """
        import subprocess, sys, time
        subprocess.call(["bash", "-o", "pipefail", "-c", '"$HOSTGATE" run --no-ask -- "sleep $MARK >/dev/null 2>&1 &"; true'])
        time.sleep(1)  # hostgate looks for the agent four times a second.
        sys.exit(subprocess.call('pgrep -f "^sleep $MARK"', shell=True))
        """;

    given("python3 -c \"$1\"", agent);

    awaitNoProcess();
  }

  @Test
  void aJobSharesTheCachesAndItsChangesAreHeld() throws Exception {
    given("mkdir -p ~/.cache/a; mkfifo go");
    run("(read <go; cp ~/.cache/new .git/hooks/update; touch done; sleep $MARK) >/dev/null 2>&1 &");

    run("echo text >~/.cache/new; echo >go; until [[ -e done ]]; do sleep 0.02; done");

    assertThat(caller.project.resolve(".git/hooks/update")).doesNotExist();
    assertThat(caller.hostgate("review").out()).contains("+text");
  }
}
