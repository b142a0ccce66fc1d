package dev.hostgate.shell.state;

import dev.hostgate.grammar.LineIndex;
import dev.hostgate.grammar.tree.Span;
import dev.hostgate.value.PartialString;
import org.jspecify.annotations.Nullable;

/** A shell text that is being run: the command itself, a script, or a string given to a shell. */
public final class ShellSource {
  private final PartialString text;
  private final boolean isCommand;
  private final @Nullable String file;
  private final PartialString invokedAs;
  private final boolean usesLastArgument;
  private @Nullable LineIndex lines;

  private ShellSource(
      PartialString text, boolean isCommand, @Nullable String file, PartialString invokedAs) {
    this.text = text;
    this.isCommand = isCommand;
    this.file = file;
    this.invokedAs = invokedAs;
    this.usesLastArgument = text.contains("$_") || text.contains("${_");
  }

  public static ShellSource command(String text) {
    return new ShellSource(PartialString.of(text), true, null, PartialString.EMPTY);
  }

  /** A script, with the name under which it is shown and its path as {@code BASH_SOURCE} has it. */
  public static ShellSource script(PartialString text, String file, PartialString invokedAs) {
    return new ShellSource(text, false, file, invokedAs);
  }

  public static ShellSource string(PartialString text, PartialString invokedAs) {
    return new ShellSource(text, false, null, invokedAs);
  }

  public PartialString text() {
    return text;
  }

  /** Tells whether this is the analysed command, in which findings are placed. */
  public boolean isCommand() {
    return isCommand;
  }

  public boolean isScript() {
    return file != null;
  }

  /** Returns the name under which a script is shown, or null for any other text. */
  public @Nullable String file() {
    return file;
  }

  public PartialString invokedAs() {
    return invokedAs;
  }

  /** Tells whether {@code $_} is worth keeping up to date. */
  public boolean usesLastArgument() {
    return usesLastArgument;
  }

  public String textAt(Span span) {
    return text.chars().substring(span.start(), span.end());
  }

  /** Returns {@code file:line} for a script, {@code line N} for the command, else null. */
  public @Nullable String locate(Span span) {
    if (file == null && !isCommand) {
      return null;
    }
    if (lines == null) {
      lines = new LineIndex(text.chars());
    }
    return (file == null ? "line " : file + ":")
        + lines.line(Math.min(span.start(), text.length()));
  }
}
