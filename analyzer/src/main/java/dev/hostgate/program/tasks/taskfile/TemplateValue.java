package dev.hostgate.program.tasks.taskfile;

import dev.hostgate.text.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A value in a Taskfile's template.
 *
 * @param text how it is printed
 * @param items null unless it is a list
 * @param truth null if it cannot be said how {@code if} takes it
 */
record TemplateValue(Text text, @Nullable List<Text> items, @Nullable Boolean truth) {
  static final TemplateValue EMPTY = of(Text.EMPTY);

  static TemplateValue of(Text text) {
    Boolean truth = (text.knownPrefix().isEmpty() && !text.isKnown()) ? null : !text.isEmpty();
    return new TemplateValue(text, null, truth);
  }

  static TemplateValue of(boolean truth) {
    return new TemplateValue(Text.of(String.valueOf(truth)), null, truth);
  }

  static TemplateValue of(List<Text> items) {
    return new TemplateValue(
        Text.of("[").plus(Text.join(" ", items)).plus("]"), items, !items.isEmpty());
  }

  static TemplateValue unknown(String source) {
    return of(Text.unknown(source));
  }

  /** The reader of YAML does not tell {@code false} from {@code "false"}, which is true. */
  static TemplateValue ofScalar(Text text) {
    return text.is("false") || text.is("0") ? new TemplateValue(text, null, null) : of(text);
  }
}
