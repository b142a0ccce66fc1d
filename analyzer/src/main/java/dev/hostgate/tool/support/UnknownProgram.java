package dev.hostgate.tool.support;

import com.google.common.base.CharMatcher;
import dev.hostgate.net.Url;
import dev.hostgate.tool.api.ToolCall;
import dev.hostgate.value.PartialString;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What can be said of a program that has no model: an argument that is an address is contacted. */
public final class UnknownProgram {
  private static final Pattern SCP_LIKE =
      Pattern.compile("[\\w.+-]++@([\\w.-]++|\\[[\\p{XDigit}:.]++]):.*", Pattern.DOTALL);

  /** What follows the sign in {@code image@sha256:…} or {@code package@npm:…} is no host. */
  private static final Set<String> NOT_HOSTS =
      Set.of(
          "sha256",
          "sha384",
          "sha512",
          "npm",
          "jsr",
          "workspace",
          "catalog",
          "file",
          "link",
          "patch",
          "github",
          "http",
          "https");

  private static final int SSH_PORT = 22;
  private static final String URL_ARGUMENT = "a URL among its arguments";
  private static final String PATH_ARGUMENT = "a user@host:path among its arguments";

  private UnknownProgram() {}

  /** Reports each URL and {@code user@host:path} among the arguments, also after a {@code =}. */
  public static void reportArguments(ToolCall call, List<PartialString> args) {
    for (PartialString arg : args) {
      int equals = arg.indexOf('=');
      if (arg.indexOf(':') > 0 && !report(call, arg) && equals > 0) {
        if (CharMatcher.whitespace().matchesNoneOf(arg.chars().substring(0, equals))) {
          report(call, arg.substring(equals + 1));
        }
      }
    }
  }

  /** Tells by the steps that derive a host whether it is only such a guess. */
  public static boolean isGuess(List<String> via) {
    return via.contains(URL_ARGUMENT) || via.contains(PATH_ARGUMENT);
  }

  private static boolean report(ToolCall call, PartialString written) {
    int blank = CharMatcher.whitespace().or(CharMatcher.is(';')).indexIn(written.chars());
    PartialString word = blank < 0 ? written : written.substring(0, blank);
    word = word.startsWith("jdbc:") ? word.substring("jdbc:".length()) : word;
    if (Url.isNetworkUrl(word)) {
      call.contact(Url.parse(word, "https"), URL_ARGUMENT);
      return true;
    }
    Matcher remote = SCP_LIKE.matcher(word.chars());
    if (remote.matches() && !NOT_HOSTS.contains(remote.group(1))) {
      call.contact(word.derive(remote.group(1)), SSH_PORT, PATH_ARGUMENT);
      return true;
    }
    return false;
  }
}
