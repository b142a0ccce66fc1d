package dev.hostgate.e2e.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Resources;
import dev.hostgate.e2e.support.Outcome;
import dev.hostgate.e2e.support.SandboxFixture;
import java.nio.file.Files;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The launcher makes a command's writes just as the kernel would. */
@Tag("full")
class FileCallsIT extends SandboxFixture {
  @Test
  void everyCallGivesWhatItGivesInPlainBash() throws Exception {
    Files.write(
        caller.scratch.resolve("calls.py"),
        Resources.toByteArray(Resources.getResource(getClass(), "file_calls.py")));
    String script = "python3 " + caller.scratch + "/calls.py";
    String plain = given("mkdir one two; cd one; " + script);

    Outcome inside = caller.hostgate("run", "--cwd", "two", script);

    assertThat(plain).contains("EEXIST", "'./d/socket' srwx");
    assertThat(inside.out()).as(inside.err()).isEqualTo(plain);
  }

  @Test
  void aFolderThatAnotherThreadIsJustMakingIsNeverReadOnly() throws Exception {
    given(
        """
        cat >make.py <<'END'
        import concurrent.futures, os
        paths = [f"{n}/a/b/{leaf}" for n in range(400) for leaf in range(8)]
        with concurrent.futures.ThreadPoolExecutor(8) as pool:
            def make(path):
                try: os.mkdir(path)
                except FileNotFoundError: make(os.path.dirname(path)); make(path)
                except FileExistsError: pass
            print(len(list(pool.map(make, paths))))
        END
        """);

    assertThat(run("python3 make.py")).isEqualTo(new Outcome(0, "3200\n", ""));
  }

  @Test
  void writesGoOnWhenTheServerHasEndedButNotToGuardedFiles() throws Exception {
    given("git init -q");
    String seen =
        given(
            """
            mkfifo ~/ready ~/go; exec 3<>~/ready 4<>~/go
            "$HOSTGATE" run 'echo >&3; read <&4; mkdir a && echo text >a/b && mv a c; echo >.git/hooks/update || echo refused' &
            read -r <&3; "$HOSTGATE" server stop >/dev/null; echo >&4; wait $!; cat c/b
            """);

    assertThat(seen).isEqualTo("refused\ntext\n");
  }

  @Test
  void hostgateRunsInsideItsOwnSandboxWhichStillHolds() throws Exception {
    given("git init -q; echo 'echo text >a; echo >.git/hooks/update; cat a' >inner");

    Outcome outcome = run("\"$HOSTGATE\" run - <inner");

    assertThat(outcome.out()).as(outcome.err()).isEqualTo("text\n");
    assertThat(outcome.err()).contains("update is held").doesNotContain("could not write");
  }

  @Test
  void rmWorksOnAFullDisk() throws Exception {

    String seen =
        given(
            """
            unshare --map-root-user --mount bash -ec '
              mount -t tmpfs -o size=1m,nr_inodes=200 none ~; mkdir -p ~/project ~/.cache/a; cd ~/project
              git init -q; echo >.git/hooks/update; cat /dev/zero >big 2>/dev/null || true
              for n in {1..200}; do touch $n 2>/dev/null || break; done
              HOSTGATE_SERVER=off "$HOSTGATE" run "rm -r big .git [0-9]*"; ls -A | wc -l'
            """);

    assertThat(seen).isEqualTo("0\n");
  }
}
