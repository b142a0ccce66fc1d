package dev.hostgate.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.grammar.Bash;
import dev.hostgate.grammar.tree.Script;
import dev.hostgate.shell.execution.AnalysisContext;
import dev.hostgate.shell.execution.AnalysisStack;
import dev.hostgate.shell.execution.CommandFindings;
import dev.hostgate.shell.execution.CommandHandler;
import dev.hostgate.shell.execution.Handlers;
import dev.hostgate.shell.interpreter.ShellInterpreter;
import dev.hostgate.shell.state.CallFrame;
import dev.hostgate.shell.state.ShellSource;
import dev.hostgate.shell.state.ShellState;
import dev.hostgate.shell.state.VariableBinding;
import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import dev.hostgate.workspace.DiskWorkspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Compares what the interpreter says a snippet prints with what bash prints. */
class OutputsTest {
  private static final String PRELUDE = "p() { for _a; do printf '<%s>' \"$_a\"; done; }\n";

  static Stream<String> snippets() throws IOException {
    Path file = Path.of(System.getProperty("hostgate.root"), "testdata", "shell", "outputs.txt");
    return Files.readAllLines(file).stream().filter(line -> !line.startsWith("#"));
  }

  @ParameterizedTest
  @MethodSource("snippets")
  void agreesWithBash(String line, @TempDir Path temporary) throws Exception {
    Path folder = temporary.toRealPath();
    Files.createDirectory(folder.resolve("d"));
    for (String name : List.of("a.txt", "b.txt", "c.md", ".hidden", "d/c")) {
      Files.writeString(folder.resolve(name), "one " + name + "\ntwo\n");
    }
    boolean exact = !line.startsWith("~ ");
    String snippet = PRELUDE + line.substring(exact ? 0 : 2).replace('⏎', '\n');
    Map<String, String> environment =
        Map.of("PATH", System.getenv("PATH"), "HOME", "/home/dev", "LANG", "C.UTF-8");

    List<PartialString> possible = outputs(snippet, folder, environment);
    String real = RealBash.run(snippet, folder, environment).replaceFirst("\n+$", "");

    if (exact) {
      assertThat(possible).as(line).extracting(PartialString::chars).containsExactly(real);
    } else {
      assertThat(possible).as("%s prints %s", line, real).anyMatch(text -> covers(text, real));
    }
  }

  private static List<PartialString> outputs(
      String snippet, Path folder, Map<String, String> environment) {
    String command = "OUT=$(eval '" + snippet.replace("'", "'\\''") + "')";
    AnalysisContext context =
        ShellInterpreter.newContext(
            new DiskWorkspace(folder, environment),
            List.of(),
            AnalysisStack.LARGE,
            Handlers.forCommand(new CommandFindings(false), CommandHandler.DEFAULT));
    Script script = Bash.parse(command);
    ShellState start = ShellState.initial(folder.toString());
    ShellState end =
        context
            .interpreter
            .exec(script.lines().get(0), start, CallFrame.of(ShellSource.command(command)))
            .next();
    return end.scope().variables().get("OUT").values().stream()
        .map(VariableBinding::scalar)
        .toList();
  }

  private static boolean covers(PartialString text, String real) {
    String regex =
        text.chars().chars().mapToObj(OutputsTest::toRegex).collect(Collectors.joining());
    return Pattern.compile(regex, Pattern.DOTALL).matcher(real).matches();
  }

  private static String toRegex(int c) {
    if (c == Hole.NUMBER.mark()) {
      return "-?\\d+";
    }
    if (c == Hole.WORD.mark()) {
      return "\\S*";
    }
    return Hole.isMark((char) c) ? ".*" : Pattern.quote(String.valueOf((char) c));
  }
}
