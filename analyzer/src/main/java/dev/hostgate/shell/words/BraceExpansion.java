package dev.hostgate.shell.words;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.primitives.Longs;
import dev.hostgate.grammar.tree.ParameterOperator;
import dev.hostgate.grammar.tree.Span;
import dev.hostgate.grammar.tree.Word;
import dev.hostgate.grammar.tree.WordPart;
import dev.hostgate.value.Hole;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Expands braces. A word that would expand to too many words gives a few words with holes instead.
 */
public final class BraceExpansion {
  private static final int MAX_WORDS = 1024;
  private static final int MAX_GROUPS = 100;

  /** Brackets the index of a part that is not literal text, in the string that is expanded. */
  private static final char PART = '\uFDE0';

  private final IntConsumer meter;
  private boolean tooMany;

  private BraceExpansion(IntConsumer meter) {
    this.meter = meter;
  }

  /** Expands a word. {@code meter} is told how many characters are visited. */
  public static List<Word> expand(Word word, IntConsumer meter) {
    boolean hasBrace = false;
    for (WordPart part : word.parts()) {
      hasBrace |= part instanceof WordPart.Literal literal && literal.text().indexOf('{') >= 0;
    }
    if (!hasBrace) {
      return List.of(word);
    }
    StringBuilder flat = new StringBuilder();
    for (int i = 0; i < word.parts().size(); i++) {
      if (word.parts().get(i) instanceof WordPart.Literal literal) {
        flat.append(literal.text().replace(PART, Hole.WORD.mark()));
      } else {
        flat.append(PART).append(i).append(PART);
      }
    }
    BraceExpansion braces = new BraceExpansion(meter);
    List<String> expanded = braces.expand(flat.toString(), 0);
    if (braces.tooMany) {
      // The word is kept, so that the substitutions in it are still run.
      List<WordPart> parts = new ArrayList<>(word.parts());
      parts.add(0, new WordPart.Literal(String.valueOf(Hole.WORDS.mark()), word.span()));
      return List.of(new Word(parts, word.span()));
    }
    return expanded.stream().map(each -> rebuild(each, word)).toList();
  }

  private List<String> expand(String text, int depth) {
    for (int open = text.indexOf('{'); open >= 0 && !tooMany; open = text.indexOf('{', open + 1)) {
      List<String> items = new ArrayList<>();
      int close = close(text, open, items);
      List<String> choices = items.size() == 1 ? sequence(items.get(0)) : items;
      if (close >= 0 && choices != null) {
        tooMany = depth > MAX_GROUPS;
        return combine(text.substring(0, open), choices, text.substring(close + 1), depth + 1);
      }
    }
    return List.of(text);
  }

  private List<String> combine(String before, List<String> choices, String after, int depth) {
    List<String> words = new ArrayList<>();
    List<String> tails = expand(after, depth);
    for (String choice : choices) {
      for (String middle : expand(choice, depth)) {
        tooMany |= words.size() + tails.size() > MAX_WORDS;
        if (tooMany) {
          return List.of();
        }
        for (String tail : tails) {
          meter.accept(16 + before.length() + middle.length() + tail.length());
          words.add(before + middle + tail);
        }
      }
    }
    return words;
  }

  /** Returns the index of the closing brace, or -1, and collects what stands between commas. */
  private int close(String text, int open, List<String> items) {
    meter.accept(text.length() - open);
    int depth = 0;
    int from = open + 1;
    for (int i = from; i < text.length(); i++) {
      char c = text.charAt(i);
      if (depth == 0 && c == ',') {
        items.add(text.substring(from, i));
        from = i + 1;
      } else if (depth == 0 && c == '}') {
        // Bash passes over a closing brace until it has seen a comma or two dots.
        String item = text.substring(from, i);
        if (!items.isEmpty() || item.contains("..")) {
          items.add(item);
          return i;
        }
        meter.accept(item.length());
      } else {
        depth += c == '{' ? 1 : c == '}' ? -1 : 0;
      }
    }
    return -1;
  }

  private static @Nullable List<String> sequence(String body) {
    List<String> bounds = Splitter.on("..").splitToList(body);
    Long step = bounds.size() == 3 ? number(bounds.get(2)) : Long.valueOf(1);
    if (bounds.size() < 2 || bounds.size() > 3 || step == null) {
      return null;
    }
    String first = bounds.get(0);
    String last = bounds.get(1);
    boolean letters = isLetter(first) && isLetter(last);
    Long from = letters ? Long.valueOf(first.charAt(0)) : number(first);
    Long to = letters ? Long.valueOf(last.charAt(0)) : number(last);
    if (from == null || to == null) {
      return null;
    }
    long stride = Math.max(1, Math.abs(step)) * (from <= to ? 1 : -1);
    double count = Math.floor(((double) to - from) / stride) + 1;
    if (count > MAX_WORDS) {
      // Two words stand for the range, because one may be an option's value and the next an
      // operand.
      return List.of(String.valueOf(Hole.NUMBER.mark()), String.valueOf(Hole.NUMBER.mark()));
    }
    int width = isPadded(first) || isPadded(last) ? Math.max(first.length(), last.length()) : 0;
    List<String> items = new ArrayList<>();
    for (long i = 0; i < (long) count; i++) {
      long value = from + i * stride;
      items.add(letters ? String.valueOf((char) value) : pad(value, width));
    }
    return items;
  }

  private static @Nullable Long number(String text) {
    return Longs.tryParse(text.startsWith("+") ? text.substring(1) : text);
  }

  private static boolean isLetter(String text) {
    return text.length() == 1 && text.charAt(0) < 128 && Character.isLetter(text.charAt(0));
  }

  private static boolean isPadded(String number) {
    return (number.startsWith("0") && number.length() > 1) || number.startsWith("-0");
  }

  private static String pad(long value, int width) {
    String digits = Long.toString(value);
    return value < 0
        ? "-" + Strings.padStart(digits.substring(1), width - 1, '0')
        : Strings.padStart(digits, width, '0');
  }

  private static Word rebuild(String flat, Word original) {
    List<WordPart> parts = new ArrayList<>();
    List<String> pieces = Splitter.on(PART).splitToList(flat);
    for (int i = 0; i < pieces.size(); i++) {
      if (i % 2 == 1) {
        parts.add(original.parts().get(Integer.parseInt(pieces.get(i))));
      } else if (!pieces.get(i).isEmpty()) {
        addLiteral(parts, pieces.get(i), original.span());
      }
    }
    return new Word(parts, original.span());
  }

  /** Bash expands braces in the source text, so they can lengthen or make a variable's name. */
  private static void addLiteral(List<WordPart> parts, String text, Span span) {
    String rest = text;
    int last = parts.size() - 1;
    if (last >= 0
        && parts.get(last) instanceof WordPart.Parameter bare
        && !bare.braced()
        && VariableNames.isName(bare.name())) {
      int length = VariableNames.length(bare.name() + text) - bare.name().length();
      String name = bare.name() + text.substring(0, length);
      parts.set(
          last,
          new WordPart.Parameter(
              name, false, false, null, ParameterOperator.NONE, null, null, span));
      rest = text.substring(length);
    }
    int dollar = rest.indexOf('$');
    if (dollar >= 0
        && (rest.startsWith("{", dollar + 1)
            || VariableNames.length(rest.substring(dollar + 1)) > 0)) {
      rest = rest.substring(0, dollar) + Hole.ANY.mark();
    }
    parts.add(new WordPart.Literal(rest, span));
  }
}
