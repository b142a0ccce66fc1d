package dev.hostgate.program.code;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Values by name: a map, an object, a class, a module or the variables of a scope. */
final class Fields implements CodeValue {
  /** What the fields stand for, which says what a missing one is. */
  enum Kind {
    /** All its keys are known, so any other is absent. */
    MAP,
    /** It may have more fields than are known. */
    OBJECT,
    CLASS,
    /** A missing name is looked up in the program's environment. */
    ENVIRONMENT
  }

  private static final int MAX_ANCESTORS = 32;

  final Map<String, CodeValue> values = new LinkedHashMap<>();

  /** Where a missing name is looked for: an object's class, or a class's base. */
  final @Nullable CodeValue parent;

  Kind kind;
  private final int ancestors;

  Fields(Kind kind, @Nullable CodeValue parent) {
    this.kind = kind;
    this.ancestors = parent instanceof Fields fields ? fields.ancestors + 1 : 0;
    this.parent = ancestors > MAX_ANCESTORS ? UNKNOWN : parent;
  }

  static Fields map() {
    return new Fields(Kind.MAP, null);
  }

  static Fields object() {
    return new Fields(Kind.OBJECT, null);
  }

  /** Returns a field of this or of a parent. */
  @Nullable CodeValue find(String name) {
    for (CodeValue at = this; at instanceof Fields fields; at = fields.parent) {
      CodeValue value = fields.values.get(name);
      if (value != null) {
        return value;
      }
    }
    return null;
  }

  /** Notes that a field with an unknown name was set. */
  void open() {
    kind = kind == Kind.MAP ? Kind.OBJECT : kind;
  }
}
