package dev.hostgate.program.everyday;

import dev.hostgate.data.Data;
import dev.hostgate.data.Format;
import dev.hostgate.data.MalformedDataException;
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
  static @Nullable List<Data> apply(
      String filter, Map<String, String> variables, Data document, boolean yaml) {
    if (filter.length() > MAX_FILTER || !document.isPresent()) {
      return null;
    }
    JqFilter reader = new JqFilter(filter.strip(), variables, yaml);
    try {
      List<Data> values = List.of(document);
      do {
        values = reader.stage(values);
      } while (reader.accept("|"));
      return reader.position == reader.filter.length() ? values : null;
    } catch (NotPlainException notPlain) {
      return null;
    }
  }

  /** Reads one stage of the pipeline again for each input, and once in any case to get past it. */
  private List<Data> stage(List<Data> inputs) throws NotPlainException {
    int start = position;
    List<Data> outputs = new ArrayList<>();
    alternatives(List.of());
    for (Data input : inputs) {
      position = start;
      outputs.addAll(alternatives(List.of(input)));
      require(outputs.size() <= MAX_RESULTS);
    }
    return outputs;
  }

  private List<Data> alternatives(List<Data> input) throws NotPlainException {
    List<Data> values = term(input);
    while (accept("//")) {
      List<Data> fallback = term(input);
      // YAML's reader does not tell a boolean from a string.
      require(!yaml || values.stream().noneMatch(value -> "false".equalsIgnoreCase(value.text())));
      List<Data> present = values.stream().filter(JqFilter::isTruthy).toList();
      values = present.isEmpty() ? fallback : present;
    }
    return values;
  }

  private static boolean isTruthy(Data value) {
    return value.type() == Data.Type.BOOLEAN ? value.isTrue() : !isNull(value);
  }

  private static boolean isNull(Data value) {
    return value.type() == Data.Type.MISSING || value.type() == Data.Type.NULL;
  }

  private List<Data> term(List<Data> input) throws NotPlainException {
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
    Data value = string(valueOf(literal));
    return input.isEmpty() ? input : List.of(value);
  }

  private List<Data> selected(List<Data> input) throws NotPlainException {
    List<Data> compared = path(input);
    Matcher literal = accept("==") ? match(LITERAL) : null;
    if (literal == null || !accept(")") || compared.size() != input.size()) {
      throw new NotPlainException();
    }
    String wanted = valueOf(literal);
    // The yq in Go matches wildcards, and the two disagree on a number that equals a string.
    require(!yaml || wanted.matches("[a-zA-Z][\\w./-]*+"));
    boolean equal =
        compared.stream()
            .anyMatch(value -> value.type() == Data.Type.STRING && wanted.equals(value.text()));
    return equal ? input : List.of();
  }

  private List<Data> path(List<Data> input) throws NotPlainException {
    skipBlanks();
    require(filter.startsWith(".", position));
    int start = position;
    List<Data> values = steps(input);
    position = Math.max(position, start + 1);
    return values;
  }

  private List<Data> steps(List<Data> input) throws NotPlainException {
    List<Data> values = input;
    Matcher step = STEP.matcher(filter);
    while (step.region(position, filter.length()).lookingAt()) {
      position = step.end();
      List<Data> next = new ArrayList<>();
      for (Data value : values) {
        next.addAll(step(step, value));
        require(next.size() <= MAX_RESULTS);
      }
      values = next;
      position += filter.startsWith("?", position) ? 1 : 0;
    }
    return values;
  }

  private List<Data> step(Matcher step, Data value) throws NotPlainException {
    if (step.group().endsWith("[]")) {
      require(value.type() == Data.Type.LIST || value.type() == Data.Type.MAP);
      return value.type() == Data.Type.LIST ? value.items() : List.copyOf(value.entries().values());
    }
    if (step.group("index") != null) {
      require(value.type() == Data.Type.LIST || isNull(value));
      int written = Integer.parseInt(step.group("index"));
      int index = written < 0 ? value.items().size() + written : written;
      return List.of(
          index >= 0 && index < value.items().size() ? value.items().get(index) : Data.MISSING);
    }
    String key = step.group("name") != null ? step.group("name") : step.group("quoted");
    key = key != null ? key : valueOf(step);
    require((value.type() == Data.Type.MAP || isNull(value)) && !(yaml && key.matches(".*[*?].*")));
    return List.of(value.get(key));
  }

  private String valueOf(Matcher literal) throws NotPlainException {
    String variable = literal.group("variable");
    require(variable == null || variables.containsKey(variable));
    return Objects.requireNonNull(
        variable == null ? literal.group("string") : variables.get(variable));
  }

  private static Data string(String text) throws NotPlainException {
    require(!text.contains("\"") && !text.contains("\\"));
    try {
      return Format.JSON.parse('"' + text + '"', "");
    } catch (MalformedDataException controlCharacter) {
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
