package dev.hostgate.script;

import dev.hostgate.shell.execution.DiskSnapshot;
import dev.hostgate.shell.state.ArrayElements;
import dev.hostgate.shell.state.PossibleValues;
import dev.hostgate.shell.state.VariableBinding;
import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a {@link ScriptAnalyzer} assumes of the values that a file gets from whoever runs it. */
final class UnknownInputs {
  /** Describes the host of a URL in which the script leaves the host empty. */
  static final String EMPTY = "a value that is empty unless the caller sets it";

  private static final String UNSET = ", which this file does not set";
  private static final String ARGUMENT = "an argument of ";
  private static final String HOLES = "\uFDD0-\uFDD3";

  /** The scheme, the user part and the host and port of a URL. */
  private static final Pattern AUTHORITY =
      Pattern.compile("(?<=\\w)://(?:([^/?#\\s]*)@)?+([^/?#\\s]*+)");

  private static final Pattern NO_HOST = Pattern.compile("(?<=\\b(?:https?|ftp))://(?=/)");
  private static final Pattern PORT = Pattern.compile("(?<=[\\w\\]]):[" + HOLES + "]$");
  private static final Pattern HOLE = Pattern.compile("[" + HOLES + "]");

  private static final Pattern DOTTED = Pattern.compile("(?:^|[\\s@])[\\w" + HOLES + "-]++\\.\\w");
  private static final Pattern ARRAY_NAME = Pattern.compile("[" + HOLES + "](?=\\w*+\\+?=\\()");
  private static final int MAX_UNINFORMATIVE = 2;

  private static final int LONG_ARRAY = 12;

  private UnknownInputs() {}

  /**
   * Returns a variable that the script has not set. It counts as one word, or every unquoted {@code
   * $VERSION} could hide a second URL.
   */
  static VariableBinding variable(String name, VariableBinding unset) {
    return unset.withValue(PartialString.unknown(Hole.WORD, "$" + name + UNSET));
  }

  /**
   * Merges a variable's uninformative values into one, if there are many of them. These are partly
   * unknown strings and long arrays in which nothing looks like a host, and they would multiply
   * with every loop and branch. If {@code coarse} is set, fully known values are merged too.
   */
  static List<VariableBinding> condensed(List<VariableBinding> values, boolean coarse) {
    int most = coarse ? 1 : MAX_UNINFORMATIVE;
    if (values.size() <= most) {
      return values;
    }
    List<VariableBinding> kept = new ArrayList<>();
    List<VariableBinding> uninformative = new ArrayList<>();
    for (VariableBinding value : values) {
      (isUninformative(value, coarse) ? uninformative : kept).add(value);
    }
    return uninformative.size() <= most
        ? values
        : PossibleValues.union(kept, VariableBinding.generalise(uninformative));
  }

  /** Tells whether a text holds a URL, or a word that starts like a host's name. */
  static boolean looksLikeHost(PartialString text) {
    return text.contains("://") || (text.indexOf('.') > 0 && DOTTED.matcher(text.chars()).find());
  }

  /** Returns the known host of the first URL in a text, or null. */
  static @Nullable String hostIn(PartialString text) {
    Matcher url = AUTHORITY.matcher(text.chars());
    boolean found = text.contains("://") && url.find() && Hole.indexIn(url.group(2)) < 0;
    return found ? url.group(2) : null;
  }

  static boolean suggestsNetwork(PartialString text) {
    return looksLikeHost(text) || namesTool(text);
  }

  /** Tells whether a text starts with the name of a program that may lead to the network. */
  private static boolean namesTool(PartialString text) {
    int blank = text.indexOf(' ');
    return FunctionSummary.hasTool(
        DiskSnapshot.name(blank < 0 ? text.chars() : text.chars().substring(0, blank)));
  }

  private static boolean isUninformative(VariableBinding value, boolean evenIfKnown) {
    ArrayElements array = value.array();
    boolean unknown = evenIfKnown || (array != null && array.byKey().size() > LONG_ARRAY);
    for (PartialString text : value.texts()) {
      if (looksLikeHost(text) || (evenIfKnown && namesTool(text))) {
        return false;
      }
      unknown |= !text.isKnown();
    }
    return unknown;
  }

  static VariableBinding arguments(String whose) {
    return VariableBinding.of(
        ArrayElements.of(List.of(PartialString.unknown(Hole.WORDS, ARGUMENT + whose))));
  }

  /**
   * Tells whether a value is wholly an input: an argument, or a variable that the script does not
   * set.
   */
  static boolean isInput(List<PartialString> values) {
    if (values.size() != 1 || values.get(0).isKnown() || values.get(0).length() != 1) {
      return false;
    }
    String source = values.get(0).source();
    return source.endsWith(UNSET) || source.startsWith(ARGUMENT);
  }

  /**
   * Reads the unknown parts of a URL as its author meant them. One in the user part is a
   * credential, one after the host's colon is a port, and one in the path does not split into more
   * arguments.
   */
  static PartialString inUrl(PartialString argument) {
    if (!argument.contains("://")) {
      return argument;
    }
    PartialString text = argument;
    Matcher empty = NO_HOST.matcher(text.chars());
    if (empty.find()) {
      PartialString hole = PartialString.unknown(Hole.WORD, EMPTY);
      text = text.substring(0, empty.end()).plus(hole).plus(text.substring(empty.end()));
    }
    Matcher url = AUTHORITY.matcher(text.chars());
    if (text.isKnown() || !url.find()) {
      return text;
    }
    String user = url.group(1) == null ? "" : HOLE.matcher(url.group(1)).replaceAll("x") + "@";
    String host = PORT.matcher(url.group(2)).replaceFirst(":" + Hole.NUMBER.mark());
    String rest = text.substring(url.end()).asOneWord().chars();
    return text.derive(text.chars().substring(0, url.start()) + "://" + user + host + rest);
  }

  /** Reads the hole in {@code eval "$1=(a b)"} as a name, without which the text does not parse. */
  static String withArrayNames(PartialString code) {
    return code.isKnown() ? code.chars() : ARRAY_NAME.matcher(code.chars()).replaceAll("_");
  }
}
