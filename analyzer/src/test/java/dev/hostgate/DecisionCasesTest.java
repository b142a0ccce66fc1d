package dev.hostgate;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.hostgate.cases.Case;
import dev.hostgate.cases.CaseWorkspace;
import dev.hostgate.document.DocumentNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the decision cases, from the user's settings file to the verdict. */
class DecisionCasesTest {
  static List<Case> cases() throws Exception {
    return Case.load("decisions.*");
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("cases")
  void decides(Case example, @TempDir Path temporary) throws Exception {
    Path home = temporary.toRealPath();
    example.prepare(home);
    Files.writeString(
        Files.createDirectories(home.resolve(".config/hostgate")).resolve("settings.json"),
        "{\"sandbox\": {\"network\": " + json(example.data().get("network")) + "}}");
    Hostgate gate = Hostgate.builder().build(new CaseWorkspace(home, example.environment(home)));

    Verdict verdict = gate.check(example.command());

    String reason = verdict.reason().label();
    assertThat(verdict.decision().label() + ", " + reason)
        .as("%s: %s: %s", example, example.command(), verdict.message())
        .isEqualTo(
            example.data().get("decision").text()
                + ", "
                + example.data().get("reason").textOr(reason));
    assertThat(verdict.message()).doesNotContain("internal error");
  }

  private static String json(DocumentNode value) {
    return switch (value.type()) {
      case MAP ->
          value.entries().entrySet().stream()
              .map(entry -> "\"" + entry.getKey() + "\": " + json(entry.getValue()))
              .collect(joining(", ", "{", "}"));
      case LIST ->
          value.items().stream().map(DecisionCasesTest::json).collect(joining(", ", "[", "]"));
      case STRING ->
          "\"" + new String(JsonStringEncoder.getInstance().quoteAsString(value.text())) + "\"";
      default -> value.text();
    };
  }
}
