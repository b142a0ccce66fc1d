package dev.hostgate.e2e.tools;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.google.common.collect.Sets;
import com.google.common.io.Resources;
import dev.hostgate.e2e.support.Caller;
import dev.hostgate.e2e.support.MockRegistry;
import dev.hostgate.e2e.support.Outcome;
import dev.hostgate.e2e.support.SandboxFixture;
import dev.hostgate.e2e.support.TestNetwork;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/**
 * A developer's jobs end the same with each command in its own {@code hostgate run}, under default
 * settings, as in plain bash. {@code -Djobs=REGEX} runs only the jobs of {@code working-day.txt} in
 * whose name it is found.
 */
@Tag("full")
class WorkingDayIT {
  @RegisterExtension static final TestNetwork NETWORK = new TestNetwork();

  // The default settings allow these names. On the test network they lead to the mock servers.
  private static final String GIT_HOST = "github.com";
  private static final String PACKAGE_HOST = "pypi.org";

  private static final Pattern NOTE = Pattern.compile("(?m)^hostgate: .*\n");
  private static final Pattern JOB_NOTE = Pattern.compile("(?m)^hostgate: .* on as job .*\n");
  private static final Pattern REMEDY =
      Pattern.compile("(?m): hostgate ((?:(?:net|path) allow|review).*?)(?:$|, then | \\()");
  private static final Pattern SETTING =
      Pattern.compile("the socket (\\S+); network\\.(\\w+) can list it");
  private static final Pattern DECLARATION = Pattern.compile("put (\\S+) in front of the command");
  private static final Pattern DURATION =
      Pattern.compile("\\b\\d+(\\.\\d+)? ?m?s\\b|duration_ms:? [\\d.]+");

  private enum Kind {
    SUCCEEDS,
    FAILS,
    OUTSIDE,
    BLOCKED,
    UNDECLARED,
    HELD
  }

  /** {@code subject} is what the note must name, if the command is blocked or its change held. */
  private record Step(Kind kind, String subject, String command) {
    private static final Pattern FORM =
        Pattern.compile("(?s)(?:(fails|outside|blocked|undeclared|held)(?: (\\S+))?: )?(.*)");

    static Step parse(String text) {
      Matcher parts = FORM.matcher(text);
      assertThat(parts.matches()).isTrue();
      String kind = parts.group(1) == null ? "succeeds" : parts.group(1);
      return new Step(
          Kind.valueOf(kind.toUpperCase(Locale.ROOT)),
          parts.group(2),
          parts.group(3).replace("\n  ", "\n"));
    }
  }

  private record Job(String name, List<Step> steps) {
    static Job parse(String block) {
      List<String> lines = List.of(block.replaceAll("(?m)^#.*\n", "").strip().split("\n(?!  )"));
      return new Job(lines.get(0), lines.stream().skip(1).map(Step::parse).toList());
    }
  }

  /** What plain bash gave: an outcome for each step, and the files after each held one and last. */
  private record Expected(List<Outcome> outcomes, List<Set<String>> files) {}

  private Caller caller;

  /** Is made afresh for each attempt at a job: the project, the home and the remote repository. */
  private Path day;

  private Process gitServer;

  @BeforeEach
  void setUp(@TempDir(factory = SandboxFixture.OutsideTmp.class) Path scratch, @TempDir Path temp)
      throws Exception {
    caller = new Caller(scratch).withSandbox("bwrap");
    for (String tool : "node npm go mvn git make cc psql redis-server lsof rustc".split(" ")) {
      caller.install(tool);
    }
    day = caller.project.resolve("day");
    Path served = NETWORK.folder().resolve("www");
    NETWORK.addName(GIT_HOST);
    NETWORK.addName(PACKAGE_HOST);
    MockRegistry registry = new MockRegistry(scratch, served, PACKAGE_HOST);
    Files.createSymbolicLink(
        served.resolve("mirror"), Path.of(System.getProperty("localRepository")));
    Files.createSymbolicLink(served.resolve("remote"), day.resolve("remote"));
    Files.setPosixFilePermissions(temp, PosixFilePermissions.fromString("rwxrwxrwx"));
    caller.environment.putAll(
        Map.of(
            "PATH",
            String.join(":", rustFolder(), caller.bin + "", "/usr/bin:/bin", postgresFolder()),
            "HOME",
            day + "/home",
            "TMPDIR",
            temp.toString(),
            "LANG",
            "C.UTF-8",
            "GIT_AUTHOR_DATE",
            "2020-01-02T03:04:05Z",
            "GIT_COMMITTER_DATE",
            "2020-01-02T03:04:05Z",
            // Java takes the home folder from the account, not from HOME.
            "MAVEN_OPTS",
            "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Duser.home=" + day + "/home"));
    if (Caller.ROOT) {
      caller.asNobody();
    }
    NETWORK.admit(caller);
    given(resource("working-day-template.sh"), registry.address(), GIT_HOST);
    startAfresh();
    gitServer =
        NETWORK.serve(
            (Caller.ROOT ? "exec setpriv --reuid=65534 --regid=65534 --clear-groups " : "exec ")
                + "env HOME=/nonexistent \"$(git --exec-path)/git-daemon\" --export-all"
                + " --enable=receive-pack --base-path=$PWD/project/day/remote",
            scratch);
    given("day/app/scripts/retry git ls-remote git://$1/app.git", GIT_HOST);
  }

  @AfterEach
  void stopServers() throws Exception {
    if (gitServer != null) {
      gitServer.destroy();
      gitServer.waitFor();
      caller.hostgate("server", "stop");
      caller.script("chmod -R u+rwX day");
    }
  }

  /** The toolchain may lie in root's home, which an ordinary user cannot enter. */
  private String rustFolder() throws Exception {
    Process rustc = new ProcessBuilder("rustc", "--print", "sysroot").start();
    Path toolchain = Path.of(rustc.inputReader().readLine());
    if (!Caller.ROOT || toolchain.startsWith("/usr")) {
      return toolchain + "/bin";
    }
    Path visible = Files.createDirectory(caller.scratch.resolve("rust"));
    NETWORK.mount(toolchain, visible);
    return visible + "/bin";
  }

  private String postgresFolder() throws Exception {
    return given("for bin in /usr/lib/postgresql/*/bin; do :; done; cd \"$bin\"; pwd").strip();
  }

  @TestFactory
  Stream<DynamicTest> everyJobEndsAsInPlainBash() throws Exception {
    Pattern wanted = Pattern.compile(System.getProperty("jobs", ""));
    List<Job> jobs =
        Pattern.compile("(?m)^== ")
            .splitAsStream(resource("working-day.txt"))
            .skip(1)
            .map(Job::parse)
            .filter(job -> wanted.matcher(job.name).find())
            .toList();
    assertThat(jobs).isNotEmpty();
    return jobs.stream().map(job -> dynamicTest(job.name, () -> compare(job)));
  }

  private void compare(Job job) throws Exception {
    try {
      Expected expected = inPlainBash(job);
      inHostgate(job, expected);
    } catch (AssertionError e) {
      throw new AssertionError("== " + job.name + "\n" + e.getMessage(), e);
    }
  }

  private Expected inPlainBash(Job job) throws Exception {
    Expected expected = new Expected(new ArrayList<>(), new ArrayList<>());
    startAfresh();
    try {
      for (Step step : job.steps) {
        Outcome outcome = bash(step.command);
        assertThat(outcome.status() != 0)
            .as("whether plain bash fails: %s%n%s", step.command, outcome)
            .isEqualTo(step.kind == Kind.FAILS);
        expected.outcomes.add(comparable(outcome));
        if (step.kind == Kind.HELD) {
          expected.files.add(files());
        }
      }
      expected.files.add(files());
      return expected;
    } finally {
      endProcesses();
    }
  }

  private void inHostgate(Job job, Expected expected) throws Exception {
    Iterator<Outcome> outcomes = expected.outcomes.iterator();
    Iterator<Set<String>> files = expected.files.iterator();
    startAfresh();
    try {
      for (Step step : job.steps) {
        Outcome wanted = outcomes.next();
        Outcome outcome =
            step.kind == Kind.OUTSIDE ? bash(step.command) : hostgate("run", step.command);
        if (step.kind == Kind.BLOCKED || step.kind == Kind.UNDECLARED) {
          assertThat(outcome.status()).as("blocked: %s%n%s", step.command, outcome).isNotZero();
          outcome = hostgate("run", followNote(step, outcome));
        } else if (step.kind == Kind.HELD) {
          assertThat(files()).as("held: %s", step.command).isNotEqualTo(files.next());
          followNote(step, outcome);
          outcome = without(NOTE, outcome);
        }
        assertThat(comparable(without(JOB_NOTE, outcome))).as(step.command).isEqualTo(wanted);
      }
      assertThat(Sets.symmetricDifference(files(), files.next())).as("differing files").isEmpty();
    } finally {
      hostgate("net", "reset");
      endProcesses();
    }
  }

  /** Does what the note says, with "apply" in a review, and returns the command to run then. */
  private String followNote(Step step, Outcome outcome) throws Exception {
    assertThat(NOTE.matcher(outcome.err()).results().map(note -> note.group()))
        .as("the notes of: %s%n%s", step.command, outcome)
        .anyMatch(note -> note.contains(step.subject));
    List<String> calls = found(REMEDY, "\"\\$HOSTGATE\" $1 <<<a", outcome);
    List<String> settings =
        found(SETTING, "{\"sandbox\": {\"network\": {\"$2\": [\"$1\"]}}}", outcome);
    List<String> declarations = found(DECLARATION, "$1 ", outcome);
    assertThat(calls.size() + settings.size() + declarations.size())
        .as("the number of steps in: %s", outcome.err())
        .isEqualTo(step.kind == Kind.UNDECLARED ? 2 : 1);
    for (String call : calls) {
      given("cd day/app; " + call);
    }
    for (String text : settings) {
      given("mkdir -p ~/.config/hostgate; echo \"$1\" >~/.config/hostgate/settings.json", text);
    }
    return String.join("", declarations) + step.command;
  }

  /** Returns the template, filled in from each different match in the notes. */
  private static List<String> found(Pattern pattern, String template, Outcome outcome) {
    return pattern
        .matcher(outcome.err())
        .results()
        .map(match -> pattern.matcher(match.group()).replaceFirst(template))
        .distinct()
        .toList();
  }

  private Outcome bash(String command) throws Exception {
    return caller.script("cd day/app && exec bash -c \"$1\"", command);
  }

  private Outcome hostgate(String... arguments) throws Exception {
    return caller.script("cd day/app && exec \"$HOSTGATE\" \"$@\"", arguments);
  }

  private void startAfresh() throws Exception {
    given(
        """
        [[ ! -e day ]] || chmod -R u+rwX day
        rm -rf day; find "$TMPDIR" -mindepth 1 -delete; cp -a template day
        """);
  }

  private Set<String> files() throws Exception {
    return given(resource("working-day-files.sh")).lines().collect(Collectors.toSet());
  }

  /** Ends what the job has left running, which all works in a folder of the day. */
  private void endProcesses() throws Exception {
    given(
        """
        while left=$(find /proc/[0-9]*/cwd -maxdepth 0 -lname "$1/*" 2>/dev/null | cut -d/ -f3)
          [[ $left ]]
        do
          kill -QUIT $(ps -o pid=,comm= $left | awk '$2 == "postgres" {print $1}') 2>/dev/null ||
            kill -KILL $left || true
          sleep 0.05
        done
        """,
        day.toString());
  }

  private String given(String script, String... arguments) throws Exception {
    Outcome outcome = caller.script("set -e\n" + script, arguments);
    assertThat(outcome.status()).as(outcome.out() + outcome.err()).isZero();
    return outcome.out();
  }

  private static Outcome without(Pattern notes, Outcome outcome) {
    return new Outcome(
        outcome.status(), outcome.out(), notes.matcher(outcome.err()).replaceAll(""));
  }

  private static Outcome comparable(Outcome outcome) {
    return new Outcome(
        outcome.status(),
        DURATION.matcher(outcome.out()).replaceAll("TIME"),
        DURATION.matcher(outcome.err()).replaceAll("TIME"));
  }

  private static String resource(String name) throws IOException {
    return Resources.toString(Resources.getResource(WorkingDayIT.class, name), UTF_8);
  }
}
