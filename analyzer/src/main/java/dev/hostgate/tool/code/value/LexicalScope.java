package dev.hostgate.tool.code.value;

import dev.hostgate.tool.api.FileRef;
import org.jspecify.annotations.Nullable;

/**
 * The variables of a module, function or block.
 *
 * @param file null for inline code
 */
public record LexicalScope(
    FieldMap variables, @Nullable LexicalScope outer, @Nullable FileRef file) {
  public LexicalScope inner() {
    return new LexicalScope(FieldMap.object(), this, file);
  }

  public @Nullable CodeValue find(String name) {
    for (LexicalScope at = this; at != null; at = at.outer) {
      CodeValue value = at.variables.values.get(name);
      if (value != null) {
        return value;
      }
    }
    return null;
  }

  /** Returns the nearest variables that have this name, or else this scope's own. */
  public FieldMap holder(String name) {
    for (LexicalScope at = this; at != null; at = at.outer) {
      if (at.variables.values.containsKey(name)) {
        return at.variables;
      }
    }
    return variables;
  }

  public void define(String name, CodeValue value) {
    variables.values.put(name, value);
  }
}
