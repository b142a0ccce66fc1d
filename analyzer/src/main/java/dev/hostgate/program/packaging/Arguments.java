package dev.hostgate.program.packaging;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSet;
import dev.hostgate.net.Url;
import dev.hostgate.program.Call;
import dev.hostgate.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Argument lists that start with a subcommand. */
public final class Arguments {
  private static final int MAX_SHOWN = 40;
  private static final CharMatcher PLAIN =
      CharMatcher.inRange('a', 'z').or(CharMatcher.anyOf("-_")).precomputed();
  private static final Splitter BLANKS = Splitter.on(CharMatcher.whitespace()).omitEmptyStrings();

  private Arguments() {}

  /** Returns the blank-separated names, in their order. */
  public static Set<String> names(String names) {
    return ImmutableSet.copyOf(BLANKS.split(names));
  }

  /** Splits at blanks; quotes have no meaning. */
  public static List<Text> words(Text text) {
    return BLANKS.splitToStream(text.chars()).map(text::derive).toList();
  }

  /** Returns the first argument, or an empty text. */
  public static Text first(List<Text> args) {
    return args.isEmpty() ? Text.EMPTY : args.get(0);
  }

  /** Returns the last argument, or an empty text. */
  public static Text last(List<Text> args) {
    return args.isEmpty() ? Text.EMPTY : args.get(args.size() - 1);
  }

  /** Returns all arguments but the first. */
  public static List<Text> rest(List<Text> args) {
    return args.isEmpty() ? args : args.subList(1, args.size());
  }

  public static List<Text> concat(List<Text> first, List<Text> second) {
    List<Text> both = new ArrayList<>(first);
    both.addAll(second);
    return both;
  }

  /** Splits each value at commas, and drops empty pieces. */
  public static List<Text> commaSeparated(List<Text> values) {
    return values.stream()
        .flatMap(value -> value.split(',').stream())
        .map(Text::strip)
        .filter(piece -> !piece.isEmpty())
        .toList();
  }

  /** Returns the one name that starts with {@code word}, else the word itself. */
  public static String complete(String word, Set<String> names) {
    if (names.contains(word)) {
      return word;
    }
    List<String> matches = names.stream().filter(name -> name.startsWith(word)).toList();
    return matches.size() == 1 ? matches.get(0) : word;
  }

  /** Reports a subcommand that has a hole, or that the model does not know. */
  public static void reportUnknown(Call call, Text subcommand) {
    if (!subcommand.isKnown()) {
      call.unresolved(subcommand.explain("the subcommand"));
      return;
    }
    // A word that does not look like a subcommand may be the value of an option, and a secret.
    boolean plain = subcommand.length() <= MAX_SHOWN && PLAIN.matchesAllOf(subcommand.chars());
    call.unresolved(
        "the subcommand " + (plain ? subcommand + " " : "") + "is not one that hostgate knows");
  }

  /** For a tool whose unknown options do not matter: reports a hole that may be any option. */
  public static void reportHiddenOptions(Call call) {
    for (Text arg : call.args()) {
      if (arg.maySplit()) {
        call.unresolved("any number of arguments may come from " + arg.source());
      } else if (arg.startsWith("-") && !arg.isKnown() && !arg.knownPrefix().contains("=")) {
        call.unresolved(arg.explain("an option"));
      }
    }
  }

  /** Reports the arguments that are URLs, as for any program whose code cannot be read. */
  public static void reportUrls(Call call, List<Text> args) {
    for (Text arg : args) {
      Text value = arg.startsWith("-") ? arg.substring(arg.indexOf('=') + 1) : arg;
      if (Url.isNetworkUrl(value)) {
        call.contact(Url.parse(value, "https"), "URL argument");
      }
    }
  }
}
