package dev.hostgate.agent.tool;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An edit that replaces text. Each agent corrects a model's mistakes in its own way, so the result
 * is worked out only if there is nothing to correct.
 *
 * @param old the text to replace, or empty to create a file
 * @param all whether the text may occur more than once
 */
record TextReplacement(String old, String text, boolean all) {
  /** A client that trims lines would turn this into a line that is continued. */
  private static final Pattern BLANKS_AFTER_BACKSLASH = Pattern.compile("\\\\[ \\t]++(\\R|$)");

  /** What JavaScript's String.replace expands in the new text. */
  private static final Pattern SUBSTITUTION = Pattern.compile("\\$[$&`']");

  /** Tells whether a client puts new text into the file with no change that could matter. */
  static boolean isWrittenAsItIs(String text, boolean unescapes) {
    return UTF_8.newEncoder().canEncode(text)
        && (text.indexOf('\\') < 0 || !(unescapes || BLANKS_AFTER_BACKSLASH.matcher(text).find()));
  }

  /** Returns the text after the edits, or null if clients may differ on it. */
  static @Nullable String apply(List<TextReplacement> edits, String before) {
    // Clients convert line ends, and some look for each edit in the text as it was at first.
    String text = edits.isEmpty() || before.indexOf('\r') >= 0 ? null : before;
    for (TextReplacement edit : edits) {
      text = text == null || edit.applyTo(before) == null ? null : edit.applyTo(text);
    }
    return text;
  }

  private @Nullable String applyTo(String before) {
    if (old.isEmpty()) {
      return before.isEmpty() ? text : null;
    }
    int at = before.indexOf(old);
    // Claude Code removes the line end after deleted text too.
    boolean joinsLines = text.isEmpty() && !old.endsWith("\n") && before.contains(old + "\n");
    boolean ambiguous = !all && before.indexOf(old, at + 1) >= 0;
    return at < 0 || ambiguous || joinsLines || SUBSTITUTION.matcher(text).find()
        ? null
        : before.replace(old, text);
  }
}
