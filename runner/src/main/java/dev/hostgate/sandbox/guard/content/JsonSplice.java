package dev.hostgate.sandbox.guard.content;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.google.common.collect.Sets;
import dev.hostgate.document.DocumentNode;
import java.util.List;
import java.util.StringJoiner;

/** Writes a JSON document in which some values come from another, laid out as agents do. */
final class JsonSplice {
  private static final String INDENT = "  ";

  private JsonSplice() {}

  /** Returns {@code base} with what {@code source} has, or lacks, at each path of keys. */
  static String of(DocumentNode base, DocumentNode source, List<List<String>> paths) {
    return object(base, source, paths, "\n") + "\n";
  }

  private static String object(
      DocumentNode base, DocumentNode source, List<List<String>> paths, String margin) {
    StringJoiner members = joiner("{", "}", margin);
    for (String key : Sets.union(base.entries().keySet(), source.entries().keySet())) {
      List<List<String>> below =
          paths.stream()
              .filter(path -> path.get(0).equals(key))
              .map(path -> path.subList(1, path.size()))
              .toList();
      DocumentNode whole = (below.isEmpty() ? base : source).get(key);
      if (!below.isEmpty() && !below.contains(List.<String>of())) {
        members.add(
            quote(key) + ": " + object(base.get(key), source.get(key), below, margin + INDENT));
      } else if (whole.isPresent()) {
        members.add(quote(key) + ": " + value(whole, margin + INDENT));
      }
    }
    return members.toString();
  }

  private static String value(DocumentNode value, String margin) {
    return switch (value.type()) {
      case MAP -> object(value, DocumentNode.MISSING, List.of(), margin);
      case LIST -> {
        StringJoiner items = joiner("[", "]", margin);
        value.items().forEach(item -> items.add(value(item, margin + INDENT)));
        yield items.toString();
      }
      case STRING -> quote(value.textOr(""));
      default -> value.textOr("null");
    };
  }

  private static StringJoiner joiner(String open, String close, String margin) {
    return new StringJoiner("," + margin + INDENT, open + margin + INDENT, margin + close)
        .setEmptyValue(open + close);
  }

  /** Half a surrogate pair, as in a text that was cut short, has no form in UTF-8. */
  private static String quote(String text) {
    StringBuilder quoted = new StringBuilder("\"");
    String.valueOf(JsonStringEncoder.getInstance().quoteAsString(text))
        .codePoints()
        .forEach(
            point -> {
              if (Character.getType(point) == Character.SURROGATE) {
                quoted.append("\\u").append(Integer.toHexString(point));
              } else {
                quoted.appendCodePoint(point);
              }
            });
    return quoted.append('"').toString();
  }
}
