package dev.hostgate.program.code;

import dev.hostgate.program.FileRef;
import org.jspecify.annotations.Nullable;

/**
 * The variables of a module, function or block.
 *
 * @param file null for inline code
 */
record LexicalScope(Fields variables, @Nullable LexicalScope outer, @Nullable FileRef file) {
  LexicalScope inner() {
    return new LexicalScope(Fields.object(), this, file);
  }

  @Nullable CodeValue find(String name) {
    for (LexicalScope at = this; at != null; at = at.outer) {
      CodeValue value = at.variables.values.get(name);
      if (value != null) {
        return value;
      }
    }
    return null;
  }

  /** Returns the nearest variables that have this name, or else this scope's own. */
  Fields holder(String name) {
    for (LexicalScope at = this; at != null; at = at.outer) {
      if (at.variables.values.containsKey(name)) {
        return at.variables;
      }
    }
    return variables;
  }

  void define(String name, CodeValue value) {
    variables.values.put(name, value);
  }
}
