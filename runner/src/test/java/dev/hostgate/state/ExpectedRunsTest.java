package dev.hostgate.state;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExpectedRunsTest {
  @TempDir Path scratch;

  @Test
  void aFinishedCallLeavesNothing() {
    ExpectedRuns runs = new ExpectedRuns(scratch.resolve("runtime"));
    runs.expect("call", "ls", false, Map.of());
    runs.take("pwd", Map.of());
    assertThat(runs.stateOf("call")).isEqualTo(ExpectedRuns.State.AWAITS_REWRITE);

    runs.take("ls", Map.of());
    assertThat(runs.stateOf("call")).isEqualTo(ExpectedRuns.State.SETTLED);
    runs.forget("call");

    assertThat(scratch.resolve("runtime/expected-runs")).isEmptyDirectory();
  }

  @Test
  void declinedCallsDoNotPileUp() {
    ExpectedRuns runs = new ExpectedRuns(scratch.resolve("runtime"));
    for (int call = 0; call < 1000; call++) {
      runs.expect("call " + call, "ls", false, Map.of());
    }

    assertThat(scratch.resolve("runtime/expected-runs").toFile().list()).hasSizeBetween(64, 128);
    assertThat(runs.stateOf("call 999")).isEqualTo(ExpectedRuns.State.AWAITS_REWRITE);
  }
}
