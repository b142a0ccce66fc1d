package dev.hostgate.tool.catalog;

import dev.hostgate.document.DocumentNode;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One file of the catalogue, with its entries by the names of their programs. */
final class CatalogFamily {
  private final DocumentNode document;
  private final Map<String, CatalogEntry> byName = new HashMap<>();

  CatalogFamily(DocumentNode document) {
    this.document = document;
    for (DocumentNode program : document.get("programs").items()) {
      CatalogEntry entry = new CatalogEntry(program);
      for (DocumentNode name : program.get("names").items()) {
        byName.put(name.textOr(""), entry);
      }
    }
  }

  DocumentNode document() {
    return document;
  }

  @Nullable CatalogEntry entry(String program) {
    return byName.get(program);
  }
}
