package dev.hostgate.e2e.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.e2e.support.Outcome;
import dev.hostgate.e2e.support.SandboxFixture;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** An excluded program with real wrappers and filters around it. */
class ExcludedCommandsIT extends SandboxFixture {
  private Path outside;

  @BeforeEach
  void excludeAProgram() throws Exception {
    outside = home.resolve("outside");
    caller.mock(caller.bin.resolve("deploy"), "touch " + outside + "; echo \"$@\"; cat; seq 9");
    settings("'excludedCommands': ['deploy *']");
  }

  @Test
  void itLeavesAndPrintsWhatItDoesInBash() throws Exception {
    for (String command :
        List.of(
            "timeout -k 1 30 deploy now",
            "env NO_COLOR=1 deploy now",
            "time deploy now",
            "deploy <<END\nfor $HOME\nEND",
            "cat <<'END' | deploy\n$(id)\nEND",
            "deploy \"$(cat <<'END'\nIt's `done` :) $(id)\nEND\n)\"",
            "timeout 30 deploy 2>&1 | tail -5",
            "deploy | grep -v 3 | sort -rn | head -n 2 | tr 9 x")) {
      Outcome outcome = run(command);

      assertThat(Files.deleteIfExists(outside)).as(command).isTrue();
      assertThat(outcome.err()).as(command).doesNotContain("hostgate");
      assertThat(outcome.out()).as(command).isEqualTo(given(command));
      Files.delete(outside);
    }
  }

  @Test
  void itStaysInsideWithANoteIfTheCompanyCouldDoMore() throws Exception {
    for (String command :
        List.of(
            "env LD_PRELOAD=./none.so deploy",
            "env -S 'touch ~/written' deploy",
            "env time -o ~/written deploy",
            "deploy <<END\n$(touch ~/written)\nEND",
            "deploy \"$(cat <<END\n$(touch ~/written)\nEND\n)\"",
            "deploy | sort -o ~/written",
            "deploy | tail -5 *")) {
      assertThat(run(command).err()).as(command).contains("despite excludedCommands");
      assertThat(outside).as(command).doesNotExist();
      assertThat(home.resolve("written")).as(command).doesNotExist();
    }
  }
}
