package dev.hostgate.tool.filters;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.hostgate.tool.api.FileRef;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.tool.catalog.ToolCatalog;
import dev.hostgate.tool.support.ArgumentQuoting;
import dev.hostgate.value.PartialString;
import java.lang.reflect.Proxy;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Gives random arguments and input to a model and to the real GNU program. Wherever the model
 * claims to know the output, the two must agree. {@code -Drounds=N} tries more.
 */
@Tag("full")
class FilterDifferentialTest {
  private static final int ROUNDS = Integer.getInteger("rounds", 150);

  private final Random random = new Random(1);

  private record Sample(List<String> argv, String input) {}

  @ParameterizedTest
  @ValueSource(
      strings = {
        "head",
        "tail",
        "tac",
        "rev",
        "uniq",
        "sort",
        "cut",
        "tr",
        "base64",
        "grep",
        "sed",
        "seq",
        "expr",
        "basename",
        "dirname",
        "xargs"
      })
  void knownOutputIsTheRealOutput(String program, @TempDir Path folder) throws Exception {
    assumeTrue(bash(folder, "sed --version | grep -q GNU") == 0, "needs the GNU tools");
    Map<Sample, String> claims = new LinkedHashMap<>();
    int known = 0;
    for (int i = 0; i < ROUNDS; i++) {
      List<String> argv = new ArrayList<>(List.of(program));
      argv.addAll(arguments(program));
      Sample sample = new Sample(argv, input(program));
      String output = modelled(sample);
      if (output != null) {
        claims.put(sample, output);
        known++;
      }
    }
    assertThat(known).as("samples with known output").isGreaterThan(ROUNDS / 5);

    List<Sample> samples = List.copyOf(claims.keySet());
    StringBuilder script = new StringBuilder("export LC_ALL=C\n");
    for (int i = 0; i < samples.size(); i++) {
      Files.writeString(folder.resolve(i + ".in"), samples.get(i).input());
      samples
          .get(i)
          .argv()
          .forEach(
              word -> script.append(ArgumentQuoting.quote(PartialString.of(word))).append(' '));
      script.append("<%d.in >%d.out\n".formatted(i, i));
    }
    bash(folder, script.toString());
    for (int i = 0; i < samples.size(); i++) {
      assertThat(claims.get(samples.get(i)))
          .as("%s", samples.get(i))
          .isEqualTo(Files.readString(folder.resolve(i + ".out"), StandardCharsets.ISO_8859_1));
    }
  }

  private List<String> arguments(String program) {
    return switch (program) {
      case "head", "tail" ->
          words(
              pick(
                  "",
                  "-2",
                  "-n 0",
                  "-n1",
                  "-n +2",
                  "-n -2",
                  "-c 5",
                  "-c +3",
                  "-c -4",
                  "--lines=3",
                  "-n +0",
                  "-n -0"));
      case "uniq" -> words(pick("", "-d", "-u", "-du", "-c", "-i"));
      case "sort" -> words(pick("", "-r", "-u", "-ru", "-n", "-nu", "-rn", "-k2", "-f", "-t: -k1"));
      case "cut" ->
          words(
              pick("-d: -f", "-d/ -s -f", "-f", "-c", "-b")
                  + pick("1", "2", "2-", "-2", "3,1", "2-3", "1,3-", "0", "3-2", "40-"));
      case "tr" ->
          words(
              pick("", "", "-d", "-s", "-ds", "-c")
                  + " "
                  + characterSet()
                  + " "
                  + pick("", characterSet(), characterSet()));
      case "base64" -> words(pick("", "-w0", "-w 8", "-d", "--decode"));
      case "grep" ->
          plus(
              words(
                  pick("", "-E", "-F")
                      + " "
                      + pick("", "-v", "-o", "-i", "-x", "-c", "-m1", "-oi", "-n")
                      + " -e"),
              expression());
      case "sed" ->
          plus(words(pick("", "-E", "-n", "-nE")), sedCommand() + pick("", "", ";" + sedCommand()));
      case "seq" ->
          words(
              pick("", "-w", "-s,")
                  + " "
                  + pick("", "1", "08", "3 2", "12 -3")
                  + " "
                  + pick("0", "3", "11", "010", "-2"));
      case "expr" ->
          List.of(pick("7", "-7", "010", "a"), pick("+", "-", "*", "/", "%"), pick("2", "-2", "0"));
      case "basename" -> plus(List.of(some(5, "a", "/", ".b", ".")), pick(".b", "a", "", "/"));
      case "dirname" -> List.of(some(5, "a", "/", ".b", "."));
      case "xargs" ->
          words(
              pick(
                  "",
                  "-n1",
                  "-n 2",
                  "-L1",
                  "-L 2",
                  "-r",
                  "-d: -n2",
                  "-d\\n -n1",
                  "-0",
                  "-E b",
                  "-l"));
      default -> List.of();
    };
  }

  private String input(String program) {
    String text =
        some(16, "a", "a", "b", "ab", "B", "1", "20", ":", "/", ".", " ", "\t", "\n", "\n", "\n");
    return switch (program) {
      case "sort", "uniq" -> pick(text, some(8, "1\n", "20\n", "3\n", "0\n"));
      case "base64" -> pick(text, some(3, "YWJj", "aGk=", "\n", "YQ", "YR=="));
      case "xargs" -> text + some(4, "'a b'", "\"'\"", "\\ ", "''", "\n", " ", "'", "\\\n");
      default -> text;
    };
  }

  private String characterSet() {
    return pick(
        "a",
        "ab",
        "a-c",
        "A-Z",
        "\\n",
        ":/",
        "[:lower:]",
        "[:upper:]",
        "[:space:]",
        "[a-b]",
        "aa",
        "1-",
        "[x*]");
  }

  private String expression() {
    String atoms =
        some(
            3,
            "a",
            "b",
            ".",
            ".*",
            "a*",
            "[ab]",
            "[^:]*",
            "[a-z]+",
            "[0-9]",
            "\\.",
            "\\s",
            "[[:space:]]*",
            "[b.-]",
            "b?",
            "a\\+",
            ":",
            "\\/",
            "|",
            "\\|",
            "*",
            "[a-]",
            "\\w");
    return pick("", "", "^")
        + pick(atoms, atoms, "\\(" + atoms + "\\)", "(" + atoms + ")b*")
        + pick("", "", "$");
  }

  private String sedCommand() {
    String address =
        pick("", "", "", "2", "$", "/a/", "2,3", "3,1", "2,$", "/a/,/b/", "/b/,2", "1!", "/^$/");
    String substitution =
        "s/"
            + expression()
            + "/"
            + some(2, "x", "&", "\\1", "\\/", "\\&", "\\n")
            + "/"
            + pick("", "g", "p", "gp", "2");
    return address + pick("d", "p", "q", substitution, substitution, substitution);
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private String some(int most, String... choices) {
    StringBuilder text = new StringBuilder();
    for (int left = random.nextInt(most + 1); left > 0; left--) {
      text.append(pick(choices));
    }
    return text.toString();
  }

  private static List<String> words(String text) {
    return text.isBlank() ? List.of() : List.of(text.strip().split(" +"));
  }

  private static List<String> plus(List<String> words, String last) {
    List<String> all = new ArrayList<>(words);
    all.add(last);
    return all;
  }

  private static int bash(Path folder, String script) throws Exception {
    Files.writeString(folder.resolve("run.sh"), script);
    return new ProcessBuilder("bash", "run.sh")
        .directory(folder.toFile())
        .redirectError(ProcessBuilder.Redirect.DISCARD)
        .start()
        .waitFor();
  }

  /** Returns what the model prints, or null if that is not known. */
  private static String modelled(Sample sample) {
    List<PartialString> argv = PartialString.listOf(sample.argv().toArray(String[]::new));
    List<PartialString> printed = new ArrayList<>();
    Object call =
        Proxy.newProxyInstance(
            ToolCall.class.getClassLoader(),
            new Class<?>[] {ToolCall.class},
            (self, method, args) ->
                switch (method.getName()) {
                  case "program" -> sample.argv().get(0);
                  case "args" -> argv.subList(1, argv.size());
                  case "stdin" -> file(PartialString.of(sample.input()));
                  case "file" -> file(PartialString.unknown("a file"));
                  case "print" ->
                      printed.add(
                          args[0] instanceof FileRef file ? file.read() : (PartialString) args[0]);
                  case "firstEnv", "opaque" -> null;
                  default -> throw new UnsupportedOperationException(method.getName());
                });
    ToolCatalog.find(sample.argv().get(0)).analyse((ToolCall) call);
    return printed.isEmpty() ? null : PartialString.join("", printed).known();
  }

  @SuppressWarnings("unchecked")
  private static Object file(PartialString text) {
    return Proxy.newProxyInstance(
        FileRef.class.getClassLoader(),
        new Class<?>[] {FileRef.class},
        (self, method, args) ->
            switch (method.getName()) {
              case "read" -> text;
              case "filtered" -> file(((UnaryOperator<PartialString>) args[0]).apply(text));
              default -> throw new UnsupportedOperationException(method.getName());
            });
  }
}
