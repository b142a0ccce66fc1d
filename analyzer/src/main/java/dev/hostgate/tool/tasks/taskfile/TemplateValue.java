package dev.hostgate.tool.tasks.taskfile;

import dev.hostgate.value.PartialString;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A value in a Taskfile's template.
 *
 * @param text how it is printed
 * @param items null unless it is a list
 * @param truth null if it cannot be said how {@code if} takes it
 */
record TemplateValue(
    PartialString text, @Nullable List<PartialString> items, @Nullable Boolean truth) {
  static final TemplateValue EMPTY = of(PartialString.EMPTY);

  static TemplateValue of(PartialString text) {
    Boolean truth = (text.knownPrefix().isEmpty() && !text.isKnown()) ? null : !text.isEmpty();
    return new TemplateValue(text, null, truth);
  }

  static TemplateValue of(boolean truth) {
    return new TemplateValue(PartialString.of(String.valueOf(truth)), null, truth);
  }

  static TemplateValue of(List<PartialString> items) {
    return new TemplateValue(
        PartialString.of("[").plus(PartialString.join(" ", items)).plus("]"),
        items,
        !items.isEmpty());
  }

  static TemplateValue unknown(String source) {
    return of(PartialString.unknown(source));
  }

  /** The reader of YAML does not tell {@code false} from {@code "false"}, which is true. */
  static TemplateValue ofScalar(PartialString text) {
    return text.is("false") || text.is("0") ? new TemplateValue(text, null, null) : of(text);
  }
}
