package dev.hostgate.e2e.network;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.e2e.support.NetworkFixture;
import dev.hostgate.e2e.support.Outcome;
import dev.hostgate.state.WaitingConnections;
import java.nio.file.Files;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** {@code review --watch} beside real sandboxed commands, at a real terminal and on a pipe. */
@Tag("full")
class ReviewWatchIT extends NetworkFixture {
  /**
   * {@code see} waits until the screen has so many lines with a text. {@code type_alone} presses
   * keys and waits until they are read, so that the next ones are not of the same burst. {@code
   * load} is a held command, as an agent starts it, that goes to a host which analysis cannot know.
   */
  private static final String TOOLS =
      """
      trap 'kill $(jobs -p) 2>/dev/null || :' EXIT
      mkfifo ~/keys; exec 5<>~/keys; : >~/screen
      see() {
        for _ in {1..600}; do (( $(grep -cF -- "$1" ~/screen) < ${2:-1} )) || return 0; sleep .05; done
        echo "never shown: $1" >&2; cat ~/screen >&2; exit 1
      }
      press() { printf "$1" >&5; }
      bytes_read() { awk '/^rchar/ {print $2}' "$1"; }
      type_alone() {
        local thread=$(grep -l hostgate-keys /proc/$(pgrep -P $(<~/pid) java)/task/*/comm)
        local io=${thread%/*}/io
        local wanted=$(($(bytes_read $io) + $(printf "$1" | wc -c)))
        press "$1"; until (($(bytes_read $io) >= wanted)); do sleep .02; done
      }
      asked=0; answer() { see 'decide later?' $((++asked)); press "$1"; }
      load() { "$HOSTGATE" run --no-ask 'HOSTGATE_HOSTS=allowed.test python3 load.py unlisted'; }
      terminal() {
        SHELL=$BASH script -qfec 'before=$(stty -g)
          bash -c '\\''echo $$ >~/pid; exec "$HOSTGATE" review --watch'\\''; status=$?
          for _ in {1..600}; do [[ $(stty -g) == "$before" ]] && echo "restored $status" && break; sleep .05; done
        ' /dev/null <~/keys >~/screen 5>&- &
        see Watching
      }
      piped() { "$HOSTGATE" review --watch <~/keys &>~/screen 5>&- & watcher=$!; see Watching; }
      """;

  @BeforeEach
  void makeRepository() throws Exception {
    given("git init -q");
    caller.environment.put("GIVES_UP_AFTER", Long.toString(WaitingConnections.TIMEOUT.toSeconds()));
  }

  private String watching(String script) throws Exception {
    return given(TOOLS + script);
  }

  private String screen() throws Exception {
    return Files.readString(home.resolve("screen")).replace("\r", "");
  }

  @Test
  void oneKeyLetsAWaitingConnectionOfAnAgentsCommandGoOn() throws Exception {
    String out = watching("terminal; load 2>&1 & answer s; wait $!; press q; see 'restored 0'");

    assertThat(out).isNotEmpty().doesNotContain("failed", "hostgate:");
    assertThat(screen())
        .contains("A connection waits: unlisted.test:80 (python3)")
        .contains("Allowed unlisted.test:80 for this session.")
        .doesNotContain("run it again");
  }

  @Test
  void soDoesAPipedKeyForAPortOfTheMachine() throws Exception {
    String out =
        watching(
            """
            echo served >index.html; python3 -m http.server -b 127.0.0.1 8123 &>/dev/null 5>&- &
            until (: </dev/tcp/127.0.0.1/8123) 2>/dev/null; do sleep .05; done
            piped; press 's\\n'
            "$HOSTGATE" run --no-ask 'curl -sS localhost:8123'
            exec 5>&-; wait $watcher
            """);

    assertThat(out).isEqualTo("served\n");
    assertThat(screen()).contains("Allowed localhost:8123");
  }

  @Test
  void aConnectionWaitsOnlyUntilTheAnswerOrTheWatchersEnd() throws Exception {
    String out =
        watching(
            """
            timed() { SECONDS=0; load 2>&1; (( SECONDS < GIVES_UP_AFTER )) || echo gave up; }
            timed
            terminal
            timed & answer '\\r'; wait $!
            timed & see 'decide later?' 2; kill -KILL $(<~/pid); wait $!
            see 'restored 137'
            timed
            """);

    assertThat(out.lines().filter("failed"::equals)).hasSize(4);
    assertThat(out).contains("hostgate net request unlisted.test:80").doesNotContain("gave up");
    assertThat(screen()).doesNotContain("Blocked: ");
  }

  @Test
  void aCommandThatEndsWhileItWaitsGetsItsNote() throws Exception {
    String out =
        watching(
            """
            piped; SECONDS=0
            "$HOSTGATE" run 'HOSTGATE_HOSTS=allowed.test timeout 3 python3 load.py unlisted' 2>&1 || echo $?
            (( SECONDS < GIVES_UP_AFTER )); answer s; see 'run it again'
            """);

    assertThat(out).contains("hostgate net allow unlisted.test:80").endsWith("124\n");
  }

  @Test
  void requestsChangesAndDenialsTakeAKeyEachAndAreEscaped() throws Exception {
    watching(
        """
        terminal
        "$HOSTGATE" run '"$HOSTGATE" net request asked.test --reason "$(printf "why\\\\e[2J")"'
        answer f; see 'for good'
        "$HOSTGATE" run 'printf "#!/bin/sh\\\\n# \\\\e[2J\\\\n" >.git/hooks/pre-commit'
        test ! -e .git/hooks/pre-commit; answer a; see Applied.; test -e .git/hooks/pre-commit
        "$HOSTGATE" run 'curl -s unlisted.test' || answer d; see 'Denied unlisted.test:80'
        "$HOSTGATE" run 'curl -s denied.test' || see 'To allow it: remove denied.test'
        export OUT=~/$'out\\e[2J'
        "$HOSTGATE" run 'touch "$OUT"' || answer s; see 'Allowed writing'
        "$HOSTGATE" run 'touch "$OUT"'
        press '\\3'; see 'restored 0'
        """);

    assertThat(screen())
        .containsSubsequence("Request for hosts", "why\\x1b[2J", "Held change: ", "# \\x1b[2J")
        .containsSubsequence("Blocked: unlisted.test:80 (curl)", "Blocked: write of ")
        .doesNotContain("\033");
  }

  @Test
  void noKeyCountsThatCameEarlyOrInABurst() throws Exception {
    watching(
        """
        terminal; type_alone s
        "$HOSTGATE" net request first.test --reason test
        see 'decide later?'; type_alone '\\e[s'; type_alone 'pasted fs'
        "$HOSTGATE" net request second.test --reason test
        see 'First answer this'; type_alone r; type_alone s; see Rejected
        see 'decide later?' 3; press l; see 'Left waiting'
        kill -TERM $(<~/pid); see 'restored 143'
        """);

    assertThat(screen())
        .containsSubsequence("first.test", "In line: Request", "Rejected.", "second.test")
        .doesNotContain("Allowed");
  }

  @Test
  void pipedInputEndsTheWatchAtItsEndOrAtAWrongKey() throws Exception {
    given("for h in a b c; do \"$HOSTGATE\" net request $h.test --reason test; done");

    Outcome words = caller.script("echo rx s | \"$HOSTGATE\" review --watch");
    assertThat(words.out()).containsOnlyOnce("Rejected.").doesNotContain("Allowed", "c.test");
    assertThat(words.err()).contains("'x', which is none of the keys");
    assertThat(words.status()).isEqualTo(2);
    assertThat(given("printf ls | \"$HOSTGATE\" review --watch"))
        .containsSubsequence("b.test", "Left waiting.", "Allowed c.test");
  }

  @Test
  void aCommandCanNeitherWatchNorSeeWhatWaitsAndASessionHasOneWatcher() throws Exception {
    String out =
        watching(
            """
            piped; load & see 'decide later?'; loading=$!
            export WATCHERS=$XDG_RUNTIME_DIR/hostgate/watchers; ls "$WATCHERS"/*/*.json >/dev/null
            "$HOSTGATE" run 'echo s | "$HOSTGATE" review --watch; ls "$WATCHERS" || mkdir -p "$WATCHERS" || echo sealed' 2>&1
            "$HOSTGATE" review --watch </dev/null 2>&1 || press d
            wait $loading
            """);

    assertThat(out)
        .containsSubsequence("a person must run it outside", "sealed", "already", "failed");
  }
}
