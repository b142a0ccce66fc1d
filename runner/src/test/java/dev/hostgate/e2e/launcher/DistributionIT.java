package dev.hostgate.e2e.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.cli.ArgumentSyntax;
import dev.hostgate.e2e.support.Caller;
import dev.hostgate.e2e.support.Outcome;
import dev.hostgate.e2e.support.RecordingServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** hostgate as people get it, outside the checkout: from the archive, and from a fresh clone. */
@Tag("full")
class DistributionIT {
  private static final Path ROOT = Path.of(System.getProperty("hostgate.root"));

  /** Installs the hook, and then does with three commands what an agent would. */
  private static final String MAIN_JOB =
      """
      mkdir -p ~/.config/hostgate
      echo '{"sandbox": {"network": {"allowedDomains": ["'$1'"], "deniedDomains": ["bad.test"]}}}' \\
        >~/.config/hostgate/settings.json
      "$HOSTGATE" install gemini >/dev/null
      [[ $(<~/.gemini/settings.json) =~ \\"command\\":\\ \\"([^\\"]*) ]] && hook=${BASH_REMATCH[1]}
      for command in "curl -s $1" "curl -s $2 || echo off" "curl bad.test"; do
        answer=$(bash -c "$hook" <<<'{"tool_name": "run_shell_command", "tool_input": {"command": "'$command'"}}')
        if [[ $answer =~ \\"command\\":\\"([^\\"]*) ]]; then bash -c "${BASH_REMATCH[1]}"; else echo "${answer:0:45}"; fi
      done
      "$HOSTGATE" server status | grep -o '[0-9]* calls'
      "$HOSTGATE" server stop >/dev/null
      """;

  private Caller caller;

  @BeforeEach
  void setUp(@TempDir Path scratch) throws Exception {
    caller = new Caller(scratch).withSandbox("bwrap").install("tar").install("gzip");
  }

  @Test
  void theArchiveDoesTheMainJobFromAReadOnlyFolder() throws Exception {
    Path folder = unpack();
    caller.environment.put("HOSTGATE", folder.resolve("hostgate").toString());
    caller.script("chmod -R a-w \"$1\"", folder.toString());
    if (Caller.ROOT) {
      // Root could write there all the same.
      caller.asNobody();
    }
    try {
      doesTheMainJob();
      assertThat(caller.hostgate("--version").out()).matches("hostgate [0-9].*\n");
    } finally {
      caller.script("chmod -R u+w \"$1\"", folder.toString());
    }
  }

  @Test
  void theArchiveHasCompletionAndAManPageForEachSubcommand() throws Exception {
    Path share = unpack().resolve("share");
    caller.environment.put("PATH", "/usr/bin:/bin");
    caller.install("groff");

    Outcome completed =
        caller.script(
            """
            source "$1/bash-completion/completions/hostgate"
            try() { COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); COMP_LINE=$*; _complete_hostgate; echo "${COMPREPLY[@]}"; }
            try hostgate unin; try hostgate install --pro; try hostgate install gem; try hostgate server sto
            """,
            share.toString());

    assertThat(completed.out()).isEqualTo("uninstall\n--project\ngemini\nstop\n");
    for (String name : ArgumentSyntax.fullSpec().subcommands().keySet()) {
      Outcome page =
          caller.script(
              "groff -man -ww -Tascii -P-cbou \"$1\"", share + "/man/man1/hostgate-" + name + ".1");
      assertThat(page.err()).isEmpty();
      assertThat(page.out()).contains("hostgate " + name, "--help");
      if (name.equals("check")) {
        assertThat(page.out()).contains("EXAMPLES", "hostgate check 'git push && npm install'");
      }
    }
  }

  @Test
  void aFreshCloneBuildsItselfAndDoesTheMainJob() throws Exception {
    Path clone = Files.createDirectory(caller.scratch.resolve("clone"));
    // What git would give, but with any edits that are not yet committed.
    caller.script(
        "tar -C \"$1\" --exclude=target --exclude=.git -c . | tar -C \"$2\" -x",
        ROOT.toString(),
        clone.toString());
    ProcessBuilder first =
        new ProcessBuilder(clone + "/hostgate", "--version").directory(caller.project.toFile());
    // Maven needs this machine's own settings.
    first.environment().put("JAVA_HOME", System.getProperty("java.home"));
    Process build = first.redirectErrorStream(true).start();

    assertThat(build.inputReader().lines()).hasSize(2).contains("hostgate: building...");
    assertThat(build.waitFor()).isZero();
    caller.environment.put("HOSTGATE", clone + "/hostgate");
    doesTheMainJob();
  }

  private void doesTheMainJob() throws Exception {
    try (RecordingServer allowed = new RecordingServer();
        RecordingServer unlisted = new RecordingServer()) {
      Outcome outcome = caller.script(MAIN_JOB, allowed.address(), unlisted.address());

      assertThat(outcome.out().lines())
          .as(outcome.err())
          .containsExactly(
              "served", "off", "{\"decision\":\"deny\",\"reason\":\"hostgate refused", "5 calls");
      assertThat(unlisted.requests()).isZero();
    }
  }

  private Path unpack() throws Exception {
    Path folder = Files.createDirectory(caller.scratch.resolve("un packed"));
    try (Stream<Path> built = Files.list(ROOT.resolve("runner/target"))) {
      Path archive =
          built.filter(file -> file.toString().endsWith(".tar.gz")).findAny().orElseThrow();
      Outcome tar =
          caller.script(
              "tar -xzf \"$1\" -C \"$2\" --strip-components 1",
              archive.toString(),
              folder.toString());
      assertThat(tar.status()).as(tar.err()).isZero();
    }
    return folder;
  }
}
