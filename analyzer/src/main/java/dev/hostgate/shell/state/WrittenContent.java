package dev.hostgate.shell.state;

import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What a path or a pipe holds. Files are referred to, and read only if their text is needed. */
public sealed interface WrittenContent {
  /** Nothing is at the path. */
  record Missing() implements WrittenContent {}

  /** A folder; a copy of the one at {@code original} on the disk, if that is given. */
  record Folder(@Nullable String original) implements WrittenContent {}

  /** Text that the command wrote. */
  record Literal(PartialString text) implements WrittenContent {
    /** This is written by hand for the same reason as {@link VariableBinding#equals}. */
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Literal that && text.equals(that.text);
    }

    @Override
    public int hashCode() {
      return text.hashCode();
    }
  }

  /** What the file at this path held before the command ran. */
  record OnDisk(String path) implements WrittenContent {}

  /** What a file held before something replaced it, perhaps, by text that cannot be known. */
  record Outdated(WrittenContent old, String path) implements WrittenContent {}

  /** The output of a filter such as {@code tr}. */
  record Filtered(WrittenContent input, UnaryOperator<PartialString> filter, int size)
      implements WrittenContent {}

  /** One content after another. */
  record Joined(WrittenContent first, WrittenContent second, int size) implements WrittenContent {}

  static WrittenContent empty() {
    return new Literal(PartialString.EMPTY);
  }

  static WrittenContent unknown(String source) {
    return new Literal(PartialString.unknown(source));
  }

  /** Returns the number of pieces. */
  default int size() {
    return 1;
  }

  default WrittenContent filtered(UnaryOperator<PartialString> filter) {
    return bounded(new Filtered(this, filter, size() + 1));
  }

  default WrittenContent plus(WrittenContent more) {
    if (this instanceof Missing || equals(empty())) {
      return more;
    }
    if (more instanceof Literal tail && this instanceof Literal head) {
      return new Literal(head.text.plus(tail.text));
    }
    if (more instanceof Literal
        && this instanceof Joined joined
        && joined.second instanceof Literal) {
      return new Joined(joined.first, joined.second.plus(more), joined.size);
    }
    return bounded(new Joined(this, more, size() + more.size()));
  }

  private static WrittenContent bounded(WrittenContent content) {
    return content.size() > 128 ? unknown("text put together from too many pieces") : content;
  }

  /** Replaces all the contents that are files with one that stands for them all. */
  static List<WrittenContent> generalise(List<WrittenContent> contents) {
    List<WrittenContent> covered = new ArrayList<>();
    List<PartialString> texts = new ArrayList<>();
    for (WrittenContent content : contents) {
      if (content instanceof Missing || content instanceof Folder) {
        covered.add(content);
      } else {
        texts.add(
            content instanceof Literal literal
                ? literal.text
                : PartialString.unknown("text with too many possibilities"));
      }
    }
    if (!texts.isEmpty()) {
      covered.add(new Literal(StringGeneralisation.cover(texts)));
    }
    return covered;
  }
}
