package dev.hostgate.tool.support;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSet;
import dev.hostgate.net.Url;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.value.PartialString;
import java.util.List;
import java.util.Set;

/** Completes subcommands, and reports what a model cannot read in the arguments. */
public final class SubcommandArguments {
  private static final int MAX_SHOWN = 40;
  private static final CharMatcher PLAIN =
      CharMatcher.inRange('a', 'z').or(CharMatcher.anyOf("-_")).precomputed();
  private static final Splitter BLANKS = Splitter.on(CharMatcher.whitespace()).omitEmptyStrings();

  private SubcommandArguments() {}

  /** Returns the blank-separated names, in their order. */
  public static Set<String> names(String names) {
    return ImmutableSet.copyOf(BLANKS.split(names));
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
  public static void reportUnknown(ToolCall call, PartialString subcommand) {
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
  public static void reportHiddenOptions(ToolCall call) {
    for (PartialString arg : call.args()) {
      if (arg.maySplit()) {
        call.unresolved("any number of arguments may come from " + arg.source());
      } else if (arg.startsWith("-") && !arg.isKnown() && !arg.knownPrefix().contains("=")) {
        call.unresolved(arg.explain("an option"));
      }
    }
  }

  /** Reports the arguments that are URLs, as for any program whose code cannot be read. */
  public static void reportUrls(ToolCall call, List<PartialString> args) {
    for (PartialString arg : args) {
      PartialString value = arg.startsWith("-") ? arg.substring(arg.indexOf('=') + 1) : arg;
      if (Url.isNetworkUrl(value)) {
        call.contact(Url.parse(value, "https"), "URL argument");
      }
    }
  }
}
