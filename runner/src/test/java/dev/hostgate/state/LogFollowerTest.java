package dev.hostgate.state;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.cli.CliFixture;
import dev.hostgate.settings.HostgatePaths;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogFollowerTest {
  @Test
  void givesEachNewEntryOnceAcrossHalfALineAndANewFile(@TempDir Path scratch) throws Exception {
    HostgatePaths hostgatePaths = new CliFixture(scratch).hostgatePaths();
    Path log = hostgatePaths.pathLogFile();
    DecisionLog.append(hostgatePaths, List.of(entry(hostgatePaths, "old")));

    try (LogFollower follower = new LogFollower(log)) {
      String line = entry(hostgatePaths, "split").json().line();
      Files.writeString(log, line.substring(0, 20), APPEND);
      assertThat(follower.next()).isEmpty();

      Files.writeString(
          log, line.substring(20) + "x".repeat(DecisionLog.FULL_BYTES) + "\n", APPEND);
      DecisionLog.append(hostgatePaths, List.of(entry(hostgatePaths, "new")));
      assertThat(Path.of(log + ".1")).exists();
      assertThat(follower.next()).extracting(LogEntry::program).containsExactly("split", "new");
      assertThat(follower.next()).isEmpty();
    }
  }

  private static LogEntry entry(HostgatePaths hostgatePaths, String program) {
    return LogEntry.ofPath(hostgatePaths, program, Path.of("/opt/x"), true, true);
  }
}
