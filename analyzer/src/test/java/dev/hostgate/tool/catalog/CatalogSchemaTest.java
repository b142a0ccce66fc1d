package dev.hostgate.tool.catalog;

import static dev.hostgate.tool.catalog.CatalogFiles.CATALOG;
import static dev.hostgate.tool.catalog.CatalogFiles.JSON;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.networknt.schema.Schema;
import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Checks the catalogue's files against the schemas in docs/schemas. */
class CatalogSchemaTest {
  @ParameterizedTest(name = "{0}")
  @CsvSource({"catalogue, ., 1", "tables, tables, 2", "calls, ../code, 1"})
  void everyFileFitsItsSchema(String name, String folder, int depth) throws IOException {
    Schema schema = CatalogFiles.schema(name);
    List<Path> files = CatalogFiles.below(CATALOG.resolve(folder), depth, ".json");
    List<String> violations = new ArrayList<>();
    for (Path file : files) {
      violations.addAll(
          CatalogFiles.violations(schema, CATALOG.relativize(file), JSON.readTree(file)));
    }

    assertThat(files).isNotEmpty();
    assertThat(violations).isEmpty();
  }

  @ParameterizedTest(name = "{1}: {2} as {3}")
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          catalogue; git.json;             "title";        "titel";        titel
          catalogue; python.json;          "versioned";    "versoined";    versoined
          catalogue; git.json;             "otherOptions"; "otherOption";  otherOption
          catalogue; git.json;             "otherOptions"; "localFiles";   localFiles
          catalogue; git.json;             "runAs";        "runsAs";       runsAs
          catalogue; git.json;             "examples";     "example";      'examples'
          catalogue; clouds.json;          "file";         "files";        files
          catalogue; http.json;            "WHOLE_NAMES";  "WHOLE_NAME";   /styles/0
          catalogue; languages.json;       : "mvnw";       : true;         /coversScript
          tables;    tables/forge/gh.json; "extends";      "extend";       extend
          tables;    tables/forge/gh.json; "names";        "name";         'name'
          tables;    tables/forge/gh.json; --json=;        json=;          /common/options/0
          calls;     ../code/go.json;      "url";          "uri";          uri
          """)
  void aMistakeIsReportedWithItsFileAndKey(
      String schema, String file, String right, String wrong, String key) throws IOException {
    String mistyped = Strings.CS.replaceOnce(Files.readString(CATALOG.resolve(file)), right, wrong);

    assertThat(CatalogFiles.violations(CatalogFiles.schema(schema), file, JSON.readTree(mistyped)))
        .anySatisfy(line -> assertThat(line).startsWith(file + ": ").contains(key));
  }

  @Test
  void everyFileIsAFamilyOfTheCatalogue() throws IOException {
    assertThat(ToolCatalog.families())
        .map(family -> StringUtils.substringBefore(family.origin(), ':'))
        .containsExactlyInAnyOrderElementsOf(
            CatalogFiles.below(CATALOG, 1, ".json").stream()
                .map(file -> file.getFileName().toString())
                .toList());
  }

  @Test
  void everyProgramHasOneEntryWhoseModelLoads() {
    assertThat(CatalogExamplesTest.entries().flatMap(entry -> entry.get("names").texts().stream()))
        .doesNotHaveDuplicates()
        .allSatisfy(name -> assertThat(ToolCatalog.find(name)).as(name).isNotNull());
  }

  @Test
  void anUnknownModelIsReportedWithItsFileAndName() throws Exception {
    DocumentNode entry = DocumentFormat.JSON.parse("{\n\"model\": \"forge.Hg\"}", "git.json");

    assertThatThrownBy(new CatalogEntry(entry)::model)
        .hasMessage("git.json:2: cannot make the model forge.Hg");
  }
}
