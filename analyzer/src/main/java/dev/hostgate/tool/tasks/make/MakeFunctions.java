package dev.hostgate.tool.tasks.make;

import com.google.common.primitives.Ints;
import dev.hostgate.value.Hole;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.function.IntConsumer;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The functions of make that turn text into text. */
final class MakeFunctions {
  static final Set<String> ON_FILES = Set.of("wildcard", "abspath", "realpath", "file");

  /** These give the right text around a hole. */
  private static final Set<String> KEEP_HOLES =
      Set.of("info", "warning", "error", "strip", "addprefix", "addsuffix");

  /** Of one word that is unknown, these make one word again. */
  private static final Set<String> KEEP_WORD =
      Set.of("subst", "patsubst", "notdir", "dir", "basename", "firstword", "lastword", "sort");

  private MakeFunctions() {}

  /** Returns the most arguments that a function takes; 0 if there is none of that name. */
  static int arity(String name) {
    return switch (name) {
      case "abspath",
          "basename",
          "dir",
          "notdir",
          "suffix",
          "firstword",
          "lastword",
          "flavor",
          "origin",
          "realpath",
          "shell",
          "sort",
          "strip",
          "wildcard",
          "words",
          "info",
          "error",
          "warning",
          "value",
          "eval",
          "guile" ->
          1;
      case "addprefix", "addsuffix", "filter", "filter-out", "findstring", "join", "word", "file" ->
          2;
      case "subst", "patsubst", "wordlist", "foreach", "if", "let" -> 3;
      case "call", "or", "and", "intcmp" -> Integer.MAX_VALUE;
      default -> 0;
    };
  }

  /** Tells whether a text has nothing in it that is sure to be more than blanks. */
  static boolean mayBeBlank(String text) {
    return text.chars()
        .allMatch(c -> Character.isWhitespace(c) || c == Hole.ANY.mark() || c == Hole.WORDS.mark());
  }

  /** Returns null if the result cannot be known. {@code meter} is told of the work. */
  static @Nullable String apply(String name, List<String> args, IntConsumer meter) {
    if (args.size() < arity(name)) {
      return null;
    }
    String first = args.get(0);
    String last = args.get(args.size() - 1);
    if (!KEEP_HOLES.contains(name) && args.stream().anyMatch(each -> Hole.indexIn(each) >= 0)) {
      String all = String.join("", args).strip();
      boolean oneWord =
          KEEP_WORD.contains(name)
              && !StringUtils.containsWhitespace(all)
              && !StringUtils.containsAny(all, Hole.ANY.mark(), Hole.WORDS.mark());
      return oneWord ? String.valueOf(Hole.WORD.mark()) : null;
    }
    List<String> words = MakeSyntax.words(last);
    return switch (name) {
      case "info", "warning", "error" -> "";
      case "strip" -> String.join(" ", words);
      case "subst" -> substitute(first, args.get(1), last);
      case "findstring" -> last.contains(first) ? first : "";
      case "sort" -> String.join(" ", new TreeSet<>(words));
      case "words" -> String.valueOf(words.size());
      case "firstword" -> range(words, "1", "1");
      case "lastword" -> words.isEmpty() ? "" : words.get(words.size() - 1);
      case "word" -> range(words, first, first);
      case "wordlist" -> range(words, first, args.get(1));
      case "join" -> join(MakeSyntax.words(first), words);
      case "filter", "filter-out" ->
          filter(MakeSyntax.words(first), words, name.equals("filter"), meter);
      default -> each(words, change(name, args));
    };
  }

  private static UnaryOperator<String> change(String name, List<String> args) {
    String first = args.get(0);
    return switch (name) {
      case "addprefix" -> word -> first + word;
      case "addsuffix" -> word -> word + first;
      case "dir" ->
          word -> word.contains("/") ? word.substring(0, word.lastIndexOf('/') + 1) : "./";
      case "notdir" -> word -> word.substring(word.lastIndexOf('/') + 1);
      case "suffix" -> word -> word.substring(startOfSuffix(word));
      case "basename" -> word -> word.substring(0, startOfSuffix(word));
      default ->
          word -> {
            String stem = MakeSyntax.stem(first, word);
            return stem == null
                ? word
                : MakeSyntax.fill(args.get(1), first.contains("%") ? stem : "%");
          };
    };
  }

  static int startOfSuffix(String word) {
    int dot = word.lastIndexOf('.');
    return dot > word.lastIndexOf('/') ? dot : word.length();
  }

  private static @Nullable String each(List<String> words, UnaryOperator<String> change) {
    StringJoiner results = new StringJoiner(" ");
    for (String word : words) {
      String result = change.apply(word);
      if (results.length() > MakeExpander.MAX_LENGTH) {
        return null;
      }
      if (!result.isEmpty()) {
        results.add(result);
      }
    }
    return results.toString();
  }

  private static @Nullable String substitute(String from, String to, String text) {
    if (from.isEmpty()) {
      return text + to;
    }
    long added = (long) StringUtils.countMatches(text, from) * to.length();
    return added < MakeExpander.MAX_LENGTH ? text.replace(from, to) : null;
  }

  private static @Nullable String range(List<String> words, String from, String to) {
    Integer start = Ints.tryParse(from.strip());
    Integer end = Ints.tryParse(to.strip());
    if (start == null || end == null || start < 1) {
      return null;
    }
    int stop = Math.min(end, words.size());
    return start > stop ? "" : String.join(" ", words.subList(start - 1, stop));
  }

  private static String join(List<String> left, List<String> right) {
    StringJoiner pairs = new StringJoiner(" ");
    for (int i = 0; i < Math.max(left.size(), right.size()); i++) {
      pairs.add((i < left.size() ? left.get(i) : "") + (i < right.size() ? right.get(i) : ""));
    }
    return pairs.toString();
  }

  private static @Nullable String filter(
      List<String> patterns, List<String> words, boolean keep, IntConsumer meter) {
    long pairs = (long) patterns.size() * words.size();
    if (pairs > 4 * MakeExpander.MAX_LENGTH) {
      return null;
    }
    meter.accept((int) pairs);
    List<String> kept = new ArrayList<>();
    for (String word : words) {
      if (patterns.stream().anyMatch(pattern -> MakeSyntax.stem(pattern, word) != null) == keep) {
        kept.add(word);
      }
    }
    return String.join(" ", kept);
  }
}
