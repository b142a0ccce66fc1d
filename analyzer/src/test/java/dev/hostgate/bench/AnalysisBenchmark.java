package dev.hostgate.bench;

import dev.hostgate.Hostgate;
import dev.hostgate.Verdict;
import dev.hostgate.document.DocumentFormat;
import dev.hostgate.policy.DecisionEngine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Times {@link Hostgate#check} in a scratch project. bench/analysis runs it. */
public final class AnalysisBenchmark {
  private static final int WARM_UP_ROUNDS = 15;
  private static final int ROUNDS = 5;

  private AnalysisBenchmark() {}

  /**
   * Takes the project's folder, and then files of commands. With none, times task files and hostile
   * input.
   */
  public static void main(String[] args) throws Exception {
    Path project = Path.of(args[0]);
    Map<String, String> environment =
        Map.of("HOME", project.getParent().toString(), "PATH", "/usr/local/bin:/usr/bin:/bin");
    Hostgate gate = Hostgate.builder().cwd(project).environment(environment).build();
    for (int i = 1; i < args.length; i++) {
      List<String> commands = new ArrayList<>();
      for (String line : Files.readAllLines(Path.of(args[i]))) {
        commands.add(DocumentFormat.JSON.parse(line, args[i]).get("command").text());
      }
      System.out.println(Path.of(args[i]).getFileName() + ": " + commands.size() + " commands");
      count(gate, commands);
      time(gate, commands);
    }
    if (args.length == 1) {
      timeTaskFiles(gate, project);
      hostile().forEach((name, command) -> timeOnce(gate, name, command));
    }
  }

  private static void count(Hostgate gate, List<String> commands) {
    List<Verdict> verdicts = commands.stream().map(gate::check).toList();
    long unresolved = verdicts.stream().filter(v -> !v.unresolved().isEmpty()).count();
    System.out.printf(
        "  with a host %d, unresolved %d (%.2f%%), internal errors %d%n",
        verdicts.stream().filter(v -> !v.hosts().isEmpty()).count(),
        unresolved,
        100.0 * unresolved / commands.size(),
        verdicts.stream()
            .filter(v -> v.unresolved().stream().anyMatch(DecisionEngine::isInternalError))
            .count());
  }

  private static void time(Hostgate gate, List<String> commands) {
    for (int round = 0; round < WARM_UP_ROUNDS; round++) {
      commands.forEach(gate::check);
    }
    long[] times = new long[commands.size() * ROUNDS];
    for (int i = 0; i < times.length; i++) {
      long start = System.nanoTime();
      gate.check(commands.get(i % commands.size()));
      times[i] = System.nanoTime() - start;
    }
    Arrays.sort(times);
    System.out.printf(
        "  microseconds: median %d, 90%% %d, 99%% %d%n",
        times[times.length / 2] / 1000,
        times[(int) (times.length * 0.9)] / 1000,
        times[(int) (times.length * 0.99)] / 1000);
  }

  /** Each file has about 2,000 lines and 250 targets, of which the goal needs 25. */
  private static void timeTaskFiles(Hostgate gate, Path project) throws IOException {
    StringBuilder make = new StringBuilder("HOST ?= a.test\nCURL := curl -fsS\n");
    StringBuilder just = new StringBuilder("host := 'a.test'\n");
    StringBuilder task = new StringBuilder("version: '3'\nvars: {HOST: a.test}\ntasks:\n");
    for (int i = 0; i < 250; i++) {
      String before = i % 25 == 0 ? "" : "t" + (i - 1);
      make.append(
          """
          # Part %1$d
          NAME%1$d := $(addprefix out/,$(notdir src/part%1$d))
          URL%1$d = https://$(HOST)/$(NAME%1$d)
          .PHONY: t%1$d
          t%1$d: %2$s
          \t@echo getting $@
          \t$(CURL) $(URL%1$d) -o $(NAME%1$d)

          """
              .formatted(i, before));
      just.append(
          """
          name%1$d := "out" / "part%1$d"
          url%1$d := "https://" + host / name%1$d
          # Part %1$d
          [group('parts')]
          t%1$d: %2$s
              @echo getting {{name%1$d}}
              curl -fsS {{url%1$d}} -o {{name%1$d}}

          """
              .formatted(i, before));
      task.append(
          """
          t%1$d:
            desc: Part %1$d
            deps: [%2$s]
            vars:
              NAME: out/part%1$d
            cmds:
              - echo getting {{.NAME}}
              - curl -fsS https://{{.HOST}}/{{.NAME}} -o {{.NAME}}
          """
              .formatted(i, before)
              .indent(2));
    }
    Files.writeString(project.resolve("Makefile"), make);
    Files.writeString(project.resolve("justfile"), just);
    Files.writeString(project.resolve("Taskfile.yml"), task);
    for (String command : List.of("make t249", "just t249", "task t249")) {
      System.out.println(command + " in 2,000 lines: " + gate.check(command).message());
      time(gate, Collections.nCopies(20, command));
    }
  }

  private static void timeOnce(Hostgate gate, String name, String command) {
    long start = System.nanoTime();
    Verdict verdict = gate.check(command);
    System.out.printf(
        "%-32s %5d ms  %.90s%n", name, (System.nanoTime() - start) / 1_000_000, verdict.message());
  }

  private static Map<String, String> hostile() {
    Map<String, String> commands = new TreeMap<>();
    commands.put("recursion", "f() { g x$1; g y$1; }; g() { f $1; f z$1; }; f");
    commands.put("a script that sources itself", "echo '. ./s; . ./s' >s; . ./s");
    commands.put(
        "an include cycle",
        "printf '[include]\\npath=c\\npath=c\\n' >.git/c; git -c include.path=$PWD/.git/c push");
    commands.put("a huge range", "curl h{1..99999999}.test");
    commands.put(
        "nested loops",
        "for a in {1..999}; do for b in {1..999}; do for c in {1..999}; do curl h$a-$b-$c.test; done; done; done");
    commands.put("a value that doubles", "x=b; for i in {1..99}; do x=$x$x; done; curl $x");
    commands.put("a device as configuration", "curl -K /dev/zero");
    commands.put("150 nested wrappers", "sudo ".repeat(150) + "curl a.test");
    commands.put("nesting past the limit", "$(".repeat(100_000));
    commands.put("4 MiB of commands", filled("grep -n pattern src/main.c | head -20\n"));
    commands.put("4 MiB of one-letter commands", filled("a;"));
    commands.put("4 MiB of one-letter words", filled("a "));
    commands.put("a pipeline of 200,000", "awk 1 | ".repeat(200_000) + "cat");
    return commands;
  }

  private static String filled(String unit) {
    return unit.repeat(Hostgate.MAX_COMMAND_BYTES / unit.length());
  }
}
