package dev.hostgate.document;

import com.google.common.base.CharMatcher;
import com.google.common.base.Preconditions;
import com.google.common.collect.Iterables;
import java.util.List;

/**
 * Adds values to JSON with comments, and removes them. It changes only the characters concerned,
 * and adds in the manner of those around them, so all else that a person wrote stays as it is.
 */
public final class JsonEditor {
  private static final CharMatcher BLANK = CharMatcher.anyOf(" \t");
  private static final CharMatcher LINE_END = CharMatcher.anyOf("\r\n");

  private final String text;
  private final DocumentNode root;
  private final String newline;

  /** {@code text} must be valid. */
  public JsonEditor(String text) {
    this.text = text;
    try {
      root = JsonReader.COMMENTS_AND_TRAILING_COMMAS.read(text, "");
    } catch (MalformedJsonException e) {
      throw new IllegalArgumentException(e);
    }
    int first = LINE_END.indexIn(text);
    newline = first < 0 ? "\n" : text.startsWith("\r\n", first) ? "\r\n" : "" + text.charAt(first);
  }

  /**
   * Returns the text with JSON values at the end of a list, which is made if need be. As much of
   * the path as exists must have the right types.
   */
  public String append(List<String> list, List<String> values) {
    return insert(root, new Addition(list, values, true));
  }

  /** Returns the text with a member that it lacks. The objects above it are made if need be. */
  public String put(List<String> member, String value) {
    return insert(root, new Addition(member, List.of(value), false));
  }

  /**
   * Returns the text without a value, and without each object or list above it that this leaves
   * with nothing in it, not even a comment.
   *
   * @param path the name of each member and the number of each item, which must exist
   */
  public String remove(List<?> path) {
    List<?> above = path.subList(0, path.size() - 1);
    DocumentNode parent = find(above);
    String removed = remove(parent, find(path));
    String rest =
        removed.substring(
            parent.start() + 1, parent.end() - 1 - (text.length() - removed.length()));
    return !above.isEmpty() && CharMatcher.whitespace().matchesAllOf(rest)
        ? remove(above)
        : removed;
  }

  private String remove(DocumentNode parent, DocumentNode value) {
    List<DocumentNode> all = childrenOf(parent);
    int index = all.indexOf(value);
    int before = index == 0 ? parent.start() + 1 : all.get(index - 1).end();
    int after = index == all.size() - 1 ? parent.end() - 1 : all.get(index + 1).keyStart();
    int leading = commaIn(before, value.keyStart());
    int following = commaIn(value.end(), after);
    StringBuilder out = new StringBuilder(text);
    if (following >= 0) {
      out.deleteCharAt(following);
    }
    int from = value.keyStart();
    int to = value.end();
    while (BLANK.matches(out.charAt(from - 1))) {
      from--;
    }
    while (BLANK.matches(out.charAt(to))) {
      to++;
    }
    if (LINE_END.matches(out.charAt(from - 1)) && LINE_END.matches(out.charAt(to))) {
      out.delete(from, to + (out.charAt(to) == '\r' && out.charAt(to + 1) == '\n' ? 2 : 1));
    } else if (following >= 0 && "\r\n}]".indexOf(out.charAt(to)) < 0) {
      out.delete(value.keyStart(), to);
    } else {
      out.delete(from, value.end());
    }
    return (following < 0 && leading >= 0 ? out.deleteCharAt(leading) : out).toString();
  }

  private DocumentNode find(List<?> path) {
    DocumentNode at = root;
    for (Object step : path) {
      at = step instanceof Integer index ? at.listItems().get(index) : at.get(step.toString());
    }
    Preconditions.checkArgument(at.isPresent(), "nothing at %s", path);
    return at;
  }

  private static List<DocumentNode> childrenOf(DocumentNode parent) {
    return parent.type() == DocumentNode.Type.LIST
        ? parent.listItems()
        : parent.members().stream().map(DocumentNode.Member::value).toList();
  }

  /** What to add: values below keys. The last key is that of a list, or else of the one value. */
  private record Addition(List<String> keys, List<String> values, boolean intoList) {
    Addition inner() {
      return new Addition(keys.subList(1, keys.size()), values, intoList);
    }

    String inline() {
      return keys.isEmpty() ? String.join(", ", values) : member(inner().inline());
    }

    String lines(String indent, String step, String newline) {
      if (keys.isEmpty()) {
        return indent + String.join("," + newline + indent, values);
      }
      return keys.size() == 1 && !intoList
          ? indent + inline()
          : indent
              + member(newline + inner().lines(indent + step, step, newline) + newline + indent);
    }

    private String member(String content) {
      String value =
          keys.size() > 1 ? "{" + content + "}" : intoList ? "[" + content + "]" : content;
      return JsonWriter.quote(keys.get(0)) + ": " + value;
    }
  }

  private String insert(DocumentNode parent, Addition addition) {
    if (!parent.isPresent()) {
      boolean atLineStart = text.isEmpty() || LINE_END.matches(text.charAt(text.length() - 1));
      String body = "{" + newline + addition.lines("  ", "  ", newline) + newline + "}" + newline;
      return text + (atLineStart ? "" : newline) + body;
    }
    if (!addition.keys().isEmpty() && parent.has(addition.keys().get(0))) {
      return insert(parent.get(addition.keys().get(0)), addition.inner());
    }
    DocumentNode last = Iterables.getLast(childrenOf(parent), null);
    int lastEnd = last == null ? parent.start() + 1 : last.end();
    int close = parent.end() - 1;
    StringBuilder out = new StringBuilder(text);
    String outer = text.substring(lineStart(close), close);
    if (!BLANK.matchesAllOf(outer)) {
      return out.insert(lastEnd, (last == null ? "" : ", ") + addition.inline()).toString();
    }
    String indent =
        last == null || lineStart(last.keyStart()) <= parent.start()
            ? outer + (outer.contains("\t") ? "\t" : "  ")
            : indentAt(last.keyStart());
    String step = indent.length() > outer.length() ? indent.substring(outer.length()) : "  ";
    boolean trailingComma = commaIn(lastEnd, close) >= 0;
    out.insert(
        lineStart(close),
        addition.lines(indent, step, newline) + (trailingComma ? "," : "") + newline);
    return (last == null || trailingComma ? out : out.insert(lastEnd, ',')).toString();
  }

  /**
   * Returns the offset of the comma between two tokens, or -1. Beside it there are only blanks and
   * comments.
   */
  private int commaIn(int from, int to) {
    int at = from;
    while (at < to && text.charAt(at) != ',') {
      if (text.startsWith("//", at)) {
        at = LINE_END.indexIn(text, at);
      } else {
        at = text.startsWith("/*", at) ? text.indexOf("*/", at + 2) + 2 : at + 1;
      }
    }
    return at < to ? at : -1;
  }

  private int lineStart(int offset) {
    return Math.max(text.lastIndexOf('\n', offset), text.lastIndexOf('\r', offset)) + 1;
  }

  private String indentAt(int offset) {
    int start = lineStart(offset);
    return text.substring(start, BLANK.negate().indexIn(text, start));
  }
}
