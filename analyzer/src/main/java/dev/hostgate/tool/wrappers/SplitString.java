package dev.hostgate.tool.wrappers;

import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The small language of {@code env -S}: blanks, quotes, escapes, comments and {@code ${NAME}}. */
final class SplitString {
  private static final String ESCAPES = "fnrtv_";
  private static final String ESCAPED = "\f\n\r\t\013 ";

  private final List<PartialString> words = new ArrayList<>();
  private final StringBuilder word = new StringBuilder();
  private final PartialString string;
  private boolean started;
  private char quote;
  private long length;

  private SplitString(PartialString string) {
    this.string = string;
  }

  static List<PartialString> split(ToolCall call, PartialString string) {
    SplitString splitter = new SplitString(string.asWords());
    splitter.scan(call);
    splitter.endWord();
    return splitter.words;
  }

  private void scan(ToolCall call) {
    String chars = string.chars();
    int next = 0;
    while (next < chars.length()) {
      char c = chars.charAt(next++);
      if (quote == 0 && c == '#' && !started) {
        return;
      } else if (quote == 0 && Character.isWhitespace(c)) {
        endWord();
      } else if (c == quote || (quote == 0 && (c == '"' || c == '\''))) {
        quote = quote == 0 ? c : 0;
        started = true;
      } else if (c == '\\' && next < chars.length()) {
        if (!escape(chars.charAt(next++))) {
          return;
        }
      } else if (quote != '\'' && chars.startsWith("${", next - 1)) {
        int end = chars.indexOf('}', next);
        if (end < 0) {
          return;
        }
        add(
            Objects.requireNonNullElse(
                    call.env(chars.substring(next + 1, end)), PartialString.EMPTY)
                .chars());
        next = end + 1;
      } else {
        add(String.valueOf(c));
      }
    }
  }

  /** Returns false for the escape that ends the string. */
  private boolean escape(char c) {
    if (quote == '\'') {
      add(c == '\'' || c == '\\' ? String.valueOf(c) : "\\" + c);
    } else if (c == 'c') {
      return false;
    } else if (c == '_' && quote == 0) {
      endWord();
    } else {
      int index = ESCAPES.indexOf(c);
      add(String.valueOf(index < 0 ? c : ESCAPED.charAt(index)));
    }
    return true;
  }

  private void add(String chars) {
    length += chars.length();
    word.append(length > ArgumentMarkers.MAX_FILLED ? String.valueOf(Hole.WORDS.mark()) : chars);
    started |= !chars.isEmpty();
  }

  private void endWord() {
    if (started) {
      words.add(string.derive(word.toString()));
    }
    word.setLength(0);
    started = false;
  }
}
