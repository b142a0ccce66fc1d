package dev.hostgate.cases;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.finding.Finding;
import dev.hostgate.finding.ScriptFinding;
import dev.hostgate.grammar.Bash;
import dev.hostgate.net.Endpoint;
import dev.hostgate.script.ScriptAnalyzer;
import dev.hostgate.script.ScriptStep;
import dev.hostgate.shell.CommandAnalyzer;
import dev.hostgate.value.PartialString;
import dev.hostgate.workspace.Workspace;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Compares lint's analysis with that of check, on every host case. */
@Tag("full")
class ScriptAnalyzerCasesTest {
  /** Lint reads a Makefile's recipes where they stand, and does not follow a call of make. */
  private static final Pattern MAKEFILE = Pattern.compile("Makefile");

  static Stream<Case> cases() throws Exception {
    // To lint, a pattern among the machine's own programs matches nothing that is known.
    return HostCasesTest.cases().filter(each -> !each.command().matches("/usr/bin/\\S*[?*].*"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("cases")
  void missesNoHostInSilence(Case example, @TempDir Path temporary) throws Exception {
    Path home = temporary.toRealPath();
    example.prepare(home);
    Workspace workspace = new CaseWorkspace(home, example.environment(home));
    String command = example.command();
    List<Endpoint> checked =
        CommandAnalyzer.analyse(command, workspace, List.of()).findings().stream()
            .flatMap(
                each ->
                    each instanceof Finding.Host host ? Stream.of(host.endpoint()) : Stream.of())
            // Lint may rule out what check only cannot.
            .filter(host -> !example.data().get("may").texts().contains(host.host()))
            .toList();

    List<ScriptFinding> found = analyseScript(command, workspace);
    assertThat(found).noneMatch(each -> each.detail().contains("internal error"));
    if (!hasMakefile(example)
        && found.stream().noneMatch(each -> each.kind() == ScriptFinding.Kind.UNRESOLVED)) {
      assertThat(hosts(found)).as("%s: %s", example, command).containsAll(checked);
    }

    // FunctionRelevance must not pass over a function that finds something when it is run.
    String function = "unused() {\n" + command + "\n}\n";
    if (Bash.parse(function).error() == null) {
      assertThat(hosts(analyseScript(function, workspace)))
          .as("%s in a function: %s", example, command)
          .containsAll(hosts(analyseScript(function + "unused \"$@\"", workspace)));
    }
  }

  private static boolean hasMakefile(Case example) {
    return example.data().get("files").entries().entrySet().stream()
        .anyMatch(file -> MAKEFILE.matcher(file.getKey() + file.getValue().textOr("")).find());
  }

  private static List<ScriptFinding> analyseScript(String code, Workspace workspace) {
    ScriptStep step = new ScriptStep(PartialString.EMPTY, PartialString.of(code), null, true);
    return ScriptAnalyzer.of(List.of(step), workspace, List.of()).findings();
  }

  private static List<Endpoint> hosts(List<ScriptFinding> findings) {
    return findings.stream()
        .filter(each -> each.kind() == ScriptFinding.Kind.HOST)
        .map(ScriptFinding::endpoint)
        .toList();
  }
}
