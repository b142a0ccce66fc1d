package dev.hostgate.tool.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hostgate.document.DocumentNode;
import java.util.List;
import org.junit.jupiter.api.Test;

class CatalogDescriptionsTest {
  @Test
  void everyProgramHasOneEntryThatIsDescribedAndLoads() {
    List<DocumentNode> programs =
        ToolCatalog.families().stream().flatMap(f -> f.get("programs").items().stream()).toList();
    assertThat(programs).allSatisfy(each -> assertThat(each.get("reads").text()).isNotBlank());
    assertThat(programs.stream().flatMap(each -> each.get("names").texts().stream()))
        .doesNotHaveDuplicates()
        .allSatisfy(name -> assertThat(ToolCatalog.find(name)).as(name).isNotNull());
  }
}
