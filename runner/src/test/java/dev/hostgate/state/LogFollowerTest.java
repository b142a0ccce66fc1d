package dev.hostgate.state;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.cli.Desk;
import dev.hostgate.settings.Places;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogFollowerTest {
  @Test
  void givesEachNewEntryOnceAcrossHalfALineAndANewFile(@TempDir Path scratch) throws Exception {
    Places places = new Desk(scratch).places();
    Path log = places.pathLogFile();
    DecisionLog.append(places, List.of(entry(places, "old")));

    try (LogFollower follower = new LogFollower(log)) {
      String line = entry(places, "split").json().line();
      Files.writeString(log, line.substring(0, 20), APPEND);
      assertThat(follower.next()).isEmpty();

      Files.writeString(
          log, line.substring(20) + "x".repeat(DecisionLog.FULL_BYTES) + "\n", APPEND);
      DecisionLog.append(places, List.of(entry(places, "new")));
      assertThat(Path.of(log + ".1")).exists();
      assertThat(follower.next()).extracting(LogEntry::program).containsExactly("split", "new");
      assertThat(follower.next()).isEmpty();
    }
  }

  private static LogEntry entry(Places places, String program) {
    return LogEntry.ofPath(places, program, Path.of("/opt/x"), true, true);
  }
}
