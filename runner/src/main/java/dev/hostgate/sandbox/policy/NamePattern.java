package dev.hostgate.sandbox.policy;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import dev.hostgate.value.Wildcards;
import java.util.List;

/**
 * A pattern for the names of a relative path, in lower case. {@code **} is any number of names, and
 * at the end at least one.
 */
record NamePattern(List<String> parts) {
  private static final String ANY_DEPTH = "**";

  static NamePattern of(String text) {
    return new NamePattern(Splitter.on('/').splitToList(Ascii.toLowerCase(text)));
  }

  boolean matches(List<String> names) {
    return after(names)[parts.size()];
  }

  boolean matchesSomethingBelow(List<String> folder) {
    boolean[] reached = after(folder);
    for (int at = 0; at < parts.size(); at++) {
      if (reached[at]) {
        return true;
      }
    }
    return false;
  }

  boolean matchesAllBelow(List<String> folder) {
    int last = parts.size() - 1;
    return parts.get(last).equals(ANY_DEPTH) && after(folder)[last];
  }

  /**
   * Tells for each part of the pattern whether it may match next. It never backtracks, since a
   * command chooses the names.
   */
  private boolean[] after(List<String> names) {
    boolean[] reached = new boolean[parts.size() + 1];
    reach(reached, 0);
    for (String name : names) {
      boolean[] next = new boolean[reached.length];
      for (int at = 0; at < parts.size(); at++) {
        if (reached[at] && Wildcards.matches(parts.get(at), name)) {
          reach(next, at + 1);
          next[at] |= parts.get(at).equals(ANY_DEPTH);
        }
      }
      reached = next;
    }
    return reached;
  }

  private void reach(boolean[] reached, int at) {
    reached[at] = true;
    if (at + 1 < parts.size() && parts.get(at).equals(ANY_DEPTH)) {
      reach(reached, at + 1);
    }
  }
}
