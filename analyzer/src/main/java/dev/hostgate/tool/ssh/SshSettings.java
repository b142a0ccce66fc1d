package dev.hostgate.tool.ssh;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import dev.hostgate.value.Hole;
import dev.hostgate.value.PartialString;
import dev.hostgate.value.WordSplitter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The settings of one ssh connection. For each keyword, the first value that is given wins. */
final class SshSettings {
  private final Map<String, PartialString> values = new HashMap<>();
  private final List<PartialString> localForwards = new ArrayList<>();
  private final List<PartialString> remoteForwards = new ArrayList<>();

  /** A line of configuration: its keyword in lower case, and the rest as it is written. */
  record SshConfigLine(String keyword, PartialString rest) {
    private static final CharMatcher SEPARATOR = CharMatcher.anyOf(" \t=");

    static SshConfigLine parse(PartialString text) {
      String chars = text.chars().strip();
      int end = SEPARATOR.indexIn(chars + " ");
      return new SshConfigLine(
          Ascii.toLowerCase(CharMatcher.is('"').removeFrom(chars.substring(0, end))),
          text.derive(SEPARATOR.trimLeadingFrom(chars.substring(end))));
    }

    /** Returns the arguments, up to a comment. */
    List<PartialString> words() {
      return WordSplitter.SIMPLE.split(rest).stream()
          .takeWhile(word -> !word.startsWith("#"))
          .toList();
    }
  }

  /** Tells whether ssh would accept the keyword. */
  boolean accepts(String keyword) {
    PartialString ignored = values.get("ignoreunknown");
    return SshKeywords.isKnown(keyword)
        || (ignored != null && SshPatterns.matchList(Ascii.toLowerCase(ignored.chars()), keyword));
  }

  /** Tells whether a line with this keyword would change anything that matters. */
  boolean wouldChange(String keyword) {
    if (keyword.equals("proxyjump") || keyword.equals("proxycommand")) {
      return !values.containsKey("proxyjump") && !values.containsKey("proxycommand");
    }
    return SshKeywords.RELEVANT.contains(keyword) && !values.containsKey(keyword);
  }

  void apply(SshConfigLine line) {
    String keyword = line.keyword();
    if (keyword.endsWith("command")) {
      set(keyword, line.rest());
    } else if (keyword.endsWith("forward")) {
      set(keyword, PartialString.join(":", line.words()));
    } else {
      set(keyword, PartialString.join(" ", line.words()).asOneWord());
    }
  }

  void set(String keyword, PartialString value) {
    if (keyword.equals("localforward")) {
      localForwards.add(value);
    } else if (keyword.equals("remoteforward")) {
      remoteForwards.add(value);
    } else if (wouldChange(keyword) && !value.isEmpty()) {
      values.put(keyword, value);
    }
  }

  /** Returns a value, or null if it is not given or is {@code none}. */
  @Nullable PartialString get(String keyword) {
    PartialString value = values.get(keyword);
    return value == null || Ascii.equalsIgnoreCase(value.chars(), "none") ? null : value;
  }

  /** Tells whether a switch is given and not surely off. */
  boolean mayBeOn(String keyword) {
    String value = Ascii.toLowerCase(values.getOrDefault(keyword, PartialString.of("no")).chars());
    return !value.equals("no") && !value.equals("false");
  }

  boolean isProxied() {
    return get("proxyjump") != null || get("proxycommand") != null;
  }

  /** Returns the host to connect to for the name that was typed. */
  PartialString hostName(PartialString alias) {
    PartialString name = values.get("hostname");
    return name == null ? alias : SshTokens.expand(name, Map.of('h', alias));
  }

  /** Settles the host before the configuration is read a second time. */
  void fixHostName(PartialString host) {
    values.put("hostname", host.derive(host.chars().replace("%", "%%")));
  }

  PartialString port() {
    return values.getOrDefault("port", PartialString.of("22"));
  }

  List<PartialString> localForwards() {
    return localForwards;
  }

  List<PartialString> remoteForwards() {
    return remoteForwards;
  }

  /** Fills in the tokens of a command that ssh runs. */
  PartialString expandCommand(PartialString command, PartialString alias) {
    PartialString user =
        values.getOrDefault("user", PartialString.unknown(Hole.WORD, "the user's name"));
    return SshTokens.expand(
        command, Map.of('h', hostName(alias), 'n', alias, 'p', port(), 'r', user));
  }
}
