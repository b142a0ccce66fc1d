package dev.hostgate.tool.catalog;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.document.DocumentNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Keeps the tables of docs/programs.md equal to the catalogue. -Dupdate=true rewrites them. */
class ProgramsPageTest {
  private static final Path PAGE = Path.of(System.getProperty("hostgate.root"), "docs/programs.md");
  private static final String MARKER = "<!-- The rest is generated from the catalogue. -->\n";

  @Test
  void listsTheCatalogue() throws IOException {
    String page = Files.readString(PAGE);
    String expected = page.substring(0, page.indexOf(MARKER)) + MARKER + tables();
    if (Boolean.getBoolean("update")) {
      Files.writeString(PAGE, expected);
    }
    assertThat(Files.readString(PAGE)).as("stale: run with -Dupdate=true").isEqualTo(expected);
  }

  @Test
  void everyProgramHasOneEntryThatIsDescribedAndLoads() {
    List<DocumentNode> programs =
        ToolCatalog.families().stream().flatMap(f -> f.get("programs").items().stream()).toList();
    assertThat(programs).allSatisfy(each -> assertThat(each.get("reads").text()).isNotBlank());
    assertThat(programs.stream().flatMap(each -> each.get("names").texts().stream()))
        .doesNotHaveDuplicates()
        .allSatisfy(name -> assertThat(ToolCatalog.find(name)).as(name).isNotNull());
  }

  private static String tables() {
    StringBuilder tables = new StringBuilder();
    for (DocumentNode family : ToolCatalog.families()) {
      tables.append("\n## " + family.get("title").text() + "\n\n");
      tables.append("| Program | What is read |\n|---|---|\n");
      for (DocumentNode program : family.get("programs").items()) {
        String names =
            program.get("names").texts().stream().map(n -> "`" + n + "`").collect(joining(", "));
        String reads = program.get("reads").textOr("").replace("|", "\\|");
        tables.append("| " + names + " | " + reads + " |\n");
      }
    }
    return tables.toString();
  }
}
