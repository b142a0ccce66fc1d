package dev.hostgate.e2e.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.hostgate.e2e.support.Outcome;
import dev.hostgate.e2e.support.SandboxFixture;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a command is kept from is seen and explained, also if it appears only after the start. */
@Tag("full")
class BlockedPathsIT extends SandboxFixture {
  /** Runs the first argument in the sandbox once the second has been run outside. */
  private static final String MEANWHILE =
      """
      mkfifo ready go; exec 3<>ready 4<>go
      "$HOSTGATE" run "echo >&3; read <&4; $1" &
      run=$!; read -r <&3; eval "$2"; echo >&4; wait $run
      """;

  private void assumeGuarding(String feature) throws Exception {
    assumeTrue(
        caller.hostgate("status", "--json").out().contains("\"" + feature + "\":true"),
        "the kernel's Landlock is too old");
  }

  @Test
  void theNoteAndTheLogNameTheProgramAndThePathAndTheRemedyWorks() throws Exception {
    given(
        """
        mkdir ~/.aws; echo hunter2 >~/.aws/credentials
        echo 'import os, sys; print(open(os.path.expanduser("~/" + sys.argv[1]), sys.argv[2]).readable())' >use.py
        """);
    caller.environment.put("PLACE", ".aws/credentials");

    assertThat(run("python3 use.py out w; true").err())
        .contains(
            "python3 could not write " + home + "/out", "hostgate path allow " + home + "/out");
    assertThat(run("python3 use.py $PLACE r").err())
        .contains("python3 could not read " + home + "/.aws/credentials", "path allow --read");
    assertThat(caller.hostgate("net", "log").out())
        .contains("python3", home + "/out", ".aws/credentials");
    assertThat(caller.hostgate("status", "--verbose").out())
        .contains("Recent denials", home + "/out");

    given("\"$HOSTGATE\" path allow ~/out; \"$HOSTGATE\" path allow --read ~/.aws/credentials");
    assertThat(run("python3 use.py out w; python3 use.py out r; python3 use.py $PLACE r"))
        .isEqualTo(new Outcome(0, "False\nTrue\nTrue\n", ""));
  }

  @Test
  void whatWouldFailAnywayGetsNoNote() throws Exception {
    Outcome outcome =
        run("mkdir -p ~; rm -f ~/missing; echo >~/no/folder; cat ~/.netrc; test -w ~; false");

    assertThat(outcome.err()).doesNotContain("hostgate: ");
  }

  @Test
  void aFailureIsPutDownToARedactedCopyOnlyIfThatLacksASetting() throws Exception {
    String write =
        """
        mkdir -p ~/.m2
        echo "<?xml version='1.0'?><!-- mine -->
        <settings xmlns=\\"urn:maven\\"> <offline>true</offline> $1</settings>" >~/.m2/settings.xml
        """;
    String fail = "cat ~/.m2/settings.xml; false";

    given(write, "");
    assertThat(run(fail).err()).doesNotContain("read a copy");
    given(write, "<servers><server><password>hunter2</password></server></servers>");
    assertThat(run(fail).err()).contains("cat read a copy of " + home + "/.m2/settings.xml");
  }

  /** Landlock cannot cover a home folder that lies in the temporary one. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void credentialsThatAppearOrAreReplacedDuringARunStayHidden(boolean inTemporary)
      throws Exception {
    if (inTemporary) {
      caller.environment.put("TMPDIR", caller.scratch.toString());
    }
    given("echo old >~/.netrc; echo plain >~/notes");

    Outcome outcome =
        caller.script(
            MEANWHILE,
            "ln -s ~/.git-credentials link; cat ~/notes ~/.git-credentials ~/.netrc link; grep -rs hunter2 ~",
            "cd; mkdir .aws; echo hunter2 | tee .git-credentials .aws/credentials >new; mv new .netrc");

    assertThat(outcome.out()).isEqualTo("plain\n");
    assertThat(outcome.err()).contains("cat could not read " + home + "/.git-credentials");
  }

  @Test
  void aSocketThatIsBoundAfterTheStartIsOutOfReach() throws Exception {
    assumeGuarding("laterSockets");
    given(
        """
        cat >use.py <<'END'
        import socket, sys
        own = socket.socket(socket.AF_UNIX); own.bind("own"); own.listen()
        print(*(socket.socket(socket.AF_UNIX).connect_ex(path) == 0 for path in ["own"] + sys.argv[1:]))
        END
        cat >serve.py <<'END'
        import os, socket, sys, time
        servers = [socket.socket(socket.AF_UNIX) for path in sys.argv[1:]]
        for server, path in zip(servers, sys.argv[1:]): server.bind(path); server.listen()
        print(flush=True); time.sleep(60)
        END
        """);

    Outcome outcome =
        caller.script(
            MEANWHILE + "kill $server",
            "python3 use.py ~/late relative",
            "python3 serve.py ~/late relative >&3 & server=$!; read -r <&3");

    assertThat(outcome.out()).isEqualTo("True False False\n");
    assertThat(outcome.err()).contains("python3 was kept from the socket " + home + "/late");
  }
}
