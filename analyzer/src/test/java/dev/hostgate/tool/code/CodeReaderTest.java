package dev.hostgate.tool.code;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.Hostgate;
import dev.hostgate.Verdict;
import dev.hostgate.cases.Case;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The limits of reading scripts. What is found in them is in testdata/cases/scripts.jsonl. */
class CodeReaderTest {
  private static final String FETCH = "import requests\nrequests.get('https://a.test')\n";
  private static final Map<String, String> RUNNERS =
      Map.of("py", "python3", "js", "node", "ts", "tsx", "go", "go run", "rb", "ruby");

  @TempDir Path project;

  private Verdict check(String command) throws Exception {
    Map<String, String> environment = Map.of("HOME", project.toString(), "PATH", "/usr/bin:/bin");
    return Hostgate.builder().cwd(project).environment(environment).build().check(command);
  }

  private Verdict run(String ending, String code) throws Exception {
    Files.writeString(project.resolve("x." + ending), code);
    return check(RUNNERS.get(ending) + " x." + ending);
  }

  @Test
  void aFilePastTheLimitIsOnlyOpaque() throws Exception {
    String largest = FETCH + "\n".repeat(SourceFiles.MAX_FILE - FETCH.length());
    assertThat(run("py", largest).hosts()).extracting(Verdict.Host::host).containsExactly("a.test");

    Verdict verdict = run("py", largest + "\n");
    assertThat(verdict.hosts()).isEmpty();
    assertThat(verdict.unresolved()).isEmpty();
    assertThat(verdict.opaque()).isNotEmpty();
  }

  @Test
  void manyRunsOfALargeScriptLeaveStepsForTheRestOfTheCommand() throws Exception {
    Files.writeString(project.resolve("x.py"), FETCH + "x = f(1, 2)\n".repeat(20_000));

    Verdict verdict = check("python3 x.py; ".repeat(100) + "curl https://b.test");

    assertThat(verdict.hosts()).extracting(Verdict.Host::host).containsOnly("a.test", "b.test");
    assertThat(verdict.unresolved()).isEmpty();
  }

  static Stream<String> runaways() {
    return Stream.of(
        "def f(x): return f(x + x) + f(x)\nf('a')",
        "x = 'a'\n" + "x = x + x\n".repeat(200),
        "x = [1]\nx.append(x)\n" + "x = x + x\n".repeat(200) + "requests.get(x)",
        "x = [1] * 2\n" + "[".repeat(20) + "1" + " for a in range(16)]".repeat(20),
        "x = 1" + " + 1".repeat(50_000),
        "x" + ".a()".repeat(50_000),
        "class A: pass\n" + "class A(A): pass\nA().b\n".repeat(5000),
        "import httpx\n" + "a = httpx.Client(base_url=a)\n".repeat(5000) + "b = a if c else 1",
        "import os\nos.system('python3 x.py; python3 x.py')");
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("runaways")
  void codeThatRunsAwayKeepsWhatWasFoundBefore(String code) throws Exception {
    Verdict verdict = run("py", FETCH + code);

    assertThat(verdict.hosts()).extracting(Verdict.Host::host).containsOnly("a.test");
    assertThat(verdict.unresolved()).isEmpty();
  }

  static Stream<String> openings() {
    return Stream.of(
        "(", "[", "{", "!", "-", "a=", "a?", "a=>", "`${", "f'{", "\"#{", "if a:", "if (a) ",
        "lambda:", "def a\n", "func(){", "a<", "a ", "/[", "class ", "else ", "a**", "raise ");
  }

  @ParameterizedTest
  @MethodSource("openings")
  void deepNestingIsOnlyOpaque(String opening) throws Exception {
    for (String ending : RUNNERS.keySet()) {
      Verdict verdict = run(ending, opening.repeat(20_000));

      assertThat(verdict.unresolved()).as(ending).isEmpty();
      assertThat(verdict.opaque()).as(ending).isNotEmpty();
    }
  }

  @Test
  void damagedScriptsLeaveNothingUnresolved() throws Exception {
    Random random = new Random(1);
    int tried = 0;
    for (Case example : Case.load("scripts")) {
      for (var file : example.data().get("files").entries().entrySet()) {
        String ending = file.getKey().substring(file.getKey().lastIndexOf('.') + 1);
        String code = file.getValue().textOr("");
        int rounds = RUNNERS.containsKey(ending) ? Integer.getInteger("damage", 5) : 0;
        for (int i = 0; i < rounds; i++, tried++) {
          String damaged =
              code.substring(0, random.nextInt(code.length() + 1))
                  + code.substring(random.nextInt(code.length() + 1));
          assertThat(run(ending, damaged).unresolved()).as(damaged).isEmpty();
        }
      }
    }
    assertThat(tried).isGreaterThan(300);
  }
}
