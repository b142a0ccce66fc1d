package dev.hostgate.tool.code.value;

import dev.hostgate.tool.api.FileRef;
import dev.hostgate.value.PartialString;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an expression may give. */
public sealed interface CodeValue
    permits CodeValue.Constant,
        CodeValue.Scalar,
        CodeValue.ArgumentCount,
        CodeValue.Regex,
        CodeValue.FileText,
        CodeValue.Library,
        CodeValue.OneOf,
        SequenceValue,
        FieldMap,
        Closure {
  Library UNKNOWN = new Library("*", null);

  /** The values that have no parts. */
  enum Constant implements CodeValue {
    NULL,
    TRUE,
    FALSE
  }

  /** A string or number. A path, a parsed URL and an unsent request are their strings. */
  record Scalar(PartialString text, boolean number) implements CodeValue {}

  /** The length of the command line. No other number is trusted to decide which is greater. */
  record ArgumentCount(int count) implements CodeValue {}

  /** A regular expression, as written. */
  record Regex(String source) implements CodeValue {}

  /** An open file or its text, which is read only if something needs it. */
  record FileText(FileRef file) implements CodeValue {}

  /**
   * A module, function or object whose code is not read.
   *
   * @param name as the {@code CallTable} spells it, or {@code *} if nothing is known of it
   * @param baseUrl what a client was made with
   */
  record Library(String name, @Nullable CodeValue baseUrl) implements CodeValue {}

  /** Several possible values, none of which is itself a choice. */
  record OneOf(List<CodeValue> options) implements CodeValue {}
}
