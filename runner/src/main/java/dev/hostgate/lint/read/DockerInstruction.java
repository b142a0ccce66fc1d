package dev.hostgate.lint.read;

import com.google.common.base.Ascii;
import dev.hostgate.document.DocumentFormat;
import dev.hostgate.document.MalformedDocumentException;
import dev.hostgate.lint.source.MalformedFileException;
import dev.hostgate.value.Snippet;
import java.util.ArrayList;
import java.util.List;
import java.util.ListIterator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * One instruction of a Dockerfile, cut out as BuildKit does it.
 *
 * @param flags the words that start with two dashes, before {@code rest}
 * @param heredocs the lines of each here-document, the last being its delimiter
 */
record DockerInstruction(
    String keyword,
    int start,
    int end,
    List<Snippet> flags,
    Snippet rest,
    List<List<Snippet>> heredocs) {

  static final Pattern HEREDOC = Pattern.compile("\\d*+<<-?(['\"]?)([^\\s<'\"]++)\\1");

  private static final Pattern DIRECTIVE = Pattern.compile("#\\s*+(\\w++)\\s*+=\\s*+(\\S++)\\s*+");
  private static final Pattern KEYWORD = Pattern.compile("(?i)\\s*+(?:ONBUILD\\s++)?(\\S++)\\s*+");
  private static final Pattern FLAG = Pattern.compile("(--\\S++)\\s*+");
  private static final Pattern WORD =
      Pattern.compile("(?:[^\\s\"'\\\\]++|\\\\.?|\"(?:[^\"\\\\]++|\\\\.)*+\"|'[^']*+'|[\"'])++");

  /** Returns a file's instructions. Its {@code syntax} directive is one, named in lower case. */
  static List<DockerInstruction> all(List<Snippet> lines) throws MalformedFileException {
    List<DockerInstruction> all = new ArrayList<>();
    String escape = "\\";
    for (Snippet line : lines) {
      Matcher directive = DIRECTIVE.matcher(line.chars());
      if (!directive.matches()) {
        break;
      }
      Snippet value = line.slice(directive.start(2), directive.end(2));
      if (Ascii.equalsIgnoreCase(directive.group(1), "escape")) {
        escape = value.chars();
      } else if (Ascii.equalsIgnoreCase(directive.group(1), "syntax")) {
        all.add(
            new DockerInstruction(
                "syntax", value.offset(0), value.offset(0), List.of(), value, List.of()));
      }
    }
    List<Snippet> parts = new ArrayList<>();
    for (ListIterator<Snippet> next = lines.listIterator(); next.hasNext(); ) {
      Snippet line = next.next();
      String text = line.chars().stripTrailing();
      boolean skipped = text.isEmpty() || text.stripLeading().startsWith("#");
      boolean continued = skipped || text.endsWith(escape);
      if (!skipped) {
        parts.add(line.slice(0, text.length() - (continued ? escape.length() : 0)));
      }
      if ((!continued || !next.hasNext()) && !parts.isEmpty()) {
        all.add(of(Snippet.join("", parts).strip(), next));
        parts.clear();
      }
    }
    return all;
  }

  private static DockerInstruction of(Snippet line, ListIterator<Snippet> next)
      throws MalformedFileException {
    Matcher match = KEYWORD.matcher(line.chars());
    String keyword = match.lookingAt() ? Ascii.toUpperCase(match.group(1)) : "";
    int at = keyword.isEmpty() ? 0 : match.end();
    List<Snippet> flags = new ArrayList<>();
    while (match.usePattern(FLAG).region(at, line.length()).lookingAt()) {
      flags.add(line.slice(at, match.end(1)));
      at = match.end();
    }
    Snippet rest = line.from(at);
    int end = line.offset(line.length());
    List<List<Snippet>> heredocs = new ArrayList<>();
    for (Snippet word : keyword.matches("RUN|COPY|ADD") ? words(rest) : List.<Snippet>of()) {
      Matcher heredoc = HEREDOC.matcher(word.chars());
      if (heredoc.matches()) {
        int number = next.nextIndex();
        List<Snippet> body = new ArrayList<>();
        Snippet last;
        do {
          if (!next.hasNext()) {
            throw new MalformedFileException(
                "has a here-document without an end at line " + number);
          }
          last = next.next();
          body.add(last);
        } while (!StringUtils.stripStart(last.chars(), "\t").equals(heredoc.group(2)));
        heredocs.add(body);
        end = last.offset(last.length());
      }
    }
    return new DockerInstruction(keyword, line.offset(0), end, flags, rest, heredocs);
  }

  /** Splits at blanks outside quotes, and keeps the quotes. */
  static List<Snippet> words(Snippet text) {
    List<Snippet> words = new ArrayList<>();
    Matcher word = WORD.matcher(text.chars());
    while (word.find()) {
      words.add(text.slice(word.start(), word.end()));
    }
    return words;
  }

  /** Returns the strings of the JSON form, or null if this is the shell form. */
  @Nullable List<Snippet> json() {
    if (!rest.chars().startsWith("[")) {
      return null;
    }
    try {
      List<Snippet> strings = new ArrayList<>();
      for (Snippet inner : DocumentFormat.JSON.parse(rest.chars(), "").snippets()) {
        Snippet.Builder outer = new Snippet.Builder(rest.offset(inner.offset(0)));
        for (int i = 0; i < inner.length(); i++) {
          outer.add(inner.chars().charAt(i), rest.offset(inner.offset(i)));
        }
        strings.add(outer.build());
      }
      return strings;
    } catch (MalformedDocumentException notJson) {
      return null;
    }
  }
}
