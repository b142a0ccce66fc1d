package dev.hostgate.shell.state;

import dev.hostgate.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What a path or a pipe holds. Files are referred to, and read only if their text is needed. */
public sealed interface Content {
  /** Nothing. */
  record Missing() implements Content {}

  /** A folder; a copy of the one at {@code original} on the disk, if that is given. */
  record Folder(@Nullable String original) implements Content {}

  /** Text that the command wrote. */
  record Literal(Text text) implements Content {
    /** Written out for the same reason as {@link Binding#equals}. */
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
  record OnDisk(String path) implements Content {}

  /** What a file held before something replaced it, perhaps, by text that cannot be known. */
  record Outdated(Content old, String path) implements Content {}

  /** The output of a filter such as {@code tr}. */
  record Filtered(Content input, UnaryOperator<Text> filter, int size) implements Content {}

  /** One content after another. */
  record Joined(Content first, Content second, int size) implements Content {}

  static Content empty() {
    return new Literal(Text.EMPTY);
  }

  static Content unknown(String source) {
    return new Literal(Text.unknown(source));
  }

  /** Returns the number of pieces. */
  default int size() {
    return 1;
  }

  default Content filtered(UnaryOperator<Text> filter) {
    return bounded(new Filtered(this, filter, size() + 1));
  }

  default Content plus(Content more) {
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

  private static Content bounded(Content content) {
    return content.size() > 128 ? unknown("text put together from too many pieces") : content;
  }

  /** Covers all files among the contents with one. */
  static List<Content> generalise(List<Content> contents) {
    List<Content> covered = new ArrayList<>();
    List<Text> texts = new ArrayList<>();
    for (Content content : contents) {
      if (content instanceof Missing || content instanceof Folder) {
        covered.add(content);
      } else {
        texts.add(
            content instanceof Literal literal
                ? literal.text
                : Text.unknown("text with too many possibilities"));
      }
    }
    if (!texts.isEmpty()) {
      covered.add(new Literal(Generalisation.cover(texts)));
    }
    return covered;
  }
}
