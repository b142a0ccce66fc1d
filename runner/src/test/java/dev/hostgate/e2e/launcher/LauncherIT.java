package dev.hostgate.e2e.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.e2e.support.Caller;
import dev.hostgate.e2e.support.CheckoutCopy;
import dev.hostgate.e2e.support.Outcome;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How the launcher finds, builds and starts hostgate. */
class LauncherIT {
  private static final String BUILDING = "hostgate: building...\n";

  private Caller caller;

  @BeforeEach
  void setUp(@TempDir Path scratch) throws Exception {
    caller = new Caller(scratch);
  }

  @Test
  void checksARepositoryThroughLinksInTheCLocale() throws Exception {
    Outcome outcome =
        caller
            .install("git")
            .script(
                """
                git init -q café; cd café
                git remote add origin https://forge.test/team/app.git
                ln -s "$HOSTGATE" '../first link'; ln -s '../first link' second
                LC_ALL=C ./second check 'git push && npm install'
                """);

    assertThat(outcome.err()).isEmpty();
    assertThat(outcome.out()).contains("forge.test", "origin", "npm", "off").doesNotContain("\033");
    assertThat(outcome.status()).isEqualTo(1);
  }

  @Test
  void coloursOnlyATerminalThatWantsIt() throws Exception {
    String onTerminal = "script -qec '\"$HOSTGATE\" check \"curl a.test\"' /dev/null";

    assertThat(caller.script("TERM=xterm " + onTerminal).out()).contains("a.test", "\033[");
    assertThat(caller.script("TERM=xterm NO_COLOR=1 " + onTerminal).out())
        .contains("a.test")
        .doesNotContain("\033");
  }

  @Test
  void takesNothingFromTheProjectOrTheEnvironment() throws Exception {
    caller.mock(caller.project.resolve("tools/find"), "echo hijacked >&2");
    Files.writeString(caller.project.resolve("startup"), "echo hijacked >&2");

    Outcome outcome =
        caller.script(
            """
            printf() { echo hijacked >&2; }; export -f printf
            PATH=tools:$PWD/tools:$PATH BASH_ENV=startup POSIXLY_CORRECT=1 FUNCNEST=1 \\
              JAVA_TOOL_OPTIONS=-Xbad JDK_JAVA_OPTIONS=-Xbad "$HOSTGATE" --version
            """);

    assertThat(outcome.err()).isEmpty();
    assertThat(outcome.out()).matches("hostgate [0-9].*\n");
  }

  @Test
  void aClosedStandardInputIsEmpty() throws Exception {
    assertThat(caller.script("\"$HOSTGATE\" check --json - <&-").out()).contains("no-host");
  }

  @Test
  void aMissingOrOldJdkGetsTheRemedy() throws Exception {
    Path jdk = caller.scratch.resolve("jdk");
    caller.environment.put("JAVA_HOME", jdk.toString());
    Outcome missing = caller.hostgate("run", "true");
    caller.mock(jdk.resolve("bin/java"), "echo '    java.specification.version = 11' >&2");
    Outcome old = caller.hostgate("check", "true");

    assertThat(missing.status()).isEqualTo(125);
    assertThat(missing.err()).contains("no bin/java", "install a JDK");
    assertThat(old.status()).isEqualTo(2);
    assertThat(old.err()).contains("too old", "install a JDK");
  }

  @Test
  @Tag("full")
  void buildsOnceWhenTwoCallsFindASourceDeleted() throws Exception {
    Path root = useCopy();
    // Stands in for Maven by putting the previous build where Maven would leave a new one.
    caller.mock(
        caller.bin.resolve("mvn"),
        """
        cat; echo chatter; echo "$PWD" >>calls
        # The other call comes to wait for the lock.
        until grep -q -- "-> FLOCK.*:$(stat -c %i target/builds/lock) " /proc/locks; do sleep 0.02; done
        mkdir -p runner/target/launcher
        cp -R target/builds/current/{hostgate,hostgate.jar,lib} runner/target/launcher
        """);
    Files.delete(root.resolve("runner/src/main/java/dev/hostgate/cli/package-info.java"));

    Outcome outcome =
        caller.script(
            """
            for i in 1 2; do echo 'curl a.test' | "$HOSTGATE" check --json - >out$i & done
            wait; cat out1 out2; "$HOSTGATE" --version
            """);

    assertThat(outcome.err()).isEqualTo(BUILDING);
    assertThat(outcome.out()).matches("(\\{.*a\\.test.*\n){2}hostgate .*\n");
    assertThat(root.resolve("calls")).hasContent(root.toString());
  }

  @Test
  void aFailedBuildGivesItsCauseAndRunsNothing() throws Exception {
    Path root = useCopy();
    caller.mock(caller.bin.resolve("mvn"), "echo '[ERROR] Main.java: cannot find symbol'; exit 1");
    Files.writeString(root.resolve("runner/src/main/java/dev/hostgate/cli/Main.java"), "broken");

    Outcome run = caller.hostgate("run", "touch x");
    Outcome check = caller.hostgate("check", "true");

    assertThat(run.err()).startsWith(BUILDING).contains("cannot find symbol", "maven.log");
    assertThat(run.status()).isEqualTo(125);
    assertThat(caller.project).isEmptyDirectory();
    assertThat(check).isEqualTo(new Outcome(2, "", run.err()));
  }

  @Test
  void aMissingCompilerGetsTheRemedyOnFirstUseAndFromMaven() throws Exception {
    Path root = useCopy();
    Files.delete(root.resolve("target/builds/current"));
    caller.mock(caller.bin.resolve("mvn"), "exit 1");
    caller.install("dirname").environment.put("CC", "no-such-cc");

    Outcome first = caller.hostgate("run", "true");
    Outcome hook = caller.hostgate("hook", "pi");
    Outcome maven = caller.script("\"$1\" out", root + "/runner/src/build/compile-launcher.sh");

    assertThat(first.status()).isEqualTo(125);
    assertThat(hook.out()).startsWith("{\"block\":true");
    assertThat(List.of(first.err(), hook.out(), maven.err()))
        .allSatisfy(
            text ->
                assertThat(text)
                    .contains("no C compiler was found as no-such-cc", "apt-get install gcc"));
  }

  private Path useCopy() throws Exception {
    Path launcher = CheckoutCopy.copyTo(caller.scratch.resolve("a copy"));
    caller.environment.put("HOSTGATE", launcher.toString());
    return launcher.getParent();
  }
}
