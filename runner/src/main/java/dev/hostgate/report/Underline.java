package dev.hostgate.report;

import dev.hostgate.Verdict;
import dev.hostgate.net.HostNames;
import java.util.BitSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A range of the command that is underlined with the character {@code stroke}. */
record Underline(int start, int end, char stroke, ReportColour style) {
  /** How much of one simple command is searched. */
  private static final int MAX_SEARCH = 1 << 16;

  private static final Pattern HOST_AND_PORT =
      Pattern.compile("(\\[[\\w:.%]++]|[\\w.%\\-\\P{ASCII}]++)(?::(\\d++))?");
  private static final Pattern WORD = Pattern.compile("[^\\s\"'`;|&()<>]++");

  /** Underlines the host if the command spells it out in any form, and otherwise its program. */
  static Underline ofHost(String command, BitSet hidden, Verdict.Host host, ReportColour style) {
    Underline best = null;
    int bestScore = Integer.MIN_VALUE;
    Matcher word = within(HOST_AND_PORT, command, host);
    while (word.find()) {
      if (!hidden.get(word.start()) && host.host().equals(HostNames.normalise(word.group(1)))) {
        // The same name may also be a file's, or be there again with another port.
        boolean inUrl =
            command.startsWith("//", word.start() - 2) || command.startsWith("@", word.start() - 1);
        boolean samePort = String.valueOf(host.port()).equals(word.group(2));
        int score = (inUrl ? 1 : 0) + (samePort ? 2 : word.group(2) == null ? 0 : -2);
        if (score > bestScore) {
          best = new Underline(word.start(), samePort ? word.end() : word.end(1), '^', style);
          bestScore = score;
        }
      }
    }
    if (best != null) {
      return best;
    }
    // An IPv6 address may stand without brackets.
    String sought = host.host().contains(":") ? host.host() : host.program();
    return ofWord(command, host, sought, '^', style);
  }

  /** Underlines a word of a simple command; its first, if the one sought is not there. */
  static Underline ofWord(
      String command, Verdict.Located place, String sought, char stroke, ReportColour style) {
    Underline first = null;
    Matcher word = within(WORD, command, place);
    while (word.find()) {
      Underline underline = new Underline(word.start(), word.end(), stroke, style);
      if (word.group().equals(sought) || word.group().endsWith("/" + sought)) {
        return underline;
      }
      first = first == null ? underline : first;
    }
    return first != null ? first : new Underline(place.start(), place.start() + 1, stroke, style);
  }

  private static Matcher within(Pattern pattern, String command, Verdict.Located place) {
    int end = Math.min(place.end(), place.start() + MAX_SEARCH);
    return pattern.matcher(command).region(place.start(), end);
  }
}
