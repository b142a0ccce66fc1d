package dev.hostgate.redaction;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import dev.hostgate.value.Wildcards;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Says what a redacted copy keeps of one setting.
 *
 * @param harmless patterns, in lower case, for the keys that hold no credential
 * @param environment the variables that the command gets
 */
record SafeKeyFilter(List<String> harmless, Map<String, String> environment) {
  private static final CharMatcher AUTHORITY_END = CharMatcher.anyOf("/?#");
  private static final CharMatcher QUOTE = CharMatcher.anyOf("\"'");
  private static final List<String> NAMES = List.of("name", "cluster", "user", "current-context");
  private static final CharMatcher DIGIT = CharMatcher.inRange('0', '9');
  private static final Pattern SWITCH =
      Pattern.compile("(?i)(\\s*([\"']?)(?:true|false)\\2)\\s*([#;].*)?");

  boolean keeps(String key) {
    String lower = Ascii.toLowerCase(key);
    for (String pattern : harmless) {
      if (Wildcards.matches(pattern, lower)) {
        return true;
      }
    }
    return false;
  }

  /** Returns the value as the redacted copy has it, or null if the setting is left out. */
  @Nullable String value(String key, String value) {
    if (keeps(key)) {
      return withoutLogin(value);
    }
    Matcher onOrOff = SWITCH.matcher(value);
    // Many switches make a tool safer, and none is a secret. Nested ones are left out, since a
    // tool may reject a section that is incomplete.
    if (key.indexOf('/') < 0 && onOrOff.matches()) {
      return onOrOff.group(1);
    }
    return isReference(value) ? value : null;
  }

  /** Like {@link #value}, for a name that a file gives to a cluster, a context or a server. */
  @Nullable String valueOrName(String key, String value) {
    boolean name = NAMES.contains(key.substring(key.lastIndexOf('/') + 1));
    return name && keeps(key) && !value.contains("://") ? value : value(key, value);
  }

  /**
   * A value such as <code>${NPM_TOKEN}</code> holds no secret, and is how a passed variable takes
   * effect. Some tools stop at one that is not set.
   */
  private boolean isReference(String value) {
    String bare = QUOTE.trimFrom(value.strip());
    return bare.startsWith("${")
        && bare.endsWith("}")
        && environment.containsKey(
            bare.substring(bare.startsWith("${env.") ? 6 : 2, bare.length() - 1));
  }

  /** Takes the user, the password and the query out of each URL among the words. */
  static String withoutLogin(String value) {
    if (value.indexOf('@') < 0 && value.indexOf('?') < 0) {
      return value;
    }
    StringBuilder clean = new StringBuilder();
    for (String word : value.split("(?<=\\s)(?=[\"']?\\w+://)", -1)) {
      String bare = QUOTE.trimFrom(word.strip());
      int start = word.indexOf(bare);
      clean.append(word, 0, start).append(address(bare));
      clean.append(word, start + bare.length(), word.length());
    }
    return clean.toString();
  }

  private static String address(String url) {
    int scheme = url.indexOf("://");
    int start = scheme < 0 ? 0 : scheme + 3;
    int end = AUTHORITY_END.indexIn(url + "/", start);
    int at = url.lastIndexOf('@', end - 1);
    String hostAndPort = url.substring(Math.max(start, at + 1), end);
    String port =
        StringUtils.substringAfter(hostAndPort.substring(hostAndPort.indexOf(']') + 1), ':');
    if (!DIGIT.matchesAllOf(port) || hostAndPort.endsWith(":")) {
      // Text that is not a port is the start of a password that has a slash in it.
      at = url.lastIndexOf('@');
    }
    if (scheme < 0) {
      // A proxy needs no scheme, but a name such as admin@cluster is no login.
      return url.lastIndexOf(':', at) < 0 ? url : url.substring(at + 1);
    }
    String rest = url.substring(Math.max(start, at + 1));
    return url.substring(0, start)
        + (rest.contains("${") ? rest : StringUtils.substringBefore(rest, '?'));
  }
}
