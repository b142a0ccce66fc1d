package dev.hostgate.tool.code.value;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Values by name: a map, an object, a class, a module or the variables of a scope. */
public final class FieldMap implements CodeValue {
  /** What the fields stand for, which says what a missing one is. */
  public enum Kind {
    /** All its keys are known, so any other is absent. */
    MAP,
    /** It may have more fields than are known. */
    OBJECT,
    CLASS,
    /** A missing name is looked up in the program's environment. */
    ENVIRONMENT
  }

  private static final int MAX_ANCESTORS = 32;

  public final Map<String, CodeValue> values = new LinkedHashMap<>();

  /** Where a missing name is looked for: an object's class, or a class's base. */
  public final @Nullable CodeValue parent;

  public Kind kind;
  private final int ancestors;

  public FieldMap(Kind kind, @Nullable CodeValue parent) {
    this.kind = kind;
    this.ancestors = parent instanceof FieldMap fields ? fields.ancestors + 1 : 0;
    this.parent = ancestors > MAX_ANCESTORS ? UNKNOWN : parent;
  }

  public static FieldMap map() {
    return new FieldMap(Kind.MAP, null);
  }

  public static FieldMap object() {
    return new FieldMap(Kind.OBJECT, null);
  }

  /** Returns a field of this or of a parent. */
  public @Nullable CodeValue find(String name) {
    for (CodeValue at = this; at instanceof FieldMap fields; at = fields.parent) {
      CodeValue value = fields.values.get(name);
      if (value != null) {
        return value;
      }
    }
    return null;
  }

  /** Notes that a field with an unknown name was set. */
  public void open() {
    kind = kind == Kind.MAP ? Kind.OBJECT : kind;
  }
}
