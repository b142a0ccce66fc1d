package dev.hostgate.redaction;

import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.document.JsonWriter;
import dev.hostgate.document.MalformedDocumentException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Makes the redacted copy of a JSON or YAML file. It is written as JSON, which is YAML too, with
 * each value on the line where it was. A key is the path to a value, as in {@code
 * clusters/cluster/server}; a pattern that ends in a slash keeps a map although it ends up empty.
 */
final class DocumentRedactor {
  /** YAML's aliases can make a small file stand for a huge tree. */
  private static final int MAX_VALUES = 200_000;

  private final SafeKeyFilter filter;
  private final StringBuilder kept = new StringBuilder();
  private int line = 1;
  private int values;

  private DocumentRedactor(SafeKeyFilter filter) {
    this.filter = filter;
  }

  /** Returns null if the text is malformed. */
  static @Nullable String of(DocumentFormat format, String text, SafeKeyFilter filter) {
    DocumentRedactor redactor = new DocumentRedactor(filter);
    try {
      boolean any = redactor.write("", "", format.parse(text, ""));
      if (redactor.values > MAX_VALUES) {
        return null;
      }
      return any ? redactor.kept + "\n" : "{}\n";
    } catch (MalformedDocumentException malformed) {
      return null;
    }
  }

  /** Writes {@code lead} and the value, or nothing if no part of the value is kept. */
  private boolean write(String lead, String key, DocumentNode data) {
    if (++values > MAX_VALUES) {
      return false;
    }
    int startLength = kept.length();
    int startLine = line;
    for (; line < data.line(); line++) {
      kept.append('\n');
    }
    kept.append(lead);
    boolean any =
        switch (data.type()) {
          case MAP -> writeMap(key, data);
          case LIST -> writeList(key, data);
          default -> writeScalar(key, data);
        };
    if (!any) {
      kept.setLength(startLength);
      line = startLine;
    }
    return any;
  }

  private boolean writeMap(String key, DocumentNode map) {
    kept.append('{');
    boolean any = false;
    for (Map.Entry<String, DocumentNode> entry : map.entries().entrySet()) {
      String name = entry.getKey();
      String lead = JsonWriter.quote(SafeKeyFilter.withoutLogin(name)) + ": ";
      any |=
          writeItem(
              lead, (key.isEmpty() ? "" : key + "/") + name.replace('/', '|'), entry.getValue());
    }
    close(any, '}');
    return any || filter.keeps(key + "/");
  }

  private boolean writeList(String key, DocumentNode list) {
    kept.append('[');
    boolean any = false;
    for (DocumentNode item : list.items()) {
      any |= writeItem("", key, item);
    }
    close(any, ']');
    return any;
  }

  private boolean writeItem(String lead, String key, DocumentNode item) {
    boolean written = write(lead, key, item);
    kept.append(written ? "," : "");
    return written;
  }

  private void close(boolean afterComma, char bracket) {
    kept.setLength(kept.length() - (afterComma ? 1 : 0));
    kept.append(bracket);
  }

  private boolean writeScalar(String key, DocumentNode scalar) {
    String text = scalar.text();
    if (text == null) {
      kept.append("{}");
      return filter.keeps(key + "/");
    }
    String value = filter.valueOrName(key, text);
    if (value != null) {
      boolean bare =
          scalar.type() == DocumentNode.Type.NUMBER
              || value.equals("true")
              || value.equals("false");
      kept.append(bare ? value : JsonWriter.quote(value));
    }
    return value != null;
  }
}
