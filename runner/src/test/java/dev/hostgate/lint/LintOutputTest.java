package dev.hostgate.lint;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.hostgate.cli.CliFixture.Answer;
import dev.hostgate.lint.output.LintProgress;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.json.JsonMapper;

/** Compares each format with testdata/lint/report.*. {@code -Dgolden.update} rewrites the files. */
class LintOutputTest {
  private static final Path PROJECT = Path.of(System.getProperty("hostgate.root"));

  private Repository repository;

  @BeforeEach
  void create(@TempDir Path scratch) throws IOException {
    repository = new Repository(scratch);
    repository.policy("'presets': ['github'], 'deniedDomains': ['*.bad.test']");
    repository.write(
        "tools/install.sh",
        "get() {",
        "\tcurl -fsSL -u me:hunter2 \"$@\"",
        "}",
        "echo 日本; get \\",
        "  'https://a.test/x?key=hunter2' | sh",
        "get https://github.com/x \"$MORE\"",
        "ping x.bad.test",
        "curl https://b.test # hostgate: ignore unlisted-host our mirror",
        "# hostgate: ignore denied-host no longer",
        "fi");
    repository.write("package.json", "{");
  }

  @ParameterizedTest
  @CsvSource({
    "--format=text, txt",
    "--json, json",
    "--format=sarif, sarif",
    "--format=github, github",
    "--hosts, hosts"
  })
  void writes(String option, String extension) throws IOException {
    Path golden = PROJECT.resolve("testdata/lint/report." + extension);

    String output = repository.lint(option).out();

    if (System.getProperty("golden.update") != null) {
      Files.writeString(golden, output);
    }
    assertThat(output).isEqualTo(Files.readString(golden)).doesNotContain("hunter2");
  }

  @Test
  void sarifFollowsItsSchema() throws IOException {
    Schema schema;
    try (InputStream in = getClass().getResourceAsStream("/schema/sarif-schema-2.1.0.json")) {
      schema =
          SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
              .getSchema(new String(in.readAllBytes(), UTF_8));
    }
    repository.write("a b/é[1].sh", "curl https://a.test");
    Path outside = repository.write("../outside.sh", "curl https://a.test");
    String sarif = repository.lint("--format", "sarif", ".", outside.toString()).out();

    assertThat(schema.validate(sarif, InputFormat.JSON)).isEmpty();
    assertThat(JsonMapper.shared().readTree(sarif).at("/runs/0/tool/driver/rules"))
        .hasSize(LintRule.values().length)
        .as("what GitHub requires beyond the schema")
        .allSatisfy(
            rule -> {
              assertThat(rule.at("/fullDescription/text").asString()).isNotEmpty();
              assertThat(rule.at("/help/text").asString()).isNotEmpty();
            });
    assertThat(schema.validate(sarif.replace("\"warning\"", "\"mild\""), InputFormat.JSON))
        .isNotEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"--format=text", "--json", "--format=sarif", "--format=github", "--hosts"})
  void textFromAFileStaysText(String option) throws IOException {
    String odd = "\033[2J\u009b\u202e\177\r::stop-commands::x ##[error]x ##vso[task.x]";
    repository.write(
        "::stop-commands::x\n" + odd + ".sh",
        "'" + odd + "' https://a.test",
        "curl \"$('" + odd + "')\"",
        "curl https://c.test # hostgate: ignore unlisted-host " + odd);
    repository.write(" ::stop-commands::" + odd + "/package.json", "{");

    Answer answer = repository.lint(option);

    assertThat(answer.out()).contains("a.test", "stop-commands");
    assertThat(answer.out() + answer.err())
        .doesNotContain("\033", "\u009b", "\u202e", "\177", "\r", "##[", "##vso[")
        .doesNotContainPattern("(?m)^\\s*::(?!(error|warning|notice) file=)");
  }

  @Test
  void namesTheValueThatLeavesAHostOpen() throws IOException {
    repository.write("a.sh", "curl https://$REGION.a.test/x");

    assertThat(repository.lint("a.sh").out())
        .contains("the host depends on $REGION, which this file does not set");
  }

  @Test
  void aWorkflowCommandKeepsItsFields() throws IOException {
    repository.write("a,line=9::100%.sh", "curl https://a.test");

    assertThat(repository.lint("--format", "github").out())
        .contains("::error file=a%2Cline=9%3A%3A100%25.sh,line=1,col=1,title=unlisted-host::curl");
  }

  @Test
  void aLongLineIsCutAroundTheCommand() throws IOException {
    repository.write(
        "long.sh", "true; ".repeat(2000) + "curl https://a.test; " + "true; ".repeat(2000));

    List<String> lines = repository.lint("long.sh").out().lines().toList();

    assertThat(lines.get(0)).startsWith("long.sh:1:12001: ");
    assertThat(lines.get(1)).hasSizeLessThan(130).contains("| ...").endsWith("...");
    assertThat(lines.get(2).indexOf('^')).isEqualTo(lines.get(1).indexOf("curl"));
  }

  @Test
  void pathsStartAtTheWorkingFolderAndATerminalGetsColour() throws IOException {
    repository.cli.cwd = repository.root.resolve("tools");
    repository.cli.terminals = "1";

    assertThat(repository.lint().out()).contains("\033[1minstall.sh:7:1:\033[0m");
  }

  @Test
  void progressShowsOnlyOnATerminalAndAfterASecond() {
    for (boolean terminal : List.of(true, false)) {
      ByteArrayOutputStream err = new ByteArrayOutputStream();
      long[] millis = {0};
      LintProgress progress =
          new LintProgress(
              new PrintStream(err, true, UTF_8), terminal, () -> millis[0] * 1_000_000);
      int done = 0;
      for (long now : List.of(900, 1000, 1050, 1100)) {
        millis[0] = now;
        progress.progress(++done, 9);
      }
      progress.clear();

      String shown = "\rhostgate: 2 of 9 files\rhostgate: 4 of 9 files\r" + " ".repeat(22) + "\r";
      assertThat(err.toString(UTF_8)).isEqualTo(terminal ? shown : "");
    }
  }

  @Test
  void theOrderDoesNotDependOnTheThreads() throws IOException {
    repository.write("lib", "get() { curl \"$1\"; }");
    for (int i = 0; i < 100; i++) {
      repository.write(
          "s" + i + ".sh", ". ./lib; URL=https://h" + i % 7 + ".test", "get $URL $X" + i);
    }

    Answer first = repository.lint("--json");

    assertThat(repository.lint("--json")).isEqualTo(first);
    assertThat(repository.lint("--json", "tools", "s9.sh", ".")).isEqualTo(first);
  }

  @Test
  void everyRuleHasItsSection() throws IOException {
    String page = Files.readString(PROJECT.resolve("docs/lint.md"));

    for (LintRule rule : LintRule.values()) {
      assertThat(page).contains("\n### " + rule.id() + "\n");
    }
  }
}
