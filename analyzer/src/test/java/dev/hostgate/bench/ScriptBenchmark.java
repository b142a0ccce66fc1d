package dev.hostgate.bench;

import dev.hostgate.Hostgate;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Times commands that run a script of 2,000 lines. {@code bench/analysis --scripts} runs it. */
public final class ScriptBenchmark {
  private static final int LINES = 2000;
  private static final int ROUNDS = 200;

  private static final String PYTHON =
      """
      def step_NUMBER(session, name, limit=20):
          \"""Fetches one page of the records of step NUMBER.\"""
          url = f"{BASE}/v1/steps/NUMBER/{name}"
          reply = session.get(url, params={"limit": limit, "order": "created"}, timeout=5)
          if reply.status_code != 200:
              raise RuntimeError("step NUMBER failed with %d" % reply.status_code)
          return [row["id"] for row in reply.json()["rows"] if row.get("active")]

      print(len(step_NUMBER(requests.Session(), "orders")))

      """;

  private static final String TYPESCRIPT =
      """
      /** Fetches one page of the records of step NUMBER. */
      async function stepNUMBER(name: string, limit: number = 20): Promise<string[]> {
        const reply = await fetch(`${BASE}/v1/steps/NUMBER/${name}?limit=${limit}`);
        if (!reply.ok) {
          throw new Error("step NUMBER failed with " + reply.status);
        }
        return (await reply.json()).rows.filter((row: Row) => row.active).map((row: Row) => row.id);
      }
      console.log((await stepNUMBER("orders")).length);

      """;

  private ScriptBenchmark() {}

  /** Takes the project's folder. Every function of the scripts is called. */
  public static void main(String[] args) throws Exception {
    Path project = Path.of(args[0]);
    write(project.resolve("a.py"), "import requests\nBASE = 'https://a.test'\n", PYTHON);
    write(project.resolve("a.ts"), "const BASE = 'https://a.test';\n", TYPESCRIPT);
    Map<String, String> environment =
        Map.of("HOME", project.getParent().toString(), "PATH", "/usr/local/bin:/usr/bin:/bin");
    Hostgate gate = Hostgate.builder().cwd(project).environment(environment).build();
    for (boolean edited : List.of(false, true)) {
      time(gate, "python3", project.resolve("a.py"), edited);
      time(gate, "tsx", project.resolve("a.ts"), edited);
    }
  }

  private static void write(Path file, String start, String unit) throws Exception {
    Files.writeString(
        file,
        IntStream.range(0, LINES / (int) unit.lines().count())
            .mapToObj(number -> unit.replace("NUMBER", Integer.toString(number)))
            .collect(Collectors.joining("", start, "")));
  }

  private static void time(Hostgate gate, String program, Path script, boolean edited)
      throws Exception {
    String command = program + " " + script.getFileName();
    ThreadMXBean clock = ManagementFactory.getThreadMXBean();
    long[] times = new long[ROUNDS];
    // The first pass warms up, and the second replaces its times.
    for (int i = 0; i < 2 * ROUNDS; i++) {
      if (edited) {
        Files.writeString(script, " ", StandardOpenOption.APPEND);
      }
      long start = clock.getCurrentThreadCpuTime();
      gate.check(command);
      times[i % ROUNDS] = clock.getCurrentThreadCpuTime() - start;
    }
    Arrays.sort(times);
    System.out.printf(
        "%-14s %-9s median %.1f ms of processor time, %s%n",
        command,
        edited ? "edited" : "unchanged",
        times[ROUNDS / 2] / 1e6,
        gate.check(command).message());
  }
}
