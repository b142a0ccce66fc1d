package dev.hostgate.tool.tasks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.cases.Case;
import dev.hostgate.finding.Finding;
import dev.hostgate.shell.CommandAnalyzer;
import dev.hostgate.workspace.MemoryWorkspace;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Task files that are damaged, or made to take long, end without an internal error. */
@Tag("full")
class DamagedTaskFilesTest {
  private static final int ROUNDS = Integer.getInteger("rounds", 10);
  private static final String SIGNS = "(){}[]$%:=,;|#\\\"'`*. \t\n";

  @Test
  void theCasesSurviveRandomDamage() throws Exception {
    Random random = new Random(1);
    for (Case example : Case.load("task-runners.*")) {
      for (int round = 0; round < ROUNDS; round++) {
        Map<String, String> files = new HashMap<>();
        example
            .data()
            .get("files")
            .entries()
            .forEach((name, text) -> files.put(name, damage(text.textOr(""), random)));
        assertThat(analyse(example.command(), files).toString())
            .as("%s in %s", example.command(), files)
            .doesNotContain("internal error");
      }
    }
  }

  static Stream<Arguments> runaways() {
    StringBuilder make = new StringBuilder("V0 := x\n");
    StringBuilder just = new StringBuilder("v0 := 'x'\n");
    StringBuilder task = new StringBuilder("tasks:\n  t0: echo\n");
    for (int i = 1; i < 60; i++) {
      make.append("V%d = $(V%2$d)$(V%2$d)\n".formatted(i, i - 1));
      just.append("v%d := v%2$d + v%2$d\n".formatted(i, i - 1));
      task.append("  t%d: {deps: [t%2$d, t%2$d]}\n".formatted(i, i - 1));
    }
    return Stream.of(
        Arguments.of("make", "Makefile", make + "t: ; echo $(V59)"),
        Arguments.of("make", "Makefile", "include Makefile Makefile Makefile\nt:"),
        Arguments.of("make", "Makefile", "A = $$(eval $$(A))$$(eval $$(A))\n$(eval $(A))\nt:"),
        Arguments.of("make", "Makefile", "t: ; echo " + "$(".repeat(100_000)),
        Arguments.of(
            "make", "Makefile", "t: ; echo $(if ," + "{".repeat(400_000) + ")$(shell ./x)"),
        Arguments.of("make a.x", "Makefile", "%.x: %.x.x\n\ttouch $@"),
        Arguments.of("make", "Makefile", "t:\n" + "\t:\n".repeat(3000)),
        Arguments.of("just", "justfile", just + "t:"),
        Arguments.of("just", "justfile", "a := " + "(".repeat(100_000)),
        Arguments.of("just", "justfile", "mod a 'justfile'\nt:"),
        Arguments.of("task t59", "Taskfile.yml", task.toString()),
        Arguments.of("task", "Taskfile.yml", "includes: {a: ., b: .}"),
        Arguments.of("tox", "tox.ini", "[tox]\nenvlist = " + "{a,b}".repeat(60)),
        Arguments.of("cmake .", "CMakeLists.txt", "#[[\n".repeat(100_000)));
  }

  @ParameterizedTest(name = "{index}: {0}")
  @MethodSource("runaways")
  void aRunawayIsOpaque(String command, String file, String text) {
    assertThat(analyse(command, Map.of(file, text)))
        .isNotEmpty()
        .allMatch(Finding.Opaque.class::isInstance);
  }

  private static String damage(String text, Random random) {
    StringBuilder damaged = new StringBuilder(text);
    for (int count = 1 + random.nextInt(3); count > 0 && !damaged.isEmpty(); count--) {
      int at = random.nextInt(damaged.length());
      switch (random.nextInt(4)) {
        case 0 -> damaged.setLength(at);
        case 1 -> damaged.delete(at, at + 1 + random.nextInt(8));
        default -> damaged.insert(at, SIGNS.charAt(random.nextInt(SIGNS.length())));
      }
    }
    return damaged.toString();
  }

  private static List<Finding> analyse(String command, Map<String, String> files) {
    Map<String, byte[]> disk = new HashMap<>();
    files.forEach((name, text) -> disk.put("/h/p/" + name, text.getBytes(UTF_8)));
    return CommandAnalyzer.analyse(command, new MemoryWorkspace(disk), List.of()).findings();
  }
}
