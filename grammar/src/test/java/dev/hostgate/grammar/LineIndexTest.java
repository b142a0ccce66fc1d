package dev.hostgate.grammar;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LineIndexTest {
  @Test
  void countsLinesAndCodePointsFromOne() {
    LineIndex lines = new LineIndex("a\n😀b\r\n\n");
    assertThat(IntStream.of(0, 1, 2, 4, 5, 7, 8).mapToObj(at -> place(lines, at)))
        .containsExactly("1:1", "1:2", "2:1", "2:2", "2:3", "3:1", "4:1");
  }

  @Test
  void offsetOutsideTheTextCountsAsItsNearerEnd() {
    assertThat(place(new LineIndex("ab"), -1)).isEqualTo("1:1");
    assertThat(place(new LineIndex("\n".repeat(20) + "ab"), 99)).isEqualTo("21:3");
  }

  private static String place(LineIndex lines, int offset) {
    return lines.line(offset) + ":" + lines.column(offset);
  }
}
