package dev.hostgate.tool.catalog;

import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.document.MalformedDocumentException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The catalogue's files in the source tree, and their schemas. */
final class CatalogFiles {
  static final Path ROOT = Path.of(System.getProperty("hostgate.root"));
  static final Path CATALOG = ROOT.resolve("analyzer/src/main/resources/dev/hostgate/tool/catalog");
  static final JsonMapper JSON =
      JsonMapper.builder().enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION).build();

  private CatalogFiles() {}

  /** Returns the files with an ending that are at most {@code depth} levels below a folder. */
  static List<Path> below(Path folder, int depth, String ending) throws IOException {
    try (Stream<Path> files = Files.walk(folder, depth)) {
      return files.filter(file -> file.toString().endsWith(ending)).sorted().toList();
    }
  }

  /** Returns the families in full. {@link ToolCatalog} leaves out their examples. */
  static List<DocumentNode> families() {
    try {
      List<DocumentNode> families = new ArrayList<>();
      for (Path file : below(CATALOG, 1, ".json")) {
        families.add(
            DocumentFormat.JSON.parse(Files.readString(file), file.getFileName().toString()));
      }
      return families;
    } catch (IOException | MalformedDocumentException e) {
      throw new AssertionError(e);
    }
  }

  static Schema schema(String name) {
    SchemaRegistryConfig config =
        SchemaRegistryConfig.builder().locale(Locale.ENGLISH).formatAssertionsEnabled(true).build();
    return SchemaRegistry.withDefaultDialect(
            SpecificationVersion.DRAFT_2020_12, builder -> builder.schemaRegistryConfig(config))
        .getSchema(JSON.readTree(ROOT.resolve("docs/schemas/" + name + ".schema.json")));
  }

  /** Returns one line for each violation, with the file's name and the path to the key. */
  static List<String> violations(Schema schema, Object file, JsonNode content) {
    return schema.validate(content).stream()
        .map(error -> file + ": " + error.getInstanceLocation() + ": " + error.getMessage())
        .toList();
  }
}
