package dev.hostgate.tool.catalog;

import static dev.hostgate.tool.catalog.CatalogFiles.JSON;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.hostgate.tool.support.SubcommandArguments;
import java.io.File;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/**
 * Adds the entry that docs/catalogue.md shows to a copy of the catalogue, and runs its examples.
 */
class CatalogPageTest {
  private static final String FAMILY = "clouds.json";

  @TempDir Path resources;
  @TempDir Path home;

  @Test
  void theEntryOfThePageWorksWithoutJava() throws Exception {
    String page = Files.readString(CatalogFiles.ROOT.resolve("docs/catalogue.md"));
    JsonNode entry = JSON.readTree(StringUtils.substringBetween(page, "```json", "```"));
    JsonNode family = JSON.readTree(CatalogFiles.CATALOG.resolve(FAMILY));
    family.withArrayProperty("programs").add(entry);
    assertThat(CatalogFiles.violations(CatalogFiles.schema("catalogue"), FAMILY, family)).isEmpty();

    Path folder = Files.createDirectories(resources.resolve("dev/hostgate/tool/catalog"));
    JSON.writeValue(folder.resolve(FAMILY), family);
    Files.createDirectory(home.resolve("project"));
    try (URLClassLoader loader = withResourcesFirst()) {
      Method labels =
          loader
              .loadClass(CatalogExamplesTest.class.getName())
              .getDeclaredMethod("labels", Path.class, String.class);
      labels.setAccessible(true);
      for (Map.Entry<String, JsonNode> example : entry.get("examples").properties()) {
        assertThat(labels.invoke(null, home, example.getKey()))
            .as(example.getKey())
            .isEqualTo(SubcommandArguments.names(example.getValue().asString()));
      }
    }
  }

  /** The catalogue is read once for each class loader, so the copy needs a loader of its own. */
  private URLClassLoader withResourcesFirst() throws Exception {
    List<URL> path = new ArrayList<>(List.of(resources.toUri().toURL()));
    for (String each :
        Splitter.on(File.pathSeparator).split(System.getProperty("java.class.path"))) {
      path.add(Path.of(each).toUri().toURL());
    }
    return new URLClassLoader(path.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
  }
}
