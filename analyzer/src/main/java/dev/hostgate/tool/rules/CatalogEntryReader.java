package dev.hostgate.tool.rules;

import dev.hostgate.document.DocumentNode;
import dev.hostgate.tool.support.OptionTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/**
 * Reads the templates of one catalogue entry, and rejects a placeholder that is not defined.
 *
 * @param valueNames the values that have been defined so far
 */
record CatalogEntryReader(OptionTable table, Set<String> valueNames) {
  List<RuleTemplate> templates(DocumentNode list) {
    List<RuleTemplate> templates = new ArrayList<>();
    for (String written : list.texts()) {
      RuleTemplate template = new RuleTemplate(written);
      for (String name : template.placeholders()) {
        if (!isDefined(name)) {
          throw new IllegalArgumentException(list.origin() + ": unknown placeholder " + name);
        }
      }
      templates.add(template);
    }
    return List.copyOf(templates);
  }

  private boolean isDefined(String name) {
    return name.startsWith("-")
        ? table.canonicalName(StringUtils.stripEnd(name, "*")) != null
        : valueNames.contains(name) || name.matches("\\$\\w+\\*?|#?[1-9]|last|\\*|\\?.+");
  }
}
