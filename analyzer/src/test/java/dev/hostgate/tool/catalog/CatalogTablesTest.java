package dev.hostgate.tool.catalog;

import static dev.hostgate.tool.catalog.CatalogFiles.CATALOG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hostgate.document.DocumentNode;
import dev.hostgate.tool.support.OptionTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Compares the tables that the Java source asks {@link ToolTables} for with those that exist. */
class CatalogTablesTest {
  private static final Pattern CALL =
      Pattern.compile("ToolTables\\s*\\.(\\w+)\\(\\s*(?:\"([^\"]+)\",\\s*(?:\"([^\"]+)\")?)?");
  private static final String BY_COMMAND = "optionsFor";

  private static final Map<String, DocumentNode> FILES = new TreeMap<>();
  private static final List<TableRequest> REQUESTS = new ArrayList<>();

  /** A call in the source. {@code file} or {@code table} is null where it is no literal. */
  private record TableRequest(String source, String method, String file, String table) {}

  @BeforeAll
  static void readFilesAndSources() throws IOException {
    Path tables = CATALOG.resolve("tables");
    for (Path file : CatalogFiles.below(tables, 2, ".json")) {
      String name = StringUtils.substringBeforeLast(tables.relativize(file).toString(), ".");
      FILES.put(name, ToolCatalog.load("tables/" + name + ".json"));
    }
    Path sources = CatalogFiles.ROOT.resolve("analyzer/src/main/java");
    for (Path source : CatalogFiles.below(sources, Integer.MAX_VALUE, ".java")) {
      Matcher call = CALL.matcher(Files.readString(source));
      while (call.find()) {
        String name = source.getFileName().toString();
        REQUESTS.add(new TableRequest(name, call.group(1), call.group(2), call.group(3)));
      }
    }
  }

  @Test
  void javaAndTheFilesNameTheSameTables() {
    assertThat(REQUESTS).isNotEmpty();
    assertThat(mismatches(REQUESTS)).isEmpty();
  }

  @Test
  void aMistypedNameIsReportedAsAMissingTableAndAnUnusedOne() {
    List<TableRequest> requests = new ArrayList<>(REQUESTS);
    requests.remove(new TableRequest("Gh.java", "names", "forge/gh", "offline"));
    requests.add(new TableRequest("Gh.java", "names", "forge/gh", "ofline"));

    assertThat(mismatches(requests))
        .containsExactly(
            "tables/forge/gh.json: Gh.java asks for the names \"ofline\", which are missing",
            "tables/forge/gh.json: nothing uses \"offline\"");
  }

  @Test
  void aTableOfAnotherKindCountsAsMissing() {
    assertThat(mismatches(List.of(new TableRequest("Gh.java", "options", "forge/gh", "offline"))))
        .contains(
            "tables/forge/gh.json: Gh.java asks for the options \"offline\", which are missing");
  }

  @Test
  void noCommandHasTwoTables() {
    FILES.forEach(
        (file, tables) ->
            assertThat(tables.entries().values())
                .flatMap(table -> table.get("commands").texts())
                .as(file)
                .doesNotHaveDuplicates());
  }

  @Test
  void theLongestCommandPicksTheOptions() {
    assertThat(ghOptions("repo", "create"))
        .isSameAs(ToolTables.options("forge/gh", "repositoryNew"));
    assertThat(ghOptions("repo", "view")).isSameAs(ToolTables.options("forge/gh", "repository"));
    assertThat(ghOptions("gist", "create")).isSameAs(ToolTables.options("forge/gh", "common"));
  }

  @Test
  void askingForAMissingTableFails() {
    assertThatThrownBy(() -> ToolTables.names("forge/gh", "ofline"))
        .hasMessage("tables/forge/gh.json has no table ofline");
  }

  private static OptionTable ghOptions(String... words) {
    return ToolTables.optionsFor("forge/gh", List.of(words));
  }

  private static List<String> mismatches(List<TableRequest> requests) {
    List<String> problems = new ArrayList<>();
    Set<DocumentNode> used = new HashSet<>();
    for (TableRequest request : requests) {
      if (request.method().equals(BY_COMMAND)) {
        useByCommand(request, used, problems);
      } else {
        use(request, used, problems);
      }
    }
    FILES.forEach(
        (file, tables) ->
            tables.entries().entrySet().stream()
                .filter(table -> !used.contains(table.getValue()))
                .forEach(table -> problems.add(at(file, "nothing uses \"%s\"", table.getKey()))));
    return problems;
  }

  private static void useByCommand(
      TableRequest request, Set<DocumentNode> used, List<String> problems) {
    List<String> commands = new ArrayList<>();
    for (Map.Entry<String, DocumentNode> table : tables(request).entries().entrySet()) {
      if (commands.addAll(table.getValue().get("commands").texts())) {
        use(
            new TableRequest(request.source(), "options", request.file(), table.getKey()),
            used,
            problems);
      }
    }
    if (!commands.contains("*")) {
      problems.add(at(request.file(), "%s needs a table for the command *", request.source()));
    }
  }

  private static void use(TableRequest request, Set<DocumentNode> used, List<String> problems) {
    DocumentNode table = tables(request).get(String.valueOf(request.table()));
    if (!table.isPresent() || !kind(table).equals(request.method())) {
      problems.add(
          at(
              request.file(),
              "%s asks for the %s \"%s\", which are missing",
              request.source(),
              request.method(),
              request.table()));
    } else if (used.add(table)) {
      for (String base : table.get("extends").texts()) {
        use(
            new TableRequest(request.table(), request.method(), request.file(), base),
            used,
            problems);
      }
    }
  }

  private static DocumentNode tables(TableRequest request) {
    return FILES.getOrDefault(String.valueOf(request.file()), DocumentNode.MISSING);
  }

  /** Returns the name of the method of {@link ToolTables} that reads the table. */
  private static String kind(DocumentNode table) {
    if (table.get("names").isPresent()) {
      return "names";
    }
    return table.get("map").isPresent() ? "map" : "options";
  }

  private static String at(String file, String format, Object... values) {
    return "tables/" + file + ".json: " + format.formatted(values);
  }
}
