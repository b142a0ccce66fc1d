package dev.hostgate.tool.filters;

import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.DocumentNode;
import dev.hostgate.document.MalformedDocumentException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The plain filters of jq: paths such as {@code .a[0]."b"[]}, joined by {@code |} and {@code //},
 * with strings, {@code $variables}, {@code empty} and {@code select(path == "string")}.
 */
final class JqFilter {
  private static final int MAX_FILTER = 400;
  private static final int MAX_RESULTS = 4096;
  private static final String STRING = "\"(?<string>[^\"\\\\]*+)\"|\\$(?<variable>\\w++)";
  private static final Pattern LITERAL = Pattern.compile(STRING);
  private static final Pattern STEP =
      Pattern.compile(
          "\\.(?<name>[a-zA-Z_]\\w*+)|\\.\"(?<quoted>[^\"\\\\]*+)\""
              + "|\\.?\\[(?:(?<index>-?\\d{1,6})|"
              + STRING
              + ")?]");

  /** The filter is not a plain one, or jq would stop with an error. */
  private static final class NotPlainException extends Exception {
    private static final long serialVersionUID = 1L;

    NotPlainException() {
      super(null, null, false, false);
    }
  }

  private final String filter;
  private final Map<String, String> variables;
  private final boolean yaml;
  private int position;

  private JqFilter(String filter, Map<String, String> variables, boolean yaml) {
    this.filter = filter;
    this.variables = variables;
    this.yaml = yaml;
  }

  /** Returns what the filter gives, or null if that cannot be told. */
  static @Nullable List<DocumentNode> apply(
      String filter, Map<String, String> variables, DocumentNode document, boolean yaml) {
    if (filter.length() > MAX_FILTER || !document.isPresent()) {
      return null;
    }
    JqFilter reader = new JqFilter(filter.strip(), variables, yaml);
    try {
      List<DocumentNode> values = List.of(document);
      do {
        values = reader.stage(values);
      } while (reader.accept("|"));
      return reader.position == reader.filter.length() ? values : null;
    } catch (NotPlainException notPlain) {
      return null;
    }
  }

  /** Reads one stage of the pipeline again for each input, and once in any case to get past it. */
  private List<DocumentNode> stage(List<DocumentNode> inputs) throws NotPlainException {
    int start = position;
    List<DocumentNode> outputs = new ArrayList<>();
    alternatives(List.of());
    for (DocumentNode input : inputs) {
      position = start;
      outputs.addAll(alternatives(List.of(input)));
      require(outputs.size() <= MAX_RESULTS);
    }
    return outputs;
  }

  private List<DocumentNode> alternatives(List<DocumentNode> input) throws NotPlainException {
    List<DocumentNode> values = term(input);
    while (accept("//")) {
      List<DocumentNode> fallback = term(input);
      // YAML's reader does not tell a boolean from a string.
      require(!yaml || values.stream().noneMatch(value -> "false".equalsIgnoreCase(value.text())));
      List<DocumentNode> present = values.stream().filter(JqFilter::isTruthy).toList();
      values = present.isEmpty() ? fallback : present;
    }
    return values;
  }

  private static boolean isTruthy(DocumentNode value) {
    return value.type() == DocumentNode.Type.BOOLEAN ? value.isTrue() : !isNull(value);
  }

  private static boolean isNull(DocumentNode value) {
    return value.type() == DocumentNode.Type.MISSING || value.type() == DocumentNode.Type.NULL;
  }

  private List<DocumentNode> term(List<DocumentNode> input) throws NotPlainException {
    if (accept("empty")) {
      return List.of();
    }
    if (accept("select(")) {
      return steps(selected(input));
    }
    Matcher literal = match(LITERAL);
    if (literal == null) {
      return path(input);
    }
    DocumentNode value = string(valueOf(literal));
    return input.isEmpty() ? input : List.of(value);
  }

  private List<DocumentNode> selected(List<DocumentNode> input) throws NotPlainException {
    List<DocumentNode> compared = path(input);
    Matcher literal = accept("==") ? match(LITERAL) : null;
    if (literal == null || !accept(")") || compared.size() != input.size()) {
      throw new NotPlainException();
    }
    String wanted = valueOf(literal);
    // The yq in Go matches wildcards, and the two disagree on a number that equals a string.
    require(!yaml || wanted.matches("[a-zA-Z][\\w./-]*+"));
    boolean equal =
        compared.stream()
            .anyMatch(
                value -> value.type() == DocumentNode.Type.STRING && wanted.equals(value.text()));
    return equal ? input : List.of();
  }

  private List<DocumentNode> path(List<DocumentNode> input) throws NotPlainException {
    skipBlanks();
    require(filter.startsWith(".", position));
    int start = position;
    List<DocumentNode> values = steps(input);
    position = Math.max(position, start + 1);
    return values;
  }

  private List<DocumentNode> steps(List<DocumentNode> input) throws NotPlainException {
    List<DocumentNode> values = input;
    Matcher step = STEP.matcher(filter);
    while (step.region(position, filter.length()).lookingAt()) {
      position = step.end();
      List<DocumentNode> next = new ArrayList<>();
      for (DocumentNode value : values) {
        next.addAll(step(step, value));
        require(next.size() <= MAX_RESULTS);
      }
      values = next;
      position += filter.startsWith("?", position) ? 1 : 0;
    }
    return values;
  }

  private List<DocumentNode> step(Matcher step, DocumentNode value) throws NotPlainException {
    if (step.group().endsWith("[]")) {
      require(value.type() == DocumentNode.Type.LIST || value.type() == DocumentNode.Type.MAP);
      return value.type() == DocumentNode.Type.LIST
          ? value.items()
          : List.copyOf(value.entries().values());
    }
    if (step.group("index") != null) {
      require(value.type() == DocumentNode.Type.LIST || isNull(value));
      int written = Integer.parseInt(step.group("index"));
      int index = written < 0 ? value.items().size() + written : written;
      return List.of(
          index >= 0 && index < value.items().size()
              ? value.items().get(index)
              : DocumentNode.MISSING);
    }
    String key = step.group("name") != null ? step.group("name") : step.group("quoted");
    key = key != null ? key : valueOf(step);
    require(
        (value.type() == DocumentNode.Type.MAP || isNull(value))
            && !(yaml && key.matches(".*[*?].*")));
    return List.of(value.get(key));
  }

  private String valueOf(Matcher literal) throws NotPlainException {
    String variable = literal.group("variable");
    require(variable == null || variables.containsKey(variable));
    return Objects.requireNonNull(
        variable == null ? literal.group("string") : variables.get(variable));
  }

  private static DocumentNode string(String text) throws NotPlainException {
    require(!text.contains("\"") && !text.contains("\\"));
    try {
      return DocumentFormat.JSON.parse('"' + text + '"', "");
    } catch (MalformedDocumentException controlCharacter) {
      throw new NotPlainException();
    }
  }

  private @Nullable Matcher match(Pattern pattern) {
    skipBlanks();
    Matcher matcher = pattern.matcher(filter).region(position, filter.length());
    if (!matcher.lookingAt()) {
      return null;
    }
    position = matcher.end();
    return matcher;
  }

  private boolean accept(String word) {
    skipBlanks();
    boolean found = filter.startsWith(word, position);
    position += found ? word.length() : 0;
    return found;
  }

  private void skipBlanks() {
    while (position < filter.length() && Character.isWhitespace(filter.charAt(position))) {
      position++;
    }
  }

  private static void require(boolean condition) throws NotPlainException {
    if (!condition) {
      throw new NotPlainException();
    }
  }
}
