package dev.hostgate.tool.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.cases.CaseWorkspace;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.finding.Finding;
import dev.hostgate.shell.CommandAnalyzer;
import dev.hostgate.tool.support.SubcommandArguments;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the {@code examples} of the catalogue's entries in an empty project. */
class CatalogExamplesTest {
  @TempDir Path home;

  record EntryExample(String command, Set<String> findings) {}

  static Stream<DocumentNode> entries() {
    return CatalogFiles.families().stream()
        .flatMap(family -> family.get("programs").items().stream());
  }

  static Stream<EntryExample> examples() {
    return entries()
        .flatMap(entry -> entry.get("examples").entries().entrySet().stream())
        .map(
            each ->
                new EntryExample(
                    each.getKey(), SubcommandArguments.names(each.getValue().textOr(""))));
  }

  @BeforeEach
  void makeProject() throws IOException {
    Files.createDirectory(home.resolve("project"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("examples")
  void anExampleGivesExactlyItsFindings(EntryExample example) {
    List<Finding> findings = analyse(home, example.command());

    assertThat(labels(findings))
        .as("%s: %s", example.command(), findings)
        .isEqualTo(example.findings());
    assertThat(findings.toString()).doesNotContain("internal error");
  }

  @Test
  void anExampleThatIsCutShortOrHasAHoleCausesNoInternalError() {
    for (EntryExample example : examples().toList()) {
      List<String> words = List.of(example.command().split(" "));
      for (int i = 1; i <= words.size(); i++) {
        for (String end : List.of("", "''", "\"$(x)\"", "$(x)", "-", "--", ":", "a/\"$(x)\"")) {
          String command = String.join(" ", words.subList(0, i)) + " " + end;
          assertThat(analyse(home, command).toString())
              .as(command)
              .doesNotContain("internal error");
        }
      }
    }
  }

  /** Returns the findings of a command as an example writes them. */
  static Set<String> labels(Path home, String command) {
    return labels(analyse(home, command));
  }

  private static Set<String> labels(List<Finding> findings) {
    return findings.stream().map(CatalogExamplesTest::label).collect(Collectors.toSet());
  }

  private static List<Finding> analyse(Path home, String command) {
    CaseWorkspace workspace = new CaseWorkspace(home, Map.of("HOME", home.toString()));
    return CommandAnalyzer.analyse(command, workspace, List.of()).findings();
  }

  private static String label(Finding finding) {
    if (finding instanceof Finding.Host host) {
      return host.endpoint().toString();
    }
    return finding instanceof Finding.Opaque ? "opaque" : "unresolved";
  }
}
